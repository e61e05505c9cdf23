package live

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/room"
)

// step is one tick's work. A move goes from the inbox to the log, from the log through the rules to
// the guest list, and from there into frames. busy says that another step should follow in a tick.
func (r *Room) step() (busy bool, err error) {
	m := r.inbox.take(!r.contact.isBroken()) // while the log is away, entries wait there, within bounds
	r.guests.update(m)
	r.cadence.viewers = len(r.guests.byConn)
	if err := r.hearOthers(m); err != nil {
		return false, err
	}
	queued := r.queueEntries(m)
	err = r.store(m)
	if err == nil && len(queued) > 0 && r.cadence.isSpread(time.Now()) && !r.cadence.isQuiet(m.firstAt) {
		err = r.gather()
	}
	if replica.Fatal(err) {
		return false, err
	}
	r.noteHostToken()
	sent := r.sendFrames(m)
	r.answerQueries(m, err)
	if err == nil && cap(queued) <= 2*len(r.guests.byConn) {
		r.inbox.recycle(queued)
	}
	return sent || len(queued) > 0, err
}

// hearOthers applies what other instances have logged, as far as the log's fast path has told of it.
func (r *Room) hearOthers(m mail) error {
	for _, records := range m.records {
		r.replica.KeepRecords(records)
	}
	for _, batch := range m.heard {
		news, err := r.replica.Hear(batch)
		if err != nil {
			return err
		}
		if news {
			r.contact.heard(r.rooms.now())
		}
		if batch.Seq != 0 { // a log tells of batches only where a room has several instances
			r.cadence.heardAt = time.Now()
		}
	}
	return nil
}

// queueEntries hands the replica the guests' entries, and the instance's own around them.
func (r *Room) queueEntries(m mail) []room.Entry {
	if r.contact.isBroken() {
		return nil
	}
	entries := r.upkeep.addDue(m, r.contact.takeOutage(), r.replica, len(r.guests.byConn) > 0)
	r.add(entries)
	return entries
}

// store brings the replica and the log into step, if there is a reason to.
func (r *Room) store(m mail) error {
	// Another instance may just have told a client of something that we have not heard yet.
	mustLook := r.rooms.Log.Shared() && (len(m.queries) > 0 || len(r.guests.unwelcomed) > 0 || r.rooms.now() >= r.headCheckAt())
	if !mustLook && !r.replica.Pending() && r.replica.Durable() && !r.contact.isBroken() {
		return nil
	}
	began := r.rooms.now()
	err := r.exchange(false)
	switch now := r.rooms.now(); {
	case err == nil:
		r.contact.succeeded(began, now, r.replica.Room().Phase() == room.Racing)
	case !replica.Fatal(err):
		r.rooms.Metrics.LogErrors.Inc()
		r.contact.failed(began)
	}
	r.reportStorage(err)
	return err
}

// exchange appends what is queued and applies the log. It makes durable what the next frame tells
// of; with everything, the moves too.
func (r *Room) exchange(everything bool) error {
	rs := r.rooms
	// Only a shared log can keep an append waiting, and a timeout for each would cost.
	err := rs.callLog(rs.Log.Shared(), rs.Metrics.LogAppend, r.replica.Exchange)
	if err != nil || r.replica.Durable() && !everything {
		return err
	}
	return rs.callLog(true, rs.Metrics.LogSync, r.replica.Sync)
}

func (rs *Rooms) callLog(mayWait bool, took prometheus.Observer, call func(context.Context) error) error {
	ctx, start := rs.ctx, time.Now()
	if mayWait {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, logTimeout)
		defer cancel()
	}
	err := call(ctx)
	took.Observe(time.Since(start).Seconds())
	return err
}

// reportStorage tells the guests and the operator when a break has become long, and when it is over.
func (r *Room) reportStorage(err error) {
	switch away := r.contact.isLongBroken(r.rooms.now()); {
	case away == r.guests.toldStorageAway:
		return
	case away:
		r.rooms.Logger.Warn("a room cannot reach its log", "room", r.code, "error", err)
	default:
		r.rooms.Logger.Info("a room has its log back", "room", r.code)
	}
	r.guests.tellOfStorage(!r.guests.toldStorageAway)
}

// sendFrames sends nothing until all that the frames tell of is durable.
func (r *Room) sendFrames(m mail) (busy bool) {
	r.guests.resync(m.overflowed)
	if !r.replica.Durable() {
		return false
	}
	hold := r.cadence.holdSpectators()
	busy = r.guests.send(hold) || hold // what is held needs a further step to leave
	if busy && !m.firstAt.IsZero() {
		r.rooms.Metrics.FanoutDelay.Observe(time.Since(m.firstAt).Seconds())
	}
	return busy
}

// answerQueries lets them read a room that is only out of date, but not one that is not durable.
func (r *Room) answerQueries(m mail, storeErr error) {
	if len(m.queries) == 0 {
		return
	}
	if r.replica.Durable() {
		storeErr = nil
	}
	view := &View{Room: r.replica.Room(), Now: r.rooms.now(), Closed: r.replica.Closed(), ExpiresAt: r.replica.ExpiresAt(),
		current: !r.contact.isBroken()}
	for _, answer := range m.queries {
		answer(view, storeErr)
	}
}

// add gives the replica new entries, with the names that only the room's goroutine can suggest.
func (r *Room) add(entries []room.Entry) {
	for i := range entries {
		r.replica.Room().SuggestNames(&entries[i])
	}
	r.replica.Add(entries)
}
