package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sliderace/sliderace/puzzle"
)

const quitWord = "-1"

// dialog is the game's side of the conversation. It prints plain lines only, so
// it reads the same at a terminal, through a pipe and with a screen reader.
type dialog struct {
	con    *console
	input  <-chan inputLine
	echoed bool // a terminal shows what is typed, the line's end included
	asking bool // the cursor stands after a question
}

func newDialog(ctx context.Context, con *console) *dialog {
	return &dialog{con: con, input: con.lines(ctx), echoed: isTerminal(con.in) && isTerminal(con.out)}
}

// say prints a line of its own. What it prints may come from other people.
func (d *dialog) say(format string, args ...any) {
	d.endQuestion()
	d.con.printf("%s\n", printable(fmt.Sprintf(format, args...)))
}

func (d *dialog) endQuestion() {
	if d.asking {
		d.con.printf("\n")
	}
	d.asking = false
}

// askForTile asks, unless the question is still the last thing printed.
func (d *dialog) askForTile(board puzzle.Board) {
	if !d.asking {
		d.con.printf("Tile to move (1 to %d, or %s to quit): ", highestTile(board), quitWord)
	}
	d.asking = true
}

// heard takes note of what came from input, and reports whether it ends the game.
func (d *dialog) heard(line inputLine, more bool) (over bool, err error) {
	if more && d.echoed {
		d.asking = false
	}
	d.endQuestion()
	if line.err != nil && !errors.Is(line.err, errLongLine) {
		return true, fmt.Errorf("cannot read the input: %w", line.err)
	}
	return !more || line.text == quitWord, nil
}

// bye ends the game, and passes err on.
func (d *dialog) bye(err error) error {
	d.say("Bye")
	return err
}

// readMove returns the move that text asks for, or says why there is none.
func (d *dialog) readMove(board puzzle.Board, text string) (letter byte, ok bool) {
	tile, err := strconv.Atoi(text)
	letters := board.Slide(tile)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		d.say("That is not a tile's number. Type one number from 1 to %d.", highestTile(board))
	case tile < 1 || tile > highestTile(board):
		d.say("There is no tile %.20s. The tiles are 1 to %d.", text, highestTile(board))
	case len(letters) != 1:
		d.say("Tile %d is not beside the blank. You can move %s.", tile, movableTiles(board))
	default:
		return letters[0], true
	}
	return 0, false
}

func (d *dialog) showBoard(board puzzle.Board) {
	d.say("")
	for row := range slices.Chunk(board.Tiles(), board.Size().Width) {
		var text strings.Builder
		for _, tile := range row {
			label := strconv.Itoa(tile)
			if tile == 0 {
				label = "_"
			}
			fmt.Fprintf(&text, "%3s", label)
		}
		d.say("%s", text.String())
	}
	d.say("")
}

func (d *dialog) congratulate(moves int, took time.Duration, hints int) {
	d.say("Congratulations! You solved it in %s and %s%s.", counted(moves, "move"), raceTime(took), withHints(hints))
}

func highestTile(board puzzle.Board) int {
	return board.Size().Width*board.Size().Height - 1
}

// movableTiles lists the tiles beside the blank, of which there are at least two.
func movableTiles(board puzzle.Board) string {
	var tiles []string
	for tile := 1; tile <= highestTile(board); tile++ {
		if len(board.Slide(tile)) == 1 {
			tiles = append(tiles, strconv.Itoa(tile))
		}
	}
	last := len(tiles) - 1
	return strings.Join(tiles[:last], ", ") + " or " + tiles[last]
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func raceTime(d time.Duration) string {
	ms := d.Milliseconds()
	if d < time.Minute {
		return fmt.Sprintf("%d.%03d s", ms/1000, ms%1000)
	}
	return fmt.Sprintf("%d:%02d.%03d", ms/60000, ms/1000%60, ms%1000)
}
