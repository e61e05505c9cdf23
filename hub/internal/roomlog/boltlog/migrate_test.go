package boltlog

import (
	"errors"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestMigrateCopiesEverythingAndOverwritesNothing(t *testing.T) {
	t.Parallel()
	ctx, dir := t.Context(), t.TempDir()
	from, to := open(t, dir), open(t, t.TempDir())
	cut := roomlog.Checkpoint{Position: create(t, from, code, "a"), Weight: 1, State: []byte("results")}
	logtest.Append(t, from, code, cut.Position, "b")
	logtest.Must(t, from.Checkpoint(ctx, code, cut, roomlog.Records{1: []byte("first")}, 100*time.Hour))
	for code, there := range map[string][]string{"BEHIND": {"a"}, "AHEAD2": {"a", "b", "c"}, "FORKED": {"x"}} {
		create(t, from, code, "a", "b")
		create(t, to, code, there...)
	}
	create(t, from, "GONE22")
	logtest.Must(t, errors.Join(from.Delete(ctx, "GONE22", logtest.Keep), from.Create(ctx, "OLD222", nil, 0)))

	_, err := Migrate(ctx, dir, to)
	wantError(t, err, "stop it first")
	logtest.Must(t, from.Close())
	for range 2 {
		rooms, err := Migrate(ctx, dir, to)
		wantError(t, err, "another history: FORKED")
		if rooms != 3 {
			t.Errorf("copied %d rooms, want 3", rooms)
		}
		logtest.WantRoom(t, to, code, cut, "b")
		logtest.WantRoom(t, to, "BEHIND", lobby, "a", "b")
		logtest.WantRoom(t, to, "AHEAD2", lobby, "a", "b", "c")
		logtest.WantRoom(t, to, "FORKED", lobby, "x")
		wantError(t, to.Sync(ctx, "GONE22"), "deleted")
		wantError(t, to.Sync(ctx, "OLD222"), "no such room")
	}
	if records, _, err := to.Records(ctx, code, 1, 1); string(records[1]) != "first" {
		t.Errorf("the record is %q, %v", records[1], err)
	}
	if stored, err := to.file.readRoom(code); time.Until(stored.expires).Round(time.Hour) != 100*time.Hour {
		t.Errorf("the room expires at %v, %v", stored.expires, err)
	}
}
