package puzzle_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/sliderace/sliderace/puzzle"
)

func checkMessage(t *testing.T, err error) {
	if message := err.Error(); len(message) > 400 || strings.ContainsFunc(message, unicode.IsControl) {
		t.Fatalf("not one short line: %q", message)
	}
}

func FuzzBoard(f *testing.F) {
	for _, c := range sharedCases[typedBoard](f, "typedBoards") {
		f.Add(c.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		board, err := puzzle.Parse(text)
		if err != nil {
			checkMessage(t, err)
			return
		}
		if again, err := puzzle.Parse(board.String()); again != board || err != nil {
			t.Fatalf("%v read back as %v, %v", board, again, err)
		}
		if board.IsSolved() != (board.Distance() == 0) || board.IsSolved() && !board.IsSolvable() {
			t.Fatalf("%v contradicts itself", board)
		}
	})
}

func FuzzMoves(f *testing.F) {
	for _, c := range sharedCases[typedMoves](f, "typedMoves") {
		f.Add(c.Text)
	}
	f.Add("R9R9R")
	f.Fuzz(func(t *testing.T, text string) {
		start := puzzle.Solved(puzzle.Size{Width: 5, Height: 4})
		if after, err := start.Play(text); !after.IsSolvable() || err != nil && after != start {
			t.Fatalf("playing it gave %v, %v", after, err)
		}
		letters, err := puzzle.ParseMoves(text)
		if err != nil {
			checkMessage(t, err)
			return
		}
		again, err := puzzle.ParseMoves(puzzle.FormatMoves(letters))
		if again != letters || err != nil || strings.Trim(letters, "UDLR") != "" {
			t.Fatalf("%q read back as %q, %v", letters, again, err)
		}
	})
}
