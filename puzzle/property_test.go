package puzzle_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
)

func scramble(t *testing.T, seed int, size puzzle.Size, style puzzle.Style) puzzle.Board {
	board, err := puzzle.Scramble(strconv.Itoa(seed), size, style)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// eachScramble checks a few scrambles of every size and style.
func eachScramble(t *testing.T, check func(board puzzle.Board)) {
	for width := 2; width <= 10; width++ {
		for height := 2; height <= 10; height++ {
			for seed := range 4 {
				check(scramble(t, seed, puzzle.Size{Width: width, Height: height}, puzzle.Uniform))
				check(scramble(t, seed, puzzle.Size{Width: width, Height: height}, puzzle.Swaps))
			}
		}
	}
}

func TestScramblesAreSolvableAndUnsolved(t *testing.T) {
	eachScramble(t, func(board puzzle.Board) {
		if !board.IsSolvable() || board.IsSolved() || board.Distance() == 0 {
			t.Fatalf("got %v", board)
		}
	})
}

func TestABoardSurvivesEveryEncoding(t *testing.T) {
	eachScramble(t, func(board puzzle.Board) {
		if got, err := puzzle.New(board.Size(), board.Tiles()); got != board || err != nil {
			t.Fatalf("%v through its tiles: got %v, %v", board, got, err)
		}
		data, err := json.Marshal(board)
		var got puzzle.Board
		if err != nil || json.Unmarshal(data, &got) != nil || got != board {
			t.Fatalf("%v through %s: got %v, %v", board, data, got, err)
		}
	})
}

func TestAMoveTakesOneStepAndCanBeTakenBack(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	eachScramble(t, func(board puzzle.Board) {
		for range 30 {
			before, i := board, dice.IntN(4)
			if !board.Move("UDLR"[i]) {
				if board != before {
					t.Fatalf("a refused move changed %v to %v", before, board)
				}
				continue
			}
			back, change := board, board.Distance()-before.Distance()
			if !back.Move("DURL"[i]) || back != before || change*change != 1 || !board.IsSolvable() {
				t.Fatalf("%c took %v to %v", "UDLR"[i], before, board)
			}
		}
	})
}

func TestASlideLeavesTheBlankWhereTheTileWas(t *testing.T) {
	eachScramble(t, func(board puzzle.Board) {
		sliding := 0
		for cell, tile := range board.Tiles() {
			if letters := board.Slide(tile); letters != "" {
				sliding++
				if after, err := board.Play(letters); err != nil || after.Tiles()[cell] != 0 {
					t.Fatalf("tile %d of %v: got %v, %v", tile, board, after, err)
				}
			}
		}
		if size := board.Size(); sliding != size.Width+size.Height-2 {
			t.Fatalf("%d tiles of %v slide", sliding, board)
		}
	})
}

func reachable(size puzzle.Size) map[puzzle.Board]bool {
	seen := map[puzzle.Board]bool{puzzle.Solved(size): true}
	for queue := []puzzle.Board{puzzle.Solved(size)}; len(queue) > 0; queue = queue[1:] {
		for _, letter := range []byte("UDLR") {
			if next := queue[0]; next.Move(letter) && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return seen
}

func TestSolvableMeansReachableFromTheGoal(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, size := range []puzzle.Size{{Width: 2, Height: 2}, {Width: 2, Height: 3}, {Width: 3, Height: 2}, {Width: 4, Height: 2}, {Width: 2, Height: 4}} {
		boards := reachable(size)
		for range 3000 {
			board, err := puzzle.New(size, dice.Perm(size.Width*size.Height))
			if err != nil || board.IsSolvable() != boards[board] {
				t.Fatalf("%v: reachable is %v; error %v", board, boards[board], err)
			}
		}
	}
}

func chiSquared(counts []int, expected float64) (sum float64) {
	for _, count := range counts {
		sum += (float64(count) - expected) * (float64(count) - expected) / expected
	}
	return sum
}

func TestEvery2x3BoardIsEquallyLikely(t *testing.T) {
	const boards, each = 359, 300
	size := puzzle.Size{Width: 2, Height: 3}
	drawn := map[puzzle.Board]int{}
	for seed := range boards * each {
		drawn[scramble(t, seed, size, puzzle.Uniform)]++
	}
	var counts []int
	for board := range reachable(size) {
		if !board.IsSolved() {
			counts = append(counts, drawn[board])
		}
	}
	// With 358 degrees of freedom the mean is 358 and the deviation 27.
	if chi := chiSquared(counts, each); len(drawn) != boards || slices.Min(counts) == 0 || chi < 270 || chi > 450 {
		t.Errorf("%d different boards, chi-squared %.0f", len(drawn), chi)
	}
}

func TestEveryTileOfA10x10IsEquallyLikelyInEveryCell(t *testing.T) {
	const cells, each = 100, 50
	counts := make([]int, cells*cells)
	for seed := range cells * each {
		for cell, tile := range scramble(t, seed, puzzle.Size{Width: 10, Height: 10}, puzzle.Uniform).Tiles() {
			counts[cell*cells+tile]++
		}
	}
	// The mean is 9,900 and the deviation 141.
	if chi := chiSquared(counts, each); chi < 9400 || chi > 10400 {
		t.Errorf("chi-squared %.0f", chi)
	}
}

func TestSwapsDisturbsAtMostSevenPairsAndTheMend(t *testing.T) {
	size, most := puzzle.Size{Width: 10, Height: 10}, 0
	for seed := range 200 {
		away := 0
		for cell, tile := range scramble(t, seed, size, puzzle.Swaps).Tiles() {
			if tile != (cell+1)%100 {
				away++
			}
		}
		most = max(most, away)
	}
	if most != 16 {
		t.Errorf("at most %d cells were disturbed, want 16", most)
	}
}

func TestMoveDoesNotAllocate(t *testing.T) {
	board := puzzle.Solved(puzzle.Size{Width: 10, Height: 10})
	if n := testing.AllocsPerRun(10, func() { board.Move('R'); board.Move('L') }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestTheZeroBoardIsInert(t *testing.T) {
	var zero puzzle.Board
	if zero.IsSolved() || zero.IsSolvable() || zero.Move('L') || zero.Slide(1) != "" || zero.Tiles() != nil || zero.Distance() != 0 {
		t.Error("the zero Board acts like a board")
	}
	board := puzzle.Solved(puzzle.Size{Width: 2, Height: 2})
	if text, _ := zero.MarshalText(); len(text) != 0 || board.UnmarshalText(text) != nil || board != zero {
		t.Errorf("through %q: got %v", text, board)
	}
	if got := puzzle.Solved(puzzle.Size{Width: 11, Height: 258}); got != zero {
		t.Errorf("an invalid size gave %v", got)
	}
}

func TestSizesAreReadAsTyped(t *testing.T) {
	for text, want := range map[string]string{
		"4x3": "4x3", "10X2": "10x2", " 3 × 5 ": "3x5", "5": "5x5",
		"1x4": "2 to 10", "4x11": "2 to 10", "-4x4": "2 to 10", "": "not a size", "4x": "not a size", "4x4x4": "not a size",
	} {
		size, err := puzzle.ParseSize(text)
		if err == nil && size.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, size, err, want)
		}
	}
}

func TestScrambleNamesTheBadArgument(t *testing.T) {
	size := puzzle.Size{Width: 4, Height: 4}
	refusal := func(_ puzzle.Board, err error) error { return err }
	for want, err := range map[string]error{
		"UTF-8":   refusal(puzzle.Scramble("\xff", size, puzzle.Uniform)),
		"1 to 64": refusal(puzzle.Scramble("", size, puzzle.Uniform)),
		"0x0":     refusal(puzzle.Scramble("a", puzzle.Size{}, puzzle.Uniform)),
		"wild":    refusal(puzzle.Scramble("a", size, "wild")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word on %s", err, want)
		}
	}
}
