package live

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// A Socket is a guest's connection.
type Socket interface {
	fanout.Socket
	// RTT is its round trip in milliseconds, and Measure refreshes that in the background.
	RTT() int
	Measure()
}

// A Guest is a connection that has said hello. Only that connection's goroutine may call its methods.
type Guest struct {
	room    *Room
	socket  Socket
	conn    uint64
	racer   bool
	host    bool
	refused atomic.Bool

	// These belong to the inbox.
	epoch, held int
	dropped     bool

	// These belong to the room's goroutine.
	viewer     fanout.Viewer
	join       room.Entry
	tokens     [2]string // the one it showed, and the one it gets if that opens no seat
	wrongHost  bool
	greeted    bool
	resyncedIn int // the step
}

// IsHost reports whether the token is the host's.
func (r *Room) IsHost(hostToken string) bool { return token.Matches(hostToken, r.secrets.HostToken) }

// Recognises reports whether a hello shows the host's token or a seat's.
func (r *Room) Recognises(ctx context.Context, hello *wire.Message) bool {
	if r.IsHost(hello.HostToken) {
		return true
	}
	seated, _ := Read(ctx, r, func(v View) bool { return v.HasSeat(token.Hash(hello.Token)) })
	return seated
}

// Join lets a connection in. The answer comes on its socket.
func (r *Room) Join(socket Socket, hello *wire.Message) *Guest {
	g := &Guest{
		room: r, socket: socket, conn: token.Number(), racer: hello.Role == "racer", host: r.IsHost(hello.HostToken),
		viewer: fanout.Viewer{Socket: socket, Boards: hello.Boards},
	}
	g.wrongHost = hello.HostToken != "" && !g.host
	if g.racer {
		g.tokens = [2]string{hello.Token, token.New()}
		if hello.Key != "" {
			g.tokens[1] = token.FromKey(r.secrets.Salt, hello.Key)
		}
		socket.Measure()
	}
	if !g.isSpectator() {
		g.join = room.Entry{Kind: room.Join, At: r.rooms.now(), Conn: g.conn, Details: &room.Details{
			Instance: r.rooms.Log.Instance(), Name: hello.Name,
			Hello: room.Hello{
				Racer: g.racer, Host: g.host, Bot: hello.Bot,
				Token: token.Hash(g.tokens[0]), NewToken: token.Hash(g.tokens[1]),
			},
		}}
	}

	admitted := false
	cause := errors.New("the room holds all that it can")
	open := r.inbox.put(func(m *mail) {
		if admitted = r.inbox.admit(g, &g.join); admitted {
			m.arrivals = append(m.arrivals, g)
			if !g.isSpectator() {
				m.entries = append(m.entries, g.join)
			}
		}
	})
	if !open {
		<-r.done
		cause = r.err
	}
	if !admitted {
		g.refused.Store(true)
		r.rooms.Metrics.Refused(Explain(cause), 0)
		Dismiss(socket, cause)
	}
	return g
}

// isSpectator holds for a guest that the log does not hear of.
func (g *Guest) isSpectator() bool { return !g.racer && !g.host }

// Admitted holds unless the guest's hello has been turned down, after which its connection may say
// another. Any goroutine may call it.
func (g *Guest) Admitted() bool { return !g.refused.Load() }

// Submit stamps an entry and queues it for the log, unless the guest's role can never log it. If the
// room holds too much already, the entry is dropped, and the guest gets a welcome once the log is
// back, which makes it send its moves again.
func (g *Guest) Submit(e room.Entry) *room.Error {
	if refusal := e.Kind.Permit(g.racer, g.host); refusal != nil {
		return refusal
	}
	r := g.room
	e.At, e.Conn = r.rooms.now(), g.conn
	switch e.Kind {
	case room.Move:
		e.RTT = g.socket.RTT()
	case room.Start:
		if r.rooms.Log.Full() {
			return room.Refuse("over_limit", "%s", Explain(roomlog.ErrFull).Message)
		}
		e.Chance = token.Seed()
	case room.Void:
		// The room keeps only its last round, so the entry brings the results to take back.
		record, err := r.Record(r.rooms.ctx, e.Round)
		if err == nil {
			record.Runs, e.Record = nil, record
		} else if !errors.Is(err, roomlog.ErrNoRecord) {
			return Explain(err)
		}
	}
	r.inbox.put(func(m *mail) {
		if !g.dropped && r.inbox.admit(g, &e) {
			m.entries = append(m.entries, e)
		} else if !g.dropped {
			g.dropped = true
			m.overflowed = append(m.overflowed, g)
		}
	})
	return nil
}

// Follow replaces the racers that the guest has picked in a big room.
func (g *Guest) Follow(racers []int) {
	r := g.room
	r.inbox.put(func(m *mail) {
		if m.picks == nil {
			m.picks = make(map[*Guest][]int)
		}
		m.picks[g] = racers
	})
}

// Leave ends the guest's stay.
func (g *Guest) Leave() {
	r := g.room
	depart := func(m *mail) {
		m.departures = append(m.departures, g)
		if !g.isSpectator() && g.Admitted() {
			m.entries = append(m.entries, room.Entry{Kind: room.Disconnect, At: r.rooms.now(), Conn: g.conn})
		}
	}
	if r.inbox.put(depart) || g.isSpectator() {
		return
	}
	// This instance outlives a room that panicked, so nothing else would tell the log that the guest
	// has gone, and rounds would wait for it.
	if <-r.done; errors.Is(r.err, errPanicked) {
		if next, err := r.rooms.Acquire(r.rooms.ctx, r.code); err == nil {
			next.inbox.put(depart)
			next.Release()
		}
	}
}
