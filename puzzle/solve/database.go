package solve

import (
	"slices"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

const (
	maxSide     = 4
	maxCells    = maxSide * maxSide
	cellBits    = 4
	cellMask    = maxCells - 1
	moveLetters = "UDLR"
)

var largest = puzzle.Size{Width: maxSide, Height: maxSide}

// database holds additive pattern databases for one size. The tiles are split
// into patterns, and a pattern's table gives, for every placing of its tiles,
// the fewest moves of those tiles that bring them home. No move is counted by
// two patterns, so the sum never exceeds the length of a solution.
//
// A placing's key is simply its tiles' cells, four bits each. That leaves two
// thirds of a large table unused, but a move changes a key with a single XOR.
type database struct {
	size     puzzle.Size
	patterns []pattern
	moves    []byte // all patterns' tables, end to end
	exits    [maxCells][]rows.Exit
}

type pattern struct {
	tiles []int
	start int // of its table in database.moves
}

func (p pattern) keys() int {
	return 1 << (cellBits * len(p.tiles))
}

// newDatabase returns a database whose tables are yet to be built or loaded.
func newDatabase(size puzzle.Size) *database {
	db := &database{size: size}
	length := 0
	for _, tiles := range partition(size) {
		p := pattern{tiles, length}
		db.patterns = append(db.patterns, p)
		length += p.keys()
	}
	db.moves = make([]byte, length)
	copy(db.exits[:], rows.Exits(size, moveLetters))
	return db
}

func partition(size puzzle.Size) [][]int {
	if size == largest {
		return [][]int{{1, 5, 6, 9, 10, 13}, {7, 8, 11, 12, 14, 15}, {2, 3, 4}}
	}
	tiles := puzzle.Solved(size).Tiles()
	return slices.Collect(slices.Chunk(tiles[:len(tiles)-1], 4))
}
