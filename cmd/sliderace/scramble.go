package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/sliderace/sliderace/puzzle"
)

// scrambleFlags name a scramble. They are pointers so that a command can tell
// a flag that was left out from one that was given, even as empty text.
type scrambleFlags struct {
	Size  *string `placeholder:"4x4" help:"Width and height, each 2 to 10."`
	Seed  *string `placeholder:"TEXT" help:"Any text of 1 to 64 characters. The same seed always gives the same board. Random if left out."`
	Style *string `placeholder:"uniform" help:"uniform (any board is as likely as any other) or swaps (7 random swaps)."`
	Depth *int    `placeholder:"N" help:"An easier board, whose shortest solution has exactly N moves: 1 to 20. 0 is a full scramble."`
}

func (f scrambleFlags) scramble() (puzzle.Board, error) {
	size, err := puzzle.ParseSize(flagOr(f.Size, "4x4"))
	if err != nil {
		return puzzle.Board{}, err
	}
	seed, style := flagOr(f.Seed, rand.Text()), puzzle.Style(flagOr(f.Style, string(puzzle.Uniform)))
	switch depth := flagOr(f.Depth, 0); {
	case depth == 0:
		return puzzle.Scramble(seed, size, style)
	case style == puzzle.Uniform:
		return puzzle.ScrambleDepth(seed, size, depth)
	}
	return puzzle.Board{}, cmp.Or(style.Validate(), errors.New("--depth does not go with --style swaps"))
}

func (f scrambleFlags) rush() ([]puzzle.Board, error) {
	if f.Style != nil || f.Depth != nil {
		return nil, errors.New("a rush sets how hard its boards are: leave out --style and --depth")
	}
	size, err := puzzle.ParseSize(flagOr(f.Size, "3x3"))
	if err != nil {
		return nil, err
	}
	return puzzle.Rush(flagOr(f.Seed, rand.Text()), size)
}

func flagOr[T any](flag *T, fallback T) T {
	if flag == nil {
		return fallback
	}
	return *flag
}

type scrambleCmd struct {
	Flags scrambleFlags `embed:""`
}

func (scrambleCmd) Help() string {
	return "Rows are joined by / and the blank is 0, as in 1 2 3/4 5 6/7 0 8. The board can always be solved."
}

func (c *scrambleCmd) Run(con *console) error {
	board, err := c.Flags.scramble()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(con.out, board)
	return err
}
