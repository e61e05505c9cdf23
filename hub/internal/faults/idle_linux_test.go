package faults

import (
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/token"
)

// BenchmarkOpenRounds measures what ten thousand open rounds that nobody is in cost a server's start
// and its memory, each as a ratio to an empty store's.
func BenchmarkOpenRounds(b *testing.B) {
	const rounds, racers, moves, starts = 10_000, 28, 100, 9
	const settle = 4 * time.Second // so that the sweeps for expired rooms and forgotten names have run
	unique := map[string]bool{}
	var codes []string
	for len(codes) < rounds {
		if code := token.Code(); !unique[code] {
			unique[code], codes = true, append(codes, code)
		}
	}
	for _, store := range []string{"embedded", "redis"} {
		b.Run(store, func(b *testing.B) {
			emptyArgs, _ := forgeRooms(b, store, func(forge) {})
			fullArgs, _ := forgeRooms(b, store, func(f forge) {
				var forging sync.WaitGroup // many at once, since they then share commits
				for some := range slices.Chunk(codes, 100) {
					forging.Go(func() {
						for _, code := range some {
							f.homework(code, racers, moves)
						}
					})
				}
				forging.Wait()
			})
			both := []*instance{serve(b, emptyArgs...), serve(b, fullArgs...)}
			var ms, megabytes [2][]float64
			for n := range starts {
				for _, i := range []int{n % 2, 1 - n%2} {
					ms[i] = append(ms[i], both[i].timeRestart().Seconds()*1e3)
				}
				time.Sleep(settle)
				for i, in := range both {
					megabytes[i] = append(megabytes[i], float64(in.memory())/1e6)
				}
			}
			if seen := both[1].snapshot(codes[0]); seen.Open == nil || len(seen.Racers) != racers || seen.Racers[0].Moves != moves {
				b.Fatalf("a forged room is %+v", seen)
			}
			median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[starts/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ms[0]), "ms-empty")
			b.ReportMetric(median(ms[1])/median(ms[0]), "start/empty")
			b.ReportMetric(median(megabytes[0]), "MB-empty")
			b.ReportMetric(median(megabytes[1])/median(megabytes[0]), "memory/empty")
			b.Logf("starts in ms, empty and then full: %.0f", ms)
		})
	}
}

// timeRestart kills the instance, and times a new process until it is ready.
func (in *instance) timeRestart() time.Duration {
	in.kill()
	began := time.Now()
	in.launch()
	for time.Since(began) < patience {
		if status, _ := in.request("GET", "/readyz", ""); status == http.StatusOK {
			return time.Since(began)
		}
		time.Sleep(200 * time.Microsecond)
	}
	in.t.Fatal("the server did not become ready")
	return 0
}
