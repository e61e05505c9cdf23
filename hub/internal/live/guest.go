package live

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

const (
	// Nearly all that a host sends is told to the whole room, so all of a host's connections share a rate.
	hostEntriesPerSecond = 40
	hostEntryBurst       = 200
	// Every reaction goes to every viewer. Past this rate a wall would show no more of them.
	reactionsPerSecond = 10
	reactionBurst      = 30
	// Rounds in progress go on in a full store. Once it is overfull, they take only so many moves of a racer.
	overfull           = 1.1
	overfullRacerMoves = 2000
)

var (
	// ErrTooFast refuses a frame that is over a rate.
	ErrTooFast = refusal.New(errcode.RateLimited, "refusal.rate.frames")
	// ErrTooManyReactions refuses one that is over its sender's rate, or the room's.
	ErrTooManyReactions = refusal.New(errcode.RateLimited, "refusal.rate.reactions")
	errInboxFull        = refusal.New(errcode.Unavailable, "refusal.storage.away")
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

	// These make its join entry, which is several times their size.
	name     string
	hello    room.Hello
	joinedAt int64

	// These belong to the inbox.
	epoch, held int
	dropped     bool

	// These belong to the room's goroutine.
	viewer    fanout.Viewer
	tokens    [2]string // the one it showed, and the one it gets if that opens no seat
	wrongHost bool
	greeted   bool
	seat      int // the racer that it was last welcomed as
}

// Credentials are what the hub has found out about the sender of a hello.
type Credentials struct {
	Host bool
	// Pupil is the one whose card it showed, if any.
	Pupil room.Pupil
	// Person is its id in a portal, if any.
	Person string
}

// Join lets a connection in. The answer comes on its socket. openedAt is by the log's clock, and from
// before the client could know that the socket was open.
func (r *Room) Join(socket Socket, hello *wire.Message, known Credentials, openedAt time.Time) *Guest {
	g := &Guest{
		room: r, socket: socket, conn: token.Number(), racer: hello.Role == "racer", host: known.Host,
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
	var join room.Entry
	if !g.isSpectator() {
		g.name, g.joinedAt = hello.Name, r.rooms.now()
		g.hello = room.Hello{
			Racer: g.racer, Host: g.host, Bot: hello.Bot,
			Token: token.Hash(g.tokens[0]), NewToken: token.Hash(g.tokens[1]),
			Pupil: known.Pupil.ID, Card: known.Pupil.Card, Person: known.Person,
		}
		if g.host {
			g.hello.HostToken = token.Hash(hello.HostToken)
		}
		if g.joinedAt >= r.loadedLastAt { // a clock that was set back cannot tell which connection is newer
			g.hello.OpenedAt = openedAt.UnixMilli()
		}
		join = g.joinEntry()
	}

	admitted := false
	var cause error = errInboxFull
	open := r.inbox.put(func(m *mail) {
		if admitted = r.inbox.admit(g, &join); admitted {
			m.arrivals = append(m.arrivals, g)
			if !g.isSpectator() {
				m.entries = append(m.entries, join)
			}
		}
	})
	if !open {
		<-r.done
		cause = r.err
	}
	if !admitted {
		g.refused.Store(true)
		r.rooms.Dismiss(socket, cause)
	}
	return g
}

func (g *Guest) joinEntry() room.Entry {
	return stamped(room.Entry{Kind: room.Join, At: g.joinedAt, Conn: g.conn, Details: &room.Details{
		Instance: g.room.rooms.Liveness.Instance(), Name: g.name, Hello: g.hello,
	}})
}

// isSpectator holds for a guest that the log does not hear of.
func (g *Guest) isSpectator() bool { return !g.racer && !g.host }

// Admitted holds unless the guest's hello has been turned down, after which its connection may say
// another. Any goroutine may call it.
func (g *Guest) Admitted() bool { return !g.refused.Load() }

// Permit refuses a kind of entry that the guest may not log, or not now. It comes before Submit, and
// before any work to make the entry.
func (g *Guest) Permit(kind room.Kind) *room.Error {
	if why := kind.Permit(g.racer, g.host); why != nil {
		return why
	}
	if kind == room.React && !g.room.reactionRate.Allow() {
		return ErrTooManyReactions
	}
	if g.host && kind != room.Move && !g.room.hostRate.Allow() {
		return ErrTooFast
	}
	return nil
}

// Submit stamps an entry and queues it for the log. If the room holds too much already, a move is
// dropped, and the guest gets a welcome once the log is back, which makes it send its moves again.
func (g *Guest) Submit(e room.Entry) (why *room.Error) {
	r := g.room
	e.At, e.Conn = r.rooms.now(), g.conn
	switch e.Kind {
	case room.Move:
		if e.N+len(e.Letters) > overfullRacerMoves && r.rooms.Health.Usage() >= overfull {
			return refusal.New(errcode.OverLimit, "refusal.limit.moves")
		}
		e.RTT = g.socket.RTT()
	case room.ShuffleTeams:
		e.Chance = token.Seed()
	case room.Start:
		e.Chance, e.StoreFull = token.Seed(), r.rooms.storeIsFull()
	}
	e.Stamp()
	r.inbox.put(func(m *mail) {
		switch {
		case !g.dropped && r.inbox.admit(g, &e):
			m.entries = append(m.entries, e)
		case e.Kind != room.Move:
			why = errInboxFull
		case !g.dropped:
			g.dropped = true
			m.overflowed = append(m.overflowed, g)
		}
	})
	return why
}

// joinAgain asks once more for a guest that the room does not know after a rebuild. The answer is its
// seat, or the refusal that it missed. The room's goroutine calls it.
func (g *Guest) joinAgain() {
	again := g.joinEntry()
	again.Hello.Again = true
	g.room.inbox.put(func(m *mail) { m.entries = slices.Insert(m.entries, 0, again) })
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
	if <-r.done; errors.Is(r.err, failure.ErrPanic) {
		if next, err := r.rooms.Acquire(r.rooms.ctx, r.code); err == nil {
			next.inbox.put(depart)
			next.Release()
		}
	}
}
