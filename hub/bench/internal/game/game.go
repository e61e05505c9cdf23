// Package game is what the driver and the Go peers agree on. peers/game.js says the same for Node.
package game

import (
	"slices"
	"time"
)

const (
	// Side is the board's width and height. On a 4x4 sliderace also searches for par, a cost per
	// round that a span of seconds would count as a cost per move.
	Side = 5
	// Delay is how long any server may hold a move to batch it with others.
	Delay = 50 * time.Millisecond
	// SmallRoom is the most racers of whom every viewer follows all.
	SmallRoom = 64
	// Followed is how many boards a racer follows in a bigger room: its own and the next ones.
	Followed = 10
	// PeersBlank is where the blank is on a NewBoard.
	PeersBlank = Side*Side - 1
	// Letters are the ways in which a tile can slide.
	Letters = "UDLR"
)

// Slide gives the cell of the tile that the letter slides into the blank, if there is one.
func Slide(blank int, letter byte) (tile int, ok bool) {
	switch letter {
	case 'U':
		return blank + Side, blank < Side*(Side-1)
	case 'D':
		return blank - Side, blank >= Side
	case 'L':
		return blank + 1, blank%Side < Side-1
	case 'R':
		return blank - 1, blank%Side > 0
	}
	return 0, false
}

// A Board is one racer's tiles on a peer.
type Board struct {
	tiles        [Side * Side]uint8
	blank, moves int
	solved       bool
}

// NewBoard is the peers' one scramble: the tiles in reverse, and the blank last.
func NewBoard() *Board {
	b := &Board{blank: PeersBlank}
	for cell := range b.blank {
		b.tiles[cell] = uint8(b.blank - cell)
	}
	return b
}

// Move makes the racer's move number n, or reports that it is out of turn or impossible.
func (b *Board) Move(n int, letter byte) bool {
	tile, ok := Slide(b.blank, letter)
	if !ok || n != b.moves || b.solved {
		return false
	}
	b.tiles[b.blank], b.tiles[tile] = b.tiles[tile], 0
	b.blank, b.moves = tile, n+1
	home := 0
	for int(b.tiles[home]) == home+1 {
		home++
	}
	b.solved = home == len(b.tiles)-1
	return true
}

// Tiles are the board's, row by row.
func (b *Board) Tiles() (tiles []int) {
	for _, tile := range b.tiles {
		tiles = append(tiles, int(tile))
	}
	return tiles
}

// Results gives each racer's seat and moves, the most moves first.
func Results(boards []*Board) (results [][2]int) {
	for seat, b := range boards {
		results = append(results, [2]int{seat, b.moves})
	}
	slices.SortFunc(results, func(a, b [2]int) int { return b[1] - a[1] })
	return results
}
