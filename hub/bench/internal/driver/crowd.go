// Package driver plays a crowd of racers and spectators against a server on loopback, in any of the
// benchmark's wire protocols. It is one goroutine over epoll, with its own WebSocket framing, so
// that it leaves the machine to the server. It needs Linux.
package driver

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"
)

const (
	joinsAtOnce = 1000
	roomsAtOnce = 64
	patience    = 30 * time.Second // for any one step of setting up
)

// A Shape says who connects. All but Rooms are for each room.
type Shape struct {
	Rooms      int `json:"rooms"`
	Racers     int `json:"racers"`
	Spectators int `json:"spectators,omitempty"`
	// Stalled are more spectators, who stop reading when the round starts.
	Stalled int `json:"stalled,omitempty"`
}

// Connections counts all the shape's viewers.
func (s Shape) Connections() int { return s.Rooms * (s.Racers + s.Spectators + s.Stalled) }

// A Protocol is one server's way to join, move and hear of moves.
type Protocol interface {
	// open makes the room, if the server needs that, and sets its seats' paths.
	open(ctx context.Context, base string, r *room) error
	// greet follows the upgrade. It, or receive, calls joined.
	greet(c *Crowd, s *seat)
	receive(c *Crowd, s *seat, frame []byte)
	// start leads to a call of began for each seat, and end to one of ended.
	start(c *Crowd, r *room)
	end(c *Crowd, r *room)
	appendMove(b []byte, s *seat, letter byte, atMs int) (opcode byte, frame []byte)
}

type room struct {
	index     int
	racers    int
	seats     []*seat // racers first
	byID      map[int]*seat
	hostToken string
	round     int
}

type seat struct {
	room          *room
	index, id     int
	path, headers string
	stalls        bool

	fd           int
	upgraded     bool
	rest, pieces []byte // of an unfinished frame, and of an unfinished message

	joined, racing bool
	asked          bool // to begin its run of an open round
	beganAt        time.Duration
	blank          int
	sent           []sentMove
	heard          []int32 // by racer: the number of the next move
}

// A Crowd is a shape's connections to one server. It is not safe for concurrent use.
type Crowd struct {
	protocol Protocol
	shape    Shape
	ports    []int // a room's seats take them in turn
	rooms    []*room
	random   *rand.Rand

	epoll        int
	events       []unix.EpollEvent
	byFD         map[int32]*seat
	in, out, msg []byte

	epoch          time.Time
	readAt         time.Duration
	seated, racing int
	owed           int // deliveries that are due and have not come
	tally          *Tally
	err            error

	// Resyncs counts the snapshots that viewers were sent in place of moves.
	Resyncs int
}

// Connect makes the rooms on the server whose instances are at the ports, and seats everyone.
func Connect(ctx context.Context, ports []int, protocol Protocol, shape Shape) (*Crowd, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	c := &Crowd{
		protocol: protocol, shape: shape, ports: ports, random: rand.New(rand.NewPCG(1, 1)),
		epoll: epoll, events: make([]unix.EpollEvent, 1024), byFD: make(map[int32]*seat), in: make([]byte, 256<<10),
		epoch: time.Now(), tally: new(Tally),
	}
	if err = c.openRooms(ctx); err == nil {
		err = c.join(ctx)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Crowd) openRooms(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(roomsAtOnce)
	defer web.CloseIdleConnections()
	for index := range c.shape.Rooms {
		r := &room{index: index, racers: c.shape.Racers, byID: make(map[int]*seat)}
		for i := range c.shape.Connections() / c.shape.Rooms {
			r.seats = append(r.seats, &seat{room: r, index: i, id: i, stalls: i >= r.racers+c.shape.Spectators})
		}
		c.rooms = append(c.rooms, r)
		group.Go(func() error { return c.protocol.open(ctx, fmt.Sprintf("http://127.0.0.1:%d", c.ports[0]), r) })
	}
	return group.Wait()
}

func (c *Crowd) join(ctx context.Context) error {
	for _, r := range c.rooms {
		for _, s := range r.seats {
			if err := c.await(ctx, "joining", func() bool { return len(c.byFD)-c.seated < joinsAtOnce }); err != nil {
				return err
			}
			if err := c.dial(s); err != nil {
				return err
			}
			c.poll(0)
		}
	}
	return c.await(ctx, "joining", func() bool { return c.seated == len(c.byFD) })
}

// StartRound returns when every viewer has the board.
func (c *Crowd) StartRound(ctx context.Context) error {
	for _, r := range c.rooms {
		c.start(r)
	}
	if err := c.await(ctx, "starting", func() bool { return c.racing == c.seated }); err != nil {
		return err
	}
	return c.watchStalled(unix.EPOLL_CTL_DEL)
}

func (c *Crowd) start(r *room) {
	r.round++
	c.protocol.start(c, r)
}

// EndRound has the hosts end the round, and waits for the results.
func (c *Crowd) EndRound(ctx context.Context) error {
	for _, r := range c.rooms {
		c.protocol.end(c, r)
	}
	return c.await(ctx, "ending", func() bool { return c.racing == 0 })
}

// Resume has the stalled spectators read again, until each has had a fresh snapshot or time is up.
func (c *Crowd) Resume(ctx context.Context) error {
	if err := c.watchStalled(unix.EPOLL_CTL_ADD); err != nil {
		return err
	}
	end := c.now() + drain
	return c.await(ctx, "resuming", func() bool { return c.Resyncs >= c.shape.Rooms*c.shape.Stalled || c.now() >= end })
}

func (c *Crowd) watchStalled(op int) error {
	for _, s := range c.byFD {
		if s.stalls {
			if err := c.watch(s, op); err != nil {
				return err
			}
		}
	}
	return nil
}

// Rest reads and answers for a while, and makes no move.
func (c *Crowd) Rest(ctx context.Context, length time.Duration) error {
	end := c.now() + length
	return c.await(ctx, "resting", func() bool { return c.now() >= end })
}

// Close drops every connection.
func (c *Crowd) Close() {
	for _, s := range c.byFD {
		_ = unix.Close(s.fd)
	}
	_ = unix.Close(c.epoll)
}

func (c *Crowd) await(ctx context.Context, step string, done func() bool) error {
	for deadline := c.now() + patience; c.err == nil && !done(); c.poll(5) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if c.now() > deadline {
			return fmt.Errorf("%s took over %v", step, patience)
		}
	}
	return c.err
}

func (c *Crowd) now() time.Duration { return time.Since(c.epoch) }

// fail keeps the first thing that went wrong.
func (c *Crowd) fail(s *seat, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("room %d, seat %d: %s", s.room.index, s.index, fmt.Sprintf(format, args...))
	}
}

func (c *Crowd) joined(s *seat) {
	s.joined = true
	c.seated++
	if s.index < s.room.racers {
		s.room.byID[s.id] = s
	}
}

func (c *Crowd) began(s *seat, blank int) {
	s.racing, s.blank, s.sent, s.heard = true, blank, nil, make([]int32, s.room.racers)
	s.beganAt = c.now()
	c.racing++
}

func (c *Crowd) ended(s *seat) {
	s.racing, s.asked = false, false
	c.racing--
	c.tally.Results++
}
