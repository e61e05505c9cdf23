package soak

import (
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
)

// The heap may keep what grows to a bound and stays.
const (
	// The codes that an address is known to have, and the runtime's spare goroutines.
	heapSlackKiB = 512
	// The buffers of a connection in a hub's pool for Redis, and how many the two pools hold.
	pooledKiB, maxPooled = 64, 2 * 16
	// What a hub keeps of a round's par, and how many it keeps.
	parBytes, maxPars = 400, 4096
)

// A footprint is all that the hubs could leave behind. The clients share their process.
type footprint struct {
	inProcess
	inRedis
}

type inProcess struct{ goroutines, heapKiB int }

type inRedis struct{ keys, channels, clients int }

func (f footprint) String() string {
	return fmt.Sprintf("%d goroutines and %d KiB of heap; Redis has %d keys, %d channels and %d clients",
		f.goroutines, f.heapKiB, f.keys, f.channels, f.clients)
}

// measureProcess counts goroutines at their fewest, since those of closed connections end late.
func measureProcess() inProcess {
	goroutines := runtime.NumGoroutine()
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for steady := 0; steady < 10; steady++ {
		<-poll.C
		if now := runtime.NumGoroutine(); now < goroutines {
			goroutines, steady = now, 0
		}
	}
	runtime.GC()
	runtime.GC() // a sync.Pool outlives the first
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return inProcess{goroutines, int(memory.HeapAlloc >> 10)}
}

func measureRedis(redis *redistest.Server) inRedis {
	return inRedis{
		keys:     len(redis.Keys("*")), // unlike DBSIZE, it leaves out what has expired and is not yet collected
		channels: len(redis.Do("pubsub", "shardchannels").([]any)),
		clients:  strings.Count(redis.Do("client", "list", "type", "normal").(string), "\n"),
	}
}

func (f footprint) excessOver(before footprint, parsKiB int) (excess []string) {
	pooled := min(max(0, f.clients-before.clients), maxPooled)
	for what, over := range map[string]bool{
		"goroutines":     f.goroutines > before.goroutines,
		"heap":           f.heapKiB > before.heapKiB+heapSlackKiB+pooled*pooledKiB+parsKiB,
		"Redis keys":     f.keys != before.keys,
		"Redis channels": f.channels != before.channels,
	} {
		if over {
			excess = append(excess, what)
		}
	}
	return excess
}

func awaitReturnTo(t *testing.T, before footprint, parsKiB int, redis *redistest.Server) {
	after := footprint{measureProcess(), measureRedis(redis)}
	for deadline := time.Now().Add(hubtest.Patience); after.excessOver(before, parsKiB) != nil && time.Now().Before(deadline); {
		after = footprint{measureProcess(), measureRedis(redis)}
	}
	t.Logf("before: %v", before)
	t.Logf("after:  %v", after)
	if excess := after.excessOver(before, parsKiB); excess != nil {
		t.Errorf("not back where they began: %s", strings.Join(excess, ", "))
	}
	if after.goroutines > before.goroutines {
		_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
	}
}
