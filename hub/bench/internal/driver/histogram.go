package driver

import "time"

// A Histogram counts durations to 0.1 ms up to 200 ms, and to 10 ms from there to a minute.
type Histogram struct {
	counts [fineBuckets + coarseBuckets]int
	total  int
}

const (
	fine          = 100 * time.Microsecond
	fineBuckets   = 2000
	coarse        = 10 * time.Millisecond
	coarseBuckets = 6000
	coarseFrom    = fine * fineBuckets
)

func (h *Histogram) add(d time.Duration) {
	bucket := int(d / fine)
	if d >= coarseFrom {
		bucket = fineBuckets + min(int((d-coarseFrom)/coarse), coarseBuckets-1)
	}
	h.counts[bucket]++
	h.total++
}

// Quantile is the upper edge of the bucket that holds that share of the counts, or 0 if it is empty.
func (h *Histogram) Quantile(share float64) time.Duration {
	seen := 0
	for bucket, count := range h.counts {
		if seen += count; count == 0 || float64(seen) < share*float64(h.total) {
			continue
		}
		if bucket < fineBuckets {
			return time.Duration(bucket+1) * fine
		}
		return coarseFrom + time.Duration(bucket-fineBuckets+1)*coarse
	}
	return 0
}
