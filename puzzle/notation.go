package puzzle

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// String returns the board as text, such as "1 2 3/4 5 6/7 0 8".
func (b Board) String() string {
	var text []byte
	for cell, tile := range b.cells[:b.count()] {
		if cell%int(b.width) != 0 {
			text = append(text, ' ')
		} else if cell > 0 {
			text = append(text, '/')
		}
		text = strconv.AppendInt(text, int64(tile), 10)
	}
	return string(text)
}

// MarshalText returns what String does; the zero Board is empty text.
func (b Board) MarshalText() ([]byte, error) {
	return []byte(b.String()), nil
}

// UnmarshalText reads what Parse does, and empty text as the zero Board.
func (b *Board) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*b = Board{}
		return nil
	}
	parsed, err := Parse(string(text))
	if err != nil {
		return err
	}
	*b = parsed
	return nil
}

// Parse reads a board as people type it. Spaces or commas part the numbers, and
// slashes, semicolons, line ends or closing brackets part the rows. Without
// rows, the count of numbers must be a square. The blank is 0 or _.
//
// The board need not be solvable.
func Parse(text string) (Board, error) {
	rows := splitRows(text, "/;]\r\n")
	if len(rows) == 0 {
		return Board{}, errors.New("the board is empty: write one like 1 2 3/4 5 6/7 0 8")
	}
	// In "1 2 3, 4 5 0" it is the commas that part the rows.
	if groups := splitRows(text, ","); len(rows) == 1 && len(groups) > 1 && len(groups[0]) > 1 && raggedRow(groups) < 0 {
		rows = groups
	}
	tiles, err := parseTiles(rows)
	if err != nil {
		return Board{}, err
	}
	if r := raggedRow(rows); r >= 0 {
		return Board{}, fmt.Errorf("the rows differ in length: row 1 has %d numbers and row %d has %d", len(rows[0]), r+1, len(rows[r]))
	}
	if len(rows) > 1 {
		return New(Size{len(rows[0]), len(rows)}, tiles)
	}
	side := int(math.Sqrt(float64(len(tiles))))
	if side*side != len(tiles) {
		return Board{}, fmt.Errorf("%d numbers do not make a square board: check the count, or put / between the rows", len(tiles))
	}
	return New(Size{side, side}, tiles)
}

// splitRows cuts text at any of rowEnds into rows of words, leaving out empty rows.
func splitRows(text, rowEnds string) [][]string {
	var rows [][]string
	for row := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(rowEnds, r) }) {
		words := strings.FieldsFunc(row, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",[]/;\uFEFF", r) })
		if len(words) > 0 {
			rows = append(rows, words)
		}
	}
	return rows
}

// raggedRow returns the first row whose length is not that of rows[0], or -1.
func raggedRow(rows [][]string) int {
	for r, row := range rows {
		if len(row) != len(rows[0]) {
			return r
		}
	}
	return -1
}

func parseTiles(rows [][]string) ([]int, error) {
	var tiles []int
	for _, row := range rows {
		for _, word := range row {
			if word == "_" {
				word = "0"
			}
			tile, err := strconv.Atoi(word)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not a tile's number", word)
			}
			tiles = append(tiles, tile)
		}
	}
	return tiles, nil
}

// longestSlide is also the largest count in the notation, so a count is one digit.
const longestSlide = maxSide - 1

// ParseMoves expands moves as people write them, such as "R3 u2 L", to one
// capital letter a move: "RRRUUL". A count is 1 to 9.
func ParseMoves(text string) (string, error) {
	var letters []byte
	afterLetter := false
	for _, r := range text {
		letter, isDigit := unicode.ToUpper(r), '0' <= r && r <= '9'
		isLetter := strings.ContainsRune(moveLetters, letter)
		switch {
		case isLetter:
			letters = append(letters, byte(letter))
		case isDigit && (!afterLetter || r == '0'):
			return "", fmt.Errorf("a count must be 1 to %d and come straight after its letter, as in R3", longestSlide)
		case isDigit:
			for range r - '1' {
				letters = append(letters, letters[len(letters)-1])
			}
		case !unicode.IsSpace(r) && r != ',':
			return "", fmt.Errorf("%q is not a move: use U, D, L and R", r)
		}
		afterLetter = isLetter
	}
	return string(letters), nil
}

// FormatMoves writes moves for people, with a count for each slide of several
// tiles: "RRRUUL" becomes "R3U2L".
func FormatMoves(letters string) string {
	var text []byte
	for letters != "" {
		run := 1
		for run < min(len(letters), longestSlide) && letters[run] == letters[0] {
			run++
		}
		text = append(text, letters[0])
		if run > 1 {
			text = append(text, byte('0'+run))
		}
		letters = letters[run:]
	}
	return string(text)
}
