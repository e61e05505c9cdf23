package failure

import (
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/internal/metrics"
	"github.com/sliderace/sliderace/room"
)

// A cause is logged once in logEvery, however many clients meet it, and no more than maxCauses are.
const (
	logEvery  = time.Minute
	maxCauses = 100
)

// ErrPanic stands for a panic that has been recorded.
var ErrPanic = errors.New("the server panicked")

// A Recorder is safe for concurrent use.
type Recorder struct {
	metrics *metrics.Metrics
	logger  *slog.Logger

	mu     sync.Mutex
	logged map[string]bool
	since  time.Time
}

// NewRecorder counts in the metrics and writes to the logger.
func NewRecorder(m *metrics.Metrics, logger *slog.Logger) *Recorder {
	return &Recorder{metrics: m, logger: logger, logged: map[string]bool{}}
}

// Refuse returns what one client is to be told of an error, and counts that.
func (r *Recorder) Refuse(err error) *room.Error {
	r.Note(err)
	refusal := Explain(err)
	r.metrics.Refused(refusal.Code)
	return refusal
}

// Note logs an error, unless it is an everyday one or has just been logged.
func (r *Recorder) Note(err error) {
	if _, expected := explain(err); !expected && r.isNew(err.Error()) {
		r.logger.Error("cannot serve a request or a room", "error", err)
	}
}

func (r *Recorder) isNew(cause string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now := time.Now(); now.Sub(r.since) >= logEvery {
		r.since = now
		clear(r.logged)
	}
	if r.logged[cause] || len(r.logged) >= maxCauses {
		return false
	}
	r.logged[cause] = true
	return true
}

// Panicked records what recover returned, in the goroutine that panicked. what is such as "a room",
// and attributes go to the log.
func (r *Recorder) Panicked(what string, cause any, attributes ...any) {
	r.metrics.Panics.Inc()
	r.logger.Error(what+" panicked", append(attributes, "panic", cause, "stack", string(debug.Stack()))...)
}
