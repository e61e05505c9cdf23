package hub

import "github.com/sliderace/sliderace/hub/internal/roomlog"

// WrapLog puts something between the rooms and their log. Call it before the first request.
func (h *Hub) WrapLog(wrap func(roomlog.Log) roomlog.Log) { h.rooms.Log = wrap(h.rooms.Log) }

// WrapClock does the same for their clock.
func (h *Hub) WrapClock(wrap func(roomlog.Clock) roomlog.Clock) { h.rooms.Clock = wrap(h.rooms.Clock) }
