// Package replica keeps one instance's copy of one room in step with the room's log: it appends the
// instance's entries, applies everyone's exactly once and in order, takes checkpoints, and puts back
// what the log has lost. It starts no goroutine and reads no clock but the one that it is given.
package replica

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

const maxBatchEntries = 1000

// A Sink hears what happens to a replica's room, which it may read during each call.
type Sink interface {
	// Event follows one change. own is true on the one replica that logged the entry behind it.
	Event(e room.Event, own bool)
	// Rebuilt says that the room was replaced by a new copy, without events. own has the events of
	// this replica's entries that were first applied on the way.
	Rebuilt(own []room.Event)
	// GapRepaired says that batches which the fast path lost were read from the log.
	GapRepaired()
}

// Retention is how long a room is kept after its last use.
type Retention struct {
	WithResults, WithoutResults time.Duration
}

// of counts from the end of an open round, so that none expires while it is on.
func (keep Retention) of(s *state) time.Duration {
	switch until := s.Room.OpenUntil(); {
	case until != 0:
		return time.Duration(max(0, until-s.LastAt))*time.Millisecond + keep.WithResults
	case s.Closed > 0 || s.Room.HasClassList():
		return keep.WithResults
	}
	return keep.WithoutResults
}

// Options say which room a Replica copies.
type Options struct {
	Log       roomlog.Log
	Clock     roomlog.Clock
	Code      string
	Retention Retention
	// Writer names this replica in the log. No other replica may ever have had the name.
	Writer string
	Sink   Sink
}

// A Replica is not safe for concurrent use, but for Records. When a call fails with anything but a [Fatal] error,
// nothing is lost, and the next Exchange takes up the work again.
type Replica struct {
	Options
	history *history
	copies  copies // of the finished rounds, kept only for a shared log
	censor  atomic.Pointer[Censor]
	lostAt  time.Time // when the log was found to need them, if they were not all here
	outbox  []*batch  // ours, not yet seen in the log
	written uint64
	behind  bool // the log may hold batches that we have not heard
	gap     bool // and we know that it does
	doubt   bool // the last append may or may not have landed
}

// Fatal reports whether an error means that this instance can no longer serve the room.
func Fatal(err error) bool {
	return errors.Is(err, roomlog.ErrNoRoom) || errors.Is(err, roomlog.ErrDeleted) ||
		errors.Is(err, roomlog.ErrNewer) || errors.Is(err, roomlog.ErrDamaged)
}

// Create stores a new room.
func Create(ctx context.Context, options Options, r *room.Room, secrets Secrets) error {
	first := state{Secrets: secrets, Room: r, LastAt: options.Clock.Now().UnixMilli()}
	return options.Log.Create(ctx, options.Code, encodeState(first), options.Retention.of(&first))
}

// Open loads a room, without its finished rounds: see [Replica.KeepRecords]. The sink hears only what
// happens afterwards.
func Open(ctx context.Context, options Options) (*Replica, error) {
	r := &Replica{Options: options}
	h, err := r.load(ctx, func(room.Event) {})
	if err != nil {
		return nil, err
	}
	r.history = h
	if h.forgets || r.isUnscrubbed() {
		r.noteErasures()
	}
	if r.Log.Shared() {
		r.copies.replace(h.unsaved, h.Closed)
	}
	return r, nil
}

// Room is the room as far as the replica has applied it. It is replaced when the replica rebuilds.
func (r *Replica) Room() *room.Room { return r.history.Room }

// Secrets are the room's own.
func (r *Replica) Secrets() Secrets { return r.history.Secrets }

// Closed is the number of the last finished round.
func (r *Replica) Closed() int { return r.history.Closed }

// LastAt is the latest stamp in the log.
func (r *Replica) LastAt() int64 { return r.history.LastAt }

// RenewAt is when a room that is in use needs an entry, so that it does not expire.
func (r *Replica) RenewAt() int64 {
	return r.history.LastAt + min(r.keep(r.history)/4, time.Hour).Milliseconds()
}

// ExpiresAt is when the room goes, unless it is used again.
func (r *Replica) ExpiresAt() time.Time {
	return time.UnixMilli(r.history.LastAt).Add(r.keep(r.history))
}

func (r *Replica) keep(h *history) time.Duration { return r.Retention.of(&h.state) }

// Add queues entries for the next Exchange. The replica keeps the slice.
func (r *Replica) Add(entries []room.Entry) {
	for chunk := range slices.Chunk(entries, maxBatchEntries) {
		r.written++
		b := &batch{Writer: r.Writer, N: r.written, Entries: chunk}
		b.data = encodeBatch(b)
		r.outbox = append(r.outbox, b)
	}
}

