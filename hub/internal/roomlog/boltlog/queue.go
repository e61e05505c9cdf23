package boltlog

import (
	"slices"
	"time"
)

// One commit for all of a busy server's rooms would hold up their frames, so rooms are stored a few at a
// time. A change waits at most storeWithin and one look, which leaves 400 ms of the promised second
// for the commit itself.
const (
	storeWithin = 550 * time.Millisecond
	lookEvery   = 50 * time.Millisecond
	fewRooms    = 40 // enough to be worth a commit's two syncs
)

// A queue has the rooms with changes that no commit has taken, oldest first.
type queue struct {
	rooms []*room
	owed  float64 // how many should go now, for all to go in time at an even pace
}

// add reports whether the room is new to the queue.
func (q *queue) add(r *room, now time.Time) bool {
	if !r.queuedAt.IsZero() {
		return false
	}
	r.queuedAt, q.rooms = now, append(q.rooms, r)
	return true
}

// look is called every lookEvery, and says how many of the oldest rooms should be stored now.
func (q *queue) look(now time.Time) int {
	q.owed += float64(len(q.rooms)) * float64(lookEvery) / float64(storeWithin)
	if q.longestWait(now) < storeWithin && q.owed < fewRooms {
		return 0
	}
	n := max(int(q.owed), fewRooms)
	q.owed = 0
	return n
}

func (q *queue) longestWait(now time.Time) time.Duration {
	if len(q.rooms) == 0 {
		return 0
	}
	return now.Sub(q.rooms[0].queuedAt)
}

// take removes so many of the oldest rooms, any with these codes, and all that have waited long enough.
func (q *queue) take(now time.Time, oldest int, codes map[string]bool) (taken []*room) {
	q.rooms = slices.DeleteFunc(q.rooms, func(r *room) bool {
		if oldest--; oldest < 0 && !codes[r.code] && now.Sub(r.queuedAt) < storeWithin {
			return false
		}
		r.queuedAt, taken = time.Time{}, append(taken, r)
		return true
	})
	return taken
}
