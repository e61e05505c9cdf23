package faults

import (
	"bytes"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

func TestWhoSolvedInTimeKeepsThatTimeAfterThirtySecondsWithoutRedis(t *testing.T) {
	t.Parallel()
	const limit, outage = 8 * time.Second, 30 * time.Second
	// Parallel subtests would queue behind all other tests, and these are the longest by far.
	var group sync.WaitGroup
	defer group.Wait()
	for _, fault := range []string{"frozen", "cut off from one instance"} {
		story := func(t *testing.T) {
			server, proxies, instances := onProxies(t)
			begin, end := server.Freeze, server.Thaw
			if fault != "frozen" {
				begin, end = proxies[1].CutOff, func() { proxies[1].SetRule(nil) }
			}
			r := seatedRace(t, instances, map[string]any{"limitSeconds": limit.Seconds()})
			bob, late := r.racers[1], r.join("Dee", 1)
			r.start()

			begin()
			time.Sleep(time.Second) // these sleeps are the story's own times
			r.host.solve()
			bob.solve()
			time.Sleep(limit + time.Second)
			late.solve()
			time.Sleep(outage - limit - 2*time.Second)
			end()

			results := r.awaitResults()
			for _, name := range []string{"Ada", "Bob"} {
				if got := results[name]; !got.Solved || got.Ms < 1000 || got.Ms > int(limit.Milliseconds()) || got.Ms > got.ClientMs+2000 {
					t.Errorf("%s solved in time, and got %+v", name, got)
				}
			}
			if got := results["Dee"]; got.Solved {
				t.Errorf("Dee solved after the limit, and got %+v", got)
			}
		}
		group.Go(func() { t.Run(fault, story) })
	}
}

func TestPubSubIsCutAndScriptsAreFlushedAgainAndAgain(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 3)
	r := seatedRace(t, instances, nil)
	r.start()
	r.whileMoving(func() {
		cuts := int64(0)
		eventually(t, "many connections have been cut", func() bool {
			if cut := server.Do("client", "kill", "type", "pubsub").(int64); cut > 0 {
				cuts += cut
				server.Do("script", "flush")
			}
			return cuts >= 30
		})
	})
	r.finish()
	r.wantUndisturbed()
}

func TestTheLastMessageOfARoundIsLost(t *testing.T) {
	t.Parallel()
	_, proxies, instances := onProxies(t)
	r := newRace(t, instances, nil)
	r.join("Ada", 0)
	r.join("", 1)
	r.start()
	var lost atomic.Int32
	proxies[1].SetRule(func(toServer bool, data []byte) redistest.Verdict {
		if toServer || !bytes.Contains(data, []byte("smessage")) || !bytes.Contains(data, []byte(r.Code)) {
			return redistest.Pass
		}
		lost.Add(1)
		return redistest.Drop
	})
	r.finish()
	r.wantUndisturbed()
	eventually(t, "a message was lost", func() bool { return lost.Load() > 0 })
}

func TestRepliesAreLostAfterTheirWritesLanded(t *testing.T) {
	t.Parallel()
	_, proxies, instances := onProxies(t)
	r := newRace(t, instances, nil)
	var writes atomic.Int32
	for _, proxy := range proxies {
		proxy.SetRule(func(toServer bool, data []byte) redistest.Verdict {
			if toServer && bytes.Contains(data, []byte(`{"v":`)) && writes.Add(1)%3 == 0 {
				return redistest.LoseReply
			}
			return redistest.Pass
		})
	}
	r.join("Ada", 0)
	r.join("Bob", 1)
	r.start()
	r.whileMoving(func() { eventually(t, "many replies are lost", func() bool { return writes.Load() > 45 }) })
	r.finish()
	r.wantUndisturbed()
}

func TestRedisIsSlow(t *testing.T) {
	t.Parallel()
	_, proxies, instances := onProxies(t)
	r := seatedRace(t, instances, nil)
	proxies[0].SetDelay(100 * time.Millisecond)
	proxies[1].SetDelay(400 * time.Millisecond)
	r.start()
	r.whileMoving(func() {
		r.host.await("more moves", func(s room.Snapshot) bool { return seat(s, r.racers[1]).Moves > 40 })
	})
	r.finish()
	r.wantUndisturbed()
}

func TestWhileRedisIsAwayOnlyRacesGoOn(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 2, "appendonly yes", "appendfsync always")
	idle := newRace(t, instances, nil)
	r := seatedRace(t, instances, nil)
	r.start()
	r.whileMoving(func() {
		server.Kill()
		for _, in := range instances {
			if body := in.awaitStatus("/readyz", http.StatusServiceUnavailable); !strings.Contains(body, "Redis") {
				t.Errorf("/readyz says %s", body)
			}
			in.awaitStatus("/healthz", http.StatusOK)
			in.awaitStatus("/api/rooms/"+idle.Code, http.StatusServiceUnavailable)
			if status, body := in.request("POST", "/api/rooms", ""); status != http.StatusServiceUnavailable || !strings.Contains(body, "storage") {
				t.Errorf("creating a room: %d %s", status, body)
			}
		}
	})
	r.host.solve()
	server.Restart()
	r.finish()
	r.wantUndisturbed()
	instances[1].awaitStatus("/readyz", http.StatusOK)
	instances[1].awaitStatus("/api/rooms/"+idle.Code, http.StatusOK)
}
