package soak

import (
	"context"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

const framesPerSpell = 8

// A racer plays honestly, on a bad network.
type racer struct {
	*client.Client
	match  *match
	name   string
	random *rand.Rand
	wire   atomic.Pointer[net.Conn]

	// What it did in the last round.
	played string
	solved bool
}

func (r *racer) takeSeat(ctx context.Context, token string) error {
	dial := func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, addr)
		if err == nil {
			r.wire.Store(&conn)
		}
		return conn, err
	}
	joined, err := r.match.join(ctx, r.random, client.Options{
		Name: r.name, Token: token, HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dial}},
	})
	if err == nil {
		r.Client = joined
	}
	return err
}

// race plays one round to its end, with at most one mishap on the way.
func (r *racer) race(ctx context.Context, round int) error {
	if err := r.Wait(ctx, inPhase(round, room.Racing)); err != nil {
		return err
	}
	board, _ := r.Board()
	solution, _ := bot.Play(board, bot.Expert, r.random.Uint64())
	mishapAt, mishap := r.random.IntN(len(solution)), r.random.IntN(8)
	r.played, r.solved = solution[:mishapAt], false
	err := r.play(ctx, r.played)
	switch {
	case err != nil:
	case mishap == 0:
		err = r.Send(map[string]any{"type": "giveUp", "round": round})
	case mishap <= 2:
		err = r.reload(ctx, solution)
	default:
		if mishap <= 4 {
			r.match.drops.Add(1)
			_ = (*r.wire.Load()).Close()
		}
		err = r.finish(ctx, solution, mishapAt)
	}
	if err != nil {
		return err
	}
	r.match.moves.Add(int64(len(r.played)))
	return r.Wait(ctx, inPhase(round, room.Results))
}

// reload takes the seat with a new client, which goes on from the moves that the server has.
func (r *racer) reload(ctx context.Context, solution string) error {
	r.match.drops.Add(1)
	r.Close()
	if err := r.takeSeat(ctx, r.Token()); err != nil {
		return err
	}
	racers := r.Room().Racers
	self := slices.IndexFunc(racers, func(racer room.Racer) bool { return racer.ID == r.ID() })
	return r.finish(ctx, solution, racers[self].Moves)
}

func (r *racer) finish(ctx context.Context, solution string, from int) error {
	r.played, r.solved = solution, true
	r.match.solves.Add(1)
	r.match.solvedMoves.Add(int64(len(solution)))
	return r.play(ctx, solution[from:])
}

// play spreads the letters over several of the room's ticks.
func (r *racer) play(ctx context.Context, letters string) error {
	pace := time.NewTicker(20 * time.Millisecond)
	defer pace.Stop()
	for frame := range slices.Chunk([]byte(letters), 1+len(letters)/framesPerSpell) {
		select {
		case <-pace.C:
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := r.Move(string(frame)); err != nil {
			return err
		}
	}
	return nil
}
