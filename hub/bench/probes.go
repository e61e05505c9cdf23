package main

import (
	"context"
	"fmt"
	"syscall"
	"time"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

// A probe measures those of sliderace's targets that the comparison does not.
type probe struct {
	key     string
	measure func(*bench, context.Context) (probeResult, error)
}

func (p probe) name() string { return p.key }

var probes = []probe{
	{"lone", (*bench).loneMove},
	{"instances", (*bench).acrossInstances},
	{"kinds", (*bench).kindsOfRound},
	{"redis-work", (*bench).redisWork},
	{"scaling", (*bench).scaling},
	{"rounds", (*bench).roundsPlayed},
	{"start-up", (*bench).startUp},
	{"overload", (*bench).overload},
	{"stalled", (*bench).stalledViewers},
}

type probeResult struct {
	Name     string    `json:"name"`
	Error    string    `json:"error,omitempty"`
	Findings []finding `json:"findings"`
	Raw      any       `json:"raw"`
}

// A finding is a measurement for the docs, with its target for whoever runs the benchmark.
type finding struct {
	What     string `json:"what"`
	Measured string `json:"measured"`
	Target   string `json:"target"`
	Met      bool   `json:"met"`
}

func found(what, format string, args ...any) finding {
	return finding{What: what, Measured: fmt.Sprintf(format, args...)}
}

func (f finding) against(target string, met bool) finding {
	f.Target, f.Met = target, met
	return f
}

// noise is how far apart two single measurements may be and still count as the same.
const noise = 1.25

// loneMove alternates the echo and sliderace, so that both meet the machine in the same state.
func (b *bench) loneMove(ctx context.Context) (result probeResult, err error) {
	const moves, gap = 31, 40 * time.Millisecond // with three servers, each is quiet for over two ticks
	echo := floor
	echo.protocol = driver.Echo{}
	var rigs []*rig
	for i, s := range []server{echo, ours, oursRedis} {
		r, err := b.setUp(ctx, s, racing("lone", driver.Shape{Rooms: 1, Racers: min(i+1, 2)}))
		if err != nil {
			return result, err
		}
		defer r.stop()
		rigs = append(rigs, r)
	}
	delays := make([][]float64, len(rigs))
	for range moves {
		for i, r := range rigs {
			if err := r.crowd.Rest(ctx, gap); err != nil {
				return result, err
			}
			delay, err := r.crowd.LoneMove(ctx)
			if err != nil {
				return result, err
			}
			delays[i] = append(delays[i], millis(delay))
		}
	}
	bare, embedded, withRedis := median(delays[0]), median(delays[1]), median(delays[2])
	return probeResult{Raw: delays, Findings: []finding{
		found("A lone move, to a rival on loopback", "%.2f ms, or %.2f ms with Redis; a bare echo takes %.2f ms", embedded, withRedis, bare).
			against("twice the echo, plus 1 ms", max(embedded, withRedis) <= 2*bare+1),
	}}, nil
}

func (b *bench) redisWork(ctx context.Context) (result probeResult, err error) {
	const spectators, idleInstances = 10, 3
	var trials []trial
	for _, setting := range []struct{ spectators, instances int }{{spectators, 0}, {10 * spectators, 0}, {spectators, idleInstances}} {
		t, err := b.redisTrial(ctx, setting.spectators, setting.instances)
		if err != nil {
			return result, err
		}
		trials = append(trials, t)
	}
	base := trials[0]
	compare := func(what string, t trial) finding {
		return found(what, "%.1f µs and %.2f commands a move, from %.1f and %.2f",
			t.perMove(t.RedisCPU), t.perMove(t.Counted), base.perMove(base.RedisCPU), base.perMove(base.Counted)).
			against("no more", t.RedisCPU <= noise*base.RedisCPU && t.Counted <= noise*base.Counted)
	}
	return probeResult{Raw: trials, Findings: []finding{
		compare("Redis's work with ten times the spectators", trials[1]),
		compare("Redis's work with three more instances that don't show the rooms", trials[2]),
	}}, nil
}

func (b *bench) redisTrial(ctx context.Context, spectators, idleInstances int) (trial, error) {
	l := racing("redis-work", driver.Shape{Rooms: 10, Racers: 30, Spectators: spectators})
	r, err := b.setUp(ctx, oursRedis, l)
	if err != nil {
		return trial{}, err
	}
	defer r.stop()
	for range idleInstances {
		other, err := b.startServer(ctx, oursRedis, l, r)
		if err != nil {
			return trial{}, err
		}
		defer other.stop(syscall.SIGKILL)
	}
	return r.measure(ctx, l, b.warmUp, b.span, func(r *rig) (float64, error) { return redisCommands(r.redis.port) })
}
