package main

import (
	"testing"

	"github.com/sliderace/sliderace/puzzle"
)

func TestScramblePrintsTheSeedsBoard(t *testing.T) {
	want, err := puzzle.Scramble("a b", puzzle.Size{Width: 5, Height: 3}, puzzle.Swaps)
	got := runWithInput(t, "", "scramble", "--size", "5x3", "--seed", "a b", "--style", "swaps")
	if err != nil || got != (outcome{out: want.String() + "\n"}) {
		t.Errorf("got %+v, want %v (%v)", got, want, err)
	}
}

func TestScrambleIsARandom4x4ByDefault(t *testing.T) {
	first := runWithInput(t, "", "scramble")
	board, err := puzzle.Parse(first.out)
	if err != nil || board.Size().String() != "4x4" || first == runWithInput(t, "", "scramble") {
		t.Errorf("got %+v twice, or not a 4x4: %v", first, err)
	}
}

func TestScrambleRefusesBadFlags(t *testing.T) {
	wantRefusal(t, "2 to 10", "scramble", "--size", "11x4")
	wantRefusal(t, "1 to 64", "scramble", "--seed", "")
	wantRefusal(t, "uniform or swaps", "scramble", "--style", "wild")
}
