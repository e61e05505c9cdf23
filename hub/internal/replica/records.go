package replica

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// A replica of a shared log keeps copies of the finished rounds, to put them back if the log loses them.

// giveWay is how long a replica that lacks some waits for another to put the room back whole. Every
// replica looks at the log more often than that.
const giveWay = 3 * time.Second

var errGivingWay = roomlog.Unavailable(errors.New("the log has lost the room, and another instance may have more of it"))

// copies are safe for concurrent use. Each change makes a new map, and rounds end seldom.
type copies struct {
	changing sync.Mutex
	byRound  atomic.Pointer[roomlog.Records]
}

func (c *copies) all() roomlog.Records {
	if byRound := c.byRound.Load(); byRound != nil {
		return *byRound
	}
	return nil
}

// replace takes records in place of any that it has, and drops all past the last round.
func (c *copies) replace(records roomlog.Records, last int) {
	c.changing.Lock()
	defer c.changing.Unlock()
	next := roomlog.Records{}
	maps.Copy(next, c.all())
	maps.Copy(next, records)
	maps.DeleteFunc(next, func(round int, _ []byte) bool { return round > last })
	c.byRound.Store(&next)
}

// swap takes each of changed in place of a copy that is still as in old.
func (c *copies) swap(old, changed roomlog.Records) {
	c.changing.Lock()
	defer c.changing.Unlock()
	next := maps.Clone(c.all())
	for round, record := range changed {
		if bytes.Equal(next[round], old[round]) {
			next[round] = record
		}
	}
	c.byRound.Store(&next)
}

// KeepRecords takes copies of rounds that had finished before Open, which the caller reads from a
// shared log while the room runs. Open does not, so that it takes no longer as the rounds add up.
func (r *Replica) KeepRecords(records roomlog.Records) {
	lacking := maps.Clone(records)
	maps.DeleteFunc(lacking, func(round int, _ []byte) bool { return r.copies.all()[round] != nil })
	r.copies.replace(lacking, r.history.Closed)
}

// Records is [roomlog.Log.Records], from the copies where there are any, so that a room's readers
// cost a shared log nothing. Erased racers are left out. Any goroutine may call it.
func (r *Replica) Records(ctx context.Context, first, last int) (page roomlog.Records, next int, err error) {
	copies := r.copies.all()
	if copies[first] == nil {
		page, next, err = r.Log.Records(ctx, r.Code, first, last)
		return r.censored(page), next, err
	}
	page, next = roomlog.Records{}, first
	for size := 0; next <= last && size < roomlog.PageBytes && copies[next] != nil; next++ {
		page[next], size = copies[next], size+len(copies[next])
	}
	return r.censored(page), next, nil
}

// completeRecords comes before a Restore, which would remove any round that we have no copy of.
func (r *Replica) completeRecords(ctx context.Context) error {
	if len(r.copies.all()) == r.history.Closed || !r.Log.Shared() {
		return nil
	}
	if r.lostAt.IsZero() {
		r.lostAt = r.Clock.Now()
	}
	if r.Clock.Now().Sub(r.lostAt) < giveWay {
		return errGivingWay
	}
	first := 1
	for r.copies.all()[first] != nil {
		first++
	}
	if err := r.readRecords(ctx, first, r.history.Closed, r.KeepRecords); !errors.Is(err, roomlog.ErrNoRoom) {
		return err
	}
	return nil
}

// refreshRecords replaces our copies, from the given round on, with those of a new history.
func (r *Replica) refreshRecords(ctx context.Context, h *history, first int) error {
	if !r.Log.Shared() {
		return nil
	}
	fresh := roomlog.Records{}
	if err := r.readRecords(ctx, first, h.Closed, func(page roomlog.Records) { maps.Copy(fresh, page) }); err != nil {
		return err
	}
	r.copies.replace(fresh, h.Closed)
	return nil
}

func (r *Replica) readRecords(ctx context.Context, first, last int, take func(roomlog.Records)) error {
	for first <= last {
		page, next, err := r.Log.Records(ctx, r.Code, first, last)
		if err != nil {
			return err
		}
		take(page)
		first = next
	}
	return nil
}
