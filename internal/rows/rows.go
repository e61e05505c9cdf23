// Package rows solves a board of any size as a person would: row by row, then
// the last two rows column by column. It is the method that Learn teaches, and
// that hints, head starts and bots follow. It needs no tables.
//
// Head starts are worked out again whenever a room's log is applied, so a
// change to the moves that it gives is a change of the room's rules.
package rows

import (
	"slices"

	"github.com/sliderace/sliderace/puzzle"
)

// The kinds of Step. The last two tiles of a row, like the two of a column,
// cannot go home one at a time, so they take the three steps in the middle.
const (
	Walk   = "walk"   // the tile goes home
	Park   = "park"   // the tile goes to its partner's home
	Follow = "follow" // the tile goes next to its parked partner
	Turn   = "turn"   // both go home
	Circle = "circle" // the last three tiles go round
)

const hintMoves = 4

// A Step takes one tile to a cell. Its JSON is what the API calls a hint.
type Step struct {
	Kind    string `json:"step"`
	Tile    int    `json:"tile"`
	Cell    int    `json:"cell"`
	Partner int    `json:"partner,omitempty"`
	Moves   string `json:"moves"`
	// Placed are the tiles that earlier steps have brought home for good.
	Placed []int `json:"placed"`
}

// Hint returns the step that a solvable, unsolved board is at, with only its next few moves.
func Hint(board puzzle.Board) Step {
	step := newSolver(board, "UDLR").next()
	step.Moves = step.Moves[:min(len(step.Moves), hintMoves)]
	return step
}

// Solve returns the moves of each step that solves a solvable board. Of equally
// short ways to make a step it prefers the moves that come first in order, an
// arrangement of "UDLR".
func Solve(board puzzle.Board, order string) []string {
	var steps []string
	for s := newSolver(board, order); !s.board.IsSolved(); {
		moves := s.next().Moves
		s.board, _ = s.board.Play(moves)
		steps = append(steps, moves)
	}
	return steps
}

type solver struct {
	board puzzle.Board
	size  puzzle.Size
	exits [][]Exit
	tiles []int
	fixed []bool  // by cell: its tile must not move
	queue []visit // kept from walk to walk for its memory
}

func newSolver(board puzzle.Board, order string) *solver {
	size := board.Size()
	return &solver{board: board, size: size, exits: Exits(size, order), fixed: make([]bool, size.Width*size.Height)}
}

// next goes by the board alone, since a person may have made any moves since the last hint. Each of
// its moves shortens the step or reaches a later one, so following it cannot go round in circles.
func (s *solver) next() Step {
	s.tiles = s.board.Tiles()
	clear(s.fixed)
	w, h := s.size.Width, s.size.Height
	for y := range h - 2 {
		for cell := y * w; cell < y*w+w-2; cell++ {
			if !s.keep(cell) {
				return Step{Kind: Walk, Tile: cell + 1, Cell: cell, Placed: s.placed(), Moves: s.bring(cell+1, cell)}
			}
		}
		if end := y*w + w - 1; !s.keep(end-1, end) {
			return s.place(pair{end - 1, end, w, "LU", s.rectangle(max(w-3, 0), y, w-1, y+2)})
		}
	}
	top := (h - 2) * w
	for x := range w - 2 {
		if !s.keep(top+w+x, top+x) {
			return s.place(pair{top + w + x, top + x, 1, "DL", s.rectangle(x, h-2, x+2, h-1)})
		}
	}
	return s.circle(top + w - 2)
}

// keep fixes the cells if all their tiles are home, and reports whether they are.
func (s *solver) keep(cells ...int) bool {
	if slices.ContainsFunc(cells, s.isAway) {
		return false
	}
	for _, cell := range cells {
		s.fixed[cell] = true
	}
	return true
}

func (s *solver) isAway(cell int) bool { return s.tiles[cell] != cell+1 }

func (s *solver) placed() []int {
	tiles := []int{}
	for cell, fixed := range s.fixed {
		if fixed {
			tiles = append(tiles, cell+1)
		}
	}
	return tiles
}

func (s *solver) bring(tile, cell int) string {
	return s.walk(s.open(), tile, nowhere, func(p places) bool { return p.first == cell })
}

// circle finishes the two by two cells from corner on.
func (s *solver) circle(corner int) Step {
	cells := s.open()
	cell := cells[slices.IndexFunc(cells, s.isAway)]
	// With two tiles and the blank home, the last tile has one cell left.
	home := places{len(s.tiles) - 1, corner, corner + 1}
	moves := s.walk(cells, corner+1, corner+2, func(p places) bool { return p == home })
	return Step{Kind: Circle, Tile: cell + 1, Cell: cell, Placed: s.placed(), Moves: moves}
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
