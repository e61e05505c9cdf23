// Package room holds the rules of a race: seats, phases, timing, ranking and who may see what.
//
// A room is a pure function of its log. Whoever applies the same entries, in the same order, holds
// the same room. So this package does no I/O, reads no clock, draws no random numbers and starts no
// goroutine: time and chance arrive inside the entries. Instants are Unix milliseconds.
package room

import (
	"encoding/json"
	"fmt"
)

// Phase is what a room is doing.
type Phase string

// A room starts in the Lobby, and each round takes it through the other three.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Racing    Phase = "racing"
	Results   Phase = "results"
)

// A Room is the state that a log leads to. It is not safe for concurrent use.
type Room struct {
	state

	// Indexes of state, which index rebuilds.
	byID    map[int]*seat
	byConn  map[uint64]*seat
	byToken map[string]*seat
	byName  map[string]*seat  // by NameKey
	listed  map[string]string // the class list, by NameKey

	// Set for the length of one Apply.
	now  int64
	emit func(Event)
}

// state is all that a checkpoint stores. Its field names are a stored format.
type state struct {
	Code     string
	Settings Settings
	Seeds    seeds    `json:",omitzero"`
	Roster   []string `json:",omitempty"`
	LastAt   int64    // the latest stamp applied

	Seats    []*seat `json:",omitempty"` // in the order of joining
	LastID   int
	Former   []formerSeat `json:",omitempty"`
	Presence presence

	Phase       Phase
	Round       int
	Race        *race   `json:",omitempty"` // the current or last round
	Last        *Record `json:",omitempty"` // the last round, without its runs
	NextAt      int64   `json:",omitempty"` // when the plan's next round starts by itself
	PlanDone    int     `json:",omitempty"`
	Voided      []int   `json:",omitempty"`
	CountedMs   int     `json:",omitempty"` // the sum of the limits of the rounds that count
	StoredMoves int     `json:",omitempty"` // in all records
}

// New makes a room at the given instant. settings is a JSON object that changes the defaults, or
// empty. The error, if any, is an [*Error].
func New(code string, settings []byte, at int64) (*Room, error) {
	chosen, seeds, refusal := defaultSettings().with(settings, seeds{})
	if refusal != nil {
		return nil, refusal
	}
	r := &Room{state: state{
		Code: code, Settings: chosen, Seeds: seeds, LastAt: at, Phase: Lobby,
		Presence: presence{HostLeftAt: at},
	}}
	r.index()
	return r, nil
}

// MarshalJSON returns the room's whole state, secrets included, for a checkpoint.
func (r *Room) MarshalJSON() ([]byte, error) {
	return json.Marshal(&r.state)
}

// UnmarshalJSON loads what MarshalJSON returned.
func (r *Room) UnmarshalJSON(data []byte) error {
	var loaded state
	if err := json.Unmarshal(data, &loaded); err != nil {
		return err
	}
	if err := loaded.check(); err != nil {
		return fmt.Errorf("the room's state is damaged: %w", err)
	}
	*r = Room{state: loaded}
	r.index()
	return nil
}

// check finds the damage that the rules would otherwise trip over.
func (s *state) check() error {
	if refusal := s.Settings.check(); refusal != nil {
		return refusal
	}
	if (s.Phase != Lobby) != (s.Race != nil) || s.Phase == Results && s.Last == nil || s.PlanDone < 0 {
		return fmt.Errorf("phase %q does not fit its round", s.Phase)
	}
	for i, seat := range s.Seats {
		if seat == nil || seat.Run != nil && (s.Race == nil || !seat.Run.isWhole()) {
			return fmt.Errorf("seat %d is not whole", i+1)
		}
	}
	return nil
}

func (r *Room) index() {
	r.byID = make(map[int]*seat)
	r.byConn = make(map[uint64]*seat)
	r.byToken = make(map[string]*seat)
	r.byName = make(map[string]*seat)
	for _, s := range r.Seats {
		r.indexSeat(s)
	}
	r.indexRoster()
}

// Apply changes the room by one entry, and passes emit what happened, in order. During each call of
// emit the room may be read, and is as that event left it. An entry that the rules refuse changes
// nothing and gives one Refused event.
func (r *Room) Apply(e *Entry, emit func(Event)) {
	r.now, r.emit = e.At, emit
	r.LastAt = max(r.LastAt, e.At)
	if refusal := r.act(e); refusal != nil {
		emit(Event{Kind: Refused, Conn: e.Conn, Err: refusal})
	}
	r.emit = nil
}

func (r *Room) act(e *Entry) *Error {
	rule, known := rules[e.Kind]
	if !known {
		return refuse("bad_message", "There is no action called %q.", e.Kind)
	}
	if refusal := rule.permit(r.byConn[e.Conn] != nil, r.isHost(e.Conn)); refusal != nil {
		return refusal
	}
	return rule.apply(r, e)
}
