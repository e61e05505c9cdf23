package main

import (
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

// A second is one second of the overload probe.
type second struct {
	Rooms         int     `json:"rooms"`
	Due           int     `json:"due"`
	Delivered     int     `json:"delivered"`
	P99           float64 `json:"p99"`
	Cores         float64 `json:"cores"`
	Megabytes     float64 `json:"megabytes"`
	DriverLateP99 float64 `json:"driverLateP99"`
}

// The overload probe's seconds: at half of the capacity, at twice it, and at half again.
const calmSeconds, strainedSeconds, recoverySeconds = 2, 60, 5

// overload confines the server to one core, so that the driver has the rest to outrun it with. What
// it can carry is the number of school rooms that would fill that core at their cost under light load.
func (b *bench) overload(ctx context.Context) (result probeResult, err error) {
	confined, err := onOneCore(ours)
	if err != nil {
		return result, err
	}
	light, err := b.trial(ctx, confined, school)
	if err != nil {
		return result, err
	}
	capacity := int(math.Ceil(float64(school.Rooms) * light.Seconds * 1e6 / light.CPU))
	r, err := b.setUp(ctx, confined, racing("overload", driver.Shape{Rooms: 2 * capacity, Racers: school.Racers}))
	if err != nil {
		return result, err
	}
	defer r.stop()

	stages := func(seconds, rooms int) []driver.Stage {
		return slices.Repeat([]driver.Stage{{Length: time.Second, Pace: humanPace, Rooms: rooms}}, seconds)
	}
	plan := slices.Concat(stages(calmSeconds, capacity/2), stages(strainedSeconds, 2*capacity), stages(recoverySeconds, capacity/2))
	var cpu []time.Duration
	var memory []float64
	tallies, err := r.crowd.Play(ctx, plan, func() { cpu, memory = append(cpu, r.cpu()), append(memory, r.memory()) })
	if err != nil {
		return result, err
	}
	seconds, worst := make([]second, len(plan)), make([]float64, 2*capacity)
	for i, t := range tallies {
		seconds[i] = second{plan[i].Rooms, t.Due, t.Delivered, millis(t.Delays.Quantile(0.99)),
			(cpu[i+1] - cpu[i]).Seconds(), memory[i+1] / 1e6, millis(t.Lateness.Quantile(0.99))}
		for room, delay := range t.WorstByRoom {
			worst[room] = max(worst[room], millis(delay))
		}
	}
	return probeResult{Raw: seconds, Findings: judgeOverload(seconds, worst)}, nil
}

func onOneCore(s server) (server, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return s, err
	}
	core := 0
	for !allowed.IsSet(core) {
		core++
	}
	s.wrapper = []string{"taskset", "--cpu-list", strconv.Itoa(core)}
	return s, nil
}

func judgeOverload(seconds []second, worstByRoom []float64) []finding {
	calm, strained, after := seconds[calmSeconds-1], seconds[calmSeconds:][:strainedSeconds], seconds[calmSeconds+strainedSeconds:]
	var due, delivered int
	var p99, late float64
	for _, s := range seconds {
		due, delivered, p99, late = due+s.Due, delivered+s.Delivered, max(p99, s.P99), max(late, s.DriverLateP99)
	}
	slow := 0 // seconds until the delay is back for good
	for i, s := range after {
		if s.P99 > 1.5*calm.P99 {
			slow = i + 1
		}
	}
	at := func(second int) float64 { return strained[second-1].Megabytes }
	const third = strainedSeconds / 3
	typical, unluckiest := median(worstByRoom), slices.Max(worstByRoom)
	return []finding{
		found("Delay at twice the capacity",
			"%d school rooms on one core: p99 up to %.0f ms, from %.0f, with the driver up to %.0f ms late; longest delay %.0f ms in the median room, %.0f ms in the worst",
			strained[0].Rooms, p99, calm.P99, late, typical, unluckiest).against("no room has twice the median's", unluckiest <= 2*typical),
		found("Moves delivered at twice the capacity", "%d of %d", delivered, due).against("all", delivered == due),
		found("Memory at twice the capacity", "%.0f MB before; %.0f, %.0f and %.0f MB after %d, %d and %d s",
			calm.Megabytes, at(third), at(2*third), at(3*third), third, 2*third, 3*third).against("within 5% over the last two thirds", at(3*third) <= 1.05*at(third)),
		found("Recovery from twice the capacity", "p99 was over 1.5 times its old value for %d of the next %d s", slow, len(after)).
			against("within seconds", slow < len(after)),
	}
}

// stalledViewers uses a room so busy that a viewer's buffers fill during the warm-up. Its span is
// short, since the server drops a viewer who reads nothing for 20 s.
func (b *bench) stalledViewers(ctx context.Context) (result probeResult, err error) {
	const viewers, racers, pace, warmUp, longest = 20, 60, 80, 4 * time.Second, 6 * time.Second
	var trials []trial
	var resyncs int
	for _, shape := range []driver.Shape{{Rooms: 1, Racers: racers, Spectators: viewers}, {Rooms: 1, Racers: racers, Stalled: viewers}} {
		l := load{Name: "stalled", Shape: shape, Pace: pace}
		r, err := b.setUp(ctx, ours, l)
		if err != nil {
			return result, err
		}
		t, err := r.measure(ctx, l, warmUp, min(b.span, longest), nil)
		if err == nil && shape.Stalled > 0 {
			err = r.crowd.Resume(ctx)
		}
		trials, resyncs = append(trials, t), r.crowd.Resyncs
		r.stop()
		if err != nil {
			return result, err
		}
	}
	reading, stalled := trials[0], trials[1]
	// A viewer that got no fresh snapshot had not stalled far enough to test anything.
	met := stalled.CPU <= noise*reading.CPU && stalled.P99 <= noise*reading.P99 && stalled.Delivered == stalled.Due && resyncs >= viewers
	return probeResult{Raw: trials, Findings: []finding{
		found("Viewers who stop reading",
			"with %d stalled, %.1f µs a move and p99 %.0f ms; with them reading, %.1f µs and %.0f ms; %d got a fresh snapshot afterwards",
			viewers, stalled.cpuPerMove(), stalled.P99, reading.cpuPerMove(), reading.P99, resyncs).against("no cost to the others", met),
	}}, nil
}
