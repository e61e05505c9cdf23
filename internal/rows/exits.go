package rows

import (
	"strings"

	"github.com/sliderace/sliderace/puzzle"
)

// Exit is a move that is possible with the blank in some cell.
type Exit struct {
	Letter byte
	Cell   uint8 // where the tile comes from, and the blank goes
}

// Exits lists the moves for each cell of the blank, in the order of letters.
func Exits(size puzzle.Size, letters string) [][]Exit {
	w, cells := size.Width, size.Width*size.Height
	exits := make([][]Exit, cells)
	for blank := range cells {
		for _, letter := range []byte(letters) {
			cell := blank + []int{w, -w, 1, -1}[strings.IndexByte("UDLR", letter)]
			if cell >= 0 && cell < cells && (cell/w == blank/w || cell%w == blank%w) {
				exits[blank] = append(exits[blank], Exit{letter, uint8(cell)})
			}
		}
	}
	return exits
}

// Reverse returns the move that takes back letter.
func Reverse(letter byte) byte {
	return "DURL"[strings.IndexByte("UDLR", letter)]
}
