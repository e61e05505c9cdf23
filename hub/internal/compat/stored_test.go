package compat

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/internal/stored"
)

// keep is how long the stored rooms last, so that no test finds them expired.
const keep = 200 * 365 * 24 * time.Hour

// A store is one back end, by the file that it keeps in a folder.
type store struct {
	file string
	// open starts a hub on the folder. Once that hub has stopped, save completes the file.
	open func(t *testing.T, dir string, config hub.Config) (site *hubtest.Site, save func())
}

var (
	embedded = store{"rooms.db", func(t *testing.T, dir string, config hub.Config) (*hubtest.Site, func()) {
		config.DataDir, config.KeepResults, config.KeepEmpty = dir, keep, keep
		return hubtest.Start(t, config), func() {}
	}}
	inRedis = store{"dump.rdb", func(t *testing.T, dir string, config hub.Config) (*hubtest.Site, func()) {
		redis := redistest.Start(t, fmt.Sprintf("dir %q", dir))
		config.Redis.URL, config.KeepResults, config.KeepEmpty = redis.URL, keep, keep
		return hubtest.Start(t, config), func() {
			redis.Do("del", "sliderace:{0}:instances") // or tests would differ in the hour that it lasts
			redis.Do("save")
		}
	}}
	migrated = store{"rooms.db", func(t *testing.T, dir string, config hub.Config) (*hubtest.Site, func()) {
		config.Redis.URL = redistest.Start(t).URL
		_, err := hub.Migrate(t.Context(), dir, config.Redis)
		must(t, err)
		return hubtest.Start(t, config), nil
	}}
)

func TestWhatEachFormatStoredOpensWholeAndGoesOn(t *testing.T) {
	t.Parallel()
	requireRecorded(t, filepath.Join("testdata", "stored", formatVersions(t)), func() map[string][]byte {
		files := map[string][]byte{}
		for _, s := range []store{embedded, inRedis} {
			files[s.file+".gz"], files[s.file+".jsonl"] = s.record(t)
		}
		return files
	})
	for _, set := range glob(t, "testdata/stored/*") {
		for name, s := range map[string]store{"embedded": embedded, "redis": inRedis, "migrated": migrated} {
			t.Run(filepath.Base(set)+"/"+name, func(t *testing.T) {
				t.Parallel()
				replay(t, s.reopen(t, read(t, set, s.file+".gz")), filepath.Join(set, s.file+".jsonl"))
			})
		}
	}
}

// formatVersions names the set that this version writes.
func formatVersions(t *testing.T) string {
	return fmt.Sprintf("embedded%s-redis%s-log%d-record%[3]d",
		constant(t, "hub/internal/roomlog/boltlog", "format"), constant(t, "hub/internal/roomlog/redislog", "format"),
		stored.Version)
}

func (s store) reopen(t *testing.T, packed []byte) *hubtest.Site {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	data, err := io.ReadAll(unpacker)
	must(t, err)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, s.file), data, 0o600))
	site, _ := s.open(t, dir, hub.Config{})
	return site
}

// unsteadyInStores are the fields that depend on when a store is opened.
var unsteadyInStores = []string{"connected", "elapsedMs", "leftMs", "hostAway", "hostAwayInMs", "closing", "won", "expiresAt", "playedAt"}

// record fills a store. The conversation begins with what the hub that wrote it answered before it
// stopped, and goes on with a hub that has opened a copy. The rooms at rest come last, since those
// with a round on do not wait for long.
func (s store) record(t *testing.T) (packed, conversation []byte) {
	dir := t.TempDir()
	site, save := s.open(t, dir, portal)
	unrecorded := newRecorder(t, site)
	signedInClass(unrecorded)
	site.Stop()
	save()

	site, save = s.open(t, dir, hub.Config{})
	unrecorded.stage = newStage(t, site)
	for _, script := range []func(*recorder){everySetting, secondThoughts, matches, averageThenFirstTo, challenges, termWithCards} {
		script(unrecorded)
	}
	atRest := newRecorder(t, site)
	atRest.unsteady = unsteadyInStores
	for _, created := range unrecorded.rooms {
		readAtRest(atRest, created)
	}
	competition, race := holdCompetition(unrecorded), beginRace(unrecorded)
	class, homework := beginSecondLesson(unrecorded), beginHomework(unrecorded)
	duel, challenge := beginDuel(unrecorded), beginChallenge(unrecorded)
	rush := beginSecondRound(unrecorded, "Hal", `{"width":3,"height":3,"countdownSeconds":1,"hints":true,"rush":true,"plan":[{"depth":14}]}`)
	headStart := beginSecondRound(unrecorded, "Ivy", `{"width":3,"height":3,"countdownSeconds":1,"hints":true,"headStarts":true}`)

	r := newRecorder(t, site)
	r.unsteady = unsteadyInStores
	competition.read(r)
	race.read(r)
	class.read(r)
	rush.read(r)
	headStart.read(r)
	site.Stop()
	save()
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, err := packer.Write(read(t, dir, s.file))
	must(t, err)
	must(t, packer.Close())

	r.stage = newStage(t, s.reopen(t, file.Bytes()))
	race.carryOn(r)
	homework.carryOn(r)
	challenge.carryOn(r)
	class.carryOn(r)
	rush.carryOn(r)
	headStart.carryOn(r)
	duel.carryOn(r)
	competition.carryOn(r)
	return file.Bytes(), append(r.conversation(), atRest.conversation()...)
}
