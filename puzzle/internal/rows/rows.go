// Package rows solves a board of any size as a person would: row by row, then
// the last two rows column by column. It needs no tables.
package rows

import (
	"slices"

	"github.com/sliderace/sliderace/puzzle"
)

// Solve returns a solution to a solvable board in steps, each of which brings a
// tile or two to some place. Of equally short ways to make a step it prefers
// the moves that come first in order, an arrangement of "UDLR".
func Solve(board puzzle.Board, order string) []string {
	size := board.Size()
	w, h := size.Width, size.Height
	s := &solver{board: board, size: size, exits: Exits(size, order), fixed: make([]bool, w*h)}
	for y := range h - 2 {
		for x := range w - 2 {
			s.bring(y*w+x+1, y*w+x)
			s.fixed[y*w+x] = true
		}
		end := y*w + w - 1
		s.placePair(end-1, end, s.rectangle(max(w-3, 0), y, w-1, y+2))
	}
	top := (h - 2) * w
	for x := range w - 2 {
		s.placePair(top+w+x, top+x, s.rectangle(x, h-2, x+2, h-1))
	}
	// With two tiles and the blank home, the last tile has one cell left.
	corner := top + w - 2
	s.walk(s.open(), corner+1, corner+2, func(p places) bool {
		return p == places{w*h - 1, corner, corner + 1}
	})
	return s.steps
}

type solver struct {
	board puzzle.Board
	size  puzzle.Size
	exits [][]Exit
	fixed []bool // by cell: its tile must not move
	steps []string
	queue []visit // kept from walk to walk for its memory
}

func (s *solver) bring(tile, cell int) {
	s.walk(s.open(), tile, nowhere, func(p places) bool { return p.first == cell })
}

// placePair fills the last two cells of a row or column, which cannot be done
// one tile at a time. It gathers both tiles and the blank in a window around
// those cells, small enough to search for the way to turn them in together.
func (s *solver) placePair(cell, corner int, window []int) {
	first, second := cell+1, corner+1
	inWindow := func(cell int) bool { return slices.Contains(window, cell) }
	if tiles := s.board.Tiles(); tiles[cell] != first || tiles[corner] != second {
		if !inWindow(slices.Index(tiles, first)) || !inWindow(slices.Index(tiles, second)) || !inWindow(slices.Index(tiles, 0)) {
			s.bring(first, corner)
			s.fixed[corner] = true
			s.walk(s.open(), second, nowhere, func(p places) bool { return inWindow(p.first) && inWindow(p.blank) })
		}
		s.walk(window, first, second, func(p places) bool { return p.first == cell && p.second == corner })
	}
	s.fixed[cell], s.fixed[corner] = true, true
}

// open lists the cells that are not fixed.
func (s *solver) open() []int {
	return s.rectangle(0, 0, s.size.Width-1, s.size.Height-1)
}

// rectangle lists the cells that are not fixed between two corners, inclusive.
func (s *solver) rectangle(left, top, right, bottom int) []int {
	var cells []int
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if cell := y*s.size.Width + x; !s.fixed[cell] {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}
