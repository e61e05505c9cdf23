// Package client races in, or watches, a sliderace room. It reconnects by itself and sends again
// whatever the server lacks, so no move that Move has accepted is lost while the client is open.
package client

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"sync"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// The errors of a Client's methods. What the server refuses comes as a [*room.Error].
var (
	ErrClosed    = errors.New("the client is closed")
	ErrOffline   = errors.New("the client is not connected right now")
	ErrNotRacing = errors.New("the client is not racing right now")
)

// Options say who joins a room.
type Options struct {
	// Name is the racer's. Spectators need none.
	Name      string
	Spectator bool
	// Bot marks the racer as a computer, for everyone to see.
	Bot bool
	// Token takes a seat again: see [Client.Token].
	Token string
	// Card takes a pupil's seat, whoever holds it.
	Card string
	// HostToken adds the host's powers.
	HostToken string
	// Boards is how many boards a spectator follows in a room of more than 64 racers.
	Boards int

	// OnEvent, if set, is called with each event, in order, after the client has applied it. It may
	// call any method but Close and Wait. While it runs, the client reads nothing.
	OnEvent func(Event)
	// Fallbacks are the room's URLs on other instances, which are tried in turn after a break.
	Fallbacks []string
	// HTTPClient makes the connections, if not nil.
	HTTPClient *http.Client
}

// A Client is one viewer of a room. It is safe for concurrent use.
type Client struct {
	options Options
	urls    []string
	key     string
	stop    context.CancelFunc
	done    chan struct{}

	mu       sync.Mutex
	view     view
	link     *link // nil unless connected and welcomed
	midFrame bool  // some of a frame's events are applied, and not yet all
	changed  chan struct{}
	err      error
}

// Join connects to the room at a URL such as http://host/r/CODE, and returns once the server has
// welcomed the client. It tries the first connection once. ctx bounds only that.
func Join(ctx context.Context, roomURL string, options Options) (*Client, error) {
	c := &Client{options: options, key: rand.Text(), done: make(chan struct{})}
	c.view.token = options.Token
	for _, page := range append([]string{roomURL}, options.Fallbacks...) {
		socket, err := socketURL(page)
		if err != nil {
			return nil, err
		}
		c.urls = append(c.urls, socket)
	}
	life, stop := context.WithCancel(context.Background())
	c.stop = stop
	go c.run(life)
	if err := c.Wait(ctx, func(room.Snapshot) bool { return true }); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close sends what is waiting, if the client is connected, and ends the connection. The racer's seat
// stays, for its token to take again.
func (c *Client) Close() {
	c.stop()
	<-c.done
}

// Done is closed when the client has ended for good. Err then says why.
func (c *Client) Done() <-chan struct{} { return c.done }

// Err is nil until the client ends, and then ErrClosed or the server's reason, such as "replaced".
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// ID is the racer's id, or 0 for a spectator.
func (c *Client) ID() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.you
}

// Token takes this racer's seat from another client or a later run.
func (c *Client) Token() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.token
}

// Room is the room now, as far as the server has confirmed it.
func (c *Client) Room() room.Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.snapshot()
}

// Ranking lists the racers that the client follows, by their places in the round as the server last
// gave them. Those who have none come last.
func (c *Client) Ranking() []room.Rank {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.ranking()
}

// Tally is what the round has brought its teams, or its goal, so far. It is nil unless such a round is
// being raced. The caller must not change it.
func (c *Client) Tally() *room.Tally {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.tally
}

// Board is the racer's own board, with every move that Move has accepted, and whether the racer can
// move on it now. In a rush it is the next board as soon as one is solved.
func (c *Client) Board() (board puzzle.Board, racing bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.own.now.board, c.view.isRacing()
}

// Wait returns once the condition holds for the room, or with the reason why it never will. The
// condition may call the client's other methods.
func (c *Client) Wait(ctx context.Context, condition func(room.Snapshot) bool) error {
	for {
		c.mu.Lock()
		snapshot, changed, ended := c.view.snapshot(), c.nextChange(), c.err
		whole := c.view.welcomed && (!c.midFrame || ended != nil)
		c.mu.Unlock()
		if whole && condition(snapshot) {
			return nil
		}
		if ended != nil {
			return ended
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) nextChange() <-chan struct{} {
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	return c.changed
}

func (c *Client) announceChange() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

// Move plays letters on the racer's own board, and sends them now or as soon as it can. It never
// waits for the network. An impossible move is an error, and changes nothing.
func (c *Client) Move(letters string) error {
	return c.race(func() error { return c.view.own.play(letters) })
}

// GiveUp stops racing this round. Like a move, it is sent now or as soon as it can be.
func (c *Client) GiveUp() error {
	return c.race(func() error {
		c.view.own.gaveUp = true
		return nil
	})
}

// AskHint asks, after the moves made so far, for a "hint" event. A refusal comes as an event.
func (c *Client) AskHint() error {
	return c.Send(wire.Message{Type: string(room.Hint), Round: c.Room().Round})
}

// race does what only a racer in a round can, and has it sent.
func (c *Client) race(do func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err != nil {
		return c.err
	}
	if !c.view.isRacing() {
		return ErrNotRacing
	}
	if err := do(); err != nil {
		return err
	}
	if c.link != nil {
		c.link.signal()
	}
	return nil
}

// Start starts the next round, with a random seed if seed is empty. A refusal comes as an event.
func (c *Client) Start(seed string) error {
	return c.Send(wire.Message{Type: string(room.Start), Seed: seed})
}

// MayBegin reports whether an open round is on in which the racer has a run to begin: its first, or one
// more that the host has allowed.
func (c *Client) MayBegin() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view.mayBegin()
}

// Begin starts the racer's own countdown in an open round. Until its run ends, the room's phase and clock
// are those of that run, and a "ghosts" event follows "go". It is sent only once, so that no clock starts
// later than its racer expects, and is safe to call again. A refusal comes as an event.
func (c *Client) Begin() error {
	return c.Send(wire.Message{Type: string(room.Begin), Round: c.Room().Round})
}

// Send sends any other message of docs/protocol.md, such as map[string]any{"type": "end"}, after the
// moves made so far. Unlike a move it is sent only once. A refusal comes as an event.
func (c *Client) Send(message any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.err != nil:
		return c.err
	case c.link == nil:
		return ErrOffline
	}
	return c.link.queue(message)
}
