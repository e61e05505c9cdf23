package hub

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/socket"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

const (
	helloTimeout = 10 * time.Second
	costlyFrames = 5 // what a costly message counts as
	// Telling a client why it is turned away holds its socket for up to ten seconds, outside all limits.
	maxTurningAway = 1000
)

// A connection reads one client's frames, checks their form and rates, and hands them to its room.
type connection struct {
	hub      *Hub
	socket   *socket.Socket
	client   limits.Client
	identity *identity // nil without a portal
	openedAt time.Time // by the log's clock
	counted  bool      // against its address
	rates    *limits.Rates
	room     *live.Room
	guest    atomic.Pointer[live.Guest] // nil before hello
	hello    *time.Timer
}

// run does one part of the connection's life. If there is more, it reads on in a new goroutine: a
// stack that has grown to decode JSON stays that big, and would be a quarter of an idle connection.
func (c *connection) run(part func() (more bool)) {
	more := false
	defer func() {
		if cause := recover(); cause != nil {
			c.hub.failures.Panicked("a connection", cause)
			c.socket.Drop("panic")
		}
		if more {
			go c.run(c.read)
		} else {
			c.close()
		}
	}()
	more = part()
}

// open is the first part: it counts the connection, and finds its room.
func (c *connection) open() (more bool) {
	c.hub.metrics.Connections.Inc()
	c.hello = time.AfterFunc(helloTimeout, c.checkHello)
	if c.counted = c.hub.addresses.Connect(c.client.Address); !c.counted {
		c.turnAway(refusal.New(errcode.TooMany, "refusal.limit.connections"))
		return false
	}
	hello, err := c.findRoom()
	if err != nil {
		c.turnAway(err)
	} else if hello != nil {
		c.handle(hello)
	}
	return err == nil
}

func (c *connection) close() {
	c.hello.Stop()
	c.leave()
	if c.room != nil {
		c.room.Release()
	}
	if c.counted {
		c.hub.addresses.Disconnect(c.client.Address)
	}
	c.hub.metrics.Closed(c.socket.Release())
	c.hub.metrics.Connections.Dec()
	c.hub.connections.remove(c.socket)
}

// findRoom reads ahead only for an address that has guessed too much, and then returns the frame.
func (c *connection) findRoom() (hello []byte, err error) {
	ctx := context.Background()
	if c.room, err = c.hub.findRoom(ctx, c.client); !errors.Is(err, errGuessing) {
		return nil, err
	}
	if c.socket.Read(wire.MaxFrameBytes, func(frame []byte) { hello = slices.Clone(frame) }) != nil {
		return nil, errGuessing
	}
	m, _ := wire.Parse(hello)
	c.room, err = c.hub.findOwnRoom(ctx, c.client, m)
	return hello, err
}

// turnAway tells the client why, and waits for it to hang up. Closing a socket with its hello unread
// could destroy the reason on its way.
func (c *connection) turnAway(cause error) {
	c.hub.rooms.Dismiss(c.socket, cause)
	waiting := &c.hub.connections.turningAway
	defer waiting.Add(-1)
	if waiting.Add(1) <= maxTurningAway {
		c.socket.Discard()
	}
}

// read handles moves, up to and including the next frame that is something else.
func (c *connection) read() (more bool) {
	moved := true
	handle := func(frame []byte) { moved = c.handle(frame) }
	for moved {
		switch err := c.socket.Read(wire.MaxFrameBytes, handle); {
		case err == nil:
		case errors.Is(err, socket.ErrBinary):
			handle(nil)
		case errors.Is(err, socket.ErrTooBig):
			c.refuseSize()
			return false
		default:
			return false
		}
	}
	return true
}

func (c *connection) refuseSize() {
	c.refuse(wire.BadMessage("refusal.message.frameSize", "most", wire.MaxFrameBytes>>10), 0)
	c.socket.CloseAndWait(websocket.StatusMessageTooBig, "too_big")
}

func (c *connection) checkHello() {
	if g := c.guest.Load(); g == nil || !g.Admitted() {
		c.socket.Close(websocket.StatusPolicyViolation, "no_hello")
	}
}

