package boltlog

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestEveryChangeIsTakenInTimeAndNoCommitIsBigOrNeedless(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ rooms, mostCommits, mostRooms int }{{1, 20, 1}, {30, 20, 30}, {100, 60, 60}, {1000, 200, 110}} {
		var q queue
		rooms, changedAt := make([]room, c.rooms), map[*room]time.Time{}
		random, now, commits := rand.New(rand.NewPCG(1, 2)), time.UnixMilli(1e12), 0
		for look := range 200 {
			for i := range rooms { // all begin at once, and they stop one by one
				if r := &rooms[i]; (look < 100 || random.IntN(look) < 20) && q.add(r, now) {
					changedAt[r] = now
				}
			}
			now = now.Add(lookEvery)
			taken := q.take(now, q.look(now), nil)
			if commits += min(len(taken), 1); len(taken) > c.mostRooms || commits > c.mostCommits {
				t.Fatalf("of %d rooms, commit %d takes %d", c.rooms, commits, len(taken))
			}
			for _, r := range taken {
				delete(changedAt, r)
			}
			for _, at := range changedAt {
				if waited := now.Sub(at); waited >= storeWithin {
					t.Fatalf("one of %d rooms still waits after %v", c.rooms, waited)
				}
			}
		}
	}
}

func TestACommitThatIsWaitedForTakesTheOverdueRoomsToo(t *testing.T) {
	t.Parallel()
	var q queue
	overdue, recent, waitedFor, began := &room{code: "A"}, &room{code: "B"}, &room{code: "C"}, time.UnixMilli(1e12)
	q.add(overdue, began)
	q.add(recent, began.Add(time.Millisecond))
	q.add(waitedFor, began.Add(storeWithin))
	now := began.Add(storeWithin)
	if taken := q.take(now, 0, map[string]bool{"C": true}); !slices.Equal(taken, []*room{overdue, waitedFor}) {
		t.Errorf("it took %d rooms, and not the overdue one and the one that is waited for", len(taken))
	}
	if waited := q.longestWait(now); waited != storeWithin-time.Millisecond {
		t.Errorf("the room that is left has waited %v", waited)
	}
}
