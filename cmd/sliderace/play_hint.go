package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

const hintWord = "hint"

// showHint gives the moves as the numbers to type.
func (d *dialog) showHint(board puzzle.Board, hint *client.Hint) {
	var tiles []string
	for _, letter := range []byte(hint.Moves) {
		if blank := slices.Index(board.Tiles(), 0); board.Move(letter) {
			tiles = append(tiles, strconv.Itoa(board.Tiles()[blank]))
		}
	}
	d.say("Hint: %s. Move %s.", aimOf(hint), strings.Join(tiles, ", then "))
}

func aimOf(hint *client.Hint) string {
	switch hint.Step {
	case rows.Park:
		return fmt.Sprintf("put %d where %d belongs, for now", hint.Tile, hint.Partner)
	case rows.Follow:
		return fmt.Sprintf("line %d up behind %d", hint.Tile, hint.Partner)
	case rows.Turn:
		return fmt.Sprintf("take %d and %d home together", hint.Partner, hint.Tile)
	case rows.Circle:
		return "send the last tiles round until they are home"
	}
	return fmt.Sprintf("walk %d home", hint.Tile)
}

// withHints goes at the end of a sentence about a solve.
func withHints(hints int) string {
	if hints == 0 {
		return ""
	}
	return ", with " + counted(hints, "hint")
}
