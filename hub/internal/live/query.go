package live

import (
	"context"
	"errors"
	"slices"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

// A View is a room that is up to date and stored.
type View struct {
	*room.Room
	Now    int64
	Closed int // the last round that has a record
}

// Read runs read in the room's goroutine. It must be quick, and return nothing that a later entry
// could change. While a shared log is out of reach, it sees the room as it last was.
func Read[T any](ctx context.Context, r *Room, read func(View) T) (T, error) {
	var value T
	err := r.ask(ctx, nil, func() error {
		value = read(View{r.replica.Room(), r.rooms.now(), r.replica.Closed()})
		return nil
	})
	if err != nil {
		return *new(T), err // the room may yet write value
	}
	return value, nil
}

// SetRoster replaces the class list, and returns once that is stored.
func (r *Room) SetRoster(ctx context.Context, names []string) error {
	if err := r.rooms.Log.Ready(ctx); err != nil {
		return err
	}
	entry := &room.Entry{Kind: room.SetRoster, At: r.rooms.now(), Details: &room.Details{Roster: names}}
	return r.ask(ctx, entry, func() error {
		if r.health.broken() || !slices.Equal(r.replica.Room().Header(room.Viewer{Host: true}, 0).Host.Roster, names) {
			return errors.New("the class list is not stored yet")
		}
		return nil
	})
}

// ask logs the entry, if there is one, and then runs answer in the room's goroutine.
func (r *Room) ask(ctx context.Context, entry *room.Entry, answer func() error) error {
	result := make(chan error, 1)
	open := r.inbox.put(func(m *mail) {
		if entry != nil {
			m.entries = append(m.entries, *entry)
		}
		m.queries = append(m.queries, func(err error) {
			if err == nil {
				err = answer()
			}
			result <- err
		})
	})
	if !open {
		<-r.done
		return r.err
	}
	select {
	case err := <-result:
		return err
	case <-r.done:
		return r.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Record reads a finished round. A big one takes a good part of a second to decode, so an instance
// decodes one at a time, which leaves the other cores to the races.
func (r *Room) Record(ctx context.Context, round int) (*room.Record, error) {
	select {
	case r.rooms.decoding <- struct{}{}:
		defer func() { <-r.rooms.decoding }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	data, err := r.rooms.Log.Record(ctx, r.code, round)
	if err != nil {
		return nil, err
	}
	record, err := replica.DecodeRecord(data)
	if err != nil {
		r.rooms.Logger.Error("cannot read a round", "room", r.code, "round", round, "error", err)
	}
	return record, err
}

// Delete removes the room and all its data. Its guests on every instance are sent away.
func (r *Room) Delete(ctx context.Context) error {
	// Reading first puts back a room that the log has lost, so that it can get its tombstone.
	if err := r.ask(ctx, nil, func() error { return nil }); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*logTimeout)
	defer cancel()
	keep := r.rooms.Retention
	if err := r.rooms.Log.Delete(ctx, r.code, max(keep.WithResults, keep.WithoutResults)); err != nil {
		return err
	}
	r.inbox.hear(roomlog.Batch{})
	select {
	case <-r.done:
	case <-ctx.Done():
	}
	return nil
}
