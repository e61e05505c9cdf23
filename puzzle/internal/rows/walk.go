package rows

import "slices"

// places holds the cells of the blank and of the one or two tiles that a step
// cares about. All other tiles look alike, which keeps a search small.
type places struct {
	blank, first, second int
}

// nowhere is the place of a tile that is not followed.
const nowhere = -1

// visit is a node of the breadth-first search.
type visit struct {
	blank, first, second int8
	letter               byte
	parent               int32
}

func (v visit) places() places {
	return places{int(v.blank), int(v.first), int(v.second)}
}

// walk makes the fewest moves, within cells, after which the places of two tiles
// and the blank satisfy done, and records them as a step. The second tile may be
// nowhere.
func (s *solver) walk(cells []int, first, second int, done func(places) bool) {
	tiles := s.board.Tiles()
	start := places{slices.Index(tiles, 0), slices.Index(tiles, first), slices.Index(tiles, second)}
	seen := newPlaceSet(cells, second != nowhere, len(tiles))
	s.queue = s.queue[:0]
	reach := func(p places, letter byte, parent int) {
		if seen.add(p) {
			s.queue = append(s.queue, visit{int8(p.blank), int8(p.first), int8(p.second), letter, int32(parent)})
		}
	}
	reach(start, 0, 0)
	at := 0
	for ; !done(s.queue[at].places()); at++ {
		p := s.queue[at].places()
		for _, e := range s.exits[p.blank] {
			reach(p.after(int(e.Cell)), e.Letter, at)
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

// after returns the places once the tile in cell has slid into the blank.
func (p places) after(cell int) places {
	switch cell {
	case p.first:
		p.first = p.blank
	case p.second:
		p.second = p.blank
	}
	p.blank = cell
	return p
}

// placeSet is a set of places that lie within some cells.
type placeSet struct {
	number []int // by cell: from 1 for the cells within, else 0
	base   int
	has    []bool
}

func newPlaceSet(cells []int, twoTiles bool, boardCells int) *placeSet {
	set := &placeSet{number: make([]int, boardCells), base: len(cells) + 1}
	for i, cell := range cells {
		set.number[cell] = i + 1
	}
	keys := set.base * set.base
	if twoTiles {
		keys *= set.base
	}
	set.has = make([]bool, keys)
	return set
}

// add reports whether p is both within the cells and new.
func (set *placeSet) add(p places) bool {
	if set.number[p.blank] == 0 {
		return false
	}
	key := set.number[p.blank] + set.base*set.number[p.first]
	if p.second != nowhere {
		key += set.base * set.base * set.number[p.second]
	}
	isNew := !set.has[key]
	set.has[key] = true
	return isNew
}
