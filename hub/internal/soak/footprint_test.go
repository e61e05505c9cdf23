package soak

import (
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
)

// heapSlackKiB is for what grows to a bound and stays: pooled connections to Redis, the codes that an
// address is known to have, and the runtime's spare goroutines.
const heapSlackKiB = 1024

// A footprint is all that the hubs could leave behind. The clients share their process.
type footprint struct {
	inProcess
	inRedis
}

type inProcess struct{ goroutines, heapKiB int }

type inRedis struct{ keys, channels int }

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
	// KEYS, unlike DBSIZE, leaves out what has expired and is not yet collected.
	return inRedis{len(redis.Keys("*")), len(redis.Do("pubsub", "shardchannels", "*:batches:*").([]any))}
}

func (f footprint) excessOver(before footprint) (excess []string) {
	for what, over := range map[string]bool{
		"goroutines":     f.goroutines > before.goroutines,
		"heap":           f.heapKiB > before.heapKiB+heapSlackKiB,
		"Redis keys":     f.keys != before.keys,
		"Redis channels": f.channels != before.channels,
	} {
		if over {
			excess = append(excess, what)
		}
	}
	return excess
}

func awaitReturnTo(t *testing.T, before footprint, redis *redistest.Server) {
	after := footprint{measureProcess(), measureRedis(redis)}
	for deadline := time.Now().Add(hubtest.Patience); after.excessOver(before) != nil && time.Now().Before(deadline); {
		after = footprint{measureProcess(), measureRedis(redis)}
	}
	t.Logf("before and after: %d and %d goroutines, %d and %d KiB of heap, %d and %d Redis keys, %d and %d Redis channels",
		before.goroutines, after.goroutines, before.heapKiB, after.heapKiB, before.keys, after.keys, before.channels, after.channels)
	if excess := after.excessOver(before); excess != nil {
		t.Errorf("not back where they began: %s", strings.Join(excess, ", "))
	}
	if after.goroutines > before.goroutines {
		_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
	}
}
