package live

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// A View is a room that is up to date and durable. While a shared log is out of reach, it is the room
// as it last was.
type View struct {
	*room.Room
	Now       int64
	Closed    int // the last round that has a record
	ExpiresAt time.Time

	current  bool   // the log is within reach
	snapshot []byte // once it is encoded
	names    func(*room.Record) *room.Record
}

// PresentNames is the room's, made once for all who ask within a tick.
func (v *View) PresentNames() func(*room.Record) *room.Record {
	if v.names == nil {
		v.names = v.Room.PresentNames()
	}
	return v.names
}

// Read runs read in the room's goroutine. It must be quick, and return nothing that a later entry
// could change.
func Read[T any](ctx context.Context, r *Room, read func(*View) T) (T, error) {
	var value T
	err := r.ask(ctx, nil, func(v *View) error {
		value = read(v)
		return nil
	})
	if err != nil {
		return *new(T), err // the room may yet write value
	}
	return value, nil
}

// Snapshot is the JSON of all that a spectator may see. Those who ask within a tick share one copy.
func (r *Room) Snapshot(ctx context.Context) ([]byte, error) {
	return Read(ctx, r, func(v *View) []byte {
		if v.snapshot == nil {
			snapshot := v.Snapshot(room.Viewer{}, v.Now, nil)
			snapshot.FreeNames = v.FreeNames(v.Now)
			v.snapshot = append(wire.Encode(snapshot), '\n')
		}
		return v.snapshot
	})
}

// RosterEntry makes the entry for SetRoster. That takes a while for a long list.
func RosterEntry(names []string) room.Entry {
	return stamped(room.Entry{Kind: room.SetRoster, Details: &room.Details{Roster: names}})
}

// SetRoster replaces the class list, and returns once that is stored.
func (r *Room) SetRoster(ctx context.Context, e room.Entry) error {
	if err := r.rooms.Health.Ready(ctx); err != nil {
		return err
	}
	if len(e.Roster) > 0 && r.rooms.Health.Usage() >= overfull {
		return roomlog.ErrFull
	}
	e.At = r.rooms.now()
	return r.ask(ctx, &e, func(v *View) error {
		if !v.current || !slices.EqualFunc(v.Pupils(), e.Roster, isListedAs) {
			return roomlog.Unavailable(errors.New("the class list is not stored yet"))
		}
		return nil
	})
}

// isListedAs allows for the number that tells a pupil from a namesake.
func isListedAs(p room.Pupil, name string) bool {
	return p.Name == name || strings.HasPrefix(name, strings.TrimRight(p.Name, " 0123456789"))
}

// ask logs the entry, if there is one, and then runs answer in the room's goroutine.
func (r *Room) ask(ctx context.Context, entry *room.Entry, answer func(*View) error) error {
	result := make(chan error, 1)
	open := r.inbox.put(func(m *mail) {
		if entry != nil {
			if !r.inbox.admit(new(Guest), entry) {
				result <- errInboxFull
				return
			}
			m.entries = append(m.entries, *entry)
		}
		m.queries = append(m.queries, func(v *View, err error) {
			if err == nil {
				err = answer(v)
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

// Delete removes the room and all its data. Its guests on every instance are sent away.
func (r *Room) Delete(ctx context.Context) error {
	// Reading first puts back a room that the log has lost, so that it can get its tombstone.
	if err := r.ask(ctx, nil, func(*View) error { return nil }); err != nil {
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
