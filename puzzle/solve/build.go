package solve

import (
	"math/bits"
	"slices"
)

// cellSet has a bit for each cell of a board.
type cellSet = uint16

// placingsPerPause is a fraction of a millisecond's work.
const placingsPerPause = 1 << 10

// builder fills tables by breadth-first search outward from the goal. A state is
// a placing of the pattern's tiles together with the region that the blank can
// roam, for free, without moving any of them.
type builder struct {
	*database
	pause    func() error
	progress func(percent int)

	all, notLeft, notRight cellSet
	around                 [maxCells]cellSet

	seen        []cellSet // by key: the cells in which the blank has been
	level, next []uint32  // states, as key<<cellBits | a cell of the blank's region

	placed, placings, percent int
}

func (db *database) build(pause func() error, progress func(percent int)) error {
	b := &builder{database: db, pause: pause, progress: progress, percent: -1}
	width, cells := db.size.Width, db.size.Width*db.size.Height
	for cell := range cells {
		b.all |= 1 << cell
		if cell%width != 0 {
			b.notLeft |= 1 << cell
		}
		if cell%width != width-1 {
			b.notRight |= 1 << cell
		}
		for _, e := range db.exits[cell] {
			b.around[cell] |= 1 << e.Cell
		}
	}
	keys := 0
	for _, p := range db.patterns {
		keys = max(keys, p.keys())
		placings := 1
		for i := range p.tiles {
			placings *= cells - i
		}
		b.placings += placings
	}
	b.report()
	b.seen = make([]cellSet, keys)
	// Room for the widest level, so that memory peaks lower than it would by growing.
	b.level, b.next = make([]uint32, 0, keys/10), make([]uint32, 0, keys/10)
	for _, p := range db.patterns {
		if err := b.fill(p); err != nil {
			return err
		}
	}
	b.report()
	return nil
}

func (b *builder) fill(p pattern) error {
	table := b.moves[p.start:][:p.keys()]
	if err := b.forget(table); err != nil {
		return err
	}
	var goal uint32
	for i, tile := range p.tiles {
		goal |= uint32(tile-1) << (cellBits * i)
	}
	blank := bits.Len16(b.all) - 1
	b.reach(table, goal, blank, b.free(goal, len(p.tiles)), 0)
	for moves := byte(1); len(b.next) > 0; moves++ {
		if err := b.advance(); err != nil {
			return err
		}
		for i, state := range b.level {
			if i%placingsPerPause == 0 {
				b.report()
				if err := b.pause(); err != nil {
					return err
				}
			}
			b.expand(table, state, len(p.tiles), moves)
		}
	}
	return nil
}

// forget clears seen, and a table that a damaged cache may have filled. It
// works a little at a time, since touching fresh memory is slow.
func (b *builder) forget(table []byte) error {
	const part = 1 << 16
	for start := 0; start < len(table); start += part {
		end := min(start+part, len(table))
		clear(table[start:end])
		clear(b.seen[start:end])
		if err := b.pause(); err != nil {
			return err
		}
	}
	return nil
}

// advance makes the next level the current one, sorted by the top bits of its
// keys. Neighbours in the list then touch the same memory, and that is where
// the time goes.
func (b *builder) advance() error {
	const low = 16
	var starts [1<<(32-cellBits-low) + 1]int32
	for _, state := range b.next {
		starts[state>>low+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	b.level = slices.Grow(b.level[:0], len(b.next))[:len(b.next)]
	for part := range slices.Chunk(b.next, 1<<14) {
		for _, state := range part {
			b.level[starts[state>>low]] = state
			starts[state>>low]++
		}
		if err := b.pause(); err != nil {
			return err
		}
	}
	b.next = b.next[:0]
	return nil
}

// expand reaches every state that is one move of a pattern tile away.
func (b *builder) expand(table []byte, state uint32, tiles int, moves byte) {
	key := state >> cellBits
	free := b.free(key, tiles)
	region := b.region(int(state&cellMask), free)
	for shift := 0; shift < tiles*cellBits; shift += cellBits {
		from := int(key >> shift & cellMask)
		for targets := b.around[from] & region; targets != 0; targets &= targets - 1 {
			to := bits.TrailingZeros16(targets)
			if moved := key ^ uint32(from^to)<<shift; b.seen[moved]>>from&1 == 0 {
				b.reach(table, moved, from, free^(1<<from|1<<to), moves)
			}
		}
	}
}

// reach records a state that has not been seen.
func (b *builder) reach(table []byte, key uint32, blank int, free cellSet, moves byte) {
	if b.seen[key] == 0 {
		table[key] = moves
		b.placed++
	}
	b.seen[key] |= b.region(blank, free)
	b.next = append(b.next, key<<cellBits|uint32(blank))
}

// free returns the cells that a placing leaves empty.
func (b *builder) free(key uint32, tiles int) cellSet {
	free := b.all
	for range tiles {
		free &^= 1 << (key & cellMask)
		key >>= cellBits
	}
	return free
}

// region returns the free cells that are connected to blank.
func (b *builder) region(blank int, free cellSet) cellSet {
	width := uint(b.size.Width) & cellMask
	for region := cellSet(1) << blank; ; {
		grown := (region | region<<width | region>>width | region<<1&b.notLeft | region>>1&b.notRight) & free
		if grown == region {
			return region
		}
		region = grown
	}
}

func (b *builder) report() {
	if percent := 100 * b.placed / b.placings; percent > b.percent && b.progress != nil {
		b.percent = percent
		b.progress(percent)
	}
}
