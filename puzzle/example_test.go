package puzzle_test

import (
	"fmt"
	"log"

	"github.com/sliderace/sliderace/puzzle"
)

func ExampleScramble() {
	board, err := puzzle.Scramble("friday", puzzle.Size{Width: 3, Height: 3}, puzzle.Uniform)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board)
	// Output: 0 2 1/6 7 5/4 3 8
}

func ExampleBoard_Slide() {
	board, err := puzzle.Parse("1 2 3/4 5 6/0 7 8")
	if err != nil {
		log.Fatal(err)
	}
	letters := board.Slide(8)
	after, err := board.Play(letters)
	fmt.Println(letters, puzzle.FormatMoves(letters), after.IsSolved(), err)
	// Output: LL L2 true <nil>
}
