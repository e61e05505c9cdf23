package bot_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
)

var levels = []bot.Level{bot.Beginner, bot.Casual, bot.Skilled, bot.Expert}

func scramble(t testing.TB, seed, width, height int) puzzle.Board {
	t.Helper()
	board, err := puzzle.Scramble(strconv.Itoa(seed), puzzle.Size{Width: width, Height: height}, puzzle.Uniform)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func checkGame(t *testing.T, board puzzle.Board, level bot.Level, seed uint64) {
	t.Helper()
	letters, atMs := bot.Play(board, level, seed)
	if len(letters) > 15000 || len(atMs) != len(letters) || !slices.IsSorted(atMs) || atMs[0] <= 0 {
		t.Fatalf("%s on %v: %d moves at %v", level, board, len(letters), atMs)
	}
	now := board
	for i := range len(letters) {
		if !now.Move(letters[i]) || now.IsSolved() != (i == len(letters)-1) {
			t.Fatalf("%s on %v: move %d of %d leaves %v", level, board, i+1, len(letters), now)
		}
	}
}

func TestOnlyTheLastMoveSolves(t *testing.T) {
	for width := 2; width <= 10; width++ {
		for height := 2; height <= 10; height++ {
			for seed := range max(1, 600/(width*height*max(width, height))) {
				checkGame(t, scramble(t, seed, width, height), levels[(seed+width+height)%4], uint64(seed))
			}
		}
	}
}

func TestABeginnerSolvesTheFarthestBoardWithinTheLimit(t *testing.T) {
	size := puzzle.Size{Width: 10, Height: 10}
	tiles := puzzle.Solved(size).Tiles()
	slices.Reverse(tiles)
	board, err := puzzle.New(size, tiles)
	if err != nil {
		t.Fatal(err)
	}
	checkGame(t, board, bot.Beginner, 1)
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	game := func(seed uint64) string {
		return fmt.Sprint(bot.Play(scramble(t, 1, 4, 4), bot.Casual, seed))
	}
	if first := game(1); first != game(1) || first == game(2) {
		t.Error("want the same game from the same seed, and another from another")
	}
}

func meanGame(t testing.TB, level bot.Level) (moves, seconds float64) {
	const games = 100
	for seed := range games {
		letters, atMs := bot.Play(scramble(t, seed, 4, 4), level, uint64(seed))
		moves += float64(len(letters)) / games
		seconds += float64(atMs[len(atMs)-1]) / 1000 / games
	}
	return moves, seconds
}

func TestEachLevelIsFasterAndTidierThanTheLast(t *testing.T) {
	lastMoves, lastSeconds := meanGame(t, levels[0])
	for _, level := range levels[1:] {
		moves, seconds := meanGame(t, level)
		if moves >= lastMoves || seconds > lastSeconds*0.7 {
			t.Errorf("%s: %.0f moves in %.0f s, after %.0f in %.0f s", level, moves, seconds, lastMoves, lastSeconds)
		}
		lastMoves, lastSeconds = moves, seconds
	}
}

func TestNoGameWhereThereIsNothingToPlay(t *testing.T) {
	for _, text := range []string{"", "1 2/3 0", "2 1/3 0"} {
		var board puzzle.Board
		if err := board.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		if letters, atMs := bot.Play(board, bot.Beginner, 1); letters != "" || atMs != nil {
			t.Errorf("%q: got %q at %v", text, letters, atMs)
		}
	}
}

func TestAnUnknownLevelIsRefused(t *testing.T) {
	if err := bot.Level("wizard").Validate(); err == nil || !strings.Contains(err.Error(), "wizard") {
		t.Errorf("got %v", err)
	}
	if letters, _ := bot.Play(scramble(t, 1, 3, 3), "wizard", 1); letters != "" {
		t.Errorf("got %q", letters)
	}
}

// BenchmarkLevels reports each level's mean game on 100 scrambles of the 4x4.
func BenchmarkLevels(b *testing.B) {
	for _, level := range levels {
		b.Run(string(level), func(b *testing.B) {
			var moves, seconds float64
			for b.Loop() {
				moves, seconds = meanGame(b, level)
			}
			b.ReportMetric(moves, "moves/game")
			b.ReportMetric(seconds, "s/game")
		})
	}
}

func ExamplePlay() {
	board, _ := puzzle.Parse("1 2 3/4 0 6/7 5 8")
	letters, atMs := bot.Play(board, bot.Expert, 1)
	after, _ := board.Play(letters)
	fmt.Println(after.IsSolved(), len(atMs) == len(letters))
	// Output: true true
}
