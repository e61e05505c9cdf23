package live

import (
	"context"
	"time"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/room"
)

// loop decides when the room steps, and when it is done.
func (r *Room) loop(ctx context.Context) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for !r.rooms.Draining() {
		began := time.Now()
		busy, err := r.step()
		if replica.Fatal(err) {
			return err
		}
		r.noteReports(ctx)
		if r.isUnused() && r.rooms.retire(r, true) {
			return errUnused
		}
		if err != nil {
			time.Sleep(retryAfter)
			continue
		}
		if busy {
			r.cadence.busyAt = began
			end := r.cadence.endOfTick(began)
			if err := r.relayUntil(end, timer); err != nil {
				return err
			}
			r.cadence.sleepUntil(end)
		}
		due := r.awaitWork(timer)
		if err := r.relayUntil(due, timer); err != nil {
			return err
		}
		time.Sleep(time.Until(due))
	}
	return r.drain()
}

// awaitWork waits for an input, or for something to be due, and gives the time to step: when the input
// has had its tick. In a quiet room the first input has none.
func (r *Room) awaitWork(timer *time.Timer) (stepAt time.Time) {
	wait := time.Duration(min(r.dueAt()-r.rooms.now(), time.Hour.Milliseconds())) * time.Millisecond
	if wait <= 0 || r.rooms.Draining() { // the last step may have taken the signal to drain
		return time.Now()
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
	if firstAt.IsZero() || r.cadence.isQuiet(firstAt) {
		return time.Now()
	}
	if end := r.cadence.endOfTick(firstAt); end.Before(due) {
		return end
	}
	return due
}

// dueAt is when the room must step though nothing wakes it.
func (r *Room) dueAt() int64 {
	if r.replica.Pending() || r.contact.outage != nil {
		return 0
	}
	due := min(r.upkeep.dueAt(r.replica, len(r.guests.byConn) > 0), r.guests.audience.DueAt())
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
		return r.contact.upToDateAt + 1000
	}
	return r.contact.upToDateAt + 2000
}

func (r *Room) isUnused() bool {
	now := r.rooms.now()
	switch {
	case r.holders.Load() > 0 || r.reporter.needsRoom(now):
		r.unusedAt = 0
		return false
	case r.unusedAt == 0:
		r.unusedAt = now
	}
	if r.contact.isBroken() || r.inbox.holdsEntries() {
		return now >= r.unusedAt+lingerBrokenMs
	}
	return now >= r.unusedAt+lingerMs
}
