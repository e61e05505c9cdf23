package puzzle_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
)

func TestEverySizeHasEveryDepth(t *testing.T) {
	for width := 2; width <= 10; width++ {
		for height := 2; height <= 10; height++ {
			size := puzzle.Size{Width: width, Height: height}
			for depth := 1; depth <= size.MaxDepth(); depth++ {
				board, err := puzzle.ScrambleDepth("a", size, depth)
				if err != nil || !board.IsSolvable() || width*height > 8 && board.Distance() != depth {
					t.Errorf("%v at depth %d: got %v, %v", size, depth, board, err)
				}
			}
		}
	}
}

func TestTheSeedsReachAllOfThe3x3sDeepestWalks(t *testing.T) {
	seen := map[puzzle.Board]bool{}
	for seed := 0; seed < 20000 && len(seen) < 71; seed++ {
		board, _ := puzzle.ScrambleDepth(strconv.Itoa(seed), puzzle.Size{Width: 3, Height: 3}, 20)
		seen[board] = true
	}
	if len(seen) != 71 {
		t.Errorf("got %d boards", len(seen))
	}
}

func TestADepthThatTheSizeLacksIsRefused(t *testing.T) {
	for _, c := range []struct {
		side, depth int
		want        string
	}{{2, 7, "1 to 6 moves deep, not 7"}, {3, 21, "1 to 20 moves deep, not 21"}, {3, 0, "not 0"}, {1, 1, "cannot be 1x1"}} {
		if _, err := puzzle.ScrambleDepth("a", puzzle.Size{Width: c.side, Height: c.side}, c.depth); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestARushGrowsHarderAndNeverRepeatsABoardAtOnce(t *testing.T) {
	for side, count := range map[int]int{3: 100, 4: 100, 5: 80, 10: 20} {
		for seed := range 10 {
			boards, err := puzzle.Rush(strconv.Itoa(seed), puzzle.Size{Width: side, Height: side})
			if err != nil || len(boards) != count || boards[0].Distance() != 2 || boards[15].Distance() != 14 {
				t.Fatalf("%d, seed %d: got %v, %v", side, seed, boards, err)
			}
			for i, board := range boards[1:] {
				if !board.IsSolvable() || board.IsSolved() || board == boards[i] || i < 18 && board.Distance() < boards[i].Distance() {
					t.Errorf("%d, seed %d: %v follows %v", side, seed, board, boards[i])
				}
			}
		}
	}
	if _, err := puzzle.Rush("a", puzzle.Size{Width: 2, Height: 2}); err == nil {
		t.Error("a 2x2 has a rush")
	}
}
