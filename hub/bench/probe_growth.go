package main

import (
	"context"
	"syscall"
	"time"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

// tenfold is a finding on ten times the load. Memory counts from the empty server's.
func tenfold(what string, small, big trial) finding {
	const allowed = 12
	cpu, memory := big.CPU/small.CPU, big.addedMemory()/small.addedMemory()
	return found("Ten times the "+what, "%.1f times the CPU, %.1f times the memory", cpu, memory).against("12 times", max(cpu, memory) <= allowed)
}

func (b *bench) scaling(ctx context.Context) (result probeResult, err error) {
	var trials []trial
	for _, pair := range []struct {
		what       string
		small, big driver.Shape
	}{
		{"rooms (4 to 40, of 30 racers)", driver.Shape{Rooms: 4, Racers: 30}, driver.Shape{Rooms: 40, Racers: 30}},
		{"racers in a room (100 to 1,000)", driver.Shape{Rooms: 1, Racers: 100}, hall.Shape},
		{"spectators (200 to 2,000)", driver.Shape{Rooms: 1, Racers: 8, Spectators: 200}, stadium.Shape},
	} {
		for _, shape := range []driver.Shape{pair.small, pair.big} {
			var counter func(*rig) (float64, error)
			if shape.Spectators > 0 {
				counter = func(r *rig) (float64, error) { return allocations(r.main.port) }
			}
			t, err := b.countedTrial(ctx, ours, racing("scaling", shape), counter)
			if err != nil {
				return result, err
			}
			trials = append(trials, t)
		}
		result.Findings = append(result.Findings, tenfold(pair.what, trials[len(trials)-2], trials[len(trials)-1]))
	}
	few, many := trials[len(trials)-2], trials[len(trials)-1]
	met := many.Counted-few.Counted < 0.05*float64(many.Frames)
	result.Findings = append(result.Findings, found("Allocations with ten times the spectators",
		"%.0f for %d frames, from %.0f for %d", many.Counted, many.Frames, few.Counted, few.Frames).against("none for a viewer's frame", met))
	result.Raw = trials
	return result, nil
}

// roundsPlayed plays short, fast rounds, since each must wait out a countdown of a second.
func (b *bench) roundsPlayed(ctx context.Context) (result probeResult, err error) {
	const few = 2
	l := load{Name: "rounds", Shape: driver.Shape{Rooms: 10, Racers: 30}}
	r, err := b.setUp(ctx, ours, l)
	if err != nil {
		return result, err
	}
	defer r.stop()
	var after []trial
	seated := r.cpu()
	for range 10 * few {
		if err := r.crowd.StartRound(ctx); err != nil {
			return result, err
		}
		if _, err := r.crowd.Play(ctx, []driver.Stage{{Length: 200 * time.Millisecond, Pace: 50, Rooms: l.Rooms}}, func() {}); err != nil {
			return result, err
		}
		if err := r.crowd.EndRound(ctx); err != nil {
			return result, err
		}
		after = append(after, trial{Load: l, CPU: micros(r.cpu() - seated), Memory: r.memory(), EmptyMemory: r.emptyMemory})
	}
	return probeResult{Raw: after, Findings: []finding{tenfold("rounds played (2 to 20)", after[few-1], after[10*few-1])}}, nil
}

type starts struct {
	Rooms     int       `json:"rooms"`
	Ms        []float64 `json:"ms"`
	Megabytes []float64 `json:"megabytes"`
}

func (b *bench) startUp(ctx context.Context) (result probeResult, err error) {
	few, err := b.timeStarts(ctx, 10)
	if err != nil {
		return result, err
	}
	many, err := b.timeStarts(ctx, 10_000)
	if err != nil {
		return result, err
	}
	met := median(many.Ms) <= noise*median(few.Ms) && median(many.Megabytes) <= noise*median(few.Megabytes)
	return probeResult{Raw: []starts{few, many}, Findings: []finding{
		found("Start-up", "%.0f ms and %.0f MB with 10,000 rooms; %.0f ms and %.0f MB with 10",
			median(many.Ms), median(many.Megabytes), median(few.Ms), median(few.Megabytes)).against("no growth", met),
	}}, nil
}

func (b *bench) timeStarts(ctx context.Context, rooms int) (starts, error) {
	const restarts = 9
	timed, l := starts{Rooms: rooms}, load{Name: "start-up", Shape: driver.Shape{Rooms: rooms}}
	r, err := b.setUp(ctx, ours, l)
	if err != nil {
		return timed, err
	}
	defer r.stop()
	for range restarts {
		r.main.stop(syscall.SIGTERM)
		if r.main, err = b.startServer(ctx, ours, l, r); err != nil {
			return timed, err
		}
		timed.Ms, timed.Megabytes = append(timed.Ms, millis(r.main.startUp)), append(timed.Megabytes, r.memory()/1e6)
	}
	return timed, nil
}
