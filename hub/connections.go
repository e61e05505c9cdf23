package hub

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/socket"
	"github.com/sliderace/sliderace/internal/errcode"
)

// goodbyeTimeout is how long a shutdown waits for clients to answer its close frames.
const goodbyeTimeout = time.Second

// upgrade accepts the socket before it looks at the room or the limits, since a browser cannot read
// a refused handshake.
func (h *Hub) upgrade(w http.ResponseWriter, r *http.Request) error {
	// This comes first: a page asks without Upgrade to learn whether a socket would be accepted.
	if h.rooms.Draining() {
		return live.ErrShuttingDown
	}
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return refusal.New(errcode.NoUpgrade, "refusal.request.noUpgrade")
	}
	clear(w.Header()) // they mean nothing on a socket
	client, openedAt := h.clientOf(r, ""), h.rooms.Clock.Now()
	who := h.identify(r, client.Address)
	accepted, err := socket.Accept(w, r, h.backlogs.Open(client))
	if err != nil {
		return nil //nolint:nilerr // Accept has answered
	}
	c := &connection{hub: h, socket: accepted, client: client, identity: who, openedAt: openedAt, rates: limits.NewRates()}
	if !h.connections.add(accepted) {
		accepted.Release()
		return nil
	}
	go c.run(c.open)
	return nil
}

// connections is the open sockets, which http.Server loses sight of.
type connections struct {
	mu          sync.Mutex
	open        map[*socket.Socket]struct{}
	closed      bool
	served      sync.WaitGroup
	turningAway atomic.Int32
}

func (cs *connections) add(s *socket.Socket) bool {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.closed {
		return false
	}
	if cs.open == nil {
		cs.open = make(map[*socket.Socket]struct{})
	}
	cs.open[s] = struct{}{}
	cs.served.Add(1)
	return true
}

func (cs *connections) remove(s *socket.Socket) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	delete(cs.open, s)
	cs.served.Done()
}

// each also stops any more from being added.
func (cs *connections) each(do func(*socket.Socket)) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.closed = true
	for s := range cs.open {
		do(s)
	}
}

// closeAll asks every client to reconnect, and returns when all sockets are closed.
func (cs *connections) closeAll(ctx context.Context, rooms *live.Rooms) {
	cs.each(func(s *socket.Socket) { rooms.Dismiss(s, live.ErrShuttingDown) })
	ctx, cancel := context.WithTimeout(ctx, goodbyeTimeout)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { cs.each(func(s *socket.Socket) { s.Drop("shutdown") }) })
	defer stop()
	cs.served.Wait()
}
