package load

import (
	"math"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// Each bucket is 1% wider than the last, from a microsecond to beyond two hours.
const (
	growth  = 1.01
	buckets = 2300
)

// A histogram counts durations in constant memory. It is safe for concurrent use.
type histogram struct {
	counts  [buckets]atomic.Int64
	longest atomic.Int64
}

func (h *histogram) add(d time.Duration) {
	bucket := math.Ceil(math.Log(max(d.Seconds()*1e6, 1)) / math.Log(growth))
	h.counts[min(int(bucket), buckets-1)].Add(1)
	for old := h.longest.Load(); int64(d) > old && !h.longest.CompareAndSwap(old, int64(d)); {
		old = h.longest.Load()
	}
}

// quantile is at most 1% too high. It is exact for 1, and 0 if nothing was added.
func (h *histogram) quantile(share float64) time.Duration {
	counts := make([]uint64, buckets)
	for i := range counts {
		counts[i] = uint64(h.counts[i].Load())
	}
	edge := time.Duration(math.Ceil(math.Pow(growth, float64(bucketAt(counts, share))) * 1e3))
	return min(edge, time.Duration(h.longest.Load()))
}

// bucketAt finds the bucket in which the running total reaches that share of the whole.
func bucketAt(counts []uint64, share float64) int {
	var total, seen uint64
	for _, count := range counts {
		total += count
	}
	for i, count := range counts {
		if seen += count; float64(seen) >= share*float64(total) {
			return i
		}
	}
	return len(counts) - 1
}

// waits counts how long this program's goroutines have stood in line for a core. It shows when the
// reading falls behind, which the racers' timers, being served first, may not.
type waits struct{ *metrics.Float64Histogram }

func readWaits() waits {
	sample := []metrics.Sample{{Name: "/sched/latencies:seconds"}}
	metrics.Read(sample)
	return waits{sample[0].Value.Float64Histogram()}
}

func (before waits) p99Since() time.Duration {
	now := readWaits()
	for i, count := range before.Counts {
		now.Counts[i] -= count
	}
	return time.Duration(max(now.Buckets[bucketAt(now.Counts, 0.99)], 0) * float64(time.Second))
}
