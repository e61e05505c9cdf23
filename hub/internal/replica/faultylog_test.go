package replica_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// stored is one room as a shared log holds it, or has lost it.
type stored struct {
	exists     bool
	checkpoint roomlog.Checkpoint
	batches    []roomlog.Batch // after the checkpoint
	records    roomlog.Records
}

func (s stored) clone() stored {
	s.batches, s.records = slices.Clone(s.batches), maps.Clone(s.records)
	return s
}

// after finds a position in the history, and returns the index of the batch that follows it.
func (s *stored) after(p roomlog.Position) (int, error) {
	if !s.exists {
		return 0, roomlog.ErrNoRoom
	}
	i := slices.IndexFunc(s.batches, func(b roomlog.Batch) bool { return b.Position == p })
	if i < 0 && p != s.checkpoint.Position {
		return 0, roomlog.ErrDiverged
	}
	return i + 1, nil
}

var errTimeout = errors.New("timeout")

// A faultyLog is one instance's way to the simulation's log. The calls that a replica does not make
// are left to the nil interface.
type faultyLog struct {
	roomlog.Log
	sim *simulation
}

// call runs an operation now, later or never, and may not say so.
func (l faultyLog) call(operation func(*stored) error) error {
	s := l.sim
	s.meanwhile()
	switch {
	case s.chance(3):
		return errTimeout
	case s.chance(2):
		s.late = append(s.late, func() { _ = operation(&s.stored) })
		return errTimeout
	}
	err := operation(&s.stored)
	if s.chance(3) {
		return errTimeout
	}
	return err
}

func (l faultyLog) Shared() bool   { return true }
func (l faultyLog) Now() time.Time { return time.UnixMilli(l.sim.now) }

func (l faultyLog) Create(_ context.Context, _ string, state []byte, _ time.Duration) error {
	l.sim.stored = stored{exists: true, checkpoint: roomlog.Checkpoint{State: state}, records: roomlog.Records{}}
	return nil
}

func (l faultyLog) Load(context.Context, string) (roomlog.Checkpoint, []roomlog.Batch, error) {
	var loaded stored
	err := l.call(func(s *stored) error {
		loaded = s.clone()
		_, err := s.after(s.checkpoint.Position)
		return err
	})
	return loaded.checkpoint, loaded.batches, err
}

func (l faultyLog) Append(_ context.Context, _ string, after roomlog.Position, data [][]byte, keep time.Duration) ([]roomlog.Batch, error) {
	l.sim.keep = keep
	var following []roomlog.Batch
	err := l.call(func(s *stored) error {
		from, err := s.after(after)
		if err != nil {
			return err
		}
		for _, d := range data {
			head := s.checkpoint.Position
			if len(s.batches) > 0 {
				head = s.batches[len(s.batches)-1].Position
			}
			s.batches = append(s.batches, roomlog.Batch{Position: head.Next(d), Data: d})
			l.sim.publish(s.batches[len(s.batches)-1])
		}
		following = slices.Clone(s.batches[from:])
		return nil
	})
	return following, err
}

func (l faultyLog) Checkpoint(_ context.Context, _ string, c roomlog.Checkpoint, records roomlog.Records, keep time.Duration) error {
	records, l.sim.keep = maps.Clone(records), keep
	return l.call(func(s *stored) error {
		if s.exists && c.Seq <= s.checkpoint.Seq {
			return nil
		}
		from, err := s.after(c.Position)
		if err == nil {
			s.checkpoint, s.batches = c, s.batches[from:]
			maps.Copy(s.records, records)
		}
		return err
	})
}

func (l faultyLog) Restore(_ context.Context, _ string, c roomlog.Checkpoint, records roomlog.Records, _ time.Duration) error {
	return l.call(func(s *stored) error {
		if s.exists && s.checkpoint.Weight >= c.Weight {
			return roomlog.ErrStale
		}
		*s = stored{exists: true, checkpoint: c, records: maps.Clone(records)}
		l.sim.publish(roomlog.Batch{})
		return nil
	})
}

// Records gives one round at a time, as if each were huge.
func (l faultyLog) Records(_ context.Context, _ string, first, _ int) (roomlog.Records, int, error) {
	records := roomlog.Records{}
	err := l.call(func(s *stored) error {
		if !s.exists {
			return roomlog.ErrNoRoom
		}
		if record := s.records[first]; record != nil {
			records[first] = record
		}
		return nil
	})
	return maps.Clone(records), first + 1, err
}
