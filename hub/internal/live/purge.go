package live

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

const (
	purgeEvery = 3 * time.Second
	// purgeGrace lets other instances hear the last batches before a purge takes them away.
	purgeGrace = time.Second
)

var errNotCurrent = roomlog.Unavailable(errors.New("the room is not up to date"))

// A purger takes what rooms have forgotten out of the log. The log lists the work, so it does not
// matter who began it or whether anyone is still in the room. Every instance has a purger, and two
// may work on one room. Each holds one page of one room's records at a time.
type purger struct {
	rooms *Rooms
	log   roomlog.Log
	// givenUp has the rooms that this instance cannot read, each with its number in the list then.
	givenUp map[string]uint64
}

func (p *purger) run() {
	for runs := true; runs; runs = p.pause(purgeEvery) {
		ctx, cancel := context.WithTimeout(p.rooms.ctx, logTimeout)
		listed, _ := p.log.Unpurged(ctx) // the log reports its own outages
		cancel()
		if len(listed) > 0 && !p.pause(purgeGrace) {
			return
		}
		for code, seq := range listed {
			if p.givenUp[code] == seq || p.rooms.Draining() {
				continue
			}
			err := p.purge(p.rooms.ctx, code, seq)
			if errors.Is(err, roomlog.ErrDamaged) || errors.Is(err, roomlog.ErrNewer) || errors.Is(err, failure.ErrPanic) {
				p.givenUp[code] = seq
				p.rooms.Logger.Error("cannot take forgotten names out of a room", "room", code, "error", err)
			}
		}
	}
}

// pause reports whether the instance still runs after it.
func (p *purger) pause(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-p.rooms.draining:
		return false
	}
}

// purge leaves the room in the list if it fails.
func (p *purger) purge(ctx context.Context, code string, seq uint64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			p.rooms.Failures.Panicked("a room's purge", cause, "room", code)
			err = failure.ErrPanic
		}
	}()
	r, err := p.rooms.Acquire(ctx, code)
	if err == nil {
		defer r.Release()
		err = r.scrub(ctx)
	}
	if err != nil && !errors.Is(err, roomlog.ErrNoRoom) && !errors.Is(err, roomlog.ErrDeleted) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*logTimeout)
	defer cancel()
	return p.log.Purge(ctx, code, seq)
}

// scrub rewrites the finished rounds that hold erased racers, and tells the room so. It runs beside the
// room's goroutine.
func (r *Room) scrub(ctx context.Context) error {
	var pending, closed int
	var censor replica.Censor
	err := r.ask(ctx, nil, func(v *View) error {
		pending, censor = v.Erasures()
		closed = v.Closed
		return v.checkCurrent()
	})
	// A pass that changes nothing shows that no rewrite was lost to a failover, or to another purger.
	for changed := true; err == nil && changed; {
		changed = false
		for next := 1; err == nil && next <= closed; {
			var n int
			n, next, err = r.scrubPage(ctx, censor, next, closed)
			changed = changed || n > 0
		}
	}
	if err != nil || pending == 0 {
		return err
	}
	return r.ask(ctx, new(stamped(room.Entry{Kind: room.Scrubbed, At: r.rooms.now(), N: pending})), (*View).checkCurrent)
}

// scrubPage reads from the log, since the replica would give the records as they are to be.
func (r *Room) scrubPage(ctx context.Context, censor replica.Censor, first, last int) (found, next int, err error) {
	if r.rooms.Draining() {
		return 0, first, ErrShuttingDown
	}
	ctx, cancel := context.WithTimeout(ctx, 5*logTimeout)
	defer cancel()
	log := r.rooms.Log
	page, next, err := log.Records(ctx, r.code, first, last)
	if err != nil {
		return 0, first, err
	}
	changed, unreadable := censor.Changes(page)
	for round, record := range changed {
		if err := log.ReplaceRecord(ctx, r.code, round, page[round], record); err != nil && !errors.Is(err, roomlog.ErrStale) {
			return 0, first, err
		}
	}
	return len(changed), next, cmp.Or(log.Sync(ctx, r.code), unreadable)
}

func (v *View) checkCurrent() error {
	if !v.current {
		return errNotCurrent
	}
	return nil
}
