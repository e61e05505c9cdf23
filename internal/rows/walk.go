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

// find returns the places of the blank and of two tiles, either of which may be nowhere.
func (s *solver) find(first, second int) places {
	return places{slices.Index(s.tiles, 0), slices.Index(s.tiles, first), slices.Index(s.tiles, second)}
}

// walk returns the fewest moves, within cells, after which the places of two
// tiles and the blank satisfy done. The second tile, or both, may be nowhere.
func (s *solver) walk(cells []int, first, second int, done func(places) bool) string {
	seen := newPlaceSet(cells, second != nowhere, len(s.tiles))
	s.queue = s.queue[:0]
	reach := func(p places, letter byte, parent int) {
		if seen.add(p) {
			s.queue = append(s.queue, visit{int8(p.blank), int8(p.first), int8(p.second), letter, int32(parent)})
		}
	}
	reach(s.find(first, second), 0, 0)
	at := 0
	for ; !done(s.queue[at].places()); at++ {
		p := s.queue[at].places()
		for _, e := range s.exits[p.blank] {
			reach(p.after(int(e.Cell)), e.Letter, at)
		}
	}
	return s.path(at)
}

// path returns the moves that led to a visit.
func (s *solver) path(at int) string {
	var letters []byte
	for ; at > 0; at = int(s.queue[at].parent) {
		letters = append(letters, s.queue[at].letter)
	}
	slices.Reverse(letters)
	return string(letters)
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
	key := set.number[p.blank]
	if p.first != nowhere {
		key += set.base * set.number[p.first]
	}
	if p.second != nowhere {
		key += set.base * set.base * set.number[p.second]
	}
	isNew := !set.has[key]
	set.has[key] = true
	return isNew
}
