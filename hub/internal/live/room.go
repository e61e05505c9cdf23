package live

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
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

var (
	errUnused   = errors.New("the room is no longer in use")
	errPanicked = errors.New("the room stopped")
)

// A Room is one live room. Its methods are safe for concurrent use.
type Room struct {
	rooms   *Rooms
	code    string
	inbox   inbox
	holders atomic.Int32

	opened  chan struct{} // closed once secrets is set
	secrets replica.Secrets
	done    chan struct{} // closed once err is set
	err     error

	// The rest belongs to the room's goroutine.
	unfollow   func()
	replica    *replica.Replica
	audience   *fanout.Audience
	guests     map[uint64]*Guest
	arrivals   []*Guest // spectators, whose welcome waits until the room is up to date
	spectators int
	mustSync   bool // the next frame tells of something that must be stored first
	health     health
	chores     chores
	pace       pace
	steps      int
	unusedAt   int64
}

func newRoom(rs *Rooms, code string) *Room {
	return &Room{
		rooms: rs, code: code, inbox: inbox{wake: make(chan struct{}, 1)},
		opened: make(chan struct{}), done: make(chan struct{}),
		unfollow: func() {}, guests: make(map[uint64]*Guest), pace: newPace(rs.Log.Shared()),
	}
}

// run is the room's goroutine. Whatever ends it, the log still holds the room, and its guests find it
// there when they reconnect.
func (r *Room) run() {
	defer func() {
		if cause := recover(); cause != nil {
			r.rooms.Metrics.Panics.Inc()
			r.rooms.Logger.Error("a room panicked", "room", r.code, "panic", cause, "stack", string(debug.Stack()))
			r.err = fmt.Errorf("%w: %v", errPanicked, cause)
		}
		r.stop()
	}()
	if r.err = r.open(); r.err != nil {
		return
	}
	r.rooms.Metrics.Rooms.Inc()
	defer r.rooms.Metrics.Rooms.Dec()
	close(r.opened)
	r.err = r.loop()
}

func (r *Room) open() (err error) {
	rs := r.rooms
	r.unfollow = rs.Log.Follow(r.code, r.inbox.hear)
	ctx, cancel := context.WithTimeout(rs.ctx, 2*logTimeout)
	defer cancel()
	r.replica, err = replica.Open(ctx, replica.Options{
		Log: rs.Log, Code: r.code, Retention: rs.Retention, Writer: token.New()[:12], Sink: sink{r},
	})
	if err != nil {
		return err
	}
	r.secrets = r.replica.Secrets()
	r.audience = fanout.New(r.replica.Room, rs.now, rs.Metrics.SlowViewers.Inc)
	r.health.contactAt = rs.now()
	r.mustSync = true // what an earlier life of this room logged may not be stored yet
	return nil
}

func (r *Room) loop() error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for !r.rooms.Draining() {
		began := time.Now()
		busy, err := r.step()
		if replica.Fatal(err) {
			return err
		}
		if r.isUnused() && r.rooms.retire(r, true) {
			return errUnused
		}
		if err != nil {
			time.Sleep(retryAfter)
			continue
		}
		if busy {
			r.pace.busyAt = began
			r.pace.sleepUntil(r.pace.endOfTick(began))
		}
		r.awaitWork(timer)
	}
	return r.drain()
}

// awaitWork returns when something is due, or an input has had its tick. In a quiet room the first
// input has none. Within a tick nothing wakes the room.
func (r *Room) awaitWork(timer *time.Timer) {
	wait := milliseconds(min(r.dueAt()-r.rooms.now(), time.Hour.Milliseconds()))
	if wait <= 0 {
		return
	}
	due := time.Now().Add(wait)
	firstAt := r.inbox.firstAt()
	if firstAt.IsZero() {
		timer.Reset(wait)
		select {
		case <-r.inbox.wake:
		case <-timer.C:
		}
		firstAt = r.inbox.firstAt()
	}
	if firstAt.IsZero() || r.pace.isQuiet(firstAt) {
		return
	}
	if end := r.pace.endOfTick(firstAt); end.Before(due) {
		due = end
	}
	time.Sleep(time.Until(due))
}

