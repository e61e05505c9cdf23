package driver

import (
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// A Histogram counts durations up to a minute, to three digits.
type Histogram struct{ micros *hdrhistogram.Histogram }

func (h *Histogram) add(d time.Duration) {
	if h.micros == nil {
		h.micros = hdrhistogram.New(1, time.Minute.Microseconds(), 3)
	}
	_ = h.micros.RecordValue(min(max(d, 0), time.Minute).Microseconds()) // which is within its range
}

// Quantile is the duration that so great a share was within, or 0 if nothing was added.
func (h *Histogram) Quantile(share float64) time.Duration {
	if h.micros == nil {
		return 0
	}
	return time.Duration(h.micros.ValueAtPercentile(100*share)) * time.Microsecond
}
