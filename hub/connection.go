package hub

import (
	"context"
	"errors"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/socket"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

const (
	helloTimeout = 10 * time.Second
	costlyFrames = 5 // what a costly message counts as
)

// isCostly holds for a message that, however often it is sent, the whole room may hear of.
func isCostly(m *wire.Message) bool {
	return m.Type != string(room.Move) && m.Type != string(room.Start) && m.Type != wire.Hello
}

// A connection reads one client's frames, checks their form and pace, and hands them to its room.
type connection struct {
	hub     *Hub
	socket  *socket.Socket
	from    netip.Addr
	counted bool // against its address
	pace    *limits.Pace
	room    *live.Room
	guest   atomic.Pointer[live.Guest] // nil before hello
	hello   *time.Timer
}

func newConnection(h *Hub, s *socket.Socket, from netip.Addr) *connection {
	return &connection{hub: h, socket: s, from: from, pace: limits.NewPace()}
}

// run does one part of the connection's life. If there is more, it reads on in a new goroutine: a
// stack that has grown to decode JSON stays that big, and would be a quarter of an idle connection.
func (c *connection) run(part func() (more bool)) {
	more := false
	defer func() {
		if cause := recover(); cause != nil {
			c.hub.metrics.Panics.Inc()
			c.hub.config.Logger.Error("a connection panicked", "panic", cause, "stack", string(debug.Stack()))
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
func (c *connection) open(code string) (more bool) {
	c.hub.metrics.Connections.Inc()
	c.hello = time.AfterFunc(helloTimeout, c.checkHello)
	if c.counted = c.hub.addresses.Connect(c.from); !c.counted {
		c.turnAway(room.Refuse("too_many", "This server has too many connections, from your network or in all. Try again later."))
		return false
	}
	hello, err := c.findRoom(code)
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
		c.hub.addresses.Disconnect(c.from)
	}
	c.hub.metrics.Closed(c.socket.Release())
	c.hub.metrics.Connections.Dec()
	c.hub.connections.remove(c.socket)
}

// findRoom reads ahead only for an address that has guessed too much, and then returns the frame.
func (c *connection) findRoom(code string) (hello []byte, err error) {
	ctx := context.Background()
	if c.room, err = c.hub.findRoom(ctx, c.from, code); !errors.Is(err, errGuessing) {
		return nil, err
	}
	if c.socket.Read(wire.MaxFrameBytes, func(frame []byte) { hello = slices.Clone(frame) }) != nil {
		return nil, errGuessing
	}
	m, _ := wire.Parse(hello)
	c.room, err = c.hub.findOwnRoom(ctx, c.from, code, m)
	return hello, err
}

// turnAway tells the client why, and waits for it to hang up. Closing a socket with its hello unread
// could destroy the reason on its way.
func (c *connection) turnAway(cause error) {
	c.hub.metrics.Refused(live.Explain(cause), 0)
	live.Dismiss(c.socket, cause)
	c.socket.Discard()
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
	c.refuse(wire.BadMessage("A frame may hold %d KiB at most.", wire.MaxFrameBytes>>10), 0)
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
	if !c.pace.AllowFrames(now, 1) {
		c.slowDown(now, 0)
		return false
	}
	m, problem := wire.Parse(frame)
	switch {
	case problem != nil:
		c.refuse(problem, len(m.Moves))
	case m.Type == wire.Ping:
		c.socket.Answer(wire.Frame(wire.Pong(m.T)))
	case m.Type == string(room.Move) && !c.pace.AllowMoves(now, len(m.Moves)):
		c.slowDown(now, len(m.Moves))
	case isCostly(m) && !c.pace.AllowFrames(now, costlyFrames-1):
		c.slowDown(now, 0)
	default:
		if problem := c.act(m); problem != nil {
			c.refuse(problem, len(m.Moves))
		}
	}
	return m.Type == string(room.Move)
}

func (c *connection) act(m *wire.Message) *room.Error {
	g := c.guest.Load()
	greeted := g != nil && g.Admitted()
	switch {
	case m.Type == wire.Hello && greeted:
		return wire.BadMessage("This connection has already said hello.")
	case m.Type == wire.Hello:
		c.leave()
		c.hello.Reset(helloTimeout)
		c.guest.Store(c.room.Join(c.socket, m))
		return nil
	case !greeted:
		return wire.BadMessage("Say hello first.")
	case m.Type == wire.Follow:
		g.Follow(m.Racers)
		return nil
	}
	return g.Submit(m.Entry())
}

func (c *connection) slowDown(now time.Time, moves int) {
	if c.pace.Flooding(now) {
		c.socket.Close(websocket.StatusPolicyViolation, "flood")
		return
	}
	c.refuse(room.Refuse("rate_limited", "You are sending too fast. Wait a second, then send again."), moves)
}

func (c *connection) refuse(problem *room.Error, moves int) {
	c.hub.metrics.Refused(problem, moves)
	c.socket.Answer(wire.Frame(wire.Error(problem)))
}
