package rows_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

func scramble(t *testing.T, seed int, size puzzle.Size) puzzle.Board {
	t.Helper()
	board, err := puzzle.Scramble(strconv.Itoa(seed), size, puzzle.Uniform)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// followHints makes as many of each hint's moves as take says, and fails if a board comes twice.
func followHints(t *testing.T, start puzzle.Board, take func(most int) int) {
	t.Helper()
	seen, placed := map[puzzle.Board]bool{}, 0
	for board := start; !board.IsSolved(); {
		hint := rows.Hint(board)
		if seen[board] || len(hint.Moves) < 1 || len(hint.Moves) > 4 || len(hint.Placed) < placed || slices.Contains(hint.Placed, hint.Tile) {
			t.Fatalf("from %v, at %v (seen before: %v), with %d placed: %+v", start, board, seen[board], placed, hint)
		}
		seen[board], placed = true, len(hint.Placed)
		var err error
		if board, err = board.Play(hint.Moves[:take(len(hint.Moves))]); err != nil {
			t.Fatalf("from %v, at %v: %v", start, board, err)
		}
		for _, tile := range hint.Placed {
			if board.Tiles()[tile-1] != tile {
				t.Fatalf("from %v, %+v leaves %v", start, hint, board)
			}
		}
	}
}

func TestFollowingHintsSolvesAnyBoard(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for width := 2; width <= 10; width++ {
		for height := 2; height <= 10; height++ {
			for seed := range max(1, 2500/(width*height*width*height)) {
				followHints(t, scramble(t, seed, puzzle.Size{Width: width, Height: height}), func(most int) int { return 1 + dice.IntN(most) })
			}
		}
	}
}

func TestOneMoveOfEachHintSolvesEverySmallBoard(t *testing.T) {
	for _, size := range []puzzle.Size{{Width: 2, Height: 3}, {Width: 3, Height: 2}} {
		boards := []puzzle.Board{puzzle.Solved(size)}
		for i := 0; i < len(boards); i++ {
			followHints(t, boards[i], func(int) int { return 1 })
			for _, letter := range []byte("UDLR") {
				if next := boards[i]; next.Move(letter) && !slices.Contains(boards, next) {
					boards = append(boards, next)
				}
			}
		}
		if len(boards) != 360 {
			t.Errorf("%v: tried %d boards of 360", size, len(boards))
		}
	}
}

func TestHintsTeachTheMethod(t *testing.T) {
	for text, want := range map[string]rows.Step{
		"4 1 3/0 8 5/2 7 6": {Kind: rows.Walk, Tile: 1, Cell: 0, Moves: "DL", Placed: []int{}},
		"1 5 0/4 8 2/3 7 6": {Kind: rows.Park, Tile: 2, Cell: 2, Partner: 3, Moves: "U", Placed: []int{1}},
		"1 5 2/4 0 8/7 6 3": {Kind: rows.Follow, Tile: 3, Cell: 5, Partner: 2, Moves: "LU", Placed: []int{1}},
		"1 5 2/4 8 3/0 7 6": {Kind: rows.Turn, Tile: 3, Cell: 2, Partner: 2, Moves: "DLDL", Placed: []int{1}},
		"1 2 3/0 8 5/7 6 4": {Kind: rows.Park, Tile: 7, Cell: 3, Partner: 4, Moves: "U", Placed: []int{1, 2, 3}},
		"1 2 3/4 5 6/0 7 8": {Kind: rows.Turn, Tile: 4, Cell: 3, Partner: 7, Moves: "L", Placed: []int{1, 2, 3}},
		"1 2 3/4 0 5/7 8 6": {Kind: rows.Circle, Tile: 5, Cell: 4, Moves: "LU", Placed: []int{1, 2, 3, 4, 7}},
	} {
		board, err := puzzle.Parse(text)
		if err != nil || !board.IsSolvable() {
			t.Errorf("%s cannot be solved: %v", text, err)
		} else if got := rows.Hint(board); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

// If this fails, stored rounds with head starts no longer mean what they meant.
func TestTheMethodNeverChanges(t *testing.T) {
	sum := sha256.New()
	for seed := range 100 {
		fmt.Fprint(sum, rows.Solve(scramble(t, seed, puzzle.Size{Width: 2 + seed%5, Height: 2 + seed/5%5}), "UDLR"))
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "4fbce4281f57074e" {
		t.Errorf("got %s", got)
	}
}
