// Package load tests a server's capacity: it fills rooms with racers who move on a fixed schedule,
// and times each move from when it was due to when the room's other viewers have it.
package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

// A Plan says what to put on the server. Racers and Spectators are for each room.
type Plan struct {
	// URLs are home pages of instances that share their rooms. Each room's viewers are dealt among them.
	URLs                      []string
	HostKey                   string
	Rooms, Racers, Spectators int
	Pace                      float64 // moves a second from each racer
	Duration                  time.Duration
	// Wait is how long a move may still arrive after the last was due.
	Wait time.Duration
}

// Progress is how far a test has come.
type Progress struct {
	Viewers         int
	Racing          bool
	Elapsed         time.Duration // since the racing began
	Sent, Delivered int
	P99             time.Duration
}

type test struct {
	Plan
	rooms []*testRoom

	viewers, sent, unsent, delivered atomic.Int64
	began                            atomic.Pointer[time.Time]
	delays, lateness                 histogram
	troubles                         troubles
}

// Run carries the plan out, calling progress each second, and deletes its rooms. If the server
// refuses some rooms or viewers, it goes on with the rest and says so in the report. If ctx ends
// during the racing, it reports on the moves so far.
func Run(ctx context.Context, plan Plan, progress func(Progress)) (Report, error) {
	t := &test{Plan: plan}
	stopWatching := t.watch(progress)
	var report Report
	err := t.setUp(ctx)
	if err == nil {
		report = t.play(ctx, time.Now())
	}
	stopWatching()
	if left := t.cleanUp(context.WithoutCancel(ctx)); left > 0 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("%d of the test's rooms could not be deleted. They will expire.", left))
	}
	return report, err
}

// play follows the schedule that starts at began.
func (t *test) play(ctx context.Context, began time.Time) Report {
	waits := readWaits()
	t.began.Store(&began)
	var racers sync.WaitGroup
	for _, r := range t.rooms {
		for _, racer := range r.racers {
			racers.Go(func() { t.race(ctx, racer, began) })
		}
	}
	racers.Wait()
	length := min(time.Since(began), t.Duration)
	// Even after an interrupt: the moves on their way would otherwise count as lost.
	for end := time.Now().Add(t.Wait); t.delivered.Load() < t.sent.Load() && time.Now().Before(end); {
		time.Sleep(10 * time.Millisecond)
	}
	return t.report(length, max(t.lateness.quantile(0.99), waits.p99Since()))
}

// race makes each move at a random time within its own interval, so as not to keep step with the
// server's ticks. A move that is overdue goes at once: none is skipped or put off.
func (t *test) race(ctx context.Context, racer *viewer, began time.Time) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for n := 0.0; ; n++ {
		seconds := (n + rand.Float64()) / t.Pace
		if seconds >= t.Duration.Seconds() {
			return
		}
		due := began.Add(time.Duration(seconds * float64(time.Second)))
		timer.Reset(time.Until(due))
		select {
		case <-timer.C:
		case <-ctx.Done():
			return
		}
		t.lateness.add(time.Since(due))
		if racer.move(due) {
			t.sent.Add(1)
		} else {
			t.unsent.Add(1)
		}
	}
}

func (t *test) watch(progress func(Progress)) (stop func()) {
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-done:
				return
			case <-ticks:
			}
			p := Progress{Viewers: int(t.viewers.Load()), Delivered: int(t.delivered.Load()), Sent: int(t.sent.Load()), P99: t.delays.quantile(0.99)}
			if began := t.began.Load(); began != nil {
				p.Racing, p.Elapsed = true, time.Since(*began)
			}
			progress(p)
		}
	})
	return func() {
		close(done)
		watcher.Wait()
	}
}
