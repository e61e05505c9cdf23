package driver

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

const (
	// beat is how long the driver sleeps between looks at its sockets. If it waited on them instead,
	// each of the server's writes would pay to wake it, which no remote client makes a server do.
	beat = time.Millisecond
	// drain is how long a move may still arrive after the last was sent.
	drain = 3 * time.Second
	// hopeless is how far the driver may fall behind its schedule before it gives up.
	hopeless = 5 * time.Second
	// burst is how many overdue moves go out between two looks at the sockets.
	burst = 256
	// pinned is how many boards a racer is sure to follow in a big room, on every server: its own
	// and the next two. sliderace chooses the others as the ranking changes.
	pinned = 3
)

// A Stage is a span of play at one pace.
type Stage struct {
	Length time.Duration
	Pace   int // moves a second from each racer
	Rooms  int // how many of the rooms play
	// Round, unless it is 0, is how often each room ends its round and starts the next.
	Round time.Duration
}

// A Tally counts the moves that were scheduled in a stage, and the traffic that came during it.
type Tally struct {
	Sent int
	// Due counts each move once for every viewer who is sure to follow its board. Delivered counts
	// those that came, in order. Heard also counts the other followers.
	Due, Delivered, Heard int
	Bytes, Frames         int
	Results               int // how many times a viewer was told that a round had ended
	// Delays run from a move's scheduled time to another viewer. Lateness is the driver's part.
	Delays, Lateness Histogram
	// WorstByRoom is each room's longest delay.
	WorstByRoom []time.Duration
}

type sentMove struct {
	at    time.Duration
	tally *Tally
}

// Play runs the stages on a fixed schedule, whatever the server does, and then waits for what is
// still on its way. It calls between before each stage and after the last.
func (c *Crowd) Play(ctx context.Context, stages []Stage, between func()) ([]*Tally, error) {
	plans, tallies := make([][]action, len(stages)), make([]*Tally, len(stages))
	var from time.Duration
	for i, stage := range stages {
		plans[i], tallies[i], from = c.plan(stage, from), c.newTally(), from+stage.Length
	}
	start := c.now()
	for i, stage := range stages {
		between()
		c.tally = tallies[i]
		if err := c.follow(ctx, plans[i], start, start+stage.Length); err != nil {
			return nil, err
		}
		start += stage.Length
	}
	between()
	c.tally = new(Tally)
	for end := c.now() + drain; c.owed > 0 && c.now() < end && ctx.Err() == nil; {
		c.poll(1)
	}
	return tallies, cmp.Or(ctx.Err(), c.err)
}

func (c *Crowd) newTally() *Tally { return &Tally{WorstByRoom: make([]time.Duration, len(c.rooms))} }

func (c *Crowd) follow(ctx context.Context, moves []action, start, end time.Duration) error {
	nap := unix.NsecToTimespec(int64(beat))
	for ctx.Err() == nil && c.err == nil {
		now, sent := c.now(), 0
		if len(moves) > 0 && now-start-moves[0].at > hopeless {
			return fmt.Errorf("the driver fell %v behind its schedule: is the machine busy?", hopeless)
		}
		for ; sent < burst && len(moves) > 0 && start+moves[0].at <= now; moves, sent = moves[1:], sent+1 {
			moves[0].do(c, moves[0].seat, start+moves[0].at)
		}
		if now >= end && len(moves) == 0 {
			return nil
		}
		if !c.poll(0) && sent < burst {
			_ = unix.Nanosleep(&nap, nil) // waking early does no harm
		}
	}
	return cmp.Or(ctx.Err(), c.err)
}

// move takes one step of a random walk, which solves no board, since it keeps the blank out of the last cell.
func (c *Crowd) move(s *seat, scheduled time.Duration) {
	due := c.shape.Racers + c.shape.Spectators
	if s.room.racers > game.SmallRoom {
		due = pinned
	}
	c.tally.Due += due
	if !s.racing { // its round is late to start, so the move counts as not delivered
		return
	}
	letter, tile, ok := byte(0), 0, false
	for !ok || tile == game.Side*game.Side-1 {
		letter = game.Letters[c.random.IntN(len(game.Letters))]
		tile, ok = game.Slide(s.blank, letter)
	}
	var opcode byte
	opcode, c.msg = c.protocol.appendMove(c.msg[:0], s, letter, int(max(0, scheduled-s.beganAt).Milliseconds()))
	c.tally.Lateness.add(c.now() - scheduled)
	c.send(s, opcode, c.msg)
	s.blank, s.sent = tile, append(s.sent, sentMove{scheduled, c.tally})
	c.tally.Sent++
	c.owed += due
}

// hear notes that the viewer was told of the racer's moves from number from up to number to.
func (c *Crowd) hear(viewer *seat, id, from, to int) {
	r := viewer.room
	racer := r.byID[id]
	if racer == nil || to > len(racer.sent) || from < int(viewer.heard[racer.index]) || from > to {
		c.fail(viewer, "got moves %d to %d of racer %d, which it had already or nobody sent", from, to, id)
		return
	}
	viewer.heard[racer.index] = int32(to)
	if viewer.stalls {
		return
	}
	sure := r.racers <= game.SmallRoom || (racer.index-viewer.index+r.racers)%r.racers < pinned
	for _, m := range racer.sent[from:to] {
		m.tally.Heard++
		if sure {
			m.tally.Delivered++
			c.owed--
		}
		if viewer != racer || len(r.seats) == 1 {
			delay := c.readAt - m.at
			m.tally.Delays.add(delay)
			m.tally.WorstByRoom[r.index] = max(m.tally.WorstByRoom[r.index], delay)
		}
	}
}

// LoneMove times one move in the first room, to its last viewer: a rival, or for a racer who is
// alone, itself. Unlike Play it waits on the sockets, and so is exact.
func (c *Crowd) LoneMove(ctx context.Context) (time.Duration, error) {
	c.tally = c.newTally()
	c.move(c.rooms[0].seats[0], c.now())
	err := c.await(ctx, "a lone move", func() bool { return c.owed == 0 })
	return c.tally.WorstByRoom[0], err
}
