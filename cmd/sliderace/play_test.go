package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sliderace/sliderace/puzzle"
)

func TestPlayMovesOnlyATileBesideTheBlank(t *testing.T) {
	const ask = "Tile to move (1 to 5, or -1 to quit): \n"
	const notANumber = "That is not a tile's number. Type one number from 1 to 5.\n"
	var input strings.Builder
	want := "\n  1  2  3\n  _  4  5\n\n"
	for _, turn := range [][2]string{
		{"5", "Tile 5 is not beside the blank. You can move 1 or 4.\n"},
		{"2", "Tile 2 is not beside the blank. You can move 1 or 4.\n"},
		{"6", "There is no tile 6. The tiles are 1 to 5.\n"},
		{"0", "There is no tile 0. The tiles are 1 to 5.\n"},
		{"-2", "There is no tile -2. The tiles are 1 to 5.\n"},
		{"99999999999999999999", "There is no tile 99999999999999999999. The tiles are 1 to 5.\n"},
		{"", notANumber},
		{"4 5", notANumber},
		{"\x1b[Afour", notANumber},
		{strings.Repeat("4", 100000), notANumber},
		{" 4 \r", "\n  1  2  3\n  4  _  5\n\n"},
		{"5", "\n  1  2  3\n  4  5  _\n\nCongratulations! You solved it in 2 moves and 0.000 s.\n"},
	} {
		input.WriteString(turn[0] + "\n")
		want += ask + turn[1]
	}
	synctest.Test(t, func(t *testing.T) {
		if got := runWithInput(t, input.String()+"unread\n", "play", "--board", "1 2 3/0 4 5"); got != (outcome{out: want}) {
			t.Errorf("got %+v\nwant %s", got, want)
		}
	})
}

func TestPlaySaysByeToMinusOneAndToTheEndOfInput(t *testing.T) {
	for _, input := range []string{"-1\n", "-1", "", "nonsense"} {
		got := runWithInput(t, input, "play")
		if got.status != 0 || !strings.HasSuffix(got.out, "(1 to 15, or -1 to quit): \nBye\n") {
			t.Errorf("%q: got %+v", input, got)
		}
	}
}

func TestPlayRefusesABoardThatIsNoGame(t *testing.T) {
	wantRefusal(t, "cannot be solved", "play", "--board", "2 1/3 0")
	wantRefusal(t, "already solved", "play", "--board", "1 2/3 0")
	wantRefusal(t, "square", "play", "--board", "1 2 0")
	wantRefusal(t, "--size", "play", "--board", "1 2/0 3", "--size", "3x3")
}

func TestLongTimesShowMinutes(t *testing.T) {
	for ms, want := range map[int]string{59999: "59.999 s", 60000: "1:00.000", 3725040: "62:05.040"} {
		if got := raceTime(time.Duration(ms) * time.Millisecond); got != want {
			t.Errorf("%d ms: got %s, want %s", ms, got, want)
		}
	}
}

func TestAHintNamesTheTilesToTypeAndIsCounted(t *testing.T) {
	got := runWithInput(t, "hint\nHint\n5\nhint\n6\n", "play", "--board", "1 2 3/4 0 5/7 8 6")
	if strings.Count(got.out, "Hint: send the last tiles round until they are home. Move 5, then 6.\n") != 2 || !strings.HasSuffix(got.out, ", with 2 hints.\n") {
		t.Errorf("got %+v", got)
	}
}

func TestARushAloneEndsAfterAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		boards, _ := puzzle.Rush("a", puzzle.Size{Width: 3, Height: 3})
		start, ada := time.Now(), startTerminal(t, "play", "--rush", "--seed", "a")
		for _, board := range boards[:2] {
			_, tiles := solutionTo(t, board)
			ada.enter(tiles...)
		}
		ada.expect("Board 1 is solved!", "Board 2 is solved!")
		<-time.After(time.Minute - time.Since(start))
		ada.expect("Time is up. You solved 2 boards.")
		ada.expectExit(0)
	})
	wantRefusal(t, "too small for a rush", "play", "--rush", "--size", "2x2")
	wantRefusal(t, "--depth", "play", "--rush", "--depth", "3")
}
