package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

type solveCmd struct {
	Board []string   `arg:"" optional:"" help:"A board, such as \"1 2 3/4 5 6/7 0 8\". Without one, boards are read from standard input, one a line."`
	Cache cacheFlags `embed:""`
}

func (solveCmd) Help() string {
	return "Prints the number of moves, then the moves: U, D, L or R, the direction in which a tile slides. " +
		"Up to 4x4 the solution is a shortest one. A larger board is solved row by row, in more moves than it needs."
}

func (c *solveCmd) Run(ctx context.Context, con *console) error {
	solver := &solve.Solver{CacheDir: c.Cache.dir()}
	if isTerminal(con.err) {
		solver.Progress = func(percent int) { showTableProgress(con, percent) }
	}
	if len(c.Board) > 0 {
		return printSolution(ctx, con, solver, strings.Join(c.Board, " "))
	}
	if isTerminal(con.in) {
		_, _ = fmt.Fprintln(con.err, "Type a board, such as 1 2 3/4 5 6/7 0 8, or Ctrl-D to stop.")
	}
	return solveLines(ctx, con, solver)
}

func showTableProgress(con *console, percent int) {
	_, _ = fmt.Fprintf(con.err, "\rBuilding the 4x4 tables: %d%%", percent)
	if percent == 100 {
		_, _ = fmt.Fprintln(con.err)
	}
}

// solveLines carries on past a bad line, so that one slip does not cost a whole batch.
func solveLines(ctx context.Context, con *console, solver *solve.Solver) (status error) {
	lines := con.lines(ctx)
	for number := 1; ; number++ {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case line, more := <-lines:
			if !more {
				return cmp.Or(ctx.Err(), status)
			}
			err := line.err
			if line.text != "" {
				err = printSolution(ctx, con, solver, line.text)
			}
			if err != nil && ctx.Err() == nil {
				con.complain(fmt.Errorf("line %d: %w", number, err))
				status = exitFailed
			}
		}
	}
}

func printSolution(ctx context.Context, con *console, solver *solve.Solver, text string) error {
	board, err := puzzle.Parse(text)
	if err != nil {
		return err
	}
	letters, err := solver.Solve(ctx, board)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(con.out, strings.TrimSpace(fmt.Sprint(len(letters), " ", letters))); err != nil {
		return err
	}
	if letters != "" && !solve.FindsShortest(board.Size()) && isTerminal(con.out) {
		_, _ = fmt.Fprintln(con.err, "Solved row by row: past 4x4 there may be a shorter way.")
	}
	return nil
}
