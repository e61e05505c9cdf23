package limits

import (
	"context"
	"net/netip"
	"sync"
)

// A queue gives out turns at something scarce. A client lines up with its room, then with its
// address, and then with everyone. So rooms and addresses take turns, however many each has waiting.
type queue struct {
	rooms     lines[string]
	addresses lines[netip.Addr]
	all       lines[struct{}]
}

func newQueue(turns Shares) *queue {
	q := new(queue)
	q.rooms.turns, q.addresses.turns, q.all.turns = turns.Room, turns.Address, turns.All
	return q
}

// take waits for a turn, which lasts until done. It returns nil if ctx ends first.
func (q *queue) take(ctx context.Context, c Client) (done func()) {
	if !q.rooms.enter(ctx, c.Room) {
		return nil
	}
	if q.addresses.enter(ctx, c.Address) {
		if q.all.enter(ctx, struct{}{}) {
			return func() {
				q.all.leave(struct{}{}, true)
				q.addresses.leave(c.Address, true)
				q.rooms.leave(c.Room, true)
			}
		}
		q.addresses.leave(c.Address, true)
	}
	q.rooms.leave(c.Room, true)
	return nil
}

// lines has a line, first come first served, for each key that anyone is in.
type lines[K comparable] struct {
	turns int

	mu    sync.Mutex
	byKey map[K]*line
}

type line struct {
	turns   chan struct{}
	members int // with a turn or waiting
}

func (ls *lines[K]) enter(ctx context.Context, key K) bool {
	ls.mu.Lock()
	if ls.byKey == nil {
		ls.byKey = map[K]*line{}
	}
	l := ls.byKey[key]
	if l == nil {
		l = &line{turns: make(chan struct{}, ls.turns)}
		ls.byKey[key] = l
	}
	l.members++
	ls.mu.Unlock()
	select {
	case l.turns <- struct{}{}:
		return true
	case <-ctx.Done():
		ls.leave(key, false)
		return false
	}
}

func (ls *lines[K]) leave(key K, hadTurn bool) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l := ls.byKey[key]
	if hadTurn {
		<-l.turns
	}
	if l.members--; l.members == 0 {
		delete(ls.byKey, key)
	}
}
