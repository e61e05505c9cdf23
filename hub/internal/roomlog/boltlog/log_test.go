package boltlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t testing.TB, dir string) *Log {
	t.Helper()
	l, err := Open(Options{Dir: dir, Logger: slog.New(slog.DiscardHandler)})
	logtest.Must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func TestConformance(t *testing.T) {
	t.Parallel()
	logtest.Run(t, func(t *testing.T) logtest.Store {
		dir := t.TempDir()
		return func(t *testing.T) roomlog.Backend { return open(t, dir) }
	})
}

const code = "7KXP4M"

var (
	start roomlog.Position
	lobby = roomlog.Checkpoint{State: []byte("lobby")}
)

func create(t testing.TB, l *Log, code string, data ...string) roomlog.Position {
	t.Helper()
	logtest.Must(t, l.Create(t.Context(), code, lobby.State, logtest.Keep))
	if len(data) == 0 {
		return start
	}
	return logtest.Append(t, l, code, start, data...)
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got the error %q, want one line with %q", err, words)
	}
}

func readFile(t testing.TB, dir string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, fileName))
	logtest.Must(t, err)
	return data
}

func folderWith(t testing.TB, data []byte) string {
	t.Helper()
	dir := t.TempDir()
	logtest.Must(t, os.WriteFile(filepath.Join(dir, fileName), data, 0o600))
	return dir
}

// crash opens what a kill -9 would leave of the log now.
func crash(t *testing.T, l *Log) *Log {
	t.Helper()
	defer blockCommits(t, l)()
	return open(t, folderWith(t, readFile(t, filepath.Dir(l.file.path))))
}

func blockCommits(t *testing.T, l *Log) (unblock func()) {
	t.Helper()
	tx, err := l.file.db.Begin(true)
	logtest.Must(t, err)
	return func() { logtest.Must(t, tx.Rollback()) }
}

func TestRoomsGoOnWhileACommitHangs(t *testing.T) {
	t.Parallel()
	l := open(t, t.TempDir())
	create(t, l, code)
	create(t, l, "QUIET2")
	unblock := blockCommits(t, l)
	head := logtest.Append(t, l, code, start, "a")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := l.Sync(ctx, code); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Sync returned %v before the commit", err)
	}
	logtest.Append(t, l, code, head, "b")
	logtest.WantRoom(t, l, "QUIET2", lobby)
	logtest.Must(t, l.Sync(t.Context(), "QUIET2"))
	unblock()
	logtest.Must(t, l.Sync(t.Context(), code))
	logtest.WantRoom(t, crash(t, l), code, lobby, "a", "b")
}

func TestBatchesAndSignsOfLifeReachTheDiskUnasked(t *testing.T) {
	t.Parallel()
	l := open(t, t.TempDir())
	create(t, l, code, "a")
	logtest.Follow(t, l, code)
	later := l.Now().Add(aliveEvery)
	logtest.Eventually(t, "a later sign of life is stored", func() (stored bool) {
		logtest.Must(t, l.file.view(func(tx *bolt.Tx) error {
			stored = parseTime(tx.Bucket(metaBucket).Get(aliveKey)).After(later)
			return nil
		}))
		return stored
	})
	next := crash(t, l)
	logtest.WantRoom(t, next, code, lobby, "a")
	if at, alive := next.LastSeen(l.Instance()); alive || at.Before(later) {
		t.Errorf("the crashed run was last seen at %v, alive: %v; want after %v", at, alive, later)
	}
}

func TestAWaitStoresItsRoomAndTheOthersFollowUnasked(t *testing.T) {
	t.Parallel()
	l := open(t, t.TempDir())
	var codes []string
	for i := range 12 {
		codes = append(codes, fmt.Sprint("ROOM", i))
		create(t, l, codes[i])
	}
	for _, code := range codes {
		logtest.Append(t, l, code, start, "a")
	}
	logtest.Must(t, l.Sync(t.Context(), codes[0]))
	logtest.WantRoom(t, crash(t, l), codes[0], lobby, "a")
	logtest.Eventually(t, "all are stored, and so dropped", func() bool { return !slices.ContainsFunc(codes, l.inMemory) })
	next := crash(t, l)
	for _, code := range codes {
		logtest.WantRoom(t, next, code, lobby, "a")
	}
}

func TestNoSignOfLifeIsLaterThanABatchThatIsNotStored(t *testing.T) {
	t.Parallel()
	l := open(t, t.TempDir())
	create(t, l, code, "a")
	appended := l.Now()
	logtest.Eventually(t, "the clock has moved on", func() bool { return l.Now().Sub(appended) > 20*time.Millisecond })
	create(t, l, "OTHER2")
	next := crash(t, l)
	_, batches, err := next.Load(t.Context(), code)
	logtest.Must(t, err)
	if at, _ := next.LastSeen(l.Instance()); len(batches) == 0 && at.After(appended) {
		t.Errorf("the log was alive %v after a batch that it lost", at.Sub(appended))
	}
}

