package solve_test

import (
	"slices"

	"github.com/sliderace/sliderace/puzzle"
)

// manhattan is plain IDA* with the Manhattan distance, updated move by move from
// a table. It shares no code with the solver, so tests use it as a second opinion.
type manhattan struct {
	tiles      [16]uint8
	steps      [16][16]int8 // by tile, then cell
	neighbours [16][]uint8
}

func manhattanLength(board puzzle.Board) int {
	var m manhattan
	tiles, w := board.Tiles(), board.Size().Width
	for cell, tile := range tiles {
		m.tiles[cell] = uint8(tile)
		for other := range tiles {
			rows, columns := cell/w-other/w, cell%w-other%w
			steps := max(rows, -rows) + max(columns, -columns)
			m.steps[(other+1)%len(tiles)][cell] = int8(steps)
			if steps == 1 {
				m.neighbours[cell] = append(m.neighbours[cell], uint8(other))
			}
		}
	}
	blank, distance := uint8(slices.Index(tiles, 0)), board.Distance()
	limit := distance
	for !m.descend(blank, blank, distance, limit) {
		limit += 2
	}
	return limit
}

func (m *manhattan) descend(blank, previous uint8, distance, limit int) bool {
	if distance == 0 {
		return true
	}
	for _, cell := range m.neighbours[blank&15] {
		if cell == previous {
			continue
		}
		tile := m.tiles[cell&15]
		next := distance + int(m.steps[tile&15][blank&15]-m.steps[tile&15][cell&15])
		if next >= limit {
			continue
		}
		m.tiles[blank&15] = tile
		if m.descend(cell, blank, next, limit-1) {
			return true
		}
		m.tiles[cell&15] = tile
	}
	return false
}
