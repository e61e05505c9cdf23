package solve_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

func parse(t testing.TB, text string) puzzle.Board {
	t.Helper()
	board, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func scramble(t testing.TB, seed int, size puzzle.Size) puzzle.Board {
	t.Helper()
	board, err := puzzle.Scramble(strconv.Itoa(seed), size, puzzle.Uniform)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// solution returns the solver's answer, having checked that it solves the board.
func solution(t testing.TB, solver *solve.Solver, board puzzle.Board) string {
	letters, err := solver.Solve(t.Context(), board)
	if err != nil {
		t.Fatalf("%v: %v", board, err)
	}
	if after, err := board.Play(letters); err != nil || !after.IsSolved() {
		t.Fatalf("%v: %q leaves %v, %v", board, letters, after, err)
	}
	return letters
}

// byDistance lists every solvable board of a size, by breadth-first search.
func byDistance(size puzzle.Size) [][]puzzle.Board {
	var levels [][]puzzle.Board
	seen := map[puzzle.Board]bool{puzzle.Solved(size): true}
	for level := []puzzle.Board{puzzle.Solved(size)}; len(level) > 0; {
		levels = append(levels, level)
		level = nil
		for _, board := range levels[len(levels)-1] {
			for _, letter := range []byte("UDLR") {
				if next := board; next.Move(letter) && !seen[next] {
					seen[next] = true
					level = append(level, next)
				}
			}
		}
	}
	return levels
}

// checkLengths solves up to about perLevel boards at each distance, evenly spread.
func checkLengths(t *testing.T, levels [][]puzzle.Board, perLevel int) {
	var solver solve.Solver
	for distance, level := range levels {
		for i := 0; i < len(level); i += 1 + len(level)/perLevel {
			if got := solution(t, &solver, level[i]); len(got) != distance {
				t.Fatalf("%v: got %q, want %d moves", level[i], got, distance)
			}
		}
	}
}

func TestLengthsMatchABreadthFirstSearchOfThe3x3(t *testing.T) {
	published := []int{ // OEIS A089473
		1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638,
		9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
	}
	levels := byDistance(puzzle.Size{Width: 3, Height: 3})
	var counts []int
	for _, level := range levels {
		counts = append(counts, len(level))
	}
	if !slices.Equal(counts, published) {
		t.Fatalf("boards by distance: got %v, want %v", counts, published)
	}
	checkLengths(t, levels, 1000)
}

func TestLengthsMatchABreadthFirstSearchOfNarrowBoards(t *testing.T) {
	for _, size := range []puzzle.Size{{Width: 2, Height: 2}, {Width: 2, Height: 3}, {Width: 3, Height: 2}, {Width: 2, Height: 4}, {Width: 4, Height: 2}} {
		checkLengths(t, byDistance(size), 100)
	}
}

func TestLengthsMatchPlainIDAStarOnTwelveCells(t *testing.T) {
	var solver solve.Solver
	for seed := range 10 {
		board := scramble(t, seed, puzzle.Size{Width: 3 + seed%2, Height: 4 - seed%2})
		if got, want := len(solution(t, &solver, board)), manhattanLength(board); got != want {
			t.Errorf("%v: got %d moves, want %d", board, got, want)
		}
	}
}

func TestEveryLargerSizeIsSolvedWithoutAMoveTakenBack(t *testing.T) {
	for width := 2; width <= 10; width++ {
		for height := 2; height <= 10; height++ {
			size := puzzle.Size{Width: width, Height: height}
			if solve.FindsShortest(size) != (width <= 4 && height <= 4) {
				t.Errorf("FindsShortest(%v) is wrong", size)
			}
			for seed := 0; seed < 200/(width*height) && !solve.FindsShortest(size); seed++ {
				letters := solution(t, new(solve.Solver), scramble(t, seed, size))
				for _, reversal := range []string{"UD", "DU", "LR", "RL"} {
					if strings.Contains(letters, reversal) {
						t.Fatalf("%v, seed %d: %s in %s", size, seed, reversal, letters)
					}
				}
			}
		}
	}
}

func TestBoardsThatNeedNoSearchNeedNoTables(t *testing.T) {
	solver := solve.Solver{Progress: func(int) { t.Fatal("building tables") }}
	if got := solution(t, &solver, puzzle.Solved(puzzle.Size{Width: 4, Height: 4})); got != "" {
		t.Errorf("solved board: got %q", got)
	}
	for _, text := range []string{"1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "2 1 3 4 5/6 7 8 9 0"} {
		if _, err := solver.Solve(t.Context(), parse(t, text)); !errors.Is(err, solve.ErrUnsolvable) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	if _, err := solver.Solve(t.Context(), puzzle.Board{}); err == nil {
		t.Error("the zero Board was solved")
	}
}

func TestABuildCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	solver := solve.Solver{Yield: cancel}
	board := parse(t, "8 2 0/4 6 1/3 7 5")
	if _, err := solver.Solve(ctx, board); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if got, want := len(solution(t, &solver, board)), manhattanLength(board); got != want {
		t.Errorf("after a stopped build: got %d moves, want %d", got, want)
	}
}

func ExampleSolver() {
	board, _ := puzzle.Parse("4 1 2/7 5 3/0 8 6")
	var solver solve.Solver
	letters, err := solver.Solve(context.Background(), board)
	fmt.Println(len(letters), puzzle.FormatMoves(letters), err)
	// Output: 6 D2L2U2 <nil>
}

func TestABoardsDepthIsItsShortestSolution(t *testing.T) {
	var solver solve.Solver
	for _, size := range []puzzle.Size{{Width: 2, Height: 2}, {Width: 2, Height: 3}, {Width: 4, Height: 2}, {Width: 3, Height: 3}, {Width: 4, Height: 3}} {
		for depth := 1; depth <= size.MaxDepth(); depth++ {
			for seed := range 5 {
				board, err := puzzle.ScrambleDepth(strconv.Itoa(seed), size, depth)
				if err != nil || len(solution(t, &solver, board)) != depth {
					t.Fatalf("%v at depth %d: got %v, %v", size, depth, board, err)
				}
			}
		}
	}
}
