package hub_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

func TestADamagedRoomSaysSoToItsVisitorAndInTheLog(t *testing.T) {
	t.Parallel()
	config := hub.Config{DataDir: t.TempDir()}
	before := hubtest.Start(t, config)
	damaged, sound := before.CreateRoom(`"seed":"to be damaged"`), before.CreateRoom()
	before.Stop()
	file := filepath.Join(config.DataDir, "rooms.db")
	data, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, bytes.ReplaceAll(data, []byte("to be damaged"), []byte("now it is so!")), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}

	site := hubtest.Start(t, config)
	if answer := site.Ask("GET /api/rooms/"+damaged.Code, "", ""); !strings.Contains(string(answer.Body), "damaged") {
		t.Errorf("the answer is %d %s", answer.Status, answer.Body)
	}
	hubtest.Eventually(t, "the log names the damage", func() bool { return strings.Contains(site.Log(), "rooms.db is damaged") })
	site.Racer(sound.Code, "Ada")
}

func TestTheViewersOfARoomInANewerFormatAreSentElsewhere(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	site := hubtest.Start(t, hub.Config{Redis: hub.Redis{URL: redis.URL}})
	code := site.CreateRoom().Code
	ada := site.Racer(code, "Ada")
	redis.Do("HSET", redis.Keys("*" + code + ":room")[0], "format", 2)
	expect(t, "the close code", ada.AwaitClose(), websocket.StatusTryAgainLater)
}

func TestWhoArrivesWhileRedisIsAwayIsToldSo(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	site := hubtest.Start(t, hub.Config{Redis: hub.Redis{URL: redis.URL}})
	code := site.CreateRoom().Code
	ada := site.Racer(code, "Ada")
	redis.Freeze()
	expect(t, "storage, for one who was there", ada.Await("storage").OK, false)
	reloaded := site.Hello(code, "racer", hubtest.Member("token", ada.Welcome.Token))
	expect(t, "storage, for one who arrives", reloaded.Await("storage").OK, false)
	redis.Thaw()
	expect(t, "her seat", reloaded.Await("welcome").You, ada.Welcome.You)
}

// An unsyncedLog takes entries, but while it is stuck it cannot say that they are durable.
type unsyncedLog struct {
	roomlog.Log
	stuck atomic.Bool
}

func (l *unsyncedLog) Sync(ctx context.Context, code string) error {
	if l.stuck.Load() {
		return errors.New("stuck")
	}
	return l.Log.Sync(ctx, code)
}

func TestAFinishIsStoredBeforeAnyoneHearsOfIt(t *testing.T) {
	t.Parallel()
	site, log := hubtest.Start(t, hub.Config{}), new(unsyncedLog)
	site.Hub.WrapLog(func(inner roomlog.Log) roomlog.Log {
		log.Log = inner
		return log
	})
	created := site.CreateRoom()
	ada, bob := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Bob")
	site.Host(created).Say(`{"type":"start"}`)
	letters := hubtest.Solution(t, ada.Await("go").Tiles)

	log.stuck.Store(true)
	ada.Move(1, 0, letters)
	hubtest.Eventually(t, "Bob hears something of it", func() bool {
		return slices.ContainsFunc(bob.Events(), func(e client.Event) bool { return e.Type == "storage" || e.Type == "finish" })
	})
	expect(t, "Bob has heard of a finish", strings.Contains(bob.Transcript(), `"finish"`), false)
	log.stuck.Store(false)
	expect(t, "who finished", bob.Await("finish").Racer, ada.Welcome.You)
}
