package boltlog

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// The name is short because the folder's path must fit a socket's address.
func TestLiveBackup(t *testing.T) {
	t.Parallel()
	dir, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	l := open(t, dir)
	create(t, l, "GONE22", "Ada Lovelace")
	busy := create(t, l, "BUSY22")
	ctx, stop := context.WithCancel(t.Context())
	var group sync.WaitGroup
	group.Go(func() {
		for round := 1; ctx.Err() == nil; round++ {
			busy = logtest.Append(t, l, "BUSY22", busy, "move")
			_ = l.Checkpoint(ctx, "BUSY22", roomlog.Checkpoint{Position: busy}, roomlog.Records{round: nil}, logtest.Keep)
			_ = l.Sync(ctx, "BUSY22")
		}
	})
	logtest.Must(t, l.Delete(t.Context(), "GONE22", logtest.Keep))
	create(t, l, code, "just made")
	rooms, err := Backup(t.Context(), dir, backup)
	stop()
	group.Wait()
	if err != nil || rooms != 2 {
		t.Fatalf("backed up %d rooms, %v", rooms, err)
	}
	_, _, err = Restore(t.Context(), backup, dir)
	wantError(t, err, "in use by another copy of sliderace: stop it first")

	dir = filepath.Join(t.TempDir(), "new")
	_, _, err = Restore(t.Context(), backup, dir)
	logtest.Must(t, err)
	if bytes.Contains(readFile(t, dir), []byte("Ada Lovelace")) {
		t.Error("the backup holds a deleted room's data")
	}
	restored := open(t, dir)
	logtest.WantRoom(t, restored, code, lobby, "just made")
	logtest.Must(t, restored.file.eachRoom(t.Context(), func(r wholeRoom) error {
		if int(r.checkpoint.Seq) != len(r.records) || r.deleted != (r.code == "GONE22") {
			t.Errorf("%s has %d records at checkpoint %d, deleted: %v", r.code, len(r.records), r.checkpoint.Seq, r.deleted)
		}
		return nil
	}))
}

func TestRestoreKeepsTheFileThatItReplaces(t *testing.T) {
	t.Parallel()
	backup := filepath.Join(t.TempDir(), "backup")
	_, err := Backup(t.Context(), folderWith(t, sample(t, unedited)), backup)
	logtest.Must(t, err)
	dir := folderWith(t, []byte("damaged"))
	rooms, kept, err := Restore(t.Context(), backup, dir)
	if old, _ := os.ReadFile(kept); err != nil || rooms != sampleRooms || string(old) != "damaged" {
		t.Fatalf("restored %d rooms and kept %q, %v", rooms, old, err)
	}
	logtest.WantRoom(t, open(t, dir), "7", lobby, sampleBatch(7))
}

func TestBackupAndRestoreRefuseBadInput(t *testing.T) {
	t.Parallel()
	good := sample(t, unedited)
	dir, empty := folderWith(t, good), t.TempDir()
	_, err := Backup(t.Context(), dir, filepath.Join(dir, fileName))
	wantError(t, err, "exists already")
	_, err = Backup(t.Context(), dir, filepath.Join(empty, "missing", "backup"))
	wantError(t, err, "cannot write in")
	_, err = Backup(t.Context(), empty, filepath.Join(empty, "backup"))
	wantError(t, err, "cannot use the data file")
	if left, _ := os.ReadDir(empty); len(left) > 0 {
		t.Errorf("a failed backup left %v", left)
	}
	for want, data := range map[string][]byte{
		"is empty":           nil,
		"cut short":          good[:len(good)-1],
		"fails its checksum": bytes.ReplaceAll(good, []byte("room 7;"), []byte("room 8;")),
	} {
		_, _, err := Restore(t.Context(), filepath.Join(folderWith(t, data), fileName), dir)
		wantError(t, err, want)
	}
	if !bytes.Equal(readFile(t, dir), good) {
		t.Error("the data was changed")
	}
}
