package live

import (
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

// The inbox holds inputs while the log is away. These bound it: a guest's share is over a minute of
// the fastest play.
const (
	maxGuestBytes = 1 << 20
	maxRoomBytes  = 48 << 20
	maxHeardBytes = 4 << 20
)

// An inbox is how other goroutines reach a room. A move costs its sender one short lock, and the
// room wakes once a tick for all of them.
type inbox struct {
	wake  chan struct{}
	heard chan struct{} // as wake, for other instances' batches alone

	mu     sync.Mutex
	mail   mail
	held   int // bytes of entries
	epoch  int // counts the times that entries were taken, so that guests' shares reset at no cost
	closed bool
}

type mail struct {
	entries    []room.Entry
	heard      []roomlog.Batch
	heardBytes int
	records    []roomlog.Records
	queries    []query

	arrivals, departures []*Guest
	overflowed           []*Guest // those whose entries were dropped; taken with the entries
	picks                map[*Guest][]int

	firstAt time.Time // when the first of these came
}

// A query runs once the room is up to date and stored, or gets the reason why it is not.
type query func(*View, error)

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func unsignal(c <-chan struct{}) {
	select {
	case <-c:
	default:
	}
}

// put lets add change the mail, unless the room has stopped.
func (in *inbox) put(add func(*mail)) bool {
	in.mu.Lock()
	open := !in.closed
	if open {
		add(&in.mail)
		if in.mail.firstAt.IsZero() {
			in.mail.firstAt = time.Now()
		}
	}
	in.mu.Unlock()
	signal(in.wake)
	return open
}

// admit counts an entry against the bounds. It is called from within put.
func (in *inbox) admit(g *Guest, e *room.Entry) bool {
	if g.epoch != in.epoch {
		g.epoch, g.held = in.epoch, 0
	}
	bytes := sizeOf(e)
	if g.held+bytes > maxGuestBytes || in.held+bytes > maxRoomBytes {
		return false
	}
	g.held += bytes
	in.held += bytes
	return true
}

// sizeOf is about how much memory an entry takes.
func sizeOf(e *room.Entry) int {
	const entry, details, result, name = 128, 400, 256, 128
	bytes := entry + len(e.Letters) + 8*len(e.Times)
	if e.Details == nil {
		return bytes
	}
	if e.Record != nil {
		bytes += result * len(e.Record.Results)
	}
	return bytes + details + len(e.Settings) + len(e.Name) + len(e.NameKey) + len(e.Seed) + len(e.Level) + name*len(e.Roster)
}

func (in *inbox) hear(batch roomlog.Batch) {
	const overhead = 128
	in.put(func(m *mail) {
		if m.heardBytes += overhead + len(batch.Data); m.heardBytes > maxHeardBytes {
			m.heard, m.heardBytes, batch = nil, 0, roomlog.Batch{} // the log has them all
		}
		m.heard = append(m.heard, batch)
		signal(in.heard)
	})
}

// takeHeard takes other instances' batches, and leaves the rest.
func (in *inbox) takeHeard() (taken mail) {
	in.mu.Lock()
	defer in.mu.Unlock()
	unsignal(in.heard)
	taken.heard, in.mail.heard, in.mail.heardBytes = in.mail.heard, nil, 0
	return taken
}

// take empties the inbox, but for the entries unless withEntries.
func (in *inbox) take(withEntries bool) mail {
	in.mu.Lock()
	defer in.mu.Unlock()
	unsignal(in.wake)
	unsignal(in.heard)
	taken := in.mail
	in.mail = mail{}
	if withEntries {
		in.epoch, in.held = in.epoch+1, 0
		for _, g := range taken.overflowed {
			g.dropped = false
		}
	} else {
		in.mail.entries, taken.entries = taken.entries, nil
		in.mail.firstAt = taken.firstAt // which makes the room come back for them
		in.mail.overflowed, taken.overflowed = taken.overflowed, nil
	}
	return taken
}

// recycle hands back a slice of entries that the room has finished with.
func (in *inbox) recycle(entries []room.Entry) {
	if cap(entries) == 0 {
		return
	}
	clear(entries)
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.mail.entries == nil {
		in.mail.entries = entries[:0]
	}
}

// firstAt is when the oldest of the mail came, or the zero time if there is none.
func (in *inbox) firstAt() time.Time {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.mail.firstAt
}

func (in *inbox) holdsEntries() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.mail.entries) > 0
}

// close refuses all further mail.
func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
}
