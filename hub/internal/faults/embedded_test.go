package faults

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

// dataFolder has a path short enough for the backup socket.
func dataFolder(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "data")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func TestTheEmbeddedServerIsKilledInEveryPhase(t *testing.T) {
	t.Parallel()
	in := serve(t, "--data", dataFolder(t))
	crash := func() {
		in.kill()
		in.start()
	}
	r := seatedRace(t, []*instance{in}, nil)
	bob := r.join("Bob", 0)
	r.countDown()
	crash()
	r.awaitGo()
	r.whileMoving(func() {
		bob.await("more moves", func(s room.Snapshot) bool { return seat(s, bob).Moves > 10 })
		crash()
	})
	bob.solve()
	bob.await("his finish", func(s room.Snapshot) bool { return seat(s, bob).State == room.Solved })
	ms := seat(bob.Room(), bob).Ms
	crash()
	r.finish()
	before := r.download(in)
	crash()
	if got := r.awaitResults()["Bob"]; got.Ms != ms || r.download(in) != before {
		t.Errorf("Bob won in %d ms, and the results went from %s to %s", ms, before, r.download(in))
	}
}

func TestAStartThatCannotWorkSaysWhyAndChangesNothing(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	path := filepath.Join(dir, "rooms.db")
	refuse := func(words, addr, data string) {
		t.Helper()
		before, err := os.ReadFile(path)
		must(t, err)
		wantLine(t, 1, words, "serve", "--addr", addr, "--data", data)
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the data was changed", words)
		}
	}
	in, free := serve(t, "--data", dir), redistest.FreeAddr(t)
	newRace(t, []*instance{in}, nil)
	refuse("cannot listen", in.addr, dir)
	refuse("in use by another copy", free, dir)
	refuse("cannot create the data folder", free, filepath.Join(path, "below a file"))
	in.kill()

	db, err := bolt.Open(path, 0, nil)
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte("2")) }))
	must(t, db.Close())
	refuse("from a newer sliderace", free, dir)

	must(t, os.Truncate(path, int64(2*os.Getpagesize())))
	refuse("is damaged", free, dir)
}

func TestAStartWithoutAFitRedisSaysWhyAndHidesThePassword(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "requirepass secret")
	server.Do("set", "sliderace:{0}:format", 2)
	for url, words := range map[string]string{
		"redis://:secret/@" + server.Addr:          "percent-encoded",
		"redis://:secret2@" + server.Addr:          "WRONGPASS",
		"redis://:secret@" + redistest.FreeAddr(t): "refused",
		"redis://:secret@" + server.Addr:           "from a newer sliderace",
	} {
		wantLine(t, 1, words, "serve", "--addr", redistest.FreeAddr(t), "--redis", url)
	}
}

// inSecondRound has one round with results, and another under way.
func inSecondRound(t *testing.T, in *instance) *race {
	t.Helper()
	r := seatedRace(t, []*instance{in}, nil)
	r.join("Bob", 0)
	r.start()
	r.finish()
	r.start()
	return r
}

func TestARaceGoesOnFromABackupTakenInItsMidst(t *testing.T) {
	t.Parallel()
	dir, backup := dataFolder(t), filepath.Join(t.TempDir(), "backup.db")
	in := serve(t, "--data", dir)
	r := inSecondRound(t, in)
	r.whileMoving(func() { wantLine(t, 0, "Backed up 1 room from", "backup", "--data", dir, backup) })
	wantLine(t, 1, "exists already", "backup", "--data", dir, backup)
	wantLine(t, 1, "stop it first", "restore", "--data", dir, backup)
	later := newRace(t, r.instances, nil)

	in.kill()
	must(t, os.RemoveAll(dir))
	wantLine(t, 0, "Restored 1 room to", "restore", "--data", dir, backup)
	in.start()
	r.finish()
	in.awaitStatus("/api/rooms/"+later.Code, http.StatusNotFound)
}

func TestARaceMovesFromTheEmbeddedStoreToRedis(t *testing.T) {
	t.Parallel()
	server, dir := redistest.Start(t), dataFolder(t)
	in := serve(t, "--data", dir)
	r := inSecondRound(t, in)
	idle := newRace(t, r.instances, nil)
	before := r.download(in)
	to := []string{"--redis", server.URL, "--redis-prefix", "school"}
	migrate := append([]string{"migrate", "--data", dir}, to...)
	wantLine(t, 1, "--redis URL", "migrate", "--data", dir)
	wantLine(t, 1, "stop it first", migrate...)

	in.stop()
	for range 2 {
		wantLine(t, 0, "Copied 2 rooms", migrate...)
	}
	in.args = to
	in.start()
	if after := r.download(in); after != before {
		t.Errorf("the results went from %s to %s", before, after)
	}
	r.finish()
	in.awaitStatus("/api/rooms/"+idle.Code, http.StatusOK)
}
