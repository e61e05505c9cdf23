// Package live runs the rooms that an instance has viewers for. One goroutine owns each: it logs what
// its guests send, applies the log, and sends the frames. step.go is the place to begin.
package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/metrics"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// The errors of an instance that will not take more.
var (
	ErrShuttingDown = refusal.New(errcode.Unavailable, "refusal.restarting")
	ErrTooManyRooms = refusal.New(errcode.Unavailable, "refusal.limit.rooms")
)

// Options are what all of an instance's rooms share.
type Options struct {
	Log       roomlog.Log
	Clock     roomlog.Clock
	Liveness  roomlog.Liveness
	Health    roomlog.Health
	Failures  *failure.Recorder
	Retention replica.Retention
	Metrics   *metrics.Metrics
	Logger    *slog.Logger
	// OnBoard hears of each board as it is released, in its room's goroutine.
	OnBoard func(code string, board puzzle.Board)
	// OnRound, if set, is told of each finished round: see report.go.
	OnRound       func(context.Context, Report) error
	MaxRooms      int
	MaxSpectators int // in one room
}

// Rooms is an instance's live rooms. It is safe for concurrent use.
type Rooms struct {
	Options
	startedAt int64
	running   sync.WaitGroup
	draining  chan struct{}
	// ctx ends when a shutdown has run out of time.
	ctx    context.Context
	cancel context.CancelFunc

	mu     sync.Mutex
	byCode map[string]*Room
}

// NewRooms starts with no room live. It needs a Shutdown.
func NewRooms(options Options) *Rooms {
	rs := &Rooms{Options: options, draining: make(chan struct{}), byCode: make(map[string]*Room)}
	rs.ctx, rs.cancel = context.WithCancel(context.Background())
	rs.startedAt = rs.now()
	rs.running.Go((&purger{rooms: rs, log: options.Log, givenUp: map[string]uint64{}}).run)
	return rs
}

func (rs *Rooms) now() int64 { return rs.Clock.Now().UnixMilli() }

func (rs *Rooms) storeIsFull() bool { return rs.Health.Usage() >= 1 }

func (rs *Rooms) replicaOptions(code string) replica.Options {
	return replica.Options{Log: rs.Log, Clock: rs.Clock, Code: code, Retention: rs.Retention}
}

// Create stores a new room, with a first entry, such as its class list, unless that is nil. What the rules
// refuse gives a [*room.Error].
func (rs *Rooms) Create(ctx context.Context, settings []byte, first *room.Entry) (code, hostToken string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*logTimeout)
	defer cancel()
	hostToken = token.New()
	secrets := replica.Secrets{HostToken: token.Hash(hostToken), Salt: token.New()}
	for range 20 {
		code = token.Code()
		var r *room.Room
		if r, err = room.New(code, settings, rs.now()); err != nil {
			return "", "", err
		}
		if err = rs.applyFirst(r, first); err != nil {
			return "", "", err
		}
		err = replica.Create(ctx, rs.replicaOptions(code), r, secrets)
		if !errors.Is(err, roomlog.ErrExists) {
			break
		}
	}
	return code, hostToken, err
}

func (rs *Rooms) applyFirst(r *room.Room, first *room.Entry) (err error) {
	if first != nil {
		first.At = rs.now()
		r.Apply(first, func(e room.Event) {
			if e.Kind == room.Refused {
				err = e.Err
			}
		})
	}
	return err
}

// Acquire returns the room, loading it if need be. It stays live until its Release.
func (rs *Rooms) Acquire(ctx context.Context, code string) (*Room, error) {
	r, err := rs.hold(code)
	if err != nil {
		return nil, err
	}
	select {
	case <-r.opened:
		return r, nil
	case <-r.done:
		err = r.err
	case <-ctx.Done():
		err = ctx.Err()
	}
	r.Release()
	return nil, err
}

func (rs *Rooms) hold(code string) (*Room, error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	r := rs.byCode[code]
	switch {
	case rs.Draining():
		return nil, ErrShuttingDown
	case r != nil:
	case len(rs.byCode) >= rs.MaxRooms:
		return nil, ErrTooManyRooms
	default:
		r = newRoom(rs, code)
		rs.byCode[code] = r
		rs.running.Go(r.run)
	}
	r.holders.Add(1)
	return r, nil
}

// Release undoes Acquire.
func (r *Room) Release() {
	if r.holders.Add(-1) == 0 {
		signal(r.inbox.wake)
	}
}

// retire takes the room off the list, so that the next Acquire loads it anew. With onlyIfUnused it
// does not, if someone holds it.
func (rs *Rooms) retire(r *Room, onlyIfUnused bool) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if onlyIfUnused && r.holders.Load() > 0 {
		return false
	}
	if rs.byCode[r.code] == r {
		r.unfollow() // first, since a room has one follower at a time
		delete(rs.byCode, r.code)
	}
	return true
}

// Draining reports whether Shutdown has begun.
func (rs *Rooms) Draining() bool {
	select {
	case <-rs.draining:
		return true
	default:
		return false
	}
}

// Shutdown has every room store what it holds and ask its guests to reconnect. It returns when all
// have stopped. If ctx ends first they stop without storing, and it says so.
func (rs *Rooms) Shutdown(ctx context.Context) error {
	rs.mu.Lock()
	if !rs.Draining() {
		close(rs.draining)
	}
	for _, r := range rs.byCode {
		signal(r.inbox.wake)
	}
	rs.mu.Unlock()

	inTime := context.AfterFunc(ctx, rs.cancel)
	rs.running.Wait()
	if !inTime() {
		return fmt.Errorf("rooms could not store their last moves, which their racers will send again: %w", ctx.Err())
	}
	rs.cancel()
	return nil
}
