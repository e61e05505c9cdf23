package soak

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
)

var (
	length = flag.Duration("soak", time.Second, "how long to go on starting rounds")
	seed   = flag.Uint64("soak-seed", 1, "decides who does what in each room")
)

const (
	roomsAtOnce = 3 // on each log
	// A room in use is renewed after a quarter of this. The rest is the margin for a busy machine.
	retention = 5 * time.Second
)

// A deployment is the hubs on one log, and the count of what was done to them.
type deployment struct {
	name  string
	sites []*hubtest.Site

	rooms, rounds, joins, drops, floods, moves, solves, solvedMoves atomic.Int64
}

func deploy(t *testing.T, name string, hubs int, config hub.Config) *deployment {
	config.KeepResults, config.KeepEmpty, config.Limits.RoomBurst = retention, retention, 1_000_000
	d := &deployment{name: name}
	for range hubs {
		d.sites = append(d.sites, hubtest.Start(t, config))
	}
	return d
}

func (d *deployment) metric(name string) (sum int64) {
	for _, site := range d.sites {
		sum += int64(site.Metric(name))
	}
	return sum
}

func TestSoak(t *testing.T) {
	redis := redistest.Start(t)
	deployments := []*deployment{
		deploy(t, "embedded", 1, hub.Config{}),
		deploy(t, "redis", 2, hub.Config{Redis: hub.Redis{URL: redis.URL}}),
	}
	idle := measureRedis(redis)

	// One round in each room fills the pools and tables that are made on first use. Deleting those
	// rooms spares the wait for them to expire.
	keepBusy(t, deployments, 0, func(*rand.Rand) bool { return true })
	awaitIdle(t, deployments)
	before := footprint{measureProcess(), idle}
	before.clients = measureRedis(redis).clients

	keepBusy(t, deployments, *length, func(random *rand.Rand) bool { return random.IntN(2) == 0 })
	awaitIdle(t, deployments)
	parsKiB := 0
	for _, d := range deployments {
		t.Logf("%s: %d rooms, %d rounds, %d joins, %d drops, %d floods, %d moves, %d solves", d.name,
			d.rooms.Load(), d.rounds.Load(), d.joins.Load(), d.drops.Load(), d.floods.Load(), d.moves.Load(), d.solves.Load())
		d.checkMetrics(t)
		parsKiB += len(d.sites) * min(int(d.rounds.Load()), maxPars) * parBytes >> 10
	}
	awaitReturnTo(t, before, parsKiB, redis)
}

// keepBusy plays at least one round in each of roomsAtOnce rooms, and stops at the first fault.
func keepBusy(t *testing.T, deployments []*deployment, length time.Duration, deletes func(*rand.Rand) bool) {
	ctx, fail := context.WithCancelCause(t.Context())
	defer fail(nil)
	until := time.Now().Add(length)
	var players sync.WaitGroup
	for _, d := range deployments {
		for range roomsAtOnce {
			players.Go(func() {
				for more := true; more; more = ctx.Err() == nil && time.Now().Before(until) {
					number := d.rooms.Add(1)
					random := rand.New(rand.NewPCG(*seed, uint64(number)))
					if err := playRoom(ctx, d, random, until, deletes(random)); err != nil {
						fail(fmt.Errorf("%s, room %d of seed %d: %w", d.name, number, *seed, err))
					}
				}
			})
		}
	}
	players.Wait()
	if err := context.Cause(ctx); err != nil {
		t.Fatal(err)
	}
}

func awaitIdle(t *testing.T, deployments []*deployment) {
	for _, d := range deployments {
		for _, gauge := range []string{"sliderace_connections", "sliderace_rooms"} {
			hubtest.Eventually(t, d.name+" has "+gauge+" at 0", func() bool { return d.metric(gauge) == 0 })
		}
	}
}

func (d *deployment) checkMetrics(t *testing.T) {
	for name, want := range map[string]int64{
		"sliderace_moves_total":                  d.moves.Load(),
		"sliderace_solves_total":                 d.solves.Load(),
		"sliderace_solve_duration_seconds_count": d.solves.Load(),
		"sliderace_solve_moves_sum":              d.solvedMoves.Load(),
		"sliderace_panics_total":                 0,
	} {
		if got := d.metric(name); got != want {
			t.Errorf("%s: %s is %d, want %d", d.name, name, got, want)
		}
	}
}
