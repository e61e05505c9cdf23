// Package room holds the rules of a race: seats, phases, timing, ranking and who may see what.
//
// A room is a pure function of its log. Whoever applies the same entries, in the same order, holds
// the same room. So this package does no I/O, reads no clock, draws no random numbers and starts no
// goroutine: time and chance arrive inside the entries. Instants are Unix milliseconds.
package room

import (
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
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
	code      string
	settings  Settings
	seeds     seeds
	class     []*pupil // the class list, in its order
	lastPupil int
	lastAt    int64 // the latest stamp applied

	seats        []*seat  // in the order of joining
	bench        []*seat  // those with results that are not in this lesson
	retired      []string // the tokens of devices that were let go
	lastID       int
	former       []formerSeat
	namesVersion int
	presence     presence

	phase       Phase
	round       int
	race        *race   // the current or last round
	last        *Record // the last round, without its runs
	nextAt      int64   // when the plan's next round starts by itself, or 0
	before      *before // in a countdown, what calling it off goes back to
	planRounds  []int   // see plan.go
	voided      []int
	countedMs   int // the sum of the limits of the rounds that count
	storedMoves int // in all records

	match match

	homework     []int // the rounds that were set as homework, in order
	lessonStarts []int // for each lesson but the first, how many rounds came before it
	earlierMs    int   // countedMs of the earlier lessons
	swaps        []swap
	erasures     erasures
	reports      reports
	hostToken    string // hashed, once the first has been replaced

	// Indexes of the above, which index rebuilds.
	byID    map[int]*seat
	byConn  map[uint64]*seat
	byToken map[string]*seat
	byName  map[string]*seat  // by NameKey
	listed  map[string]*pupil // the class list, by NameKey
	verdict verdict

	// Set for the length of one Apply.
	now  int64
	emit func(Event)
}

// New makes a room at the given instant. settings is a JSON object that changes the defaults, or
// empty. The error, if any, is an [*Error].
func New(code string, settings []byte, at int64) (*Room, error) {
	chosen, seeds, refusal := defaultSettings().with(settings, seeds{})
	if refusal != nil {
		return nil, refusal
	}
	if tag := unknownLanguage(chosen.Language); tag != "" {
		return nil, badLanguage(tag)
	}
	r := &Room{
		code: code, settings: chosen, seeds: seeds, lastAt: at, phase: Lobby,
		presence: presence{HostLeftAt: at},
	}
	r.index()
	return r, nil
}

// Phase says what the room is doing.
func (r *Room) Phase() Phase { return r.phase }

// Round is the number of the current or last round, or 0 before the first.
func (r *Room) Round() int { return r.round }

// RacerCount is how many racers have seats.
func (r *Room) RacerCount() int { return len(r.seats) }

func (r *Room) index() {
	r.byID = make(map[int]*seat)
	r.byConn = make(map[uint64]*seat)
	r.byToken = make(map[string]*seat)
	r.byName = make(map[string]*seat)
	for _, s := range r.seats {
		r.indexSeat(s)
	}
	r.indexClass()
	r.judge()
}

// Apply changes the room by one entry, and passes emit what happened, in order. During each call of
// emit the room may be read, and is as that event left it. An entry that the rules refuse changes
// nothing and gives one Refused event.
func (r *Room) Apply(e *Entry, emit func(Event)) {
	r.now, r.emit = e.At, emit
	r.lastAt = max(r.lastAt, e.At)
	hostAwayAt := r.hostAwayAt()
	if refusal := r.act(e); refusal != nil {
		emit(Event{Kind: Refused, Conn: e.Conn, Letters: e.Letters, Err: refusal})
	} else {
		r.updateClosing()
		r.updateWon()
	}
	if r.hostAwayAt() != hostAwayAt {
		r.announce(HeaderChanged)
	}
	r.emit = nil
}

func (r *Room) act(e *Entry) *Error {
	rule, known := rules[e.Kind]
	if !known {
		return refuse(errcode.BadMessage, "refusal.message.unknownType", "type", words.Quote(string(e.Kind), 40))
	}
	if refusal := rule.permit(r.byConn[e.Conn] != nil, r.isHost(e.Conn)); refusal != nil {
		return refusal
	}
	return rule.apply(r, e)
}
