package room

import "github.com/sliderace/sliderace/puzzle"

// An Event is something that an entry made happen.
type Event struct {
	Kind EventKind
	// Conn is the connection that a Joined or Refused event is for.
	Conn  uint64
	Racer int
	// Moved: the racer had made N moves before Letters, which came Times after go. Finished: the
	// racer made N moves in all, in Ms, for Place so far. Refused: the Letters, if any, were not played.
	// BoardSolved: the same, without a Place. Hinted: the racer is at Board after N moves.
	N         int
	Letters   string
	Times     []int
	Ms, Place int
	Bot       bool
	// Boards is how many of a rush's the racer has solved. The latest took BoardMs and BoardMoves.
	Boards, BoardMs, BoardMoves int
	Board                       *puzzle.Board
	// FromHost says that the racer did not ask to be Hinted.
	FromHost bool
	// Reaction is what Racer, or with 0 a spectator, Reacted with.
	Reaction string
	// Err is why an entry was Refused, or the connection turned away.
	Err *Error
	// Record is the round that is Over.
	Record *Record
}

// EventKind is the kind of an Event.
type EventKind int

// The kinds of Event.
const (
	Joined         EventKind = iota + 1 // Conn has its seat, or the host's powers
	Refused                             // Conn must be told Err
	HeaderChanged                       // something in the Header is new
	RacerChanged                        // Racer is new, changed or gone
	RacersChanged                       // any racer may have changed
	CountingDown                        // a round has begun, or in an open one Racer's run
	Go                                  // its board is out, or in an open round Racer's
	Moved                               // Racer moved
	Finished                            // Racer solved the board, or a rush's last
	Over                                // the round has closed
	ResultsChanged                      // the last round's results are to be shown anew
	BoardSolved                         // Racer solved one of a rush's boards
	Hinted                              // Racer is to be shown the next moves
	Forgot                              // names have left the room, and must leave its log too
	Reacted                             // someone has sent a reaction
)

func (r *Room) announce(kind EventKind) { r.emit(Event{Kind: kind}) }

func (r *Room) announceSeat(s *seat) { r.emit(Event{Kind: RacerChanged, Racer: s.ID}) }

func (r *Room) announceAll() {
	r.announce(HeaderChanged)
	r.announce(RacersChanged)
}
