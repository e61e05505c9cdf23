package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

var storeState = prometheus.NewDesc("sliderace_store_state", "1 for the state that Redis or the data file is in.", []string{"state"}, nil)

// WatchStore asks the store at each scrape, since an idle instance makes no call that could fail.
func (m *Metrics) WatchStore(store roomlog.Health) {
	m.registry.MustRegister(storeCollector{store})
}

type storeCollector struct{ store roomlog.Health }

func (storeCollector) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- storeState }

func (c storeCollector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	states := map[string]float64{"ready": 0, "full": 0, "failing": 0}
	switch err := c.store.Ready(ctx); {
	case errors.Is(err, roomlog.ErrFull), err == nil && c.store.Usage() >= 1:
		states["full"] = 1
	case err != nil:
		states["failing"] = 1
	default:
		states["ready"] = 1
	}
	for state, value := range states {
		metrics <- prometheus.MustNewConstMetric(storeState, prometheus.GaugeValue, value, state)
	}
}
