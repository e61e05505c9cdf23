// Package hub is the sliderace server as an [http.Handler]: its pages, its HTTP API and its
// WebSockets. Another program can mount it, at the root or under [http.StripPrefix].
package hub

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/metrics"
	"github.com/sliderace/sliderace/hub/internal/par"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/boltlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/redislog"
	"github.com/sliderace/sliderace/puzzle"
)

// A Hub is one instance of the server.
type Hub struct {
	config      Config
	public, lan *url.URL
	log         roomlog.Backend
	rooms       *live.Rooms
	connections connections
	addresses   *limits.Addresses
	metrics     *metrics.Metrics
	par         *par.Finder
	jobs        *limits.Jobs
	backlogs    *limits.Budget // of sockets, in bytes
	failures    *failure.Recorder
	routes      http.Handler

	shutdown    sync.Once
	shutdownErr error
}

// New opens the log and returns a Hub that is ready to serve. If it fails, stored data is as it was.
func New(config Config) (*Hub, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	l := config.Limits
	h := &Hub{
		config: config, jobs: limits.NewJobs(),
		backlogs:  limits.NewBudget(limits.Shares{Room: 48 << 20, Address: 128 << 20, All: 512 << 20}),
		addresses: limits.NewAddresses(l.Connections, l.ConnectionsPerAddress, l.RoomBurst),
	}
	if h.public, err = parseSiteURL("public URL", config.PublicURL); err != nil {
		return nil, err
	}
	if h.lan, err = parseSiteURL("LAN URL", config.LANURL); err != nil {
		return nil, err
	}
	backend := "redis"
	if config.Redis.URL != "" {
		h.log, err = config.Redis.open(context.Background(), config.Logger)
	} else {
		backend = "embedded"
		h.log, err = boltlog.Open(boltlog.Options{Dir: config.DataDir, MaxBytes: l.DataBytes, Logger: config.Logger})
	}
	if err != nil {
		return nil, err
	}
	h.metrics = metrics.New(backend)
	h.metrics.WatchStore(h.log)
	h.failures = failure.NewRecorder(h.metrics, config.Logger)
	h.par = par.New(config.Logger, h.failures, config.DataDir)
	h.rooms = live.NewRooms(live.Options{
		Log: h.log, Clock: h.log, Liveness: h.log, Health: h.log, Failures: h.failures,
		Metrics: h.metrics, Logger: config.Logger, MaxRooms: l.LiveRooms, MaxSpectators: l.Spectators,
		OnBoard:   func(code string, board puzzle.Board) { h.par.Find(code, board) }, // so that par is ready when the round ends
		OnRound:   reportTo(config.OnRound),
		Retention: replica.Retention{WithResults: config.KeepResults, WithoutResults: config.KeepEmpty},
	})
	h.routes = h.newRoutes()
	return h, nil
}

func (r Redis) open(ctx context.Context, logger *slog.Logger) (*redislog.Log, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return redislog.Open(ctx, redislog.Options{
		URL: r.URL, Mode: r.Mode, Prefix: r.Prefix, CAFile: r.CAFile, Logger: logger,
	})
}

// ServeHTTP serves the routes that docs/api.md lists.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.routes.ServeHTTP(w, r) }

// Metrics serves the Hub's Prometheus metrics.
func (h *Hub) Metrics() http.Handler { return h.metrics.Handler() }

// Shutdown turns /readyz off, stores what the Hub holds, asks its clients to reconnect, and releases
// the log. Call it before [http.Server.Shutdown], which does not know of WebSockets. If ctx ends
// first, what is not stored is left for the clients to send again, and the error says so.
func (h *Hub) Shutdown(ctx context.Context) error {
	h.shutdown.Do(func() {
		err := h.rooms.Shutdown(ctx)
		h.connections.closeAll(ctx, h.rooms)
		h.par.Close()
		h.shutdownErr = errors.Join(err, h.log.Close())
	})
	return h.shutdownErr
}
