package boltlog

import (
	"context"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

const (
	sweepEvery = 500 * time.Millisecond
	// aliveEvery is how often an idle log with followers records that it still runs.
	aliveEvery = 900 * time.Millisecond
)

// A commit is one attempt to store the changes made before it began: of the rooms that are waited for, and
// of those that are due.
type commit struct {
	waitedFor map[string]bool
	allRooms  bool
	done      chan struct{}
	err       error
}

func newCommit() *commit { return &commit{waitedFor: map[string]bool{}, done: make(chan struct{})} }

func (l *Log) markDirty(r *room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.dirty.add(r, time.Now()) {
		r.holds++
	}
}

// flush returns once the room's changes so far are durable.
func (l *Log) flush(ctx context.Context, code string) error {
	return l.awaitCommit(ctx, func(c *commit) { c.waitedFor[code] = true })
}

func (l *Log) flushAll(ctx context.Context) error {
	return l.awaitCommit(ctx, func(c *commit) { c.allRooms = true })
}

func (l *Log) awaitCommit(ctx context.Context, include func(*commit)) error {
	l.mu.Lock()
	c := l.next
	include(c)
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
	select {
	case <-c.done:
		return c.err
	case <-l.stopped:
		return errClosed
	case <-ctx.Done():
		return roomlog.Unavailable(ctx.Err())
	}
}

// run is the one goroutine that writes to the file.
func (l *Log) run() {
	defer close(l.stopped)
	nextLook, nextSweep := time.NewTicker(lookEvery), time.NewTicker(sweepEvery)
	defer nextLook.Stop()
	defer nextSweep.Stop()
	sweeper := sweeper{file: l.file, logger: l.logger}
	for {
		select {
		case <-l.wake:
			_ = l.commit(0) // the waiters and Ready have the error
		case <-nextLook.C:
			if l.failure.Load() == nil {
				_ = l.commit(l.dueRooms())
			}
		case <-nextSweep.C:
			if l.failure.Load() == nil || l.commit(0) == nil {
				sweeper.step(l.Now(), l.inMemory)
			}
		case <-l.closing:
			l.settle()
			err := l.commit(0)
			l.mu.Lock()
			l.next.err = err
			l.mu.Unlock()
			return
		}
	}
}

// settle waits for the calls that began before Close, so that the last commit has their changes.
func (l *Log) settle() {
	l.mu.Lock()
	l.next.allRooms = true
	rooms := make([]*room, 0, len(l.rooms))
	for _, r := range l.rooms {
		rooms = append(rooms, r)
	}
	l.mu.Unlock()
	for _, r := range rooms {
		r.mu.Lock()
		r.loaded = false
		r.mu.Unlock()
	}
}

func (l *Log) inMemory(code string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rooms[code] != nil
}

func (l *Log) dueRooms() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.dirty.look(time.Now())
}

// commit takes every room after a failure, so that Ready says yes only once all are stored.
func (l *Log) commit(dueRooms int) error {
	l.mu.Lock()
	c, followed := l.next, len(l.followers) > 0
	if c.allRooms || l.failure.Load() != nil {
		dueRooms = len(l.dirty.rooms)
	}
	logTime, now := l.Now(), time.Now()
	dirty := l.dirty.take(now, dueRooms, c.waitedFor)
	// Racers are credited with downtime from the last sign of life, so no unstored move may be older.
	alive := logTime.Add(-l.dirty.longestWait(now))
	l.next = newCommit()
	l.mu.Unlock()
	defer close(c.done)

	changes := make([]change, 0, len(dirty))
	for _, r := range dirty {
		changes = append(changes, r.change())
	}
	aliveDue := followed && alive.Sub(l.file.alive) >= aliveEvery
	if len(changes) == 0 && !aliveDue && l.failure.Load() == nil {
		return nil
	}
	c.err = l.report(l.file.write(changes, alive))
	for i := range changes {
		if c.err == nil {
			changes[i].markStored()
		} else {
			l.markDirty(changes[i].room)
		}
		l.release(changes[i].room)
	}
	return c.err
}

// report records how a commit went, and logs only the turns for the worse and for the better.
func (l *Log) report(err error) error {
	if err == nil {
		if l.failure.Swap(nil) != nil {
			l.logger.Info("the data file can be written again", "file", l.file.path)
		}
		return nil
	}
	err = roomlog.Unavailable(fmt.Errorf("cannot write the data file: %w", err))
	if l.failure.Swap(&err) == nil {
		l.logger.Error("nothing can be stored", "error", err)
	}
	return err
}

func (f *file) write(changes []change, alive time.Time) error {
	wipe := false
	err := f.update(func(tx *bolt.Tx) error {
		for i := range changes {
			c := &changes[i]
			if err := writeChange(tx, c); err != nil {
				return err
			}
			wipe = wipe || c.deleted || c.purge
		}
		if wipe {
			if err := requestWipe(tx); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(aliveKey, appendTime(nil, alive))
	})
	if err == nil {
		f.alive = alive
		f.wipeDue = f.wipeDue || wipe
	}
	return err
}