// step is one tick: log what came, apply the log, store what must be stored, and send the frames.
func (r *Room) step() (busy bool, err error) {
	// While the log is away, entries wait in the inbox, which bounds them.
	m := r.inbox.take(!r.health.broken())
	defer func() {
		for _, answer := range m.queries {
			answer(r.queryError(err))
		}
	}()
	r.steps++
	r.seatGuests(m)
	for _, batch := range m.heard {
		news, err := r.replica.Hear(batch)
		if err != nil {
			return false, err
		}
		if news {
			r.health.heard(r.rooms.now())
		}
	}
	entries := m.entries
	if !r.health.broken() {
		entries = r.addChores(entries, len(m.arrivals) > 0)
	}
	r.replica.Add(entries)

	// Another instance may just have told a client of something that we have not heard yet.
	mustLook := r.rooms.Log.Shared() && (len(m.queries) > 0 || len(r.arrivals) > 0 || r.rooms.now() >= r.headCheckAt())
	if err = r.store(mustLook); replica.Fatal(err) {
		return false, err
	}
	if err == nil && cap(entries) > 0 && cap(entries) <= 2*len(r.guests) {
		r.inbox.recycle(entries)
	}
	for _, g := range m.overflowed {
		r.audience.Resync(&g.viewer)
	}
	if !r.mustSync {
		r.welcomeArrivals()
		// Holding counts as work, because only a further tick ends it.
		hold := r.pace.holdSpectators()
		busy = r.audience.Flush(hold) || hold
	}
	if busy && !m.firstAt.IsZero() {
		r.rooms.Metrics.FanoutDelay.Observe(time.Since(m.firstAt).Seconds())
	}
	return busy || len(entries) > 0, err
}

// queryError lets a query read a room that is only out of date, but not one that is unstored.
func (r *Room) queryError(err error) error {
	if replica.Fatal(err) || r.mustSync {
		return errors.Join(err, errors.New("the room is not stored"))
	}
	return nil
}

// dueAt is when the room must step though nothing wakes it.
func (r *Room) dueAt() int64 {
	if r.replica.Pending() {
		return 0
	}
	due := min(r.choresDueAt(), r.audience.DueAt())
	if r.rooms.Log.Shared() {
		due = min(due, r.headCheckAt())
	}
	if r.unusedAt != 0 {
		due = min(due, r.unusedAt+lingerMs)
	}
	return due
}

// headCheckAt is when a quiet room looks at a shared log, since the last message can be the lost one.
func (r *Room) headCheckAt() int64 {
	if phase := r.replica.Room().Phase(); phase == room.Countdown || phase == room.Racing {
		return r.health.contactAt + 1000
	}
	return r.health.contactAt + 2000
}

func (r *Room) isUnused() bool {
	now := r.rooms.now()
	switch {
	case r.holders.Load() > 0:
		r.unusedAt = 0
		return false
	case r.unusedAt == 0:
		r.unusedAt = now
	}
	if r.health.broken() || r.inbox.holdsEntries() {
		return now >= r.unusedAt+lingerBrokenMs
	}
	return now >= r.unusedAt+lingerMs
}

// drain stores what the room holds, and logs that its racers are about to be away through no fault
// of their own.
func (r *Room) drain() error {
	r.inbox.close()
	m := r.inbox.take(true)
	r.seatGuests(m)
	r.replica.Add(append(m.entries, r.farewell()...))
	for r.rooms.ctx.Err() == nil {
		r.mustSync = true
		if err := r.store(false); err == nil || replica.Fatal(err) {
			break
		}
		time.Sleep(retryAfter)
	}
	if !r.mustSync {
		r.audience.Flush(false)
	}
	return ErrShuttingDown
}

// stop sends away everyone who is in the room or on the way in.
func (r *Room) stop() {
	r.rooms.retire(r, false)
	r.inbox.close()
	close(r.done)
	if errors.Is(r.err, roomlog.ErrNewer) || errors.Is(r.err, roomlog.ErrDamaged) {
		r.rooms.Logger.Error("cannot serve a room", "room", r.code, "error", r.err)
	}
	for _, g := range r.inbox.take(true).arrivals {
		r.guests[g.conn] = g
	}
	for _, g := range r.guests {
		Dismiss(g.socket, r.err)
	}
}
