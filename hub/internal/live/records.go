package live

import (
	"context"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// Records reads a page of finished rounds in their stored form: see [replica.Replica.Records].
func (r *Room) Records(ctx context.Context, first, last int) (page roomlog.Records, next int, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*logTimeout)
	defer cancel()
	return r.replica.Records(ctx, first, last)
}

// copyRecords runs beside the room's goroutine, and brings its replica the rounds that had finished
// before it opened.
func (r *Room) copyRecords(ctx context.Context, last int) {
	defer func() {
		if cause := recover(); cause != nil {
			r.rooms.Failures.Panicked("a room's copying", cause, "room", r.code)
		}
	}()
	time.Sleep(tick) // whoever opened the room is answered first
	for first := 1; first <= last; {
		page, next, err := r.Records(ctx, first, last)
		if err == nil {
			r.inbox.put(func(m *mail) { m.records = append(m.records, page) })
			first = next
			continue
		}
		select { // whatever is wrong, the room's goroutine meets it too
		case <-time.After(retryAfter):
		case <-ctx.Done():
			return
		}
	}
}
