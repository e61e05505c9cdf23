package hubtest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
)

// A Conn is a bare WebSocket to a room, which does nothing by itself but read.
type Conn struct {
	// Welcome is the answer to the hello, if Join said it.
	Welcome client.Event

	t    testing.TB
	ws   *websocket.Conn
	next int // the first event that Await has not passed

	mu      sync.Mutex
	frames  []string
	events  []client.Event
	ended   error
	changed chan struct{}
}

// Dial opens a socket to a room, and says nothing.
func (s *Site) Dial(code string) *Conn {
	s.T.Helper()
	ws, _, err := websocket.Dial(s.T.Context(), s.URL+"/ws/"+code, nil) //nolint:bodyclose // the library does
	if err != nil {
		s.T.Fatal(err)
	}
	ws.SetReadLimit(-1)
	c := &Conn{t: s.T, ws: ws, changed: make(chan struct{}, 1)}
	var reader sync.WaitGroup
	reader.Go(c.read)
	s.T.Cleanup(func() {
		c.Drop()
		reader.Wait()
	})
	return c
}

// Hello opens a socket and says hello, with more members of that JSON object.
func (s *Site) Hello(code, role string, members ...string) *Conn {
	s.T.Helper()
	c := s.Dial(code)
	c.Say(`{%s}`, strings.Join(append([]string{`"type":"hello","role":"` + role + `"`}, members...), ","))
	return c
}

// Join is Hello, and then waits for the welcome.
func (s *Site) Join(code, role string, members ...string) *Conn {
	s.T.Helper()
	c := s.Hello(code, role, members...)
	c.Welcome = c.Await("welcome")
	return c
}

// Racer joins as a racer with the given name.
func (s *Site) Racer(code, name string) *Conn {
	s.T.Helper()
	return s.Join(code, "racer", Member("name", name))
}

// Host joins as a spectator with the host's powers.
func (s *Site) Host(created client.CreatedRoom) *Conn {
	s.T.Helper()
	return s.Join(created.Code, "spectator", Member("hostToken", created.HostToken))
}

// Member writes one member of a JSON object.
func Member(name string, value any) string {
	data, _ := json.Marshal(map[string]any{name: value})
	return string(data[1 : len(data)-1])
}

func (c *Conn) read() {
	for {
		_, frame, err := c.ws.Read(context.Background())
		var events []client.Event
		if err == nil {
			if problem := checkServerFrame(frame); problem != nil {
				c.t.Errorf("%.2000s: %v", frame, problem)
			}
			err = json.Unmarshal(frame, &events)
		}
		c.mu.Lock()
		c.frames, c.events, c.ended = append(c.frames, string(frame)), append(c.events, events...), err
		c.mu.Unlock()
		select {
		case c.changed <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// Say sends a frame that must fit the schema.
func (c *Conn) Say(format string, args ...any) {
	c.t.Helper()
	frame := fmt.Appendf(nil, format, args...)
	if err := checkClientFrame(frame); err != nil {
		c.t.Errorf("%s: %v", frame, err)
	}
	c.SendRaw(websocket.MessageText, frame)
}

// SendRaw sends any frame. If the server has closed the socket, that shows in Await.
func (c *Conn) SendRaw(kind websocket.MessageType, frame []byte) {
	_ = c.ws.Write(context.Background(), kind, frame)
}

// Move sends letters, after n others.
func (c *Conn) Move(round, n int, letters string) {
	c.t.Helper()
	c.Say(`{"type":"move","round":%d,"n":%d,"moves":%q}`, round, n, letters)
}

// Await passes over events up to the next of the given type. An error on the way fails the test.
func (c *Conn) Await(kind string) client.Event {
	c.t.Helper()
	return c.AwaitThat(kind, func(client.Event) bool { return true })
}

// AwaitThat is Await for an event that meets a condition.
func (c *Conn) AwaitThat(kind string, fits func(client.Event) bool) client.Event {
	c.t.Helper()
	for {
		e, ended := c.take(kind)
		switch {
		case ended != nil:
			c.t.Fatalf("the socket closed before %s: %v", kind, ended)
		case e.Type == kind && fits(e):
			return e
		case e.Type == "error":
			c.t.Fatalf("got %s (%s) while waiting for %s", e.Code, e.Message, kind)
		}
	}
}

// AwaitClose passes over all events, and returns the close code.
func (c *Conn) AwaitClose() websocket.StatusCode {
	c.t.Helper()
	for {
		if _, ended := c.take("the close"); ended != nil {
			return websocket.CloseStatus(ended)
		}
	}
}

func (c *Conn) take(awaited string) (client.Event, error) {
	c.t.Helper()
	timeout := time.NewTimer(Patience)
	defer timeout.Stop()
	for {
		c.mu.Lock()
		events, ended := c.events, c.ended
		c.mu.Unlock()
		if c.next < len(events) {
			c.next++
			return events[c.next-1], nil
		}
		if ended != nil {
			return client.Event{}, ended
		}
		select {
		case <-c.changed:
		case <-timeout.C:
			c.t.Fatalf("gave up waiting for %s, after:\n%.4000s", awaited, c.Transcript())
		}
	}
}

// Events are all that have come so far.
func (c *Conn) Events() []client.Event {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.events
}

// Transcript is the frames that have come so far, one a line.
func (c *Conn) Transcript() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(c.frames, "\n")
}

// Drop ends the connection as a broken network would.
func (c *Conn) Drop() { _ = c.ws.CloseNow() }

// Solution solves a square board as an expert would.
func Solution(t testing.TB, tiles []int) string {
	t.Helper()
	board, err := puzzle.Parse(strings.Trim(fmt.Sprint(tiles), "[]"))
	if err != nil {
		t.Fatal(err)
	}
	letters, _ := bot.Play(board, bot.Expert, 1)
	return letters
}