func TestStoredBatchesLeaveMemoryAndStayInTheRoom(t *testing.T) {
	t.Parallel()
	l, ctx := open(t, t.TempDir()), t.Context()
	logtest.Follow(t, l, code)
	cut := roomlog.Checkpoint{Position: create(t, l, code, "a"), State: []byte("racing")}
	logtest.Must(t, l.Checkpoint(ctx, code, cut, roomlog.Records{1: []byte("Ada Bob")}, logtest.Keep))
	head := logtest.Append(t, l, code, cut.Position, "b", "c")
	logtest.Must(t, l.Sync(ctx, code))
	logtest.Must(t, l.with(code, func(r *room, _ time.Time) error {
		if len(r.batches) > 0 {
			t.Errorf("%d stored batches are still in memory", len(r.batches))
		}
		return nil
	}))
	logtest.Must(t, l.ReplaceRecord(ctx, code, 1, []byte("Ada Bob"), []byte("Bob")))
	logtest.Append(t, l, code, head, "d")
	logtest.WantRoom(t, l, code, cut, "b", "c", "d")
	logtest.Must(t, l.Sync(ctx, code))
	logtest.WantRoom(t, crash(t, l), code, cut, "b", "c", "d")
}

func TestOnlyFollowedRoomsStayInMemory(t *testing.T) {
	t.Parallel()
	l := open(t, t.TempDir())
	create(t, l, code, "a")
	follower := logtest.Follow(t, l, code)
	create(t, l, "OTHER2", "a")
	_, _, _ = l.Load(t.Context(), "NOROOM")
	logtest.Eventually(t, "the others are dropped", func() bool { return !l.inMemory("OTHER2") && !l.inMemory("NOROOM") })
	if !l.inMemory(code) {
		t.Error("a followed room was dropped")
	}
	follower.Stop()
	logtest.Eventually(t, "the room is dropped", func() bool { return !l.inMemory(code) })
}

func TestARoomInMemoryIsNotSweptByItsStoredExpiry(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	l := open(t, dir)
	create(t, l, code, "a")
	later := l.Now().Add(2 * logtest.Keep)
	logtest.Must(t, l.Close())
	f, err := openFile(dir)
	logtest.Must(t, err)
	defer f.db.Close()
	s := sweeper{file: f}
	for _, inMemory := range []bool{true, false} {
		logtest.Must(t, s.expire(later, func(string) bool { return inMemory }))
		stored, err := f.readRoom(code)
		logtest.Must(t, err)
		if kept := !stored.expires.IsZero(); kept != inMemory {
			t.Errorf("in memory: %v, but kept: %v", inMemory, kept)
		}
	}
}

func TestAFullLogRefusesOnlyNewRooms(t *testing.T) {
	t.Parallel()
	l, err := Open(Options{Dir: t.TempDir(), MaxBytes: 200_000})
	logtest.Must(t, err)
	defer l.Close()
	head := create(t, l, code, strings.Repeat("x", 300_000))
	logtest.Must(t, l.Sync(t.Context(), code))
	if err := l.Create(t.Context(), "SECOND", nil, logtest.Keep); !errors.Is(err, roomlog.ErrFull) {
		t.Fatalf("got %v, want ErrFull", err)
	}
	logtest.Append(t, l, code, head, "the race goes on")
	logtest.Must(t, errors.Join(l.Sync(t.Context(), code), l.Ready(t.Context())))
	logtest.Must(t, l.Delete(t.Context(), code, logtest.Keep))
	create(t, l, "SECOND")
}

func TestRemovedRoomsCannotBeReadFromTheFile(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(*Log, roomlog.Position) error{
		"deleted": func(l *Log, _ roomlog.Position) error { return l.Delete(t.Context(), code, logtest.Keep) },
		"expired": func(l *Log, head roomlog.Position) error {
			_, err := l.Append(t.Context(), code, head, [][]byte{nil}, time.Millisecond)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, pupil := t.TempDir(), "Ada Lovelace"
			l := open(t, dir)
			create(t, l, "OTHER2", "stays")
			head := create(t, l, code, pupil)
			for round := range 10 {
				page := bytes.Repeat([]byte(pupil), 500*round)
				logtest.Must(t, l.Checkpoint(t.Context(), code, roomlog.Checkpoint{Position: head, State: page}, roomlog.Records{round: page}, logtest.Keep))
				head = logtest.Append(t, l, code, head, pupil)
				logtest.Must(t, l.Sync(t.Context(), code))
			}
			if !bytes.Contains(readFile(t, dir), []byte(pupil)) {
				t.Fatal("the name was never in the file")
			}
			logtest.Must(t, errors.Join(remove(l, head), l.Close()))
			l = open(t, dir) // a restart must not forget the wipe
			logtest.Eventually(t, "the name is gone", func() bool { return !bytes.Contains(readFile(t, dir), []byte(pupil)) })
			logtest.WantRoom(t, l, "OTHER2", lobby, "stays")
			logtest.Must(t, l.file.update(func(tx *bolt.Tx) error { return <-tx.Check() }))
		})
	}
}

// BenchmarkOpen should take the same time and memory for each number of rooms.
func BenchmarkOpen(b *testing.B) {
	for _, rooms := range []int{100, 100_000} {
		b.Run(fmt.Sprint(rooms, " rooms"), func(b *testing.B) {
			dir := b.TempDir()
			l := open(b, dir)
			for i := range rooms {
				logtest.Must(b, l.with(fmt.Sprint(i), func(r *room, now time.Time) error {
					r.replace(roomlog.Checkpoint{State: make([]byte, 500)}, nil)
					r.keep(now, logtest.Keep)
					return nil
				}))
				if i%1000 == 0 {
					logtest.Must(b, l.flushAll(b.Context()))
				}
			}
			logtest.Must(b, l.Close())
			b.ReportAllocs()
			for b.Loop() {
				logtest.Must(b, open(b, dir).Close())
			}
		})
	}
}
