package live

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// A memory is one room's storage, for tests on a fake clock, which cannot wait for a disk or a socket.
type memory struct {
	mu         sync.Mutex
	shared     bool
	exists     bool
	room       string // its code
	checkpoint roomlog.Checkpoint
	batches    []roomlog.Batch
	records    roomlog.Records
	unpurged   uint64
	logged     []string // every batch ever appended
	followers  map[*memoryLog]func(roomlog.Batch)
	diedAt     map[string]time.Time
	usage      float64
}

// A memoryLog is one instance's way to it.
type memoryLog struct {
	*memory
	name string

	// These are guarded by the memory's lock.
	down, unsynced, deaf bool
	delay                time.Duration // of each call
	clockOffset          time.Duration
}

func (m *memory) change(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	do()
}

var errDown = roomlog.Unavailable(errors.New("the log is down"))

func (l *memoryLog) call(needsRoom bool, do func() error) (err error) {
	var delay time.Duration
	l.change(func() { delay = l.delay })
	time.Sleep(delay)
	l.change(func() {
		switch {
		case l.down:
			err = errDown
		case needsRoom && !l.exists:
			err = roomlog.ErrNoRoom
		default:
			err = do()
		}
	})
	return err
}

// after returns the index of the batch that follows a position.
func (m *memory) after(p roomlog.Position) (int, error) {
	i := slices.IndexFunc(m.batches, func(b roomlog.Batch) bool { return b.Position == p })
	if i < 0 && p != m.checkpoint.Position {
		return 0, roomlog.ErrDiverged
	}
	return i + 1, nil
}

func (l *memoryLog) Create(ctx context.Context, code string, state []byte, keep time.Duration) error {
	return l.Restore(ctx, code, roomlog.Checkpoint{State: state}, roomlog.Records{}, keep)
}

func (l *memoryLog) Restore(_ context.Context, code string, c roomlog.Checkpoint, records roomlog.Records, _ time.Duration) error {
	return l.call(false, func() error {
		if l.exists && l.checkpoint.Weight >= c.Weight {
			return roomlog.ErrStale
		}
		l.exists, l.checkpoint, l.batches, l.records = true, c, nil, roomlog.Records{}
		l.room = code
		l.store(c, records)
		return nil
	})
}

func (l *memoryLog) Load(context.Context, string) (c roomlog.Checkpoint, batches []roomlog.Batch, err error) {
	err = l.call(true, func() error {
		c, batches = l.checkpoint, slices.Clone(l.batches)
		return nil
	})
	return c, batches, err
}

func (l *memoryLog) Append(_ context.Context, _ string, after roomlog.Position, data [][]byte, _ time.Duration) (following []roomlog.Batch, err error) {
	err = l.call(true, func() error {
		from, err := l.after(after)
		if err != nil {
			return err
		}
		for _, d := range data {
			head := l.checkpoint.Position
			if len(l.batches) > 0 {
				head = l.batches[len(l.batches)-1].Position
			}
			batch := roomlog.Batch{Position: head.Next(d), Data: d}
			l.batches, l.logged = append(l.batches, batch), append(l.logged, string(d))
			for follower, notify := range l.followers {
				if follower != l && !follower.deaf && !follower.down {
					notify(batch)
				}
			}
		}
		following = slices.Clone(l.batches[from:])
		return nil
	})
	return following, err
}

func (l *memoryLog) Sync(context.Context, string) error {
	return l.call(true, func() error {
		if l.unsynced {
			return errDown
		}
		return nil
	})
}

func (l *memoryLog) Checkpoint(_ context.Context, _ string, c roomlog.Checkpoint, records roomlog.Records, _ time.Duration) error {
	return l.call(true, func() error {
		if c.Seq <= l.checkpoint.Seq {
			return nil
		}
		from, err := l.after(c.Position)
		if err == nil {
			l.checkpoint, l.batches = c, l.batches[from:]
			l.store(c, records)
		}
		return err
	})
}

func (m *memory) store(c roomlog.Checkpoint, records roomlog.Records) {
	maps.Copy(m.records, records)
	if c.Forgets {
		m.unpurged = c.Seq
	}
}

func (l *memoryLog) ReplaceRecord(_ context.Context, _ string, round int, old, record []byte) error {
	return l.call(true, func() error {
		if string(l.records[round]) != string(old) {
			return roomlog.ErrStale
		}
		l.records[round] = record
		return nil
	})
}

func (l *memoryLog) Unpurged(context.Context) (rooms map[string]uint64, _ error) {
	l.change(func() {
		if l.unpurged != 0 && !l.down {
			rooms = map[string]uint64{l.room: l.unpurged}
		}
	})
	return rooms, nil
}

func (l *memoryLog) Purge(_ context.Context, _ string, seq uint64) error {
	return l.call(false, func() error {
		if l.unpurged == seq {
			l.unpurged = 0
		}
		return nil
	})
}

// Records gives one round at a time, as if each were huge.
func (l *memoryLog) Records(_ context.Context, _ string, first, _ int) (page roomlog.Records, next int, err error) {
	err = l.call(true, func() error {
		if record := l.records[first]; record != nil {
			page = roomlog.Records{first: record}
		}
		return nil
	})
	return page, first + 1, err
}

func (l *memoryLog) Delete(context.Context, string, time.Duration) error {
	return errors.ErrUnsupported
}

func (l *memoryLog) Follow(_ string, notify func(roomlog.Batch)) (stop func()) {
	l.change(func() { l.followers[l] = notify })
	return func() { l.change(func() { delete(l.followers, l) }) }
}

func (l *memoryLog) Shared() bool     { return l.shared }
func (l *memoryLog) Instance() string { return l.name }

func (l *memoryLog) Now() (now time.Time) {
	l.change(func() { now = time.Now().Add(l.clockOffset) })
	return now
}

func (l *memoryLog) LastSeen(instance string) (at time.Time, alive bool) {
	l.change(func() { at = l.diedAt[instance] })
	return cmp.Or(at, time.Now()), at.IsZero()
}

func (l *memoryLog) Ready(context.Context) error { return l.call(false, func() error { return nil }) }

func (l *memoryLog) Usage() (usage float64) {
	l.change(func() { usage = l.usage })
	return usage
}
