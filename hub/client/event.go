package client

import (
	"encoding/json"
	"errors"

	"github.com/sliderace/sliderace/room"
)

// Offline is the Type of the one event that the server does not send: the connection has broken,
// and the client is reconnecting. The next "welcome" ends that.
const Offline = "offline"

// An Event is something that the server said. docs/protocol.md says which fields each Type has.
type Event struct {
	Type  string `json:"type"`
	Round int    `json:"round"`

	You   int            `json:"you"`
	Token string         `json:"token"`
	Host  bool           `json:"host"`
	Room  *room.Snapshot `json:"room"`

	RacerCount int          `json:"racerCount"`
	Racers     []room.Racer `json:"racers"`
	Gone       []int        `json:"gone"`
	Ranking    []Rank       `json:"ranking"`
	Connected  int          `json:"connected"`
	Entrants   int          `json:"entrants"`
	Racing     int          `json:"racing"`
	Finished   int          `json:"finished"`
	Places     [][2]int     `json:"places"` // racer, then place

	InMs     int           `json:"inMs"`
	Seed     string        `json:"seed"`
	Tiles    []int         `json:"tiles"`
	Scramble []int         `json:"scramble"`
	Racer    int           `json:"racer"`
	Ms       int           `json:"ms"`
	Place    int           `json:"place"`
	Results  []room.Result `json:"results"`

	// The field "moves" is a list in a moves event, and a count in a finish.
	Moves     []Moves `json:"-"`
	MoveCount int     `json:"-"`
	// The field "boards" is a list in a rush's go, and a count in a solved or a tally event.
	Boards     [][]int `json:"-"`
	BoardCount int     `json:"-"`

	Ghosts   []room.Ghost `json:"ghosts"`
	Teams    []room.Team  `json:"teams"`
	Reaction string       `json:"reaction"`

	N        int   `json:"n"`
	Hint     *Hint `json:"hint"`
	FromHost bool  `json:"fromHost"`

	OK      bool         `json:"ok"`
	Code    string       `json:"code"`
	Message string       `json:"message"`
	Phrase  *room.Phrase `json:"phrase"`
	Final   bool         `json:"final"`
}

// Moves are letters that a racer played after N others, each At so many milliseconds after go.
type Moves struct {
	Racer, N int
	Letters  string
	At       []int
}

// A Hint is the step of the taught method that a board is at, with its next few moves.
type Hint struct {
	Step    string `json:"step"`
	Tile    int    `json:"tile"`
	Cell    int    `json:"cell"`
	Partner int    `json:"partner"`
	Moves   string `json:"moves"`
	Placed  []int  `json:"placed"`
}

// A Rank is a row of a ranking event.
type Rank struct {
	Racer, Place, Moves, Distance int
	Name                          string
	Boards                        int
}

// UnmarshalJSON reads an event.
func (e *Event) UnmarshalJSON(data []byte) error {
	type plain Event
	return json.Unmarshal(data, &struct {
		*plain
		Moves  listOrCount `json:"moves"`
		Boards listOrCount `json:"boards"`
	}{(*plain)(e), listOrCount{&e.Moves, &e.MoveCount}, listOrCount{&e.Boards, &e.BoardCount}})
}

type listOrCount struct{ list, count any }

func (l *listOrCount) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, l.list)
	}
	return json.Unmarshal(data, l.count)
}

// UnmarshalJSON reads an entry of a moves event.
func (m *Moves) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[...]any{&m.Racer, &m.N, &m.Letters, &m.At})
}

// UnmarshalJSON reads a row of a ranking event.
func (r *Rank) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[...]any{&r.Racer, &r.Place, &r.Moves, &r.Distance, &r.Name, &r.Boards})
}

// parseFrame passes over a field that a newer server has given a type that we don't know.
func parseFrame(frame []byte) ([]Event, error) {
	var events []Event
	err := json.Unmarshal(frame, &events)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); !mistyped {
		return events, err
	}
	var raw []json.RawMessage
	if err := json.Unmarshal(frame, &raw); err != nil {
		return nil, err
	}
	events = make([]Event, len(raw))
	for i := range raw {
		_ = json.Unmarshal(raw[i], &events[i])
	}
	return events, nil
}

func (e *Event) refusal() *room.Error {
	return &room.Error{Code: e.Code, Message: e.Message, Phrase: e.Phrase}
}
