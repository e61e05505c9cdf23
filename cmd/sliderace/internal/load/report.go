package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

// tolerableLag is how far the test may run behind before that shows beside a tick of 50 ms.
const tolerableLag = 20 * time.Millisecond

// A Report is what a test found. docs/load.md explains its fields.
type Report struct {
	Rooms      int     `json:"rooms"`
	Racers     int     `json:"racers"`
	Spectators int     `json:"spectators"`
	Seconds    float64 `json:"seconds"`

	Sent      int     `json:"sent"`
	Delivered int     `json:"delivered"`
	Unsent    int     `json:"unsent"`
	P50Ms     float64 `json:"p50Ms"`
	P99Ms     float64 `json:"p99Ms"`
	MaxMs     float64 `json:"maxMs"`

	OwnLagMs   float64        `json:"ownLagMs"`
	Bottleneck bool           `json:"bottleneck"`
	Refusals   map[string]int `json:"refusals"`
	Passed     bool           `json:"passed"`
	Warnings   []string       `json:"warnings"`
}

func (t *test) report(length, lag time.Duration) Report {
	ms := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1e3 }
	r := Report{
		Seconds: float64(length.Milliseconds()) / 1e3,
		Sent:    int(t.sent.Load()), Delivered: int(t.delivered.Load()), Unsent: int(t.unsent.Load()),
		P50Ms: ms(t.delays.quantile(0.5)), P99Ms: ms(t.delays.quantile(0.99)), MaxMs: ms(t.delays.quantile(1)),
		OwnLagMs: ms(lag), Bottleneck: lag > tolerableLag,
	}
	for _, played := range t.rooms {
		if len(played.racers) > 0 {
			r.Rooms++
			r.Racers += len(played.racers)
			r.Spectators += len(played.viewers) - len(played.racers)
		}
	}
	r.Refusals, r.Warnings = t.troubles.summary()
	warn := func(applies bool, format string, args ...any) {
		if applies {
			r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
		}
	}
	planned, snapshots := t.Rooms*(t.Racers+t.Spectators), t.troubles.snapshots.Load()
	warn(r.Racers+r.Spectators < planned, "Only %d of the %d viewers took part.", r.Racers+r.Spectators, planned)
	warn(r.Unsent > 0, "%d moves were not sent, because their racers were out of the round.", r.Unsent)
	warn(r.Delivered < r.Sent, "%d moves had not reached all their viewers %v after the end. The delays leave out what never came.", r.Sent-r.Delivered, t.Wait)
	warn(snapshots > 0, "Viewers started over from a snapshot %d times, after a break or because they fell behind.", snapshots)
	warn(r.Bottleneck, "This test was itself a bottleneck: it ran up to %.0f ms behind (p99), which the delays include. "+
		"Give it a machine of its own, or split the load among several.", r.OwnLagMs)
	r.Passed = r.Racers+r.Spectators == planned && r.Unsent == 0 && r.Delivered == r.Sent && len(r.Refusals) == 0
	return r
}

// troubles counts what went wrong, by kind. It is safe for concurrent use.
type troubles struct {
	snapshots atomic.Int64

	mu       sync.Mutex
	first    error
	counts   map[string]int // by advice
	refusals map[string]int // by the server's code
}

func (t *troubles) note(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.first == nil {
		t.first, t.counts, t.refusals = err, make(map[string]int), make(map[string]int)
	}
	t.counts[advise(err)]++
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		t.refusals[refusal.Code]++
	}
}

func (t *troubles) summary() (refusals map[string]int, warnings []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	refusals, warnings = make(map[string]int), []string{}
	maps.Copy(refusals, t.refusals)
	for _, advice := range slices.Sorted(maps.Keys(t.counts)) {
		warnings = append(warnings, fmt.Sprintf("%d × %s", t.counts[advice], advice))
	}
	return refusals, warnings
}

// remedies are by the server's error code.
var remedies = map[string]string{
	errcode.BadHostKey:  "Give the server's key with --host-key.",
	errcode.NoRoom:      "Do all the URLs share one Redis?",
	errcode.TooMany:     "This is a server limit: see --room-burst and the --max-* flags of sliderace serve.",
	errcode.RateLimited: "This is a server limit: lower --pace or, for rooms, raise the server's --room-burst.",
	errcode.RoomFull:    "This is a server limit: lower --racers.",
	errcode.OverLimit:   "This is a server limit: lower --pace or --duration.",
}

// advise words an error so that all of one kind read the same, and says what to do about it.
func advise(err error) string {
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		return fmt.Sprintf("the server said %s: %s %s", refusal.Code, refusal.Message, cmp.Or(remedies[refusal.Code], "See the server's log."))
	}
	switch broken, isNetwork := errors.AsType[*net.OpError](err); {
	case errors.Is(err, syscall.EMFILE):
		return "this test ran out of open files: raise its own limit (ulimit -n)"
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return "this test ran out of local ports: split the load among several machines"
	case errors.Is(err, context.DeadlineExceeded):
		return "the server took too long to answer"
	case isNetwork:
		return fmt.Sprintf("cannot reach the server: %v", &net.OpError{Op: broken.Op, Addr: broken.Addr, Err: broken.Err})
	}
	return err.Error()
}
