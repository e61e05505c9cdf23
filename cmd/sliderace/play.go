package main

import (
	"context"
	"errors"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

type playCmd struct {
	RoomURL string        `arg:"" optional:"" name:"room-url" help:"A room's link, to race there. With the host's private link you can also start rounds."`
	Name    string        `placeholder:"NAME" help:"Your name in the room, which also takes your seat again in a later run. A friendly one if left out."`
	Flags   scrambleFlags `embed:""`
	Board   *string       `placeholder:"BOARD" help:"Play this board, such as \"1 2 3/4 5 6/7 0 8\", instead of a scramble."`
	Rush    bool          `help:"Solve as many boards as you can in a minute, from very easy to hard. They are 3x3 unless --size says otherwise."`
	Cache   cacheFlags    `embed:""`
}

func (playCmd) Help() string {
	return "Type the number of a tile beside the blank to slide it, hint for help, or -1 to quit."
}

func (c *playCmd) Run(ctx context.Context, con *console) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.RoomURL != "" {
		if c.Board != nil || c.Rush || c.Flags != (scrambleFlags{}) {
			return errors.New("a room sets its own board: leave out --size, --seed, --style, --depth, --rush and --board")
		}
		return playInRoom(ctx, newDialog(ctx, con), c.RoomURL, c.Name, c.Cache.dir())
	}
	if c.Rush && c.Board == nil {
		boards, err := c.Flags.rush()
		if err != nil {
			return err
		}
		return rushAlone(ctx, newDialog(ctx, con), boards)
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
	if c.Rush || c.Flags != (scrambleFlags{}) {
		return puzzle.Board{}, errors.New("--board is the whole board, so it does not go with --size, --seed, --style, --depth or --rush")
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
