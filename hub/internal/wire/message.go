// Package wire reads the messages that clients send and writes the events that they get, as
// docs/protocol.md describes them.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// The limits of one client frame.
const (
	MaxFrameBytes = 16 << 10
	MaxFrameMoves = 1000
	maxPicks      = 16
	maxKeyBytes   = 256
)

// The types of message that the hub answers itself. Every other type is a [room.Kind].
const (
	Hello  = "hello"
	Ping   = "ping"
	Follow = "follow"
)

// A Message is a client frame. Its Type says which other fields count.
type Message struct {
	Type string `json:"type"`

	Round int       `json:"round,omitempty"`
	N     *int      `json:"n,omitempty"`
	Moves string    `json:"moves,omitempty"`
	At    []float64 `json:"at,omitempty"`

	Role      string `json:"role,omitempty"`
	Name      string `json:"name,omitempty"`
	Token     string `json:"token,omitempty"`
	HostToken string `json:"hostToken,omitempty"`
	Key       string `json:"key,omitempty"`
	Card      string `json:"card,omitempty"`
	Bot       bool   `json:"bot,omitempty"`
	Boards    int    `json:"boards,omitempty"`

	Seed     string          `json:"seed,omitempty"`
	Racer    int             `json:"racer,omitempty"`
	Pupil    int             `json:"pupil,omitempty"`
	Lesson   int             `json:"lesson,omitempty"`
	Racers   []int           `json:"racers,omitempty"`
	Seconds  int             `json:"seconds,omitempty"`
	Team     int             `json:"team,omitempty"`
	Ready    *bool           `json:"ready,omitempty"`
	Reaction string          `json:"reaction,omitempty"`
	Level    string          `json:"level,omitempty"`
	Settings json.RawMessage `json:"settings,omitempty"`
	T        float64         `json:"t,omitempty"`
}

// Parse reads a client frame, and checks all that can be checked without the room. With an error, it
// returns as much as it could read.
func Parse(frame []byte) (*Message, *room.Error) {
	m := messages.Get().(*Message)
	return m, m.parse(frame)
}

var messages = sync.Pool{New: func() any { return new(Message) }}

// Release ends the use of a parsed message. Messages would otherwise be a sixth of a busy server's garbage.
func (m *Message) Release() {
	*m = Message{}
	messages.Put(m)
}

func (m *Message) parse(frame []byte) *room.Error {
	if m.parsePlainMove(frame) {
		return m.checkMove()
	}
	if why := Decode(frame, m, "refusal.message.notJSON"); why != nil {
		return why
	}
	switch room.Kind(m.Type) {
	case room.Move:
		return m.checkMove()
	case Hello:
		return m.checkHello()
	case Follow:
		if len(m.Racers) > maxPicks {
			return BadMessage("refusal.message.picks", "count", maxPicks)
		}
	case room.Configure:
		if len(m.Settings) == 0 {
			return BadMessage("refusal.message.noSettings")
		}
	case Ping, room.GiveUp, room.Hurry, room.Unban, room.Rename, room.Leave, room.Start, room.End, room.AddTime, room.Admit,
		room.Void, room.Remove, room.Ban, room.HandOver, room.AddBot, room.Hint, room.SendHint,
		room.Begin, room.Rerun, room.OpenFor, room.NewMatch, room.SetTeam, room.ShuffleTeams, room.BalanceTeams, room.Ready, room.React,
		room.NewLesson, room.AddPupil, room.RenamePupil, room.Unlist, room.NewCard, room.Erase:
	default:
		return BadMessage("refusal.message.unknownType", "type", words.Quote(m.Type, 40))
	}
	return nil
}

// Decode reads a JSON object, and names a field of the wrong kind. notJSON is the id of the text for
// anything else that is wrong with it.
func Decode(data []byte, into any, notJSON string) *room.Error {
	err := json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return BadMessage("refusal.message.fieldType", "field", wrong.Field, "kind", strings.Fields(wrong.Value)[0])
	}
	if err != nil {
		return BadMessage(notJSON)
	}
	return nil
}

func (m *Message) checkHello() *room.Error {
	switch {
	case m.Role != "racer" && m.Role != "spectator":
		return BadMessage("refusal.message.role", "role", words.Quote(m.Role, 40))
	case len(m.Key) > maxKeyBytes:
		return BadMessage("refusal.message.keyLength", "count", maxKeyBytes)
	}
	return nil
}

func (m *Message) checkMove() *room.Error {
	switch {
	case m.N == nil || *m.N < 0:
		return BadMessage("refusal.message.noN")
	case m.Moves == "" || strings.Trim(m.Moves, "UDLR") != "":
		return BadMessage("refusal.message.letters")
	case len(m.Moves) > MaxFrameMoves:
		return BadMessage("refusal.message.frameMoves", "count", MaxFrameMoves, "value", len(m.Moves))
	case len(m.At) != 0 && len(m.At) != len(m.Moves):
		return BadMessage("refusal.message.times", "count", len(m.Moves), "value", len(m.At))
	}
	return nil
}

// Entry turns a parsed message into an entry, which still lacks its stamps. A long text goes only
// where it counts, so that nobody can pad the log.
func (m *Message) Entry() room.Entry {
	e := room.Entry{Kind: room.Kind(m.Type), Round: m.Round}
	if e.Kind != room.Move {
		e.Details = &room.Details{Racer: m.Racer, Seconds: m.Seconds, Pupil: m.Pupil, Lesson: m.Lesson}
		switch e.Kind {
		case room.Rename, room.Unban, room.AddPupil, room.RenamePupil:
			e.Name = m.Name
		case room.SetTeam:
			e.N = m.Team
		case room.Ready:
			if m.Ready == nil || *m.Ready {
				e.N = 1
			}
		case room.React:
			e.Reaction = fmt.Sprintf("%.40s", m.Reaction)
		case room.AddBot:
			e.Level = m.Level
		case room.Start:
			if e.Seed = m.Seed; string(m.Settings) != "null" {
				e.Settings = m.Settings
			}
		case room.Configure:
			e.Settings = m.Settings
		}
		return e
	}
	e.N, e.Letters = *m.N, m.Moves
	if len(m.At) > 0 {
		e.Times = make([]int, len(m.At))
		for i, at := range m.At {
			e.Times[i] = int(math.Round(min(max(at, 0), math.MaxInt32)))
		}
	}
	return e
}

// BadMessage refuses a frame that cannot be understood.
func BadMessage(id string, args ...any) *room.Error {
	return refusal.New(errcode.BadMessage, id, args...)
}
