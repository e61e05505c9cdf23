package solve_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

// The 4x4 tables take seconds to build, so these checks share one build.
func TestThe4x4(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	var progress []int
	solver := &solve.Solver{CacheDir: dir, Progress: func(percent int) { progress = append(progress, percent) }}
	boards := wanderedBoards(30)

	t.Run("lengths match plain IDA*", func(t *testing.T) {
		for _, board := range boards {
			if got, want := len(solution(t, solver, board)), manhattanLength(board); got != want {
				t.Errorf("%v: got %d moves, want %d", board, got, want)
			}
		}
	})
	t.Run("progress rises to 100, once", func(t *testing.T) {
		if len(progress) < 50 || !slices.IsSorted(progress) || slices.Index(progress, 100) != len(progress)-1 {
			t.Errorf("got %v", progress)
		}
	})
	t.Run("the next solver reads the cache", func(t *testing.T) {
		next := &solve.Solver{CacheDir: dir, Progress: func(int) { t.Fatal("building again") }}
		if got, want := solution(t, next, boards[0]), solution(t, solver, boards[0]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
			t.Errorf("in the cache folder: %v, %v", entries, err)
		}
	})
	t.Run("a long search can be stopped", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		solver.Yield = cancel
		hardest := parse(t, "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")
		if letters, err := solver.Solve(ctx, hardest); letters != "" || !errors.Is(err, context.Canceled) {
			t.Errorf("got %q, %v", letters, err)
		}
	})
}

// wanderedBoards are near enough to solved for plain IDA* to be quick.
func wanderedBoards(count int) []puzzle.Board {
	dice := rand.New(rand.NewPCG(1, 2))
	boards := make([]puzzle.Board, count)
	for i := range boards {
		boards[i] = puzzle.Solved(puzzle.Size{Width: 4, Height: 4})
		for boards[i].Distance() < 22 {
			boards[i].Move("UDLR"[dice.IntN(4)])
		}
	}
	return boards
}
