package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

const (
	dialTimeout    = 5 * time.Second
	pingEvery      = 10 * time.Second // of silence; a second such spell ends the connection
	firstRetry     = 200 * time.Millisecond
	lastRetry      = 2 * time.Second
	goodbyeTimeout = time.Second
	slowDownFor    = time.Second
	maxFrameBytes  = 32 << 20
)

// A link is one connection. Its own goroutine writes, so that Move never waits.
type link struct {
	ws    *websocket.Conn
	wake  chan struct{}
	heard atomic.Bool

	// These are guarded by the Client's lock.
	queued    [][]byte
	holdUntil time.Time
}

func (l *link) signal() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *link) send(frames [][]byte) bool {
	for _, frame := range frames {
		if l.ws.Write(context.Background(), websocket.MessageText, frame) != nil {
			return false
		}
	}
	return true
}

func (l *link) queue(message any) error {
	frame, err := json.Marshal(message)
	if err == nil {
		l.queued = append(l.queued, frame)
		l.signal()
	}
	return err
}

// run keeps the client connected until it is closed or turned away.
func (c *Client) run(ctx context.Context) {
	defer close(c.done)
	retry := firstRetry
	for attempt := 0; ; attempt++ {
		welcomed, err := c.connect(ctx, c.urls[attempt%len(c.urls)])
		c.mu.Lock()
		c.link = nil
		refusal, refused := errors.AsType[*room.Error](err)
		switch {
		case ctx.Err() != nil:
			c.err = ErrClosed
		case refused && refusal.Code != errcode.Unavailable, !c.view.welcomed && attempt+1 >= len(c.urls):
			c.err = err
		}
		ended := c.err != nil
		c.announceChange()
		c.mu.Unlock()
		if ended {
			return
		}
		if welcomed {
			retry = firstRetry
			c.emit(Event{Type: Offline, Message: err.Error()})
		}
		select {
		case <-time.After(retry/4 + rand.N(retry*3/4)): // jitter, so that a room does not return as one
		case <-ctx.Done():
		}
		retry = min(retry*3/2, lastRetry)
	}
}

func (c *Client) emit(e Event) {
	if c.options.OnEvent != nil {
		c.options.OnEvent(e)
	}
}

// connect serves one connection to its end, and says whether it got as far as a welcome.
func (c *Client) connect(ctx context.Context, url string) (welcomed bool, err error) {
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	ws, response, err := websocket.Dial(dialing, url, &websocket.DialOptions{HTTPClient: c.options.HTTPClient}) //nolint:bodyclose // the library does
	cancel()
	if err != nil {
		if response != nil {
			return false, fmt.Errorf("%s answered %s, not as a sliderace room does", url, response.Status)
		}
		return false, fmt.Errorf("cannot reach the room: %w", err)
	}
	ws.SetReadLimit(maxFrameBytes)
	l := &link{ws: ws, wake: make(chan struct{}, 1)}

	ctx, cancel = context.WithCancel(ctx)
	var writer sync.WaitGroup
	defer writer.Wait()
	defer cancel()
	defer func() { _ = ws.CloseNow() }()
	writer.Go(func() { c.write(ctx, l) })
	for {
		_, frame, err := ws.Read(context.Background())
		if err != nil {
			return welcomed, fmt.Errorf("the connection broke: %w", err)
		}
		l.heard.Store(true)
		events, err := parseFrame(frame)
		if err != nil {
			return welcomed, fmt.Errorf("the server sent something that is not events: %w", err)
		}
		for i := range events {
			e := &events[i]
			welcomed = welcomed || e.Type == "welcome"
			c.receive(l, e, i == len(events)-1)
			if e.Type == "error" && (!welcomed || e.Final) {
				return welcomed, e.refusal()
			}
		}
	}
}

// receive applies one event. Those who Wait are woken after a frame's last, when the room is whole.
func (c *Client) receive(l *link, e *Event, last bool) {
	c.mu.Lock()
	if c.view.welcomed || e.Type == "welcome" {
		c.view.apply(e)
	}
	switch {
	case e.Type == "welcome":
		c.link = l
		l.signal()
	case e.Type == "error" && e.Code == errcode.RateLimited:
		c.view.own.sent, l.holdUntil = c.view.own.confirmed, time.Now().Add(slowDownFor)
		c.view.own.giveUpSent = false
		l.signal()
	}
	c.midFrame = true
	c.mu.Unlock()
	c.emit(*e)
	if last {
		c.mu.Lock()
		c.midFrame = false
		c.announceChange()
		c.mu.Unlock()
	}
}

// write sends the hello, and then the moves, messages and pings, until ctx ends.
func (c *Client) write(ctx context.Context, l *link) {
	// Only closing the socket frees a write that the network holds up.
	hangUp := func() { _ = l.ws.CloseNow() }
	defer hangUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(goodbyeTimeout, hangUp) })()
	heartbeat := time.NewTicker(pingEvery)
	defer heartbeat.Stop()
	frames, pinged := [][]byte{c.hello()}, false
	var held <-chan time.Time
	for {
		if !l.send(frames) {
			return
		}
		frames = nil
		select {
		case <-ctx.Done():
			if last, _ := c.outgoing(l); l.send(last) {
				_ = l.ws.Close(websocket.StatusNormalClosure, "")
			}
			return
		case <-l.wake:
			frames, held = c.outgoing(l)
		case <-held:
			frames, held = c.outgoing(l)
		case <-heartbeat.C:
			silent := !l.heard.Swap(false)
			if silent && pinged {
				return
			}
			if pinged = silent; pinged {
				frames = [][]byte{wire.Encode(wire.Message{Type: wire.Ping})}
			}
		}
	}
}

func (c *Client) hello() []byte {
	o := c.options
	hello := wire.Message{
		Type: wire.Hello, Role: "racer", Name: o.Name, Token: c.Token(), Key: c.key, HostToken: o.HostToken,
		Bot: o.Bot, Boards: o.Boards,
	}
	c.mu.Lock()
	if !c.view.welcomed { // later, the card would take the seat back from its pupil's next device
		hello.Card = o.Card
	}
	c.mu.Unlock()
	if o.Spectator {
		hello.Role = "spectator"
	}
	return wire.Encode(hello)
}

// outgoing takes what is ready to send, or says when to ask again.
func (c *Client) outgoing(l *link) (frames [][]byte, later <-chan time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if wait := time.Until(l.holdUntil); wait > 0 {
		return nil, time.After(wait)
	}
	for c.view.takesMoves() {
		moves := c.view.own.unsent()
		if moves == nil {
			break
		}
		frames = append(frames, wire.Encode(moves))
	}
	frames, l.queued = append(frames, l.queued...), nil
	return frames, nil
}