func (c *connection) leave() {
	if g := c.guest.Swap(nil); g != nil {
		g.Leave()
	}
}

func (c *connection) handle(frame []byte) (isMove bool) {
	now := time.Now()
	if !c.rates.AllowFrames(now, 1) {
		c.slowDown(now, 0)
		return false
	}
	m, problem := wire.Parse(frame)
	defer m.Release()
	switch {
	case problem != nil:
		c.refuse(problem, len(m.Moves))
	case m.Type == wire.Ping:
		c.socket.Answer(wire.Frame(wire.Pong(m.T)))
	case m.Type == string(room.Move) && !c.rates.AllowMoves(now, len(m.Moves)):
		c.slowDown(now, len(m.Moves))
	case c.isCostly(m) && !c.rates.AllowFrames(now, costlyFrames-1), m.Type == string(room.Hint) && !c.rates.AllowHint(now):
		c.slowDown(now, 0)
	case m.Type == string(room.React) && !c.rates.AllowReaction(now):
		c.refuse(live.ErrTooManyReactions, 0)
	default:
		if problem := c.act(m); problem != nil {
			c.refuse(problem, len(m.Moves))
		}
	}
	return m.Type == string(room.Move)
}

// isCostly holds for a message that, however often it is sent, is logged or told to the whole room.
func (c *connection) isCostly(m *wire.Message) bool {
	if m.Type == wire.Hello {
		return c.guest.Load() != nil || m.Card != ""
	}
	return m.Type != string(room.Move) && m.Type != string(room.Start)
}

func (c *connection) act(m *wire.Message) error {
	g := c.guest.Load()
	greeted := g != nil && g.Admitted()
	switch {
	case m.Type == wire.Hello && greeted:
		return wire.BadMessage("refusal.message.secondHello")
	case m.Type == wire.Hello:
		return c.greet(m)
	case !greeted:
		return wire.BadMessage("refusal.message.noHello")
	case m.Type == wire.Follow:
		g.Follow(m.Racers)
		return nil
	}
	return c.submit(g, m.Entry())
}

func (c *connection) greet(hello *wire.Message) (err error) {
	c.leave()
	c.hello.Reset(helloTimeout)
	known := live.Credentials{Host: c.room.IsHost(context.Background(), hello.HostToken)}
	c.identity.nameIn(c.room)
	switch known.Person, err = c.identity.stamp(hello, known.Host); {
	case errors.Is(err, errPortalAway): // only a new socket asks the portal again
		c.hub.rooms.Dismiss(c.socket, err)
		return nil
	case err != nil:
		return err
	}
	if hello.Card != "" && hello.Role == "racer" {
		if known.Pupil, err = c.checkCard(hello.Card); err != nil {
			return err
		}
	}
	c.guest.Store(c.room.Join(c.socket, hello, known, c.openedAt))
	return nil
}

// submit brings a void the results to take back, since the room keeps only its last round's.
func (c *connection) submit(g *live.Guest, e room.Entry) error {
	if why := g.Permit(e.Kind); why != nil {
		return why
	}
	if e.Kind == room.Void {
		job, err := c.hub.jobs.Begin(context.Background(), c.client)
		if err != nil {
			return err
		}
		defer job.End()
		if e.Record, _, err = readRound(context.Background(), job, c.room, e.Round); err != nil && !errors.Is(err, roomlog.ErrNoRecord) {
			return err
		}
	}
	if why := g.Submit(e); why != nil {
		return why
	}
	return nil
}

func (c *connection) slowDown(now time.Time, moves int) {
	if c.rates.Flooding(now) {
		c.socket.Close(websocket.StatusPolicyViolation, "flood")
		return
	}
	c.refuse(live.ErrTooFast, moves)
}

func (c *connection) refuse(cause error, moves int) {
	c.hub.metrics.Rejected(moves)
	c.socket.Answer(wire.Frame(wire.Error(c.hub.failures.Refuse(cause))))
}
