package load

import (
	"runtime/metrics"
	"sync"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// A histogram counts durations in constant memory, to within 1%. It is safe for concurrent use.
type histogram struct {
	mu      sync.Mutex
	counts  *hdrhistogram.Histogram // of microseconds
	longest time.Duration
}

const longestCounted = 2 * time.Hour

func (h *histogram) add(d time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.counts == nil {
		h.counts = hdrhistogram.New(1, longestCounted.Microseconds(), 2)
	}
	h.longest = max(h.longest, d)
	_ = h.counts.RecordValue(min(max(d, 0), longestCounted).Microseconds()) // which is within its range
}

// quantile is exact for 1, and 0 if nothing was added.
func (h *histogram) quantile(share float64) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.counts == nil {
		return 0
	}
	return min(time.Duration(h.counts.ValueAtPercentile(100*share))*time.Microsecond, h.longest)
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
	now, since := readWaits(), hdrhistogram.New(1, longestCounted.Microseconds(), 2)
	for i, count := range now.Counts {
		least := min(max(now.Buckets[i], 0), longestCounted.Seconds())
		_ = since.RecordValues(int64(least*1e6), int64(count-before.Counts[i])) // which is within its range
	}
	return time.Duration(since.ValueAtPercentile(99)) * time.Microsecond
}
