package puzzle

import (
	"cmp"
	"fmt"
)

// rushDepths are those of a rush's first boards. The rest are fully scrambled.
var rushDepths = []int{2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20}

// A rush has as many boards as hold rushCells cells, within these bounds.
const (
	rushCells     = 2000
	minRushBoards = 20
	maxRushBoards = 100
)

// Rush returns a row of 20 to 100 boards, from two moves deep to fully
// scrambled, for any size but 2x2. The same arguments give the same row on
// every platform and in every release; docs/puzzle.md has the algorithm.
func Rush(seed string, size Size) ([]Board, error) {
	if err := cmp.Or(CheckSeed(seed), size.Validate()); err != nil {
		return nil, err
	}
	if size.MaxDepth() < maxDepth {
		return nil, fmt.Errorf("a %s board is too small for a rush", size)
	}
	g, measure := newGenerator(size.String()+" rush "+seed), measureFor(size)
	boards := make([]Board, 0, min(max(rushCells/(size.Width*size.Height), minRushBoards), maxRushBoards))
	for last := (Board{}); len(boards) < cap(boards); {
		var next Board
		if len(boards) < len(rushDepths) {
			next = walkAway(Solved(size), rushDepths[len(boards)], g, measure)
		} else {
			next = scramble(g, size, Uniform)
		}
		if next != last {
			boards, last = append(boards, next), next
		}
	}
	return boards, nil
}
