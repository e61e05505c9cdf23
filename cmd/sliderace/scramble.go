package main

import (
	"crypto/rand"
	"fmt"

	"github.com/sliderace/sliderace/puzzle"
)

// scrambleFlags name a scramble. They are pointers so that a command can tell
// a flag that was left out from one that was given, even as empty text.
type scrambleFlags struct {
	Size  *string `placeholder:"4x4" help:"Width and height, each 2 to 10."`
	Seed  *string `placeholder:"TEXT" help:"Any text of 1 to 64 characters. The same seed always gives the same board. Random if left out."`
	Style *string `placeholder:"uniform" help:"uniform (any board is as likely as any other) or swaps (7 random swaps)."`
}

func (f scrambleFlags) scramble() (puzzle.Board, error) {
	size, err := puzzle.ParseSize(flagOr(f.Size, "4x4"))
	if err != nil {
		return puzzle.Board{}, err
	}
	return puzzle.Scramble(flagOr(f.Seed, rand.Text()), size, puzzle.Style(flagOr(f.Style, string(puzzle.Uniform))))
}

func flagOr(flag *string, fallback string) string {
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
