package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

// A trial is one measured span of one load on one fresh server. CPU is in microseconds, memory in
// bytes and delay in milliseconds. The server's CPU and memory include Redis's.
type trial struct {
	Server string `json:"server"`
	Load   load   `json:"load"`
	Error  string `json:"error,omitempty"`

	Seconds   float64 `json:"seconds"`
	Sent      int     `json:"sent"`
	Due       int     `json:"due"`
	Delivered int     `json:"delivered"`
	Heard     int     `json:"heard"`
	Bytes     int     `json:"bytes"`
	Frames    int     `json:"frames"`
	Results   int     `json:"results,omitempty"`
	P50       float64 `json:"p50"`
	P99       float64 `json:"p99"`

	CPU         float64 `json:"cpu"`
	RedisCPU    float64 `json:"redisCpu,omitempty"`
	JoinCPU     float64 `json:"joinCpu"`
	Memory      float64 `json:"memory"`
	MappedFiles float64 `json:"mappedFiles"`
	EmptyMemory float64 `json:"emptyMemory"`
	// Counted is how much a probe's counter grew in the span.
	Counted float64 `json:"counted,omitempty"`

	DriverCPU     float64 `json:"driverCpu"`
	DriverLateP99 float64 `json:"driverLateP99"`
}

func (t trial) perMove(total float64) float64 { return total / float64(t.Sent) }
func (t trial) cpuPerMove() float64           { return t.perMove(t.CPU) }
func (t trial) framesPerMove() float64        { return t.perMove(float64(t.Frames)) }
func (t trial) driverCores() float64          { return t.DriverCPU / 1e6 / t.Seconds }
func (t trial) p99() float64                  { return t.P99 }
func (t trial) megabytes() float64            { return t.Memory / 1e6 }
func (t trial) fileMegabytes() float64        { return t.MappedFiles / 1e6 }
func (t trial) addedMemory() float64          { return t.Memory - t.EmptyMemory }
func (t trial) joinCPU() float64              { return t.JoinCPU / float64(t.Load.Connections()) }

func (t trial) kilobytesEach() float64 { return t.addedMemory() / 1e3 / float64(t.Load.Connections()) }

// bytesEach is what a viewer receives in a second, WebSocket framing included.
func (t trial) bytesEach() float64 {
	return float64(t.Bytes) / t.Seconds / float64(t.Load.Connections())
}

func (t trial) summary() string {
	if t.Sent == 0 {
		return fmt.Sprintf("%.1f KB a connection, %.0f µs a join", t.kilobytesEach(), t.joinCPU())
	}
	return fmt.Sprintf("%.1f µs a move (Redis %.1f), %.2f frames and %.1f viewers a move, %.0f B/s, p99 %.1f ms, %.0f MB, delivered %d of %d; driver %.2f cores, %.1f ms late",
		t.cpuPerMove(), t.perMove(t.RedisCPU), t.framesPerMove(), t.perMove(float64(t.Heard)), t.bytesEach(), t.P99, t.megabytes(), t.Delivered, t.Due,
		t.driverCores(), t.DriverLateP99)
}

func millis(d time.Duration) float64 { return d.Seconds() * 1e3 }
func micros(d time.Duration) float64 { return d.Seconds() * 1e6 }

func (b *bench) trial(ctx context.Context, s server, l load) (trial, error) {
	return b.countedTrial(ctx, s, l, nil)
}

// countedTrial also reads a counter, if it is given one, at each end of the span.
func (b *bench) countedTrial(ctx context.Context, s server, l load, counter func(*rig) (float64, error)) (trial, error) {
	r, err := b.setUp(ctx, s, l)
	if err != nil {
		return trial{Server: s.key, Load: l}, err
	}
	defer r.stop()
	t, err := r.measure(ctx, l, b.warmUp, b.span, counter)
	t.Server = s.key
	return t, err
}

func (r *rig) measure(ctx context.Context, l load, warmUp, span time.Duration, counter func(*rig) (float64, error)) (trial, error) {
	t := trial{Load: l, JoinCPU: micros(r.joinCPU), EmptyMemory: r.emptyMemory}
	if l.Pace == 0 {
		err := r.crowd.Rest(ctx, time.Second)
		t.Memory, t.MappedFiles = r.memory(), r.mappedFiles()
		return t, err
	}
	type reading struct {
		cpu, redis, driver time.Duration
		counted            float64
	}
	var from, to reading
	var counterErr error
	stages := []driver.Stage{{Length: warmUp, Pace: l.Pace, Rooms: l.Rooms, Round: l.Round}, {Length: span, Pace: l.Pace, Rooms: l.Rooms, Round: l.Round}}
	tallies, err := r.crowd.Play(ctx, stages, func() {
		from, to = to, reading{cpu: r.cpu(), redis: r.redis.cpu(), driver: ownCPU()}
		t.Memory, t.MappedFiles = r.memory(), r.mappedFiles()
		if counter != nil && counterErr == nil {
			to.counted, counterErr = counter(r)
		}
	})
	if err != nil {
		return t, err
	}
	tally := tallies[1]
	t.Seconds, t.Sent, t.Due, t.Delivered, t.Heard = span.Seconds(), tally.Sent, tally.Due, tally.Delivered, tally.Heard
	t.Bytes, t.Frames, t.Results = tally.Bytes, tally.Frames, tally.Results
	t.P50, t.P99 = millis(tally.Delays.Quantile(0.5)), millis(tally.Delays.Quantile(0.99))
	t.CPU, t.RedisCPU, t.Counted = micros(to.cpu-from.cpu), micros(to.redis-from.redis), to.counted-from.counted
	t.DriverCPU, t.DriverLateP99 = micros(to.driver-from.driver), millis(tally.Lateness.Quantile(0.99))
	if l.Round > 0 && t.Results == 0 {
		return t, errors.New("no round ended")
	}
	return t, counterErr
}
