package driver

import (
	"bytes"
	"context"
	"fmt"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

// SocketIO speaks Socket.IO 5 over Engine.IO 4, with the default parser.
type SocketIO struct{}

func (SocketIO) open(_ context.Context, _ string, r *room) error {
	for _, s := range r.seats {
		s.path = "/socket.io/?EIO=4&transport=websocket"
	}
	return nil
}

func (SocketIO) greet(*Crowd, *seat) {} // the server speaks first

func (SocketIO) receive(c *Crowd, s *seat, frame []byte) {
	switch list, isMoves := bytes.CutPrefix(frame, []byte(`42["moves",[`)); {
	case isMoves:
		c.hearEntries(s, list)
	case bytes.HasPrefix(frame, []byte(`42["go"`)):
		c.began(s, game.PeersBlank)
	case bytes.HasPrefix(frame, []byte(`42["over"`)):
		c.ended(s)
	case bytes.HasPrefix(frame, []byte("0")): // open
		c.send(s, opText, fmt.Appendf(nil, `40{"room":"%d","seat":%d,"racers":%d}`, s.room.index, s.index, s.room.racers))
	case bytes.HasPrefix(frame, []byte("40")):
		c.joined(s)
	case string(frame) == "2": // ping
		c.send(s, opText, []byte("3"))
	default:
		c.fail(s, "unexpected packet %.200q", frame)
	}
}

func (SocketIO) start(c *Crowd, r *room) { c.send(r.seats[0], opText, []byte(`42["start"]`)) }

func (SocketIO) end(c *Crowd, r *room) { c.send(r.seats[0], opText, []byte(`42["end"]`)) }

func (SocketIO) appendMove(b []byte, s *seat, letter byte, atMs int) (byte, []byte) {
	b = append(appendInt(append(b, `42["move",`...), len(s.sent)), ',', '"', letter, '"', ',')
	return opText, append(appendInt(b, atMs), ']')
}
