package solve

import (
	"slices"

	"github.com/sliderace/sliderace/puzzle"
)

// nodesPerPause is a fraction of a millisecond's work.
const nodesPerPause = 1 << 11

// slot says where to find a tile's cell and its pattern's key in a layout: all
// patterns' keys, side by side in 64 bits.
type slot struct {
	cellShift, keyShift uint8
	keyMask, start      uint32
}

// view is a way to look a board up in the tables.
type view struct {
	cells [maxCells]uint8 // the cell that each cell is seen as
	slots [maxCells]slot  // by tile: the slot of the tile that it is seen as
}

// estimate is a board as one view sees it, and the bound that the tables give.
type estimate struct {
	layout uint64
	moves  int
}

// search is one run of IDA*. A square board is as far from solved as its mirror
// image across the main diagonal, so the tables give two bounds, and either can
// cut a branch.
type search struct {
	*database
	plain, mirror view
	tiles         [maxCells]uint8
	letters       []byte // the solution, last move first
	nodes         int
	pause         func() error
	err           error
}

// shortest returns a shortest solution to a solvable, unsolved board.
func (db *database) shortest(board puzzle.Board, pause func() error) (string, error) {
	s := &search{database: db, pause: pause}
	s.plain, s.mirror = db.view(false), db.view(db.size.Width == db.size.Height)
	tiles := board.Tiles()
	for cell, tile := range tiles {
		s.tiles[cell] = uint8(tile)
	}
	blank := uint8(slices.Index(tiles, 0))
	plain, mirror := db.estimate(&s.plain, tiles), db.estimate(&s.mirror, tiles)
	// Every solution's length has the parity of the estimates, hence steps of two.
	for limit := max(plain.moves, mirror.moves); !s.descend(blank, blank, limit, plain, mirror); {
		limit += 2
	}
	if s.err != nil {
		return "", s.err
	}
	slices.Reverse(s.letters)
	return string(s.letters), nil
}

// descend looks for a solution of at most limit moves that does not begin by
// taking the blank back to previous. It reports whether the search is over.
func (s *search) descend(blank, previous uint8, limit int, plain, mirror estimate) bool {
	if plain.moves == 0 {
		return true
	}
	if s.nodes++; s.nodes%nodesPerPause == 0 {
		if s.err = s.pause(); s.err != nil {
			return true
		}
	}
	for _, e := range s.exits[blank&cellMask] {
		if e.Cell == previous {
			continue
		}
		tile := s.tiles[e.Cell&cellMask]
		nextPlain := plain.after(s.moves, &s.plain.slots[tile&cellMask], e.Cell^blank)
		if nextPlain.moves >= limit {
			continue
		}
		nextMirror := mirror.after(s.moves, &s.mirror.slots[tile&cellMask], s.mirror.cells[e.Cell&cellMask]^s.mirror.cells[blank&cellMask])
		if nextMirror.moves >= limit {
			continue
		}
		s.tiles[blank&cellMask] = tile
		if s.descend(e.Cell, blank, limit-1, nextPlain, nextMirror) {
			s.letters = append(s.letters, e.Letter)
			return true
		}
		s.tiles[e.Cell&cellMask] = tile
	}
	return false
}

// after returns the estimate once a tile has moved between two cells, given as their XOR.
func (e estimate) after(tables []byte, tile *slot, cells uint8) estimate {
	layout := e.layout ^ uint64(cells)<<(tile.cellShift&63)
	return estimate{layout, e.moves - tile.lookUp(tables, e.layout) + tile.lookUp(tables, layout)}
}

func (s *slot) lookUp(tables []byte, layout uint64) int {
	return int(tables[s.start+uint32(layout>>(s.keyShift&63))&s.keyMask])
}

func (db *database) view(mirrored bool) view {
	var v view
	for cell, w := 0, db.size.Width; cell < w*db.size.Height; cell++ {
		v.cells[cell] = uint8(cell)
		if mirrored {
			v.cells[cell] = uint8(cell%w*w + cell/w)
		}
	}
	var shift uint8
	for _, p := range db.patterns {
		keyShift := shift
		for _, tile := range p.tiles {
			// A tile is named for its home, so it is mirrored as that cell is.
			v.slots[v.cells[tile-1]+1] = slot{shift, keyShift, uint32(p.keys() - 1), uint32(p.start)}
			shift += cellBits
		}
	}
	return v
}

func (db *database) estimate(v *view, tiles []int) estimate {
	var e estimate
	for cell, tile := range tiles {
		if tile != 0 {
			e.layout |= uint64(v.cells[cell]) << v.slots[tile].cellShift
		}
	}
	for _, p := range db.patterns {
		e.moves += v.slots[v.cells[p.tiles[0]-1]+1].lookUp(db.moves, e.layout)
	}
	return e
}
