package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

// A load is who connects, and how many moves a second each racer makes. At pace 0 they stay in the lobby.
type load struct {
	Name string `json:"name"`
	driver.Shape
	Pace int `json:"pace"`
	// Round is how often each room ends a round and starts the next, or 0 for one long round.
	Round time.Duration `json:"round,omitempty"`
}

func (l load) name() string { return l.Name }

const humanPace = 5

func racing(name string, shape driver.Shape) load {
	return load{Name: name, Shape: shape, Pace: humanPace}
}

var (
	school  = racing("school", driver.Shape{Rooms: 20, Racers: 30})
	friends = racing("friends", driver.Shape{Rooms: 500, Racers: 4})
	evening = load{"evening", driver.Shape{Rooms: 200, Racers: 8}, humanPace, 10 * time.Second}
	stadium = racing("stadium", driver.Shape{Rooms: 1, Racers: 8, Spectators: 2000})
	hall    = racing("hall", driver.Shape{Rooms: 1, Racers: 1000})
	idle    = load{Name: "idle", Shape: driver.Shape{Rooms: 400, Racers: 25}}
	loads   = []load{school, friends, evening, stadium, hall, idle}
)

// A bench is one run of the program.
type bench struct {
	loads                []load
	servers              []server
	probes               []probe
	repeats              int
	warmUp, span, budget time.Duration
	binary, node, out    string

	scratch string
	results results
}

// run saves the results after every measurement. The other targets come after the first turn, so a
// run that is cut short has something of everything.
func (b *bench) run(ctx context.Context) (err error) {
	deadline := time.Now().Add(b.budget)
	if err := b.raiseFileLimit(); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "sliderace-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	if err := b.build(ctx); err != nil {
		return err
	}
	b.describe(ctx)
	if err := b.results.save(b.out); err != nil {
		return err
	}
	for _, step := range b.steps() {
		if ctx.Err() != nil || time.Now().After(deadline) {
			log.Print("stopping early")
			return nil
		}
		step(ctx)
		if err := b.results.save(b.out); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) steps() (steps []func(context.Context)) {
	for turn := range b.repeats {
		for _, l := range b.loads {
			for i := range b.servers {
				s := b.servers[(i+turn)%len(b.servers)] // a different one goes first in each turn
				steps = append(steps, func(ctx context.Context) { b.takeTurn(ctx, turn+1, s, l) })
			}
		}
		if turn == 0 {
			for _, p := range b.probes {
				steps = append(steps, func(ctx context.Context) { b.takeProbe(ctx, p) })
			}
		}
	}
	return steps
}

func (b *bench) takeTurn(ctx context.Context, turn int, s server, l load) {
	began := time.Now()
	t, err := b.trial(ctx, s, l)
	if ctx.Err() != nil {
		return
	}
	outcome := t.summary()
	if err != nil {
		t.Error, outcome = err.Error(), err.Error()
	}
	log.Printf("turn %d  %-8s %-11s %4.1fs  %s", turn, l.Name, s.key, time.Since(began).Seconds(), outcome)
	b.results.Trials = append(b.results.Trials, t)
}

func (b *bench) takeProbe(ctx context.Context, p probe) {
	began := time.Now()
	result, err := p.measure(b, ctx)
	if ctx.Err() != nil {
		return
	}
	if result.Name = p.key; err != nil {
		result.Error = err.Error()
	}
	log.Printf("target  %-20s %4.1fs  %v %s", p.key, time.Since(began).Seconds(), result.Findings, result.Error)
	b.results.Probes = append(b.results.Probes, result)
}

// raiseFileLimit sets the limit explicitly, since Go would otherwise give children the old one.
func (b *bench) raiseFileLimit() error {
	const spare, forProbes = 200, 8000
	need := 0
	if len(b.probes) > 0 {
		need = forProbes
	}
	for _, l := range b.loads {
		need = max(need, l.Connections())
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return err
	}
	if limit.Max < uint64(need+spare) {
		return fmt.Errorf("these loads need %d open files, and the hard limit is %d: raise it (ulimit -Hn)", need+spare, limit.Max)
	}
	limit.Cur = limit.Max
	return syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
}

func (b *bench) needsNode() bool {
	return len(b.loads) > 0 && slices.ContainsFunc(b.servers, func(s server) bool { return s.script != "" })
}
