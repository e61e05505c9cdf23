package hub_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// A minedLog panics in whichever goroutine next makes a given call about a given room.
type minedLog struct {
	roomlog.Log
	mines sync.Map
}

func mineLog(site *hubtest.Site) *minedLog {
	mined := new(minedLog)
	site.Hub.WrapLog(func(log roomlog.Log) roomlog.Log {
		mined.Log = log
		return mined
	})
	return mined
}

func (l *minedLog) lay(call, code string) { l.mines.Store(call+" "+code, true) }

func (l *minedLog) step(call, code string) {
	if _, mined := l.mines.LoadAndDelete(call + " " + code); mined {
		panic("a mine in " + call)
	}
}

func (l *minedLog) Load(ctx context.Context, code string) (roomlog.Checkpoint, []roomlog.Batch, error) {
	l.step("Load", code)
	return l.Log.Load(ctx, code)
}

func (l *minedLog) Sync(ctx context.Context, code string) error {
	l.step("Sync", code)
	return l.Log.Sync(ctx, code)
}

func (l *minedLog) Records(ctx context.Context, code string, first, last int) (roomlog.Records, int, error) {
	l.step("Records", code)
	return l.Log.Records(ctx, code, first, last)
}

// A halfRace is a room in which Ada has made the first move of her solution.
type halfRace struct {
	client.CreatedRoom
	host, ada *hubtest.Conn
	solution  string
}

func startHalfRaces(t *testing.T, site *hubtest.Site, count int) []halfRace {
	races := make([]halfRace, count)
	for i := range races {
		created := site.CreateRoom()
		races[i] = halfRace{CreatedRoom: created, host: site.Host(created), ada: site.Racer(created.Code, "Ada")}
		races[i].host.Say(`{"type":"start","seed":"mine"}`)
	}
	for i := range races {
		r := &races[i]
		r.solution = hubtest.Solution(t, r.ada.Await("go").Tiles)
		r.ada.Move(1, 0, r.solution[:1])
		r.ada.Await("moves")
	}
	return races
}

func (r halfRace) finish(t *testing.T, ada *hubtest.Conn) {
	t.Helper()
	ada.Move(1, 1, r.solution[1:])
	result := ada.Await("over").Results[0]
	expect(t, "Ada's result", fmt.Sprint(result.Solved, result.Moves), fmt.Sprint(true, len(r.solution)))
}

func expectOnePanic(t *testing.T, site *hubtest.Site, logged string) {
	t.Helper()
	expect(t, "panics", site.Metric("sliderace_panics_total"), 1)
	expect(t, "the log has the cause and the stack", strings.Contains(site.Log(), logged) &&
		strings.Contains(site.Log(), "a mine in") && strings.Contains(site.Log(), "panic_test.go"), true)
}

func TestAPanicInAConnectionEndsOnlyThatConnection(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{Limits: hub.Limits{Connections: 2}})
		log := mineLog(site)
		race := startHalfRaces(t, site, 1)[0]

		log.lay("Records", race.Code) // which the connection calls for a void
		race.host.Say(`{"type":"void","round":1}`)
		expect(t, "the close code", race.host.AwaitClose(), -1)
		hubtest.Eventually(t, "the connection is given back", func() bool { return site.Metric("sliderace_connections") == 1 })
		expectOnePanic(t, site, "a connection panicked")

		host := site.Host(race.CreatedRoom)
		race.finish(t, race.ada)
		host.Await("over")
	})
}

func TestAPanicInARoomSendsOnlyItsGuestsAwayAndTheyCanComeBack(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		log := mineLog(site)
		races := startHalfRaces(t, site, 2)
		struck, other := races[0], races[1]
		spectator, bob := site.Join(struck.Code, "spectator"), site.Racer(struck.Code, "Bob")

		log.lay("Sync", struck.Code)
		struck.host.Say(`{"type":"addTime","seconds":1}`)
		for _, guest := range []*hubtest.Conn{struck.host, struck.ada, spectator, bob} {
			expect(t, "the error", guest.Await("error").Code, "unavailable")
			expect(t, "the close code", guest.AwaitClose(), websocket.StatusTryAgainLater)
		}
		expectOnePanic(t, site, "a room panicked")
		other.finish(t, other.ada)

		ada := site.Join(struck.Code, "racer", hubtest.Member("token", struck.ada.Welcome.Token))
		expect(t, "Ada's moves", ada.Welcome.Room.Racers[0].Moves, 1)
		struck.finish(t, ada)
		expect(t, "live rooms", site.Metric("sliderace_rooms"), 2)
		hubtest.Eventually(t, "Bob, who has not come back, is no longer shown as connected", func() bool {
			return !site.Snapshot(struck.Code).Racers[1].Connected
		})
	})
}

func TestAPanicWhileARoomLoadsIsARefusalAndTheNextTryWorks(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{Limits: hub.Limits{LiveRooms: 1}})
		log := mineLog(site)
		code := site.CreateRoom().Code

		log.lay("Load", code)
		expect(t, "the first try", site.Ask("GET /api/rooms/"+code, "", "").Outcome(), "500 internal")
		expectOnePanic(t, site, "a room panicked")
		expect(t, "the second try", site.Racer(code, "Ada").Welcome.You, 1)
	})
}
