package main

import (
	"context"
	"errors"
	"time"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

type playCmd struct {
	RoomURL string        `arg:"" optional:"" name:"room-url" help:"A room's link, to race there. With the host's private link you can also start rounds."`
	Name    string        `placeholder:"NAME" help:"Your name in the room, which also takes your seat again in a later run. A friendly one if left out."`
	Flags   scrambleFlags `embed:""`
	Board   *string       `placeholder:"BOARD" help:"Play this board, such as \"1 2 3/4 5 6/7 0 8\", instead of a scramble."`
	Cache   cacheFlags    `embed:""`
}

func (playCmd) Help() string {
	return "Type the number of a tile beside the blank to slide it, or -1 to quit."
}

func (c *playCmd) Run(ctx context.Context, con *console) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.RoomURL != "" {
		if c.Board != nil || c.Flags != (scrambleFlags{}) {
			return errors.New("a room sets its own board: leave out --size, --seed, --style and --board")
		}
		return playInRoom(ctx, newDialog(ctx, con), c.RoomURL, c.Name, c.Cache.dir())
	}
	board, err := c.board()
	if err != nil {
		return err
	}
	return playAlone(ctx, newDialog(ctx, con), board)
}

func (c *playCmd) board() (puzzle.Board, error) {
	if c.Board == nil {
		return c.Flags.scramble()
	}
	if c.Flags != (scrambleFlags{}) {
		return puzzle.Board{}, errors.New("--board is the whole board, so it does not go with --size, --seed or --style")
	}
	board, err := puzzle.Parse(*c.Board)
	switch {
	case err != nil:
	case !board.IsSolvable():
		err = solve.ErrUnsolvable
	case board.IsSolved():
		err = errors.New("the board is already solved")
	}
	return board, err
}

func playAlone(ctx context.Context, d *dialog, board puzzle.Board) error {
	start, moves := time.Now(), 0
	d.showBoard(board)
	for !board.IsSolved() {
		d.askForTile(board)
		select {
		case <-ctx.Done():
			return d.bye(ctx.Err())
		case line, more := <-d.input:
			if over, err := d.heard(line, more); over {
				return d.bye(err)
			}
			if letter, ok := d.readMove(board, line.text); ok {
				board.Move(letter)
				moves++
				d.showBoard(board)
			}
		}
	}
	d.congratulate(moves, time.Since(start))
	return nil
}
