package puzzle

import (
	"cmp"
	"fmt"
	"strconv"
	"sync"
)

const (
	maxDepth = 20
	// On boards of up to searchedCells, Distance never rises maxDepth times in a row, so they are searched.
	searchedCells = 8
)

// ScrambleDepth returns a board whose shortest solution has exactly depth
// moves: 1 to 20, or to 6 on a 2x2. The same arguments give the same board on
// every platform and in every release; docs/puzzle.md has the algorithm.
func ScrambleDepth(seed string, size Size, depth int) (Board, error) {
	if err := cmp.Or(CheckSeed(seed), size.Validate()); err != nil {
		return Board{}, err
	}
	if depth < 1 || depth > size.MaxDepth() {
		return Board{}, fmt.Errorf("a %s board can be 1 to %d moves deep, not %d", size, size.MaxDepth(), depth)
	}
	g := newGenerator(size.String() + " depth " + strconv.Itoa(depth) + " " + seed)
	return walkAway(Solved(size), depth, g, measureFor(size)), nil
}

// MaxDepth returns the greatest depth that ScrambleDepth takes for the size.
func (s Size) MaxDepth() int {
	if s == (Size{2, 2}) {
		return 6
	}
	return maxDepth
}

// walkAway makes moves that each raise the measure by one, until it is depth.
// No solution is shorter than the measure, and the way back is as short. From
// a dead end it returns the zero Board, and its caller tries another move.
func walkAway(b Board, depth int, g *generator, measure func(Board) int) Board {
	far := measure(b)
	if far == depth {
		return b
	}
	var further []Board
	for _, letter := range []byte(moveLetters) {
		if next := b; next.Move(letter) && measure(next) > far {
			further = append(further, next)
		}
	}
	for len(further) > 0 {
		i := g.below(len(further))
		if end := walkAway(further[i], depth, g, measure); end != (Board{}) {
			return end
		}
		further = append(further[:i], further[i+1:]...)
	}
	return Board{}
}

// searched keeps the measures of small sizes, which take up to 20,160 boards to find.
var searched sync.Map

// measureFor returns a lower bound on a board's solutions that one move changes by one.
func measureFor(size Size) func(Board) int {
	if size.Width*size.Height > searchedCells {
		return Board.Distance
	}
	measure, known := searched.Load(size)
	if !known {
		measure, _ = searched.LoadOrStore(size, shortestSolutions(size))
	}
	return measure.(func(Board) int)
}

func shortestSolutions(size Size) func(Board) int {
	type key = [searchedCells]uint8
	queue := []Board{Solved(size)}
	shortest := map[key]int{key(queue[0].cells[:]): 0}
	for i := 0; i < len(queue); i++ {
		for _, letter := range []byte(moveLetters) {
			next := queue[i]
			next.Move(letter)
			if _, seen := shortest[key(next.cells[:])]; !seen {
				shortest[key(next.cells[:])] = shortest[key(queue[i].cells[:])] + 1
				queue = append(queue, next)
			}
		}
	}
	return func(b Board) int { return shortest[key(b.cells[:])] }
}
