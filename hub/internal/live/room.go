package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/room"
)

const (
	logTimeout = 2 * time.Second
	retryAfter = 200 * time.Millisecond
	// A room stays live this long without holders, so that a reload does not load it again; longer if
	// it holds entries that the log would not take.
	lingerMs       = 3_000
	lingerBrokenMs = 120_000
)

var errUnused = errors.New("the room is no longer in use")

// A Room is one live room. Its methods are safe for concurrent use.
type Room struct {
	rooms        *Rooms
	code         string
	inbox        inbox
	holders      atomic.Int32
	hostToken    atomic.Value  // its hash, as a string
	hostRate     *rate.Limiter // for all the host's connections together
	reactionRate *rate.Limiter

	opened       chan struct{}    // closed once the next three are set
	replica      *replica.Replica // of which other goroutines may call only Records
	secrets      replica.Secrets
	loadedLastAt int64         // the latest stamp that the log held then
	done         chan struct{} // closed once err is set
	err          error

	// The rest belongs to the room's goroutine.
	unfollow func()
	guests   *guestList
	contact  contact
	upkeep   upkeep
	cadence  cadence
	reporter *reporter // nil until a report is due
	unusedAt int64
}

func newRoom(rs *Rooms, code string) *Room {
	r := &Room{
		rooms: rs, code: code, inbox: inbox{wake: make(chan struct{}, 1), heard: make(chan struct{}, 1)},
		hostRate: rate.NewLimiter(hostEntriesPerSecond, hostEntryBurst), reactionRate: rate.NewLimiter(reactionsPerSecond, reactionBurst),
		opened: make(chan struct{}), done: make(chan struct{}),
		unfollow: func() {}, upkeep: upkeep{rooms: rs}, cadence: newCadence(rs.Log.Shared()),
	}
	r.guests = newGuestList(rs, func() *room.Room { return r.replica.Room() })
	return r
}

// run is the room's goroutine. Whatever ends it, the log still holds the room, and its guests find it
// there when they reconnect.
func (r *Room) run() {
	ctx, cancel := context.WithCancel(r.rooms.ctx)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			r.rooms.Failures.Panicked("a room", cause, "room", r.code)
			r.err = failure.ErrPanic
		}
		r.stop()
	}()
	if r.err = r.open(); r.err != nil {
		return
	}
	if closed := r.replica.Closed(); closed > 0 && r.rooms.Log.Shared() {
		r.rooms.running.Go(func() { r.copyRecords(ctx, closed) })
	}
	r.rooms.Metrics.Rooms.Inc()
	defer r.rooms.Metrics.Rooms.Dec()
	close(r.opened)
	r.err = r.loop(ctx)
}

func (r *Room) open() (err error) {
	rs := r.rooms
	r.unfollow = rs.Log.Follow(r.code, r.inbox.hear)
	ctx, cancel := context.WithTimeout(rs.ctx, 2*logTimeout)
	defer cancel()
	options := rs.replicaOptions(r.code)
	options.Writer, options.Sink = token.New()[:12], r.guests
	if r.replica, err = replica.Open(ctx, options); err != nil {
		return err
	}
	r.secrets, r.loadedLastAt = r.replica.Secrets(), r.replica.LastAt()
	r.noteHostToken()
	r.guests.open()
	r.contact.upToDateAt = rs.now()
	return nil
}

// drain stores what the room holds, and logs that its racers are about to be away through no fault
// of their own.
func (r *Room) drain() error {
	r.reporter.settle()
	r.inbox.close()
	m := r.inbox.take(true)
	r.guests.update(m)
	if r.guests.anyInLog() {
		m.entries = append(m.entries, r.upkeep.shutdown())
	}
	r.add(m.entries)
	for r.rooms.ctx.Err() == nil {
		err := r.exchange(true)
		if err == nil {
			r.guests.send(false)
		}
		if err == nil || replica.Fatal(err) {
			break
		}
		time.Sleep(retryAfter)
	}
	return ErrShuttingDown
}

// stop sends away everyone who is in the room or on the way in.
func (r *Room) stop() {
	r.rooms.retire(r, false)
	r.inbox.close()
	unused := errors.Is(r.err, errUnused)
	r.err = fmt.Errorf("room %s: %w", r.code, r.err)
	close(r.done)
	if !unused {
		r.rooms.Failures.Note(r.err)
	}
	for _, g := range slices.AppendSeq(r.inbox.take(true).arrivals, maps.Values(r.guests.byConn)) {
		r.rooms.Dismiss(g.socket, r.err)
	}
}
