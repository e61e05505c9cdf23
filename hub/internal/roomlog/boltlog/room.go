package boltlog

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// contents are all that is stored of a room, but for its records. An unknown room has the zero
// contents, which expired long ago.
type contents struct {
	header
	checkpoint roomlog.Checkpoint
	// from is the checkpoint's position, or a later one up to which the batches are only in the file.
	from     roomlog.Position
	batches  []roomlog.Batch // all that follow it
	unpurged uint64          // the last checkpoint that Forgets, until its Purge; or 0
}

type header struct {
	expires time.Time
	deleted bool
}

func (h header) status(now time.Time) error {
	switch {
	case !now.Before(h.expires):
		return roomlog.ErrNoRoom
	case h.deleted:
		return roomlog.ErrDeleted
	}
	return nil
}

func (c *contents) head() roomlog.Position {
	if len(c.batches) == 0 {
		return c.from
	}
	return c.batches[len(c.batches)-1].Position
}

func (c *contents) holdsPosition(p roomlog.Position) bool {
	if p.Seq <= c.from.Seq || p.Seq > c.head().Seq {
		return p == c.from
	}
	return c.batches[p.Seq-c.from.Seq-1].Position == p
}

// after returns a copy of the batches past seq, which is not past the head.
func (c *contents) after(seq uint64) []roomlog.Batch {
	return slices.Clone(c.batches[max(seq, c.from.Seq)-c.from.Seq:])
}

// A room is a room's contents in memory, and what the file still lacks of them. Each change gets a
// version, and nothing is forgotten until its version is stored, so a failed commit loses nothing.
type room struct {
	code string

	// Log.mu guards these.
	holds    int
	queuedAt time.Time // zero unless it is in the queue

	mu     sync.Mutex
	loaded bool
	contents
	records roomlog.Records // those not yet stored

	version, stored                               uint64
	replacedAt, headerAt, checkpointAt, recordsAt uint64 // the versions at which each last changed
	purgedAt                                      uint64 // the version of the last Purge
	storedSeq                                     uint64 // the file has the batches up to this one
}

// keep moves the expiry. It grants a little more than was asked, so that a busy room's header is
// not written with every commit.
func (r *room) keep(now time.Time, keep time.Duration) {
	slack := min(keep/100, time.Minute)
	if left := r.expires.Sub(now); left < keep || left > keep+slack {
		r.expires, r.headerAt = now.Add(keep+slack), r.version
	}
}

func (r *room) append(data [][]byte) {
	r.version++
	for _, d := range data {
		r.batches = append(r.batches, roomlog.Batch{Position: r.head().Next(d), Data: d})
	}
}

func (r *room) cut(checkpoint roomlog.Checkpoint, records roomlog.Records) {
	r.addRecords(records)
	r.from, r.batches = checkpoint.Position, r.after(checkpoint.Seq)
	r.setCheckpoint(checkpoint)
}

func (r *room) addRecords(records roomlog.Records) {
	r.version++
	// A commit in progress may be reading the old map.
	merged := roomlog.Records{}
	maps.Copy(merged, r.records)
	maps.Copy(merged, records)
	r.records, r.recordsAt = merged, r.version
}

func (r *room) setCheckpoint(checkpoint roomlog.Checkpoint) {
	if checkpoint.Forgets {
		r.unpurged, checkpoint.Forgets = checkpoint.Seq, false
	}
	r.checkpoint, r.checkpointAt = checkpoint, r.version
}

func (r *room) replace(checkpoint roomlog.Checkpoint, records roomlog.Records) {
	r.version++
	r.contents = contents{from: checkpoint.Position}
	r.setCheckpoint(checkpoint)
	r.records = maps.Clone(records)
	r.replacedAt, r.headerAt, r.recordsAt = r.version, r.version, r.version
	r.storedSeq = checkpoint.Seq
}

// A change is what one commit writes of one room.
type change struct {
	room    *room
	version uint64
	contents
	headHash                                 string
	records                                  roomlog.Records
	replace, newHeader, newCheckpoint, purge bool
}

func (r *room) change() change {
	r.mu.Lock()
	defer r.mu.Unlock()
	return change{
		room:          r,
		version:       r.version,
		contents:      contents{r.header, r.checkpoint, r.from, r.after(r.storedSeq), r.unpurged},
		headHash:      r.head().Hash,
		records:       r.records,
		replace:       r.replacedAt > r.stored,
		newHeader:     r.headerAt > r.stored,
		newCheckpoint: r.checkpointAt > r.stored,
		purge:         r.purgedAt > r.stored,
	}
}

func (c *change) markStored() {
	r := c.room
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stored = c.version
	if r.replacedAt <= c.version {
		r.storedSeq = max(r.storedSeq, c.head().Seq)
	}
	if stored := int(r.storedSeq) - int(r.from.Seq); stored > 0 {
		r.from = r.batches[stored-1].Position
		r.batches = slices.Delete(r.batches, 0, stored)
	}
	if r.recordsAt <= c.version {
		r.records = nil
	}
}

// recall makes sure that the batches after seq are in memory. Only a reader that is behind needs the file.
func (r *room) recall(f *file, seq uint64) error {
	if max(seq, r.checkpoint.Seq) >= r.from.Seq {
		return nil
	}
	stored, err := f.readRoom(r.code)
	if err != nil {
		return err
	}
	if !stored.holdsPosition(r.from) {
		return fmt.Errorf("%w: room %q has lost some batches", roomlog.ErrDamaged, r.code)
	}
	r.batches = append(stored.after(r.checkpoint.Seq)[:r.from.Seq-r.checkpoint.Seq], r.batches...)
	r.from = r.checkpoint.Position
	return nil
}
