package driver

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

// Colyseus speaks Colyseus's room protocol, and reads the patches of the state in peers/colyseus.js.
type Colyseus struct{}

// The first byte of a frame.
const (
	joinRoom   = 10
	roomData   = 13
	roomState  = 14
	statePatch = 15
)

// The types of message. The last two go both ways.
const (
	moveMessage = iota
	startMessage
	endMessage
)

// In a patch, switchTo and a number choose a racer. Its changed fields follow, each as a byte that
// ends in the field's index, and then the value.
const (
	switchTo      = 255
	fieldMask     = 0x3f
	progressField = 0
	fieldBytes    = 5
)

func (Colyseus) open(ctx context.Context, base string, r *room) error {
	var paths []string
	if err := post(ctx, fmt.Sprintf("%s/rooms?racers=%d&seats=%d", base, r.racers, len(r.seats)), "{}", &paths); err != nil {
		return err
	}
	for i, path := range paths {
		r.seats[i].path = path
	}
	return nil
}

func (Colyseus) greet(*Crowd, *seat) {} // the server speaks first

func (Colyseus) receive(c *Crowd, s *seat, frame []byte) {
	switch frame[0] {
	case joinRoom:
		c.send(s, opBinary, []byte{joinRoom})
	case roomState:
		c.joined(s)
	case roomData:
		if frame[1] == startMessage {
			c.began(s, game.PeersBlank)
		} else {
			c.ended(s)
		}
	case statePatch:
		if s.racing { // earlier patches only set the room up
			c.hearPatch(s, frame[1:])
		}
	default:
		c.fail(s, "unexpected frame %.200q", frame)
	}
}

func (Colyseus) start(c *Crowd, r *room) {
	c.send(r.seats[0], opBinary, []byte{roomData, startMessage})
}

func (Colyseus) end(c *Crowd, r *room) { c.send(r.seats[0], opBinary, []byte{roomData, endMessage}) }

func (c *Crowd) hearPatch(s *seat, patch []byte) {
	for len(patch) >= fieldBytes {
		if patch[0] == switchTo {
			patch = patch[1+numberSize(patch[1]):]
			continue
		}
		if patch[0]&fieldMask == progressField {
			moves, id := binary.LittleEndian.Uint16(patch[1:]), int(binary.LittleEndian.Uint16(patch[3:]))
			if id >= len(s.heard) {
				break
			}
			c.hear(s, id, int(s.heard[id]), int(moves))
		}
		patch = patch[fieldBytes:]
	}
	if len(patch) > 0 {
		c.fail(s, "unexpected patch %.200q", patch)
	}
}

// MessagePack's marks for unsigned numbers, which patches use too.
const (
	uint8Mark  = 0xcc
	uint16Mark = 0xcd
	uint32Mark = 0xce
)

func numberSize(first byte) int {
	switch first {
	case uint8Mark:
		return 2
	case uint16Mark:
		return 3
	}
	return 1
}

// appendMove writes [n, letter, at] in MessagePack.
func (Colyseus) appendMove(b []byte, s *seat, letter byte, atMs int) (byte, []byte) {
	b = binary.BigEndian.AppendUint16(append(b, roomData, moveMessage, 0x93, uint16Mark), uint16(len(s.sent)))
	return opBinary, binary.BigEndian.AppendUint32(append(b, 0xa1, letter, uint32Mark), uint32(atMs))
}
