package live

import (
	"context"
	"time"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

const (
	// A log that keeps a room waiting for slowMs has held up boards enough to matter to the times.
	slowMs = 250
	// After longBreakMs the guests are told, and absent racers are given time to return.
	longBreakMs = 2000
)

// health is how a room has been getting on with the log.
type health struct {
	contactAt int64 // when the room last knew itself up to date
	failedAt  int64 // when the present run of failures began, or 0
	told      bool  // the guests know of it
	outage    *room.Details
}

func (h *health) broken() bool { return h.failedAt != 0 }

func (h *health) heard(now int64) {
	if !h.broken() {
		h.contactAt = now
	}
}

// store brings the replica and the log into step, and makes durable what the next frame tells of.
func (r *Room) store(mustLook bool) error {
	if !mustLook && !r.replica.Pending() && !r.mustSync && !r.health.broken() {
		return nil
	}
	began := r.rooms.now()
	err := r.callLog()
	if err == nil {
		r.succeeded(began)
	} else if !replica.Fatal(err) {
		r.failed(began, err)
	}
	return err
}

func (r *Room) callLog() error {
	rs := r.rooms
	ctx := rs.ctx
	if rs.Log.Shared() { // only then can an exchange wait
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, logTimeout)
		defer cancel()
	}
	start := time.Now()
	err := r.replica.Exchange(ctx)
	rs.Metrics.LogAppend.Observe(time.Since(start).Seconds())
	if err != nil || !r.mustSync {
		return err
	}

	ctx, cancel := context.WithTimeout(rs.ctx, logTimeout)
	defer cancel()
	start = time.Now()
	err = rs.Log.Sync(ctx, r.code)
	rs.Metrics.LogSync.Observe(time.Since(start).Seconds())
	r.mustSync = err != nil
	return err
}

func (r *Room) failed(began int64, err error) {
	h := &r.health
	r.rooms.Metrics.LogErrors.Inc()
	if !h.broken() {
		h.failedAt = began
	}
	if !h.told && r.rooms.now()-h.failedAt >= longBreakMs {
		r.rooms.Logger.Warn("a room cannot reach its log", "room", r.code, "error", err)
		r.tellOfStorage(false)
	}
}

func (r *Room) succeeded(began int64) {
	h, now := &r.health, r.rooms.now()
	if h.broken() {
		began = h.failedAt
	}
	if waited := now - began; waited >= longBreakMs || waited >= slowMs && r.replica.Room().Phase() == room.Racing {
		h.outage = &room.Details{Instance: r.rooms.Log.Instance(), Since: h.contactAt + 1}
		if waited >= longBreakMs {
			h.outage.Seconds = int(waited / 1000)
		}
	}
	if h.told {
		r.rooms.Logger.Info("a room has its log back", "room", r.code)
		r.tellOfStorage(true)
	}
	h.contactAt, h.failedAt = now, 0
}

// tellOfStorage goes round the audience, whose frames may be waiting for the storage.
func (r *Room) tellOfStorage(ok bool) {
	r.health.told = !ok
	frame := wire.Frame(wire.Storage(ok))
	for _, g := range r.guests {
		g.viewer.Socket.Send(frame)
	}
}
