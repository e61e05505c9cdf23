// Package puzzle holds the sliding puzzle itself: boards, moves, their text
// notations and seeded scrambles.
//
// A solved board reads 1, 2, 3, ... row by row, with the blank (0) last. A move
// is one of the letters U, D, L and R: the direction in which a tile slides
// into the blank.
package puzzle

import (
	"bytes"
	"fmt"
)

// Board is an arrangement of tiles. It is a plain value: assigning copies it,
// == compares it, and it can be a map key.
//
// The zero Board stands for "no board". It has no tiles, takes no move, and is
// neither solved nor solvable.
type Board struct {
	width, height uint8
	blank         uint8 // index into cells
	cells         [maxCells]uint8
}

// Solved returns the goal for a size, or the zero Board if the size is invalid.
func Solved(size Size) Board {
	if size.Validate() != nil {
		return Board{}
	}
	b := Board{width: uint8(size.Width), height: uint8(size.Height)}
	b.blank = uint8(b.count() - 1)
	for cell := range b.blank {
		b.cells[cell] = cell + 1
	}
	return b
}

// New returns the board whose tiles are listed row by row, with 0 for the
// blank. The board need not be solvable.
func New(size Size, tiles []int) (Board, error) {
	if err := size.Validate(); err != nil {
		return Board{}, err
	}
	b := Board{width: uint8(size.Width), height: uint8(size.Height)}
	if len(tiles) != b.count() {
		return Board{}, fmt.Errorf("a %s board needs %d numbers, not %d", size, b.count(), len(tiles))
	}
	var seen [maxCells]bool
	for cell, tile := range tiles {
		if tile < 0 || tile >= len(tiles) {
			return Board{}, fmt.Errorf("a %s board has no tile %d: use 1 to %d, and 0 for the blank", size, tile, len(tiles)-1)
		}
		if seen[tile] {
			return Board{}, fmt.Errorf("%d is on the board twice", tile)
		}
		seen[tile] = true
		b.cells[cell] = uint8(tile)
		if tile == 0 {
			b.blank = uint8(cell)
		}
	}
	return b, nil
}

// Size returns the board's width and height.
func (b Board) Size() Size {
	return Size{int(b.width), int(b.height)}
}

// Tiles lists the board row by row, with 0 for the blank, in a new slice.
func (b Board) Tiles() []int {
	if b.width == 0 {
		return nil
	}
	tiles := make([]int, b.count())
	for cell := range tiles {
		tiles[cell] = int(b.cells[cell])
	}
	return tiles
}

// IsSolved reports whether every tile is home.
func (b Board) IsSolved() bool {
	if int(b.blank) != b.count()-1 {
		return false
	}
	for cell, tile := range b.cells[:b.blank] {
		if int(tile) != cell+1 {
			return false
		}
	}
	return true
}

// IsSolvable reports whether any sequence of moves solves the board. Exactly
// half of all arrangements can be solved.
func (b Board) IsSolvable() bool {
	if b.width == 0 {
		return false
	}
	// A move is one swap and takes the blank one step, so the two counts keep
	// the same parity on every board that the goal can reach.
	steps := b.steps(int(b.blank), b.home(0))
	swaps := 0
	for cell := range b.count() {
		for b.home(b.cells[cell]) != cell {
			b.swap(cell, b.home(b.cells[cell]))
			swaps++
		}
	}
	return swaps%2 == steps%2
}

// Distance returns the Manhattan distance: the sum, over all tiles but the
// blank, of the rows and columns between a tile and its home. No solution is
// shorter, and only a solved board (or the zero Board) scores 0.
func (b Board) Distance() int {
	sum := 0
	for cell, tile := range b.cells[:b.count()] {
		if tile != 0 {
			sum += b.steps(cell, b.home(tile))
		}
	}
	return sum
}

func (b *Board) count() int {
	return int(b.width) * int(b.height)
}

// home returns the cell that holds tile on the solved board.
func (b *Board) home(tile uint8) int {
	if tile == 0 {
		return b.count() - 1
	}
	return int(tile) - 1
}

// find returns the cell that holds tile, or -1.
func (b *Board) find(tile uint8) int {
	return bytes.IndexByte(b.cells[:b.count()], tile)
}

// steps returns how many rows and columns lie between two cells.
func (b *Board) steps(from, to int) int {
	w := int(b.width)
	rows, columns := from/w-to/w, from%w-to%w
	return max(rows, -rows) + max(columns, -columns)
}

func (b *Board) swap(i, j int) {
	b.cells[i], b.cells[j] = b.cells[j], b.cells[i]
	switch int(b.blank) {
	case i:
		b.blank = uint8(j)
	case j:
		b.blank = uint8(i)
	}
}
