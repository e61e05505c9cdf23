// Package metrics defines what an instance exports to Prometheus. No label holds anything that users
// choose freely.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

// Metrics are one hub's, in a registry of their own, so that a program can hold several hubs.
type Metrics struct {
	Connections, Rooms         prometheus.Gauge
	Reconnects, SlowViewers    prometheus.Counter
	Gaps, Rebuilds, LogErrors  prometheus.Counter
	Panics                     prometheus.Counter
	FanoutDelay                prometheus.Observer
	LogAppend, LogSync         prometheus.Observer
	moves, rejected, solves    prometheus.Counter
	hints                      prometheus.Counter
	solveDuration, solveLength prometheus.Observer
	closes, refusals, rounds   *prometheus.CounterVec
	registry                   *prometheus.Registry
}

// New makes the metrics of a hub whose log is on the named back end.
func New(backend string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("sliderace_", registry))
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	histogram := func(name, help string, buckets ...float64) prometheus.Observer {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	delays := []float64{.0005, .001, .0025, .005, .01, .025, .05, .06, .075, .1, .25, .5, 1, 2.5, 10}
	logCalls := with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "log_duration_seconds", Help: "Time that a room waits for the log.", Buckets: delays,
	}, []string{"backend", "operation"})

	m := &Metrics{
		moves:    counter("moves_total", "Single-tile moves made."),
		rejected: counter("moves_rejected_total", "Single-tile moves in frames that were refused."),
		solves:   counter("solves_total", "Boards solved in rooms."),
		hints:    counter("hints_total", "Hints given in rooms."),
		rounds: with.NewCounterVec(prometheus.CounterOpts{
			Name: "rounds_total", Help: "Rounds that have ended, by their kind.",
		}, []string{"game", "timing", "match"}),
		solveDuration: histogram("solve_duration_seconds", "Official times of people's solves.",
			1, 2.5, 5, 10, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1200, 3600),
		solveLength: histogram("solve_moves", "Moves in people's solves.",
			10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 1000, 2500, 5000),
		Connections: gauge("connections", "Open WebSocket connections."),
		Rooms:       gauge("rooms", "Rooms that are live on this instance."),
		Reconnects:  counter("reconnects_total", "Racers who took their seat again with its token."),
		SlowViewers: counter("slow_viewers_total", "Times that a viewer fell behind and was owed a fresh snapshot."),
		Gaps:        counter("log_gaps_repaired_total", "Times that a room read from the log what pub/sub had lost."),
		Rebuilds:    counter("log_rebuilds_total", "Times that a room was rebuilt because it differed from the log."),
		LogErrors:   counter("log_errors_total", "Calls to the log that failed."),
		Panics:      counter("panics_total", "Panics that ended one connection, request, room or search."),
		FanoutDelay: histogram("fanout_delay_seconds",
			"Time from a tick's first input reaching this instance to the tick's last frame leaving it.", delays...),
		LogAppend: logCalls.WithLabelValues(backend, "append"),
		LogSync:   logCalls.WithLabelValues(backend, "sync"),
		closes: with.NewCounterVec(prometheus.CounterOpts{
			Name: "closes_total", Help: "WebSocket connections that have closed.",
		}, []string{"reason"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "refusals_total", Help: "Messages and requests that were refused, by error code.",
		}, []string{"code"}),
		registry: registry,
	}
	// A series that exists from the start has a rate from the start.
	m.closes.WithLabelValues("client")
	m.rounds.WithLabelValues(kindOf(&room.Record{})...)
	m.refusals.WithLabelValues(errcode.RateLimited)
	return m
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// Count takes an event of an entry that this instance logged. So each counts once over all instances.
func (m *Metrics) Count(e room.Event) {
	switch e.Kind {
	case room.Moved:
		m.moves.Add(float64(len(e.Letters)))
	case room.Refused:
		m.Rejected(len(e.Letters))
	case room.BoardSolved:
		m.solved(e.BoardMs, e.BoardMoves, e.Bot)
	case room.Finished:
		if e.Boards == 0 { // a rush's last board has been counted
			m.solved(e.Ms, e.N, e.Bot)
		}
	case room.Hinted:
		m.hints.Inc()
	case room.Over:
		m.rounds.WithLabelValues(kindOf(e.Record)...).Inc()
	}
}

// kindOf gives the labels of rounds_total.
func kindOf(round *room.Record) []string {
	game, timing, match := "race", "together", "none"
	switch {
	case round.Rush:
		game = "rush"
	case round.WinBy == "moves":
		game = "moves"
	}
	if !round.ClosedAt.IsZero() {
		timing = "open"
	}
	for _, result := range round.Results {
		switch {
		case result.Team != 0:
			match = "teams"
		case result.Opponent != 0:
			match = "knockout"
		}
	}
	return []string{game, timing, match}
}

func (m *Metrics) solved(ms, moves int, byBot bool) {
	m.solves.Inc()
	if !byBot {
		m.solveDuration.Observe(float64(ms) / 1000)
		m.solveLength.Observe(float64(moves))
	}
}

// Rejected counts the moves of a frame that was refused.
func (m *Metrics) Rejected(moves int) { m.rejected.Add(float64(moves)) }

// Refused counts a refusal. Only package failure calls it.
func (m *Metrics) Refused(code string) { m.refusals.WithLabelValues(code).Inc() }

// Closed counts a connection that has ended.
func (m *Metrics) Closed(reason string) { m.closes.WithLabelValues(reason).Inc() }
