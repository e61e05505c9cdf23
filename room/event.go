package room

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Event is something that an entry made happen.
type Event struct {
	Kind EventKind
	// Conn is the connection that a Joined or Refused event is for.
	Conn  uint64
	Racer int
	// Moved: the racer had made N moves before Letters, which came Times after go. Finished: the
	// racer made N moves in all, in Ms, for Place so far. Refused: the Letters, if any, were not played.
	N         int
	Letters   string
	Times     []int
	Ms, Place int
	Bot       bool
	// Err is why an entry was Refused, or the connection turned away.
	Err *Error
	// Record is the round that is Over.
	Record *Record
}

// EventKind is the kind of an Event.
type EventKind int

// The kinds of Event.
const (
	Joined        EventKind = iota + 1 // Conn has its seat, or the host's powers
	Refused                            // Conn must be told Err
	HeaderChanged                      // something in the Header is new
	RacerChanged                       // Racer is new, changed or gone
	RacersChanged                      // any racer may have changed
	CountingDown                       // a round has begun
	Go                                 // its board is out
	Moved                              // Racer moved
	Finished                           // Racer solved the board
	Over                               // the round has closed
)

// An Error is a refusal: a code for programs and a message for people.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Final reports whether the error ends its connection for good, so that the client must not
// reconnect by itself.
func (e *Error) Final() bool {
	switch e.Code {
	case "no_room", "replaced", "removed", "banned", "left", "too_many":
		return true
	}
	return false
}

// Refuse makes an Error. Its message becomes a sentence, with a capital and a full stop, so a Go
// error's text will do for one.
func Refuse(code, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	first, size := utf8.DecodeRuneInString(message)
	return &Error{Code: code, Message: string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."}
}

func notHost() *Error { return Refuse("not_host", "Only the host can do that.") }

func noRacer(id int) *Error { return Refuse("no_racer", "There is no racer %d in this room.", id) }

func noRoundOn() *Error { return Refuse("not_racing", "No round is on right now.") }

func (r *Room) announce(kind EventKind) { r.emit(Event{Kind: kind}) }

func (r *Room) announceSeat(s *seat) { r.emit(Event{Kind: RacerChanged, Racer: s.ID}) }
