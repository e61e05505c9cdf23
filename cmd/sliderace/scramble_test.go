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

func TestScrambleGivesABoardOfADepth(t *testing.T) {
	want, err := puzzle.ScrambleDepth("a", puzzle.Size{Width: 3, Height: 3}, 8)
	if got := runWithInput(t, "", "scramble", "--size", "3x3", "--seed", "a", "--depth", "8"); err != nil || got != (outcome{out: want.String() + "\n"}) {
		t.Errorf("got %+v, want %v (%v)", got, want, err)
	}
	wantRefusal(t, "1 to 20 moves deep, not 21", "scramble", "--depth", "21")
	wantRefusal(t, "1 to 6 moves deep, not 7", "scramble", "--depth", "7", "--size", "2x2")
	wantRefusal(t, "--style swaps", "scramble", "--depth", "7", "--style", "swaps")
}
