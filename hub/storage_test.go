package hub_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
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
