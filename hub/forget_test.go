package hub_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
	"github.com/sliderace/sliderace/room"
)

// A searchedStore is a data folder or a Redis, with a way to all of its bytes.
type searchedStore struct {
	*testing.T
	config hub.Config
	redis  *redistest.Server
}

func searchedRedis(t *testing.T) searchedStore {
	redis := redistest.Start(t)
	return searchedStore{t, hub.Config{Redis: hub.Redis{URL: redis.URL}}, redis}
}

func onSearchedStores(t *testing.T, test func(searchedStore)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		test(searchedStore{T: t, config: hub.Config{DataDir: t.TempDir()}})
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		test(searchedRedis(t))
	})
}

func (s searchedStore) start() *hubtest.Site { return hubtest.Start(s.T, s.config) }

func mentions(data []byte, name string) bool {
	return bytes.Contains(bytes.ToLower(data), bytes.ToLower([]byte(name)))
}

func (s searchedStore) holds(name string) bool {
	if s.redis != nil {
		return mentions(s.redis.Dump(), name)
	}
	return s.fileHolds(filepath.Join(s.config.DataDir, "rooms.db"), name)
}

func (s searchedStore) fileHolds(path, name string) bool {
	data, err := os.ReadFile(path)
	logtest.Must(s, err)
	return mentions(data, name)
}

func (s searchedStore) awaitGone(name string) {
	s.Helper()
	hubtest.Eventually(s, name+" is gone from the store", func() bool { return !s.holds(name) })
	if s.redis == nil {
		backup := filepath.Join(s.TempDir(), "backup.db")
		_, err := hub.Backup(s.Context(), s.config.DataDir, backup)
		logtest.Must(s, err)
		expect(s.T, "a backup has "+name, s.fileHolds(backup, name), false)
	}
	expect(s.T, "the store has the others", s.holds("Babbage"), true)
}

// A playedClass has had two rounds, in which Babbage made the same moves as Lovelace. Hopper never came.
type playedClass struct {
	client.CreatedRoom
	host     *hubtest.Conn
	lovelace int
	replays  []room.Record
}

const listedClass = `"kind":"classroom","names":"list"`

func playClass(site *hubtest.Site, created client.CreatedRoom) playedClass {
	c := playedClass{CreatedRoom: created}
	site.Ask("PUT /api/rooms/"+c.Code+"/roster", c.HostToken, "Ada Lovelace\nCharles Babbage\nGrace Hopper\n").Into(new(any))
	c.host = site.Host(c.CreatedRoom)
	pupils := []*hubtest.Conn{site.Racer(c.Code, "Ada Lovelace"), site.Racer(c.Code, "Charles Babbage")}
	c.lovelace = pupils[0].Welcome.You
	for round := 1; round <= 2; round++ {
		c.host.Say(`{"type":"start"}`)
		for _, pupil := range pupils {
			pupil.Move(round, 0, hubtest.Solution(site.T, pupil.AwaitThat("go", isRound(round)).Tiles))
			c.host.Await("finish")
		}
		c.host.AwaitThat("over", isRound(round))
		var replay room.Record
		c.replay(site, round).Into(&replay)
		c.replays = append(c.replays, replay)
	}
	return c
}

func (c playedClass) replay(site *hubtest.Site, round int) hubtest.Answer {
	return site.Ask("GET /api/rooms/"+c.Code+"/rounds/"+strconv.Itoa(round), c.HostToken, "")
}

// erase returns once the host has been told.
func (c playedClass) erase() {
	c.host.Say(`{"type":"erase","racer":%d}`, c.lovelace)
	c.host.AwaitThat("room", func(e client.Event) bool { return !slices.Contains(e.Room.Host.Roster, "Ada Lovelace") })
}

func (c playedClass) wantOnlyBabbage(t *testing.T, site *hubtest.Site) {
	t.Helper()
	for _, before := range c.replays {
		var after room.Record
		answer := c.replay(site, before.Round)
		answer.Into(&after)
		if mentions(answer.Body, "Lovelace") || len(after.Results) != 1 || !reflect.DeepEqual(after.Runs, before.Runs[1:]) {
			t.Fatalf("round %d is %s", before.Round, answer.Body)
		}
		got, want := after.Results[0], before.Results[1]
		got.Flags, got.FlagPhrases, want.Flags, want.FlagPhrases = nil, nil, nil, nil // one named her
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the other result of round %d is %+v, and was %+v", before.Round, got, want)
		}
	}
	results := site.Ask("GET /api/rooms/"+c.Code+"/results", c.HostToken, "").Body
	expect(t, "the results have only Babbage", mentions(results, "Babbage") && !mentions(results, "Lovelace"), true)
}

func TestAForgottenListLeavesTheStore(t *testing.T) {
	onSearchedStores(t, func(s searchedStore) {
		site := s.start()
		class := playClass(site, site.CreateRoom(listedClass))
		expect(s.T, "the store has the list", s.holds("Hopper"), true)
		expect(s.T, "forgetting it", site.Ask("DELETE /api/rooms/"+class.Code+"/roster", class.HostToken, "").Outcome(), "204")
		s.awaitGone("Hopper")
		for _, before := range class.replays {
			var after room.Record
			class.replay(site, before.Round).Into(&after)
			expect(s.T, "a round is as it was", reflect.DeepEqual(after, before), true)
		}
	})
}

func TestAnErasureIsFinishedAfterARestartWithoutAVisit(t *testing.T) {
	onSearchedStores(t, func(s searchedStore) {
		site := s.start()
		class := playClass(site, site.CreateRoom(listedClass))
		class.erase()
		class.wantOnlyBabbage(s.T, site)
		site.Stop()

		site = s.start()
		s.awaitGone("Lovelace")
		class.wantOnlyBabbage(s.T, site)
		expect(s.T, "the server's log has her", mentions([]byte(site.Log()), "Lovelace"), false)
	})
}

func TestAnotherInstancesCopiesDoNotBringAnErasedPupilBack(t *testing.T) {
	t.Parallel()
	for name, missesIt := range map[string]bool{"it hears of the erasure": false, "it is cut off meanwhile": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := searchedRedis(t)
			proxy := redistest.StartProxy(t, s.redis.Addr)
			first, other := s.start(), hubtest.Start(t, hub.Config{Redis: hub.Redis{URL: proxy.URL}})
			created := first.CreateRoom(listedClass)
			watcher := other.Join(created.Code, "spectator")
			class := playClass(first, created)
			watcher.AwaitThat("over", isRound(2))

			if missesIt {
				proxy.CutOff()
			}
			class.erase()
			if missesIt {
				s.awaitGone("Lovelace")
				proxy.SetRule(nil)
			}
			first.Stop()
			s.awaitGone("Lovelace")
			hubtest.Eventually(t, "the other has caught up", func() bool { return len(other.Snapshot(class.Code).Racers) == 1 })

			s.redis.Do("flushall")
			hubtest.Eventually(t, "the room is back", func() bool { return s.holds("Babbage") })
			expect(t, "Redis has her again", s.holds("Lovelace"), false)
			class.wantOnlyBabbage(t, other)
			class.wantOnlyBabbage(t, s.start())
		})
	}
}
