package rows

import (
	"slices"
	"strings"

	"github.com/sliderace/sliderace/puzzle"
)

// places holds the cells of the blank and of the one or two tiles that a step
// cares about. All other tiles look alike, which keeps a search small.
type places struct {
	blank int
	tiles [2]int // -1 for a tile that is not followed
}

// visit is a node of the breadth-first search.
type visit struct {
	places
	parent int32
	letter byte
}

// walk makes the fewest moves, within cells, after which the places of tiles
// and the blank satisfy done, and records them as a step.
func (s *solver) walk(cells, tiles []int, done func(places) bool) {
	now := s.board.Tiles()
	start := places{blank: slices.Index(now, 0), tiles: [2]int{-1, -1}}
	for i, tile := range tiles {
		start.tiles[i] = slices.Index(now, tile)
	}
	seen := newPlaceSet(cells, len(tiles), len(now))
	seen.add(start)
	s.queue = append(s.queue[:0], visit{places: start})
	at := 0
	for ; !done(s.queue[at].places); at++ {
		for _, letter := range []byte(s.order) {
			if next, ok := s.queue[at].after(letter, s.size); ok && seen.add(next) {
				s.queue = append(s.queue, visit{next, int32(at), letter})
			}
		}
	}
	s.record(at)
}

// record plays the moves that led to a visit.
func (s *solver) record(at int) {
	var letters []byte
	for ; at > 0; at = int(s.queue[at].parent) {
		letters = append(letters, s.queue[at].letter)
	}
	slices.Reverse(letters)
	for _, letter := range letters {
		s.board.Move(letter)
	}
	if len(letters) > 0 {
		s.steps = append(s.steps, string(letters))
	}
}

func (p places) after(letter byte, size puzzle.Size) (places, bool) {
	from, ok := Source(size, p.blank, letter)
	for i, cell := range p.tiles {
		if cell == from {
			p.tiles[i] = p.blank
		}
	}
	p.blank = from
	return p, ok
}

// Source returns the cell whose tile a move slides into the blank, if there is one.
func Source(size puzzle.Size, blank int, letter byte) (int, bool) {
	w := size.Width
	switch letter {
	case 'U':
		return blank + w, blank+w < w*size.Height
	case 'D':
		return blank - w, blank >= w
	case 'L':
		return blank + 1, blank%w < w-1
	default:
		return blank - 1, blank%w > 0
	}
}

// Reverse returns the move that takes back letter.
func Reverse(letter byte) byte {
	return "DURL"[strings.IndexByte("UDLR", letter)]
}

// placeSet is a set of places that lie within some cells.
type placeSet struct {
	number []int // by cell: from 1 for the cells within, else 0
	base   int
	tiles  int
	has    []bool
}

func newPlaceSet(cells []int, tiles, boardCells int) *placeSet {
	set := &placeSet{number: make([]int, boardCells), base: len(cells) + 1, tiles: tiles}
	for i, cell := range cells {
		set.number[cell] = i + 1
	}
	keys := set.base
	for range tiles {
		keys *= set.base
	}
	set.has = make([]bool, keys)
	return set
}

// add reports whether p is both within the cells and new.
func (set *placeSet) add(p places) bool {
	key := set.number[p.blank]
	if key == 0 {
		return false
	}
	for _, cell := range p.tiles[:set.tiles] {
		key = key*set.base + set.number[cell]
	}
	isNew := !set.has[key]
	set.has[key] = true
	return isNew
}
