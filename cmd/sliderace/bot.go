package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

const (
	mostBots        = 1000 // a full room
	beginAgainAfter = 2 * time.Second
)

var mixedLevels = []bot.Level{bot.Casual, bot.Skilled, bot.Beginner, bot.Expert}

type botCmd struct {
	RoomURL string `arg:"" name:"room-url" help:"The room's link, such as http://localhost:8080/r/7KXP4M."`
	Count   int    `default:"1" help:"How many bots to seat, 1 to 1000."`
	Level   string `placeholder:"LEVEL" help:"beginner, casual, skilled or expert. By default one bot is casual, and several are a mix."`
}

func (botCmd) Help() string {
	return "The bots race every round until you press Ctrl-C, and then give up their seats."
}

func (c *botCmd) Run(ctx context.Context, con *console) error {
	levels := mixedLevels
	if c.Level != "" {
		levels = []bot.Level{bot.Level(c.Level)}
	}
	if err := levels[0].Validate(); err != nil {
		return err
	}
	if c.Count < 1 || c.Count > mostBots {
		return fmt.Errorf("--count must be 1 to %d, not %d", mostBots, c.Count)
	}
	ctx, dismiss := context.WithCancel(ctx)
	var bots sync.WaitGroup
	defer bots.Wait()
	defer dismiss()
	ended := make(chan error, c.Count)
	for i := range c.Count {
		seat, err := takeSeat(ctx, c.RoomURL, client.Options{Bot: true})
		if err != nil {
			return err
		}
		level := levels[i%len(levels)]
		con.printf("%s (%s) is in.\n", printable(racerIn(seat.Room(), seat.ID()).Name), level)
		bots.Go(func() {
			defer seat.Close()
			ended <- raceEveryRound(ctx, seat, level)
			leaveSeat(seat)
		})
	}
	con.printf("Racing every round. Press Ctrl-C to stop.\n")
	// The host may remove some bots; the rest race on.
	for range c.Count - 1 {
		<-ended
	}
	if err := <-ended; ctx.Err() == nil {
		return err
	}
	return nil
}

// raceEveryRound returns when ctx ends or the seat is lost. The client mends a
// broken connection by itself, and takes moves meanwhile.
func raceEveryRound(ctx context.Context, seat *client.Client, level bot.Level) error {
	for ctx.Err() == nil && seat.Err() == nil {
		err := seat.Wait(ctx, func(room.Snapshot) bool {
			_, racing := seat.Board()
			return racing || seat.MayBegin()
		})
		if err != nil {
			return err
		}
		if seat.MayBegin() {
			beginRun(ctx, seat)
		} else {
			playBoard(ctx, seat, level)
		}
	}
	return seat.Err()
}

// beginRun asks for a run in an open round. If that is lost with the connection,
// it returns after a while, to be called again.
func beginRun(ctx context.Context, seat *client.Client) {
	ctx, cancel := context.WithTimeout(ctx, beginAgainAfter)
	defer cancel()
	_ = seat.Begin()
	_ = seat.Wait(ctx, func(room.Snapshot) bool { return !seat.MayBegin() })
}

// playBoard plans a game from the board as it is, and plays it for as long as
// the board keeps to the plan: the round may end, and another begin, at any time.
func playBoard(ctx context.Context, seat *client.Client, level bot.Level) {
	planned, racing := seat.Board()
	if !racing {
		return
	}
	letters, atMs := bot.Play(planned, level, rand.Uint64())
	start := time.Now()
	for i, ms := range atMs {
		select {
		case <-time.After(time.Until(start.Add(time.Duration(ms) * time.Millisecond))):
		case <-seat.Done():
			return
		case <-ctx.Done():
			return
		}
		if board, _ := seat.Board(); board != planned || seat.Move(letters[i:i+1]) != nil {
			return
		}
		planned.Move(letters[i])
	}
}
