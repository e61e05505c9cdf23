package puzzle

import (
	"fmt"
	"strings"
)

const moveLetters = "UDLR"

// Move slides one tile into the blank, in the direction U, D, L or R. If no
// tile can slide that way, or letter is anything else, it changes nothing and
// returns false. It does not allocate.
func (b *Board) Move(letter byte) bool {
	if b.width == 0 {
		return false
	}
	blank, w := int(b.blank), int(b.width)
	var from int
	switch {
	case letter == 'U' && blank+w < b.count():
		from = blank + w
	case letter == 'D' && blank >= w:
		from = blank - w
	case letter == 'L' && blank%w < w-1:
		from = blank + 1
	case letter == 'R' && blank%w > 0:
		from = blank - 1
	default:
		return false
	}
	b.swap(blank, from)
	return true
}

// Play returns the board after the moves in letters. If one is impossible it
// returns b as it was, and an error that says which.
func (b Board) Play(letters string) (Board, error) {
	after := b
	for i, letter := range letters {
		if !strings.ContainsRune(moveLetters, letter) {
			return b, fmt.Errorf("move %d is %q, but a move is U, D, L or R", i+1, letter)
		}
		if !after.Move(byte(letter)) {
			return b, fmt.Errorf("move %d is impossible: no tile can slide %c", i+1, letter)
		}
	}
	return after, nil
}

// Slide returns the moves that a click on tile makes: one for it and for each
// tile between it and the blank. It returns "" for a tile outside the blank's
// row and column, and for a number that is not a tile.
func (b Board) Slide(tile int) string {
	if tile < 1 || tile >= b.count() {
		return ""
	}
	cell, blank, w := b.find(uint8(tile)), int(b.blank), int(b.width)
	var letter string
	switch sameRow, sameColumn := cell/w == blank/w, cell%w == blank%w; {
	case sameRow && cell > blank:
		letter = "L"
	case sameRow:
		letter = "R"
	case sameColumn && cell > blank:
		letter = "U"
	case sameColumn:
		letter = "D"
	}
	return strings.Repeat(letter, b.steps(cell, blank))
}
