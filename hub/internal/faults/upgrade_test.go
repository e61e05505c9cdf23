package faults

import (
	"archive/zip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

// firstRelease is the commit whose rounds every later release must be able to finish.
const firstRelease = "fc45834"

func buildRelease(t *testing.T, commit string) string {
	t.Helper()
	dir := t.TempDir()
	source := filepath.Join(dir, "source.zip")
	if output, err := exec.Command("git", "-C", "../../..", "archive", "-o", source, commit).CombinedOutput(); err != nil {
		t.Skipf("this test builds %s, which git does not have here: %v: %s", commit, err, output)
	}
	archive, err := zip.OpenReader(source)
	must(t, err)
	defer archive.Close()
	must(t, os.CopyFS(dir, archive))
	// With -trimpath the build is cached, though its folder is new each time.
	build := exec.Command("go", "build", "-C", dir, "-trimpath", "-buildvcs=false", "-o", "old.exe", "./cmd/sliderace")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("cannot build %s: %v\n%s", commit, err, output)
	}
	return filepath.Join(dir, "old.exe")
}

func TestAnUpgradeInMidRaceFromTheFirstRelease(t *testing.T) {
	t.Parallel()
	old := buildRelease(t, firstRelease)
	for store, start := range map[string]func(t *testing.T) []*instance{
		"embedded": func(t *testing.T) []*instance { return []*instance{serveWith(t, old, "--data", t.TempDir())} },
		"redis": func(t *testing.T) []*instance {
			url := redistest.Start(t).URL
			return []*instance{serveWith(t, old, "--redis", url), serveWith(t, old, "--redis", url), serveWith(t, old, "--redis", url)}
		},
	} {
		for signal, end := range map[string]func(*instance){"SIGTERM": func(in *instance) { in.stop() }, "SIGKILL": (*instance).kill} {
			t.Run(store+"/"+signal, func(t *testing.T) {
				t.Parallel()
				upgrade(t, start(t), end)
			})
		}
	}
}

// upgrade plays a round on the old release, one across the upgrade, and one on the new.
func upgrade(t *testing.T, instances []*instance, end func(*instance)) {
	r := seatedRace(t, instances, nil)
	early := r.join("Early", 0)
	r.start()
	r.finish()
	before := r.rounds()

	r.start()
	early.solve()
	r.await("her finish", func(s room.Snapshot) bool { return seat(s, early).State == room.Solved })
	announced := seat(early.Room(), early).Ms
	all := r.racers
	r.racers = all[:len(all)-1]
	for _, in := range instances {
		r.whileMoving(func() {
			end(in)
			in.binary = binary
			in.start()
			r.join("", slices.Index(instances, in)) // so that old and new have the room at once
		})
		r.awaitMoves()
	}
	r.racers = all
	r.finish()
	if got := r.awaitResults()["Early"]; got.Ms != announced || got.Place != 1 {
		t.Errorf("the old release announced %d ms, and the result is %+v", announced, got)
	}

	r.start()
	r.finish()
	before[0].(map[string]any)["lesson"] = 1.0
	if after := r.rounds(); !reflect.DeepEqual(after[0], before[0]) {
		t.Errorf("the first round was %v, and is %v", before[0], after[0])
	}
}

func (r *race) rounds() []any {
	var report struct{ Rounds []any }
	must(r.t, json.Unmarshal([]byte(r.download(r.instances[0])), &report))
	return report.Rounds
}
