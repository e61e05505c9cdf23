package replica

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// A replica of a shared log keeps copies of the finished rounds, to put them back if the log loses them.

// giveWay is how long a replica that lacks some waits for another to put the room back whole. Every
// replica looks at the log more often than that.
const giveWay = 3 * time.Second

var errGivingWay = roomlog.Unavailable(errors.New("the log has lost the room, and another instance may have more of it"))

// KeepRecords takes copies of rounds that had finished before Open, which the caller reads from a
// shared log while the room runs. Open does not, so that it takes no longer as the rounds add up.
func (r *Replica) KeepRecords(records roomlog.Records) {
	for round, record := range records {
		if r.records[round] == nil && round <= r.history.Closed {
			r.records[round] = record
		}
	}
}

// completeRecords comes before a Restore, which would remove any round that we have no copy of.
func (r *Replica) completeRecords(ctx context.Context) error {
	if len(r.records) == r.history.Closed || !r.Log.Shared() {
		return nil
	}
	if r.lostAt.IsZero() {
		r.lostAt = r.Clock.Now()
	}
	if r.Clock.Now().Sub(r.lostAt) < giveWay {
		return errGivingWay
	}
	first := 1
	for r.records[first] != nil {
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
	maps.DeleteFunc(r.records, func(round int, _ []byte) bool { return round > h.Closed })
	maps.Copy(r.records, fresh)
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
