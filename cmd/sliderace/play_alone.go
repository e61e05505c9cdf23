package main

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

const soloRush = time.Minute

var (
	errQuit   = errors.New("the player quit")
	errTimeUp = errors.New("time is up")
)

// soloGame is the terminal game without a room.
type soloGame struct {
	*dialog
	timeUp       <-chan time.Time
	moves, hints int
}

func playAlone(ctx context.Context, d *dialog, board puzzle.Board) error {
	g, start := &soloGame{dialog: d}, time.Now()
	if err := g.solve(ctx, board); err != nil {
		return g.stop(err)
	}
	d.congratulate(g.moves, time.Since(start), g.hints)
	return nil
}

func rushAlone(ctx context.Context, d *dialog, boards []puzzle.Board) error {
	g := &soloGame{dialog: d, timeUp: time.After(soloRush)}
	d.say("Go! Solve as many boards as you can in a minute.")
	for solved, board := range boards {
		switch err := g.solve(ctx, board); {
		case errors.Is(err, errTimeUp):
			d.say("Time is up. You solved %s%s.", counted(solved, "board"), withHints(g.hints))
			return nil
		case err != nil:
			return g.stop(err)
		}
		d.say("Board %d is solved!", solved+1)
	}
	d.say("Congratulations! You solved all %d boards%s.", len(boards), withHints(g.hints))
	return nil
}

func (g *soloGame) stop(why error) error {
	if errors.Is(why, errQuit) {
		why = nil
	}
	return g.bye(why)
}

func (g *soloGame) solve(ctx context.Context, board puzzle.Board) error {
	g.showBoard(board)
	for hinted := false; !board.IsSolved(); {
		text, err := g.ask(ctx, board)
		if err != nil {
			return err
		}
		if strings.EqualFold(text, hintWord) {
			if !hinted { // asked again, it says the same
				g.hints++
			}
			step := rows.Hint(board)
			g.showHint(board, &client.Hint{Step: step.Kind, Tile: step.Tile, Partner: step.Partner, Moves: step.Moves})
			hinted = true
		} else if letter, ok := g.readMove(board, text); ok {
			board.Move(letter)
			g.moves, hinted = g.moves+1, false
			g.showBoard(board)
		}
	}
	return nil
}

func (g *soloGame) ask(ctx context.Context, board puzzle.Board) (string, error) {
	g.askForTile(board)
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-g.timeUp:
		return "", errTimeUp
	case line, more := <-g.input:
		if over, err := g.heard(line, more); over {
			return "", cmp.Or(err, errQuit)
		}
		return line.text, nil
	}
}
