package faults

import (
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

// wantStored checks that an instance that never saw the race finds all of it in Redis.
func (r *race) wantStored(mode, url string) {
	r.t.Helper()
	want := r.download(r.instances[0])
	if got := r.download(serveEach(r.t, mode, url)[0]); got != want {
		r.t.Errorf("Redis has %s, want %s", got, want)
	}
}

func TestRedisRestartsEmptyAgainAndAgain(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 3)
	r := seatedRace(t, instances, nil)
	server.Restart()
	r.start()
	r.finish()
	server.Restart()
	r.start()
	r.whileMoving(server.Restart)
	r.finish()
	r.wantUndisturbed()
	r.wantStored("single", server.URL)
}

func TestTheStalestInstanceIsFirstToRestoreTheRoom(t *testing.T) {
	t.Parallel()
	server, proxies, instances := onProxies(t)
	r := newRace(t, instances, nil)
	r.join("Ada", 0)
	stale := r.join("", 1)
	r.start()

	// One instance misses the end of this round, a join, all of the next, and the start of a third.
	proxies[1].CutOff()
	r.instances, r.viewers = instances[:1], r.racers[:1:1]
	r.finish()
	r.join("Bob", 0)
	r.start()
	r.finish()
	r.start()

	proxies[0].CutOff()
	server.Restart()
	proxies[1].SetRule(nil)
	eventually(t, "the stale room is back", func() bool { return len(server.Keys("*"+r.Code+":log")) > 0 })
	r.fidget()
	proxies[0].SetRule(nil)
	r.instances, r.viewers = instances, append(r.viewers, stale)
	r.finish()
	r.wantUndisturbed()
	r.wantStored("single", server.URL)
}

func TestSentinelFailsOverToAReplicaThatLacksAJoinAStartAndAFinish(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*redistest.Server){
		"dead":    (*redistest.Server).Kill,
		"frozen":  (*redistest.Server).Freeze,
		"running": func(*redistest.Server) {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			group := redistest.StartSentinel(t)
			r := seatedRace(t, serveEach(t, "sentinel", group.URL, group.URL), nil)
			group.StopReplication()
			dee := r.join("Dee", 1)
			r.start()
			dee.solve()
			r.await("Dee finish", func(s room.Snapshot) bool { return seat(s, dee).State == room.Solved })
			ms := seat(dee.Room(), dee).Ms

			stream := group.Primary.Keys("*:log")[0]
			hasDee := func(s *redistest.Server) bool { return strings.Contains(s.Ask("xrange", stream, "-", "+"), `"Dee"`) }
			if hasDee(group.Replica) {
				t.Fatal("the replica lacks nothing")
			}
			fault(group.Primary)
			group.Failover()
			eventually(t, "the new primary has the join", func() bool { return hasDee(group.Primary) })
			r.finish()
			if got := r.awaitResults()["Dee"]; got.Ms != ms || got.Place != 1 {
				t.Errorf("Dee won in %d ms, and got %+v", ms, got)
			}
			r.wantUndisturbed()
			r.wantStored("single", group.Primary.URL)
		})
	}
}

func TestAClusterNodeFailsOverAndASlotMoves(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	r := seatedRace(t, serveEach(t, "cluster", nodes.URL, nodes.URL), nil)
	keys := "*" + r.Code + "*"
	r.start()
	r.whileMoving(func() { nodes.MoveSlot(keys, func() {}) })
	r.awaitMoves()

	primary, _ := nodes.Holder(keys)
	replica := nodes.AddReplica(primary)
	r.whileMoving(func() {
		primary.Kill()
		nodes.Failover(primary, replica)
	})
	r.finish()
	r.wantUndisturbed()
	r.wantStored("cluster", replica.URL)
}
