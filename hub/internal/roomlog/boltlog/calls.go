package boltlog

import (
	"context"
	"errors"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// Create implements roomlog.Log.
func (l *Log) Create(ctx context.Context, code string, state []byte, keep time.Duration) error {
	if err := l.Ready(ctx); err != nil {
		return err
	}
	if l.Usage() >= 1 {
		return roomlog.ErrFull
	}
	err := l.with(code, func(r *room, now time.Time) error {
		if now.Before(r.expires) {
			return roomlog.ErrExists
		}
		r.replace(roomlog.Checkpoint{State: state}, nil)
		r.keep(now, keep)
		return nil
	})
	if err != nil {
		return err
	}
	return l.flush(ctx, code)
}

// Load implements roomlog.Log.
func (l *Log) Load(_ context.Context, code string) (checkpoint roomlog.Checkpoint, batches []roomlog.Batch, err error) {
	err = l.withLive(code, func(r *room, _ time.Time) error {
		err := r.recall(l.file, 0)
		checkpoint, batches = r.checkpoint, r.after(0)
		return err
	})
	return checkpoint, batches, err
}

// Append implements roomlog.Log.
func (l *Log) Append(ctx context.Context, code string, after roomlog.Position, data [][]byte, keep time.Duration) (batches []roomlog.Batch, err error) {
	err = l.withLive(code, func(r *room, now time.Time) error {
		if err := r.recall(l.file, after.Seq); err != nil {
			return err
		}
		if !r.holdsPosition(after) {
			return roomlog.ErrDiverged
		}
		if len(data) > 0 {
			if err := l.Ready(ctx); err != nil {
				return err
			}
			r.append(data)
			r.keep(now, keep)
		}
		batches = r.after(after.Seq)
		return nil
	})
	return batches, err
}

// Sync implements roomlog.Log.
func (l *Log) Sync(ctx context.Context, code string) error {
	var clean bool
	err := l.withLive(code, func(r *room, _ time.Time) error {
		clean = r.stored == r.version
		return nil
	})
	if err != nil || clean {
		return err
	}
	return l.flush(ctx, code)
}

// Checkpoint implements roomlog.Log.
func (l *Log) Checkpoint(_ context.Context, code string, checkpoint roomlog.Checkpoint, records roomlog.Records, keep time.Duration) error {
	return l.withLive(code, func(r *room, now time.Time) error {
		if checkpoint.Seq <= r.checkpoint.Seq {
			return nil
		}
		if err := r.recall(l.file, checkpoint.Seq); err != nil {
			return err
		}
		if !r.holdsPosition(checkpoint.Position) {
			return roomlog.ErrDiverged
		}
		r.cut(checkpoint, records)
		r.keep(now, keep)
		return nil
	})
}

// Restore implements roomlog.Log.
func (l *Log) Restore(ctx context.Context, code string, checkpoint roomlog.Checkpoint, records roomlog.Records, keep time.Duration) error {
	err := l.with(code, func(r *room, now time.Time) error {
		switch err := r.status(now); {
		case errors.Is(err, roomlog.ErrDeleted):
			return err
		case err == nil && r.checkpoint.Weight >= checkpoint.Weight:
			return roomlog.ErrStale
		}
		r.replace(checkpoint, records)
		r.keep(now, keep)
		return nil
	})
	if err != nil {
		return err
	}
	l.alert(code)
	return l.flush(ctx, code)
}

// Records implements roomlog.Log.
func (l *Log) Records(_ context.Context, code string, first, last int) (roomlog.Records, int, error) {
	first, last = roomlog.Clamp(first, last)
	var unstored roomlog.Records // which nobody changes
	var fileIsStale bool
	if err := l.withLive(code, func(r *room, _ time.Time) error {
		unstored, fileIsStale = r.records, r.replacedAt > r.stored
		return nil
	}); err != nil {
		return nil, first, err
	}
	// The file is read without the room's lock, so that its race goes on.
	records, round := roomlog.Records{}, first
	for size := 0; round <= last && size < roomlog.PageBytes; round++ {
		record, err := unstored[round], error(nil)
		if record == nil && !fileIsStale {
			record, err = l.file.readRecord(code, round)
		}
		if err != nil {
			return nil, first, err
		}
		if record != nil {
			records[round], size = record, size+len(record)
		}
	}
	return records, round, nil
}

// Delete implements roomlog.Log.
func (l *Log) Delete(ctx context.Context, code string, keep time.Duration) error {
	outcome := l.withLive(code, func(r *room, now time.Time) error {
		r.replace(roomlog.Checkpoint{}, nil)
		r.deleted = true
		r.keep(now, keep)
		return nil
	})
	// ErrDeleted also confirms a deletion, so it too must wait for the disk.
	if outcome != nil && !errors.Is(outcome, roomlog.ErrDeleted) {
		return outcome
	}
	l.alert(code)
	if err := l.flush(ctx, code); err != nil {
		return err
	}
	return outcome
}
