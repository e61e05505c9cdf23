package live

import (
	"errors"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// Dismiss closes a socket because its room cannot be served, in the way that tells the client whether
// to come back.
func Dismiss(socket fanout.Socket, cause error) {
	switch refusal := Explain(cause); {
	case errors.Is(cause, ErrShuttingDown):
		socket.Close(websocket.StatusServiceRestart, "shutdown")
	case refusal.Final():
		socket.Send(wire.Frame(wire.Error(refusal)))
		socket.Close(wire.CloseFinal, refusal.Code)
	default:
		socket.Send(wire.Frame(wire.Error(refusal)))
		socket.Close(websocket.StatusTryAgainLater, refusal.Code)
	}
}

// Explain puts an error of this package, the log or the rules into words for a client.
func Explain(err error) *room.Error {
	if refusal, ok := errors.AsType[*room.Error](err); ok {
		return refusal
	}
	code, message := "unavailable", "The server cannot reach its storage right now. Try again in a moment."
	switch {
	case errors.Is(err, roomlog.ErrNoRoom):
		code, message = "no_room", "No room has this code. Check the code, or ask the host for the link."
	case errors.Is(err, roomlog.ErrDeleted):
		code, message = "no_room", "The host has deleted this room."
	case errors.Is(err, roomlog.ErrNoRecord):
		code, message = "no_round", "This room has no finished round with that number."
	case errors.Is(err, roomlog.ErrFull):
		message = "The server's storage is full, so it cannot begin new rooms or rounds."
	case errors.Is(err, ErrShuttingDown):
		message = "This server is restarting. Try again in a moment."
	case errors.Is(err, ErrTooManyRooms):
		message = "This server has too many rooms in use. Try again in a moment."
	case errors.Is(err, roomlog.ErrNewer):
		message = "This room needs a newer version of the server. Try again in a moment."
	case errors.Is(err, roomlog.ErrDamaged):
		message = "This room's stored data is damaged. Tell whoever runs the server."
	}
	return &room.Error{Code: code, Message: message}
}
