// Pupils fills a room for the browser tests, with racers that are not marked as bots.
//
//	pupils ROOM-URL NAME...
//
// It prints one line of JSON when all have joined. For each line of input, such as
// {"round":1,"moves":20,"gapMs":50}, the pupils in that round play on, and one more line says how
// far each has come. In a rush, "boards" is how many each may solve in the round. It ends with its
// input.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

var levels = []bot.Level{bot.Casual, bot.Expert, bot.Beginner, bot.Skilled}

// An order has every pupil make up to Moves more moves, GapMs apart on average, and stop
// once it has solved Boards boards in the round, or one if that is 0.
type order struct{ Round, Moves, GapMs, Boards int }

// A tally is what a pupil has played in a round, by its own count.
type tally struct {
	Moves  int  `json:"moves"`
	Solved bool `json:"solved"`
}

type pupil struct {
	*client.Client
	name string
	seed int

	round  int
	moves  int // in the round
	boards int // solved in the round

	// The solve of its present board.
	letters string
	atMs    []int
	made    int
}

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: pupils ROOM-URL NAME...")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func run(ctx context.Context, roomURL string, names []string) error {
	var class []*pupil
	for i, name := range names {
		joined, err := client.Join(ctx, roomURL, client.Options{Name: name})
		if err != nil {
			return err
		}
		class = append(class, &pupil{Client: joined, name: name, seed: i})
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		tallies := map[string]tally{}
		for _, p := range class {
			tallies[p.name] = tally{p.moves, p.boards > 0}
		}
		var next order
		if err := errors.Join(out.Encode(tallies), in.Decode(&next)); err != nil {
			return err
		}
		var playing sync.WaitGroup
		for _, p := range class {
			playing.Go(func() { p.play(ctx, next) })
		}
		playing.Wait()
	}
}

// play stops early, and says nothing, if the pupil is removed or the round ends: tests do both.
func (p *pupil) play(ctx context.Context, o order) {
	begun := func(r room.Snapshot) bool { return r.Round >= o.Round && r.Phase != room.Countdown }
	if p.Wait(ctx, begun) != nil {
		return
	}
	if p.round != o.Round {
		p.round, p.moves, p.boards, p.letters, p.made = o.Round, 0, 0, "", 0
	}
	for end := p.moves + o.Moves; p.moves < end && p.boards < max(1, o.Boards); {
		if p.made == len(p.letters) {
			board, racing := p.Board()
			if !racing {
				return
			}
			p.letters, p.atMs = bot.Play(board, levels[p.seed%len(levels)], uint64(p.seed))
			p.made = 0
		}
		time.Sleep(p.pause(o.GapMs))
		if p.Move(p.letters[p.made:p.made+1]) != nil {
			return
		}
		p.moves, p.made = p.moves+1, p.made+1
		if p.made == len(p.letters) {
			p.boards++
		}
	}
}

// pause keeps the rhythm of the bot's game, at another pace.
func (p *pupil) pause(gapMs int) time.Duration {
	ms := p.atMs[p.made]
	if p.made > 0 {
		ms -= p.atMs[p.made-1]
	}
	return time.Duration(ms*gapMs*len(p.atMs)) * time.Millisecond / time.Duration(max(1, p.atMs[len(p.atMs)-1]))
}
