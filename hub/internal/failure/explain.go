// Package failure turns whatever goes wrong into what a client is told. Every refusal and every panic
// is counted here, and every unexpected cause is logged here.
package failure

import (
	"context"
	"errors"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

// causes are the errors that are not refusals themselves. The first that fits counts.
var causes = []struct {
	err      error
	code, id string
	expected bool // or else the operator should hear of it
}{
	{ErrPanic, errcode.Internal, "refusal.internal", true}, // it is logged with its stack
	{limits.ErrBusy, errcode.RateLimited, "refusal.rate.busy", true},
	{roomlog.ErrNoRoom, errcode.NoRoom, "refusal.noRoom", true},
	{roomlog.ErrDeleted, errcode.NoRoom, "refusal.deleted", true},
	{roomlog.ErrNoRecord, errcode.NoRound, "refusal.noRound", true},
	{context.Canceled, errcode.Unavailable, "refusal.message.brokeOff", true},
	{roomlog.ErrFull, errcode.Unavailable, "refusal.storage.full", false},
	{roomlog.ErrNewer, errcode.Unavailable, "refusal.storage.newer", false},
	{roomlog.ErrDamaged, errcode.Unavailable, "refusal.storage.damaged", false},
	{roomlog.ErrUnavailable, errcode.Unavailable, "refusal.storage.away", false},
}

// Explain puts an error into words for a client. One that it does not know is the server's own fault.
func Explain(err error) *room.Error {
	told, _ := explain(err)
	return told
}

func explain(err error) (told *room.Error, expected bool) {
	// A damaged room's error can hold the refusal that its settings would get, so causes come first.
	for _, cause := range causes {
		if errors.Is(err, cause.err) {
			return refusal.New(cause.code, cause.id), cause.expected
		}
	}
	if told, ok := errors.AsType[*room.Error](err); ok {
		return told, true
	}
	return refusal.New(errcode.Internal, "refusal.internal"), false
}
