package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/room"
)

const (
	maxIDBytes = 256
	maxPupils  = 1000
)

// A Person is someone whom a portal knows.
type Person struct {
	// ID is the portal's own, and never changes: 1 to 256 bytes of UTF-8, with no control characters. It
	// reaches only a room's host, its exports and [Config.OnRound].
	ID string
	// Name is shown to everyone in the room.
	Name string
}

// A FinishedRound is what [Config.OnRound] is told. Code and Record.Round identify it.
type FinishedRound struct {
	// Code is the room's.
	Code string
	// Lesson counts from 1.
	Lesson int
	// Voided says that the host has struck the round out, which cannot be undone.
	Voided bool
	// Record has no Runs. Each result's Person is the racer's ID, if it has one.
	Record *room.Record
}

// CreateRoom makes a room as POST /api/rooms does, with no need of the host key and under no rate. The
// pupils, up to 1,000, are its class list. The room is stored whole or not at all. Settings that the
// rules refuse give a [*room.Error].
func (h *Hub) CreateRoom(ctx context.Context, settings map[string]any, pupils []Person) (code, hostToken string, err error) {
	var encoded []byte
	if settings != nil {
		if encoded, err = json.Marshal(settings); err != nil {
			return "", "", fmt.Errorf("the settings: %w", err)
		}
	}
	roster, err := rosterOf(pupils)
	if err != nil {
		return "", "", err
	}
	if h.rooms.Draining() {
		return "", "", live.ErrShuttingDown
	}
	if code, hostToken, err = h.rooms.Create(ctx, encoded, &roster); err != nil {
		return "", "", err
	}
	return code, hostToken, nil
}

// rosterOf names a faulty pupil by its index, since its errors may end up in a log.
func rosterOf(pupils []Person) (entry room.Entry, err error) {
	if len(pupils) > maxPupils {
		return entry, fmt.Errorf("a class has at most %d pupils, not %d", maxPupils, len(pupils))
	}
	names, ids, indexOf := make([]string, len(pupils)), make([]string, len(pupils)), map[string]int{}
	for i, pupil := range pupils {
		if names[i], err = room.TidyName(pupil.Name); err == nil {
			err = checkID(pupil.ID)
		}
		if err != nil {
			return entry, fmt.Errorf("pupils[%d]: %w", i, err)
		}
		if first, seen := indexOf[pupil.ID]; seen {
			return entry, fmt.Errorf("pupils[%d] has the id of pupils[%d]", i, first)
		}
		ids[i], indexOf[pupil.ID] = pupil.ID, i
	}
	entry = live.RosterEntry(names)
	entry.Persons = ids
	return entry, nil
}

// checkID never mends an id: two that differ could become one.
func checkID(id string) error {
	if id == "" || len(id) > maxIDBytes || !utf8.ValidString(id) || strings.ContainsFunc(id, unicode.IsControl) {
		return fmt.Errorf("a person's id must be 1 to %d bytes of UTF-8, with no control characters", maxIDBytes)
	}
	return nil
}

// reportTo is nil for a nil onRound.
func reportTo(onRound func(context.Context, FinishedRound) error) func(context.Context, live.Report) error {
	if onRound == nil {
		return nil
	}
	return func(ctx context.Context, report live.Report) error { return onRound(ctx, FinishedRound(report)) }
}
