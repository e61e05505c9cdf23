package faults

import (
	"net/http"
	"slices"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

func onRedis(t *testing.T, count int, config ...string) (*redistest.Server, []*instance) {
	t.Helper()
	server := redistest.Start(t, config...)
	return server, serveEach(t, "single", slices.Repeat([]string{server.URL}, count)...)
}

// onProxies gives each of two instances its own way to Redis.
func onProxies(t *testing.T) (*redistest.Server, []*redistest.Proxy, []*instance) {
	t.Helper()
	server := redistest.Start(t)
	a, b := redistest.StartProxy(t, server.Addr), redistest.StartProxy(t, server.Addr)
	return server, []*redistest.Proxy{a, b}, serveEach(t, "single", a.URL, b.URL)
}

func TestThreeInstancesServeOneRaceAndCountItOnce(t *testing.T) {
	t.Parallel()
	_, instances := onRedis(t, 3)
	r := seatedRace(t, instances, nil)
	for range 2 {
		r.start()
		r.finish()
	}
	r.wantUndisturbed()
}

func TestTheRoomOutlivesTheInstanceThatCreatedIt(t *testing.T) {
	t.Parallel()
	for name, story := range map[string]func(r *race, kill func()){
		"in the lobby": func(r *race, kill func()) {
			kill()
			eventually(r.t, "the host is back", func() bool {
				return r.host.breaks.Load() > 0 && r.host.Send(map[string]string{"type": "ping"}) == nil
			})
			r.start()
		},
		"in the countdown": func(r *race, kill func()) {
			r.countDown()
			kill()
			r.awaitGo()
		},
		"in mid-race": func(r *race, kill func()) {
			r.start()
			r.whileMoving(func() {
				r.host.await("more moves", func(s room.Snapshot) bool { return seat(s, r.host).Moves > 10 })
				kill()
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, instances := onRedis(t, 3)
			r := seatedRace(t, instances, map[string]any{"countdownSeconds": 2})
			story(r, instances[0].kill)
			r.finish()
		})
	}
}

func TestAllInstancesAreReplacedInMidRace(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*instance){"SIGTERM": func(in *instance) { in.stop() }, "SIGKILL": (*instance).kill} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, instances := onRedis(t, 3)
			r := seatedRace(t, instances, nil)
			r.start()
			for _, in := range instances {
				r.whileMoving(func() {
					end(in)
					in.start()
				})
				r.awaitMoves()
			}
			r.finish()
		})
	}
}

func TestADrainStoresWhatTheInstanceHolds(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 2)
	r := newRace(t, instances, nil)
	ada := r.join("Ada", 0)
	r.start()
	server.Freeze()
	r.fidget()
	letters := ada.letters
	instances[0].awaitStatus("/readyz", http.StatusServiceUnavailable)
	r.leave() // so that nobody can send the moves again
	instances[0].stop(server.Thaw)
	r.join("", 1).await("the held moves", func(s room.Snapshot) bool { return seat(s, ada).Moves == len(letters) })
}

func TestTheRacersOfADeadInstanceAreShownAway(t *testing.T) {
	t.Parallel()
	_, instances := onRedis(t, 2)
	r := newRace(t, instances[:1], nil)
	ada := r.join("Ada", 0) // she knows of no other instance
	r.instances = instances
	bob := r.join("Bob", 1)
	instances[0].kill()
	bob.await("Ada away", func(s room.Snapshot) bool { return !seat(s, ada).Connected && seat(s, bob).Connected })
	instances[0].start()
	r.await("Ada back", func(s room.Snapshot) bool { return seat(s, ada).Connected })
}

func TestAnAbandonedRoundIsClosedWhenSomeoneLooks(t *testing.T) {
	t.Parallel()
	_, instances := onRedis(t, 2)
	r := newRace(t, instances, map[string]any{"limitSeconds": 8})
	r.join("Ada", 0)
	r.start()
	r.leave()
	eventually(t, "no instance has the room", func() bool { return metric("rooms", instances...) == 0 })
	r.join("", 1)
	if got := r.awaitResults()["Ada"]; got.Solved || got.Moves != 2 {
		t.Errorf("Ada got %+v", got)
	}
}

func TestNoInstanceBringsADeletedRoomBack(t *testing.T) {
	t.Parallel()
	server, proxies, instances := onProxies(t)
	r := seatedRace(t, instances, nil)
	r.start()
	proxies[1].CutOff()
	r.fidget()
	if status, body := instances[0].request("DELETE", "/api/rooms/"+r.Code, r.HostToken); status != http.StatusNoContent {
		t.Fatalf("deleting: %d %s", status, body)
	}
	proxies[1].SetRule(nil)
	for _, v := range r.viewers {
		eventually(t, v.name+" is sent away", func() bool { return v.Err() != nil })
	}
	for _, in := range instances {
		in.awaitStatus("/api/rooms/"+r.Code, http.StatusNotFound)
	}
	if keys := server.Keys("*" + r.Code + "*"); len(keys) != 1 || server.Ask("hkeys", keys[0]) != "[format deleted]" {
		t.Errorf("Redis still has %q", keys)
	}
}
