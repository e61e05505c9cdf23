package replica

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

// load folds what the log holds into a new history. own gets the events of our queued batches.
func (r *Replica) load(ctx context.Context, own func(room.Event)) (*history, error) {
	checkpoint, stored, err := r.Log.Load(ctx, r.Code)
	if err != nil {
		return nil, err
	}
	h, err := newHistory(checkpoint, r.Log.Shared())
	if err != nil {
		return nil, err
	}
	return h, r.applyAll(h, stored, onlyOwn(own))
}

func onlyOwn(own func(room.Event)) func(room.Event, bool) {
	return func(e room.Event, isOwn bool) {
		if isOwn {
			own(e)
		}
	}
}

// rebuild replaces our history with the log's, after appending again what we have applied and the
// log lacks, with its first stamps. The old room stays in view until the new one is whole, so that
// no viewer sees a finish vanish and return.
func (r *Replica) rebuild(ctx context.Context) error {
	old := r.history
	var own []room.Event
	collect := func(e room.Event) { own = append(own, e) }

	lost := old.tail
	fresh, err := r.load(ctx, collect)
	if errors.Is(err, roomlog.ErrNoRoom) && r.canRepair(err) ||
		err == nil && !fresh.covers(old.baseWriters) && fresh.base.Weight < old.base.Weight {
		// What we have folded into our checkpoint can only go back as the checkpoint. That replaces
		// the log's own tail, so we carry it over.
		if fresh != nil {
			lost = slices.Concat(lost, fresh.tail)
		}
		own = nil
		fresh, err = r.restore(ctx, collect)
	}
	if err != nil {
		return err
	}
	lost = slices.DeleteFunc(slices.Clone(lost), func(b *batch) bool { return fresh.has(b) || fresh.outlived(old.Writers[b.Writer]) })
	if len(lost) > 0 {
		if err := r.append(ctx, fresh, lost, onlyOwn(collect)); err != nil {
			return err
		}
	}
	// Our last record may be of a round that ended differently in this history.
	if err := r.refreshRecords(ctx, fresh, max(1, old.Closed)); err != nil {
		return err
	}
	r.history, r.lostAt = fresh, time.Time{}
	r.noteErasures() // we may have skipped one
	r.confirm()
	if fresh.position != old.position {
		r.Sink.Rebuilt(own)
	}
	return nil
}

func (r *Replica) restore(ctx context.Context, own func(room.Event)) (*history, error) {
	if err := r.completeRecords(ctx); err != nil {
		return nil, err
	}
	base := r.history.base
	base.Forgets = r.isUnscrubbed() // the list of unpurged rooms may be lost too
	r.noteErasures()                // some copies may be from a log that had lost their rewriting
	err := r.Log.Restore(ctx, r.Code, base, r.censored(r.copies.all()), r.keep(r.history))
	if err != nil && !errors.Is(err, roomlog.ErrStale) {
		return nil, err
	}
	return r.load(ctx, own)
}