// Hear takes a batch from the log's fast path, and reports whether it was news.
func (r *Replica) Hear(heard roomlog.Batch) (bool, error) {
	at := r.history.position
	switch {
	case heard.Seq != 0 && heard.Seq < at.Seq, heard.Seq != 0 && heard.Position == at:
		return false, nil
	case heard.Seq == at.Seq+1 && heard.Position == at.Next(heard.Data):
		return true, r.applyAll(r.history, []roomlog.Batch{heard}, r.Sink.Event)
	}
	r.behind, r.gap = true, r.gap || heard.Seq > at.Seq+1
	return false, nil
}

// Pending reports whether Exchange has work to do, beyond checking the head.
func (r *Replica) Pending() bool {
	return len(r.outbox) > 0 || r.behind || r.history.unsaved != nil
}

// Exchange appends what is queued, applies all that the log holds, and stores any new checkpoint. If
// the log has lost part of the room, it puts that back first.
func (r *Replica) Exchange(ctx context.Context) error {
	err := r.exchange(ctx)
	// Another replica may repair the room at the same time, which makes us go round again.
	for try := 0; try < 4 && r.canRepair(err); try++ {
		if err = r.rebuild(ctx); err == nil {
			err = r.exchange(ctx)
		}
	}
	if err != nil {
		r.behind = true
	}
	if r.canRepair(err) {
		return roomlog.Unavailable(errors.New("the log keeps changing under the room"))
	}
	return err
}

// Durable reports whether viewers may be told of all that the replica has applied. What an earlier
// life of the room logged, or a rebuild brought, is not known to be.
func (r *Replica) Durable() bool { return r.history.synced }

// Sync follows an Exchange, and makes the replica Durable.
func (r *Replica) Sync(ctx context.Context) error {
	err := r.Log.Sync(ctx, r.Code)
	r.history.synced = r.history.synced || err == nil
	return err
}

func (r *Replica) canRepair(err error) bool {
	if errors.Is(err, roomlog.ErrNoRoom) {
		return r.Log.Shared() && r.Clock.Now().Before(r.ExpiresAt())
	}
	return errors.Is(err, roomlog.ErrDiverged)
}

func (r *Replica) exchange(ctx context.Context) error {
	if r.doubt {
		// Look before appending again, so that a long outage does not fill the log with repeats.
		if err := r.append(ctx, r.history, nil, r.Sink.Event); err != nil {
			return err
		}
	}
	r.doubt = len(r.outbox) > 0
	if err := r.append(ctx, r.history, r.outbox, r.Sink.Event); err != nil {
		return err
	}
	if r.gap {
		r.Sink.GapRepaired()
	}
	r.doubt, r.behind, r.gap, r.lostAt = false, false, false, time.Time{}
	if len(r.outbox) > 0 {
		r.renumber()
		return r.exchange(ctx)
	}
	return r.saveCheckpoint(ctx)
}

// renumber makes our queued batches those of a new writer. The room dropped them because it has
// forgotten this one, or lost an earlier batch beyond repair.
func (r *Replica) renumber() {
	queued := r.outbox
	r.Writer, r.written, r.outbox = r.Writer+"+", 0, nil
	for _, b := range queued {
		r.Add(b.Entries)
	}
}

func (r *Replica) append(ctx context.Context, h *history, batches []*batch, emit func(room.Event, bool)) error {
	data := make([][]byte, len(batches))
	for i, b := range batches {
		data[i] = b.data
	}
	stored, err := r.Log.Append(ctx, r.Code, h.position, data, r.keep(h))
	if err != nil {
		return err
	}
	return r.applyAll(h, stored, emit)
}

func (r *Replica) applyAll(h *history, stored []roomlog.Batch, emit func(room.Event, bool)) error {
	for _, s := range stored {
		i := slices.IndexFunc(r.outbox, func(b *batch) bool { return string(b.data) == string(s.Data) })
		var b *batch
		if i >= 0 {
			b = r.outbox[i]
		} else if decoded, err := decodeBatch(s.Data); err == nil {
			b = decoded
		} else {
			return err
		}
		h.apply(s.Position, b, func(e room.Event) { emit(e, i >= 0) })
	}
	if h == r.history {
		r.confirm()
	}
	return nil
}

// confirm takes note of what the current history has gained.
func (r *Replica) confirm() {
	r.outbox = slices.DeleteFunc(r.outbox, r.history.has)
	if r.history.forgets {
		r.noteErasures()
	}
	if r.Log.Shared() && len(r.history.unsaved) > 0 {
		r.copies.replace(r.history.unsaved, r.history.Closed)
	}
}

func (r *Replica) saveCheckpoint(ctx context.Context) error {
	h := r.history
	if h.unsaved == nil {
		return nil
	}
	base := h.base
	base.Forgets = h.forgets
	err := r.Log.Checkpoint(ctx, r.Code, base, r.censored(h.unsaved), r.keep(h))
	if err == nil {
		h.unsaved, h.forgets = nil, false
	}
	return err
}
