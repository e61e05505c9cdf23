package driver

import (
	"context"
	"fmt"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

// Floor sends sliderace's moves to a server that answers with frames that mean nothing.
type Floor struct{}

func (Floor) open(_ context.Context, _ string, r *room) error {
	for _, s := range r.seats {
		s.path = fmt.Sprintf("/ws?room=%d&seat=%d&racers=%d", r.index, s.index, r.racers)
	}
	return nil
}

func (Floor) greet(c *Crowd, s *seat) { c.joined(s) }

// It has no rounds, so only the driver knows of them.
func (Floor) start(c *Crowd, r *room) {
	for _, s := range r.seats {
		c.began(s, game.PeersBlank)
	}
}

func (Floor) end(c *Crowd, r *room) {
	for _, s := range r.seats {
		c.ended(s)
	}
}

// receive cannot tell which moves a frame stands for, so nothing is left to wait for.
func (Floor) receive(c *Crowd, _ *seat, _ []byte) { c.owed = 0 }

func (Floor) appendMove(b []byte, s *seat, letter byte, atMs int) (byte, []byte) {
	return Sliderace{}.appendMove(b, s, letter, atMs)
}

// Echo is the floor's bare echo, for a racer who is alone.
type Echo struct{ Floor }

func (Echo) open(_ context.Context, _ string, r *room) error {
	r.seats[0].path = "/echo"
	return nil
}

func (Echo) receive(c *Crowd, s *seat, frame []byte) {
	n, _ := cutInt(after(frame, `"n":`))
	c.hear(s, s.id, n, n+1)
}
