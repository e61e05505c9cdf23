package live

import (
	"errors"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
)

// Dismiss closes a socket because its room cannot be served, in the way that tells the client whether
// to come back.
func (rs *Rooms) Dismiss(socket fanout.Socket, cause error) {
	if errors.Is(cause, ErrShuttingDown) {
		socket.Close(websocket.StatusServiceRestart, "shutdown")
		return
	}
	why := *rs.Failures.Refuse(cause)
	code := websocket.StatusCode(wire.CloseFinal)
	if !why.Final() {
		// Released clients give up on any other code that comes before a welcome.
		why.Code, code = errcode.Unavailable, websocket.StatusTryAgainLater
	}
	socket.Send(wire.Frame(wire.Error(&why)))
	socket.Close(code, why.Code)
}
