// Package boltlog is the room log for one machine: rooms in use live in memory, and one goroutine
// commits the changes of all of them to a bbolt file. docs/storage.md describes the file.
package boltlog

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

var errClosed = roomlog.Unavailable(errors.New("the log is closed"))

// Options say where a Log keeps its data.
type Options struct {
	// Dir is the data folder. Open creates it if need be.
	Dir string
	// MaxBytes is the size past which Create returns ErrFull. Zero means no limit.
	MaxBytes int64
	// Logger hears when the disk fails and recovers. Nil means slog.Default.
	Logger *slog.Logger
}

// A Log is a roomlog.Backend in one file, which it holds locked until Close.
type Log struct {
	file     *file
	maxBytes int64
	logger   *slog.Logger
	instance string
	previous time.Time // when the run before this one was last known alive
	clock    clock

	failure atomic.Pointer[error] // why nothing can be stored now, if so
	wake    chan struct{}
	closing chan struct{}
	stopped chan struct{}
	close   func() error

	mu        sync.Mutex // taken after a room's lock, and never held across I/O
	rooms     map[string]*room
	dirty     queue
	followers map[string]*follower
	next      *commit
}

var _ roomlog.Backend = (*Log)(nil)

type follower struct{ notify func(roomlog.Batch) }

// Open opens the log in a data folder, or starts one. If it fails, the data is as it was.
// While it is open, Backup reaches it through a socket in that folder.
func Open(options Options) (*Log, error) {
	f, err := openFile(options.Dir)
	if err != nil {
		return nil, err
	}
	l := &Log{
		file:      f,
		maxBytes:  options.MaxBytes,
		logger:    options.Logger,
		instance:  rand.Text()[:10],
		previous:  f.alive,
		wake:      make(chan struct{}, 1),
		closing:   make(chan struct{}),
		stopped:   make(chan struct{}),
		rooms:     map[string]*room{},
		followers: map[string]*follower{},
		next:      newCommit(),
	}
	if l.logger == nil {
		l.logger = slog.Default()
	}
	stopBackups := l.serveBackups(options.Dir)
	l.close = sync.OnceValue(func() error {
		stopBackups()
		close(l.closing)
		<-l.stopped
		return errors.Join(l.next.err, l.file.db.Close())
	})
	go l.run()
	return l, nil
}

// Close implements roomlog.Backend.
func (l *Log) Close() error { return l.close() }

// Shared implements roomlog.Log.
func (l *Log) Shared() bool { return false }

// Now implements roomlog.Clock.
func (l *Log) Now() time.Time { return l.clock.now() }

// Instance implements roomlog.Liveness.
func (l *Log) Instance() string { return l.instance }

// LastSeen implements roomlog.Liveness. Any other instance is an earlier run, since this one has the lock.
func (l *Log) LastSeen(instance string) (time.Time, bool) {
	if instance == l.instance {
		return l.Now(), true
	}
	return l.previous, false
}

// Usage implements roomlog.Health.
func (l *Log) Usage() float64 {
	if l.maxBytes == 0 {
		return 0
	}
	return float64(l.file.used.Load()) / float64(l.maxBytes)
}

// Ready implements roomlog.Health. A log past MaxBytes is ready, since its races go on.
func (l *Log) Ready(context.Context) error {
	if l.closed() {
		return errClosed
	}
	if err := l.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (l *Log) closed() bool {
	select {
	case <-l.closing:
		return true
	default:
		return false
	}
}

// Follow implements roomlog.Log. Nobody else appends, so notify only ever gets the zero Batch.
func (l *Log) Follow(code string, notify func(roomlog.Batch)) (stop func()) {
	r := l.hold(code)
	f := &follower{notify}
	l.mu.Lock()
	l.followers[code] = f
	l.mu.Unlock()
	notify(roomlog.Batch{})
	return sync.OnceFunc(func() {
		l.mu.Lock()
		if l.followers[code] == f {
			delete(l.followers, code)
		}
		l.mu.Unlock()
		l.release(r)
	})
}

func (l *Log) alert(code string) {
	l.mu.Lock()
	f := l.followers[code]
	l.mu.Unlock()
	if f != nil {
		f.notify(roomlog.Batch{})
	}
}

// hold keeps a room in memory until release. Followers, calls in progress and uncommitted changes
// each hold their room.
func (l *Log) hold(code string) *room {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.rooms[code]
	if r == nil {
		r = &room{code: code}
		l.rooms[code] = r
	}
	r.holds++
	return r
}

func (l *Log) release(r *room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.holds--; r.holds == 0 {
		delete(l.rooms, r.code)
	}
}

// with calls do with the room loaded and locked, and queues whatever do changes for the next commit.
func (l *Log) with(code string, do func(r *room, now time.Time) error) error {
	r := l.hold(code)
	defer l.release(r)
	r.mu.Lock()
	defer r.mu.Unlock()
	if l.closed() {
		return errClosed
	}
	if !r.loaded {
		stored, err := l.file.readRoom(code)
		if err != nil {
			return err
		}
		r.contents, r.storedSeq, r.loaded = stored, stored.head().Seq, true
	}
	before := r.version
	err := do(r, l.Now())
	if r.version != before {
		l.markDirty(r)
	}
	return err
}

// withLive is with, for the calls that need the room to exist.
func (l *Log) withLive(code string, do func(r *room, now time.Time) error) error {
	return l.with(code, func(r *room, now time.Time) error {
		if err := r.status(now); err != nil {
			return err
		}
		return do(r, now)
	})
}
