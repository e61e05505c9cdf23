package driver

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

// Centrifuge speaks centrifuge's Protobuf protocol, in which a frame is messages with their lengths.
type Centrifuge struct{}

// Field numbers from client.proto.
const (
	commandID, commandConnect, commandSend = 1, 4, 12
	connectData, sendData                  = 2, 1
	replyPush, replyConnect                = 4, 5
	pushPublication, publicationData       = 4, 4
)

func (Centrifuge) open(_ context.Context, _ string, r *room) error {
	for _, s := range r.seats {
		s.path, s.headers = "/ws", "Sec-WebSocket-Protocol: centrifuge-protobuf\r\n"
	}
	return nil
}

func (Centrifuge) greet(c *Crowd, s *seat) {
	command := protowire.AppendVarint(protowire.AppendTag(nil, commandID, protowire.VarintType), 1)
	place := fmt.Appendf(nil, "%d %d %d", s.room.index, s.index, s.room.racers)
	command = appendField(command, commandConnect, appendField(nil, connectData, place))
	c.send(s, opBinary, protowire.AppendBytes(nil, command))
}

func (Centrifuge) receive(c *Crowd, s *seat, frame []byte) {
	for len(frame) > 0 {
		reply, size := protowire.ConsumeBytes(frame)
		if size < 0 {
			c.fail(s, "broken frame %.200q", frame)
			return
		}
		frame = frame[size:]
		switch entry := field(field(field(reply, replyPush), pushPublication), publicationData); {
		case bytes.HasPrefix(entry, []byte(`{"go"`)):
			c.began(s, game.PeersBlank)
		case bytes.HasPrefix(entry, []byte(`{"over"`)):
			c.ended(s)
		case len(entry) >= 4:
			n := int(binary.LittleEndian.Uint16(entry[2:]))
			c.hear(s, int(binary.LittleEndian.Uint16(entry)), n, n+1)
		case len(reply) == 0: // ping
			c.send(s, opBinary, []byte{0})
		case field(reply, replyConnect) != nil:
			c.joined(s)
		default:
			c.fail(s, "unexpected reply %.200q", reply)
		}
	}
}

func (Centrifuge) start(c *Crowd, r *room) {
	c.send(r.seats[0], opBinary, appendSend(nil, []byte("start")))
}

func (Centrifuge) end(c *Crowd, r *room) {
	c.send(r.seats[0], opBinary, appendSend(nil, []byte("end")))
}

func (Centrifuge) appendMove(b []byte, s *seat, letter byte, atMs int) (byte, []byte) {
	var move [16]byte
	data := append(binary.LittleEndian.AppendUint16(move[:0], uint16(len(s.sent))), letter)
	data = binary.LittleEndian.AppendUint32(data, uint32(atMs))
	return opBinary, appendSend(b, data)
}

func appendSend(b, data []byte) []byte {
	var send, command [16]byte
	return protowire.AppendBytes(b, appendField(command[:0], commandSend, appendField(send[:0], sendData, data)))
}

func appendField(b []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(b, number, protowire.BytesType), value)
}

// field finds a message or bytes in a message, or gives nil.
func field(message []byte, want protowire.Number) []byte {
	for len(message) > 0 {
		number, kind, tagSize := protowire.ConsumeTag(message)
		if tagSize < 0 {
			break
		}
		if number == want && kind == protowire.BytesType {
			value, _ := protowire.ConsumeBytes(message[tagSize:])
			return value
		}
		size := protowire.ConsumeFieldValue(number, kind, message[tagSize:])
		if size < 0 {
			break
		}
		message = message[tagSize+size:]
	}
	return nil
}
