package room

import (
	"slices"

	"github.com/sliderace/sliderace/puzzle"
)

// A race is the current or last round, under the settings that it began with.
type race struct {
	Rules int // of the entry that began it
	format
	FinishSeconds int
	WinBy         string
	Classic       bool
	InPlan        bool
	Seed          string
	Boards        []puzzle.Board // one, unless it is a rush
	// Replaces is the host's seed for the next round as this one began. One chosen during the
	// countdown is for the round after.
	Replaces string
	// GoAt is when the board is due, and from then on when it really left.
	GoAt int64
	// EndMs is the last time after go that counts: the limit, or less after a first finish.
	EndMs int
	Moves int
	// Delivered is each instance's latest TimePassed.
	Delivered map[string]int64

	// The rest is kept from rules2 on.
	PlanIndex  int
	ChosenSeed bool
	// ClosesAt, if not 0, is when the round stops waiting for those who are left, and ClosingFor is why.
	ClosesAt     int64
	ClosingFor   string
	FinishedAt   int64 // of the first person, until the others' clock has been started
	FirstSolveMs int   // the best time so far
	Won          bool  // which nobody can beat any more
	EndedBy      string
	HeadStarts   bool
	// BestPace is that of the quickest racer as a round with head starts began, or 0.
	BestPace int
	// In an open round, no run begins from Deadline on, and Challenger is the racer whose run it opened with.
	Deadline   int64
	Challenger int
	// InMatch says that the round counts for the room's match, and Draws that a knockout is drawn for it.
	// If it began a match, MatchBefore is what calling it off or voiding it goes back to.
	InMatch, Draws bool
	MatchBefore    *match
	Goal           int

	method *method // worked out when it is first needed
}

// Why a round has ended.
const (
	byAllDone  = "done"
	byTheLimit = "limit"
	byClosing  = "closing"
	byTheHost  = "host"
)

func (race *race) isWhole() bool {
	return len(race.Boards) > 0 && race.Boards[0] != puzzle.Board{} && race.PlanIndex >= 0 && race.PlanIndex <= maxPlanRounds
}

func (r *Room) roundIsOn() bool { return r.phase == Countdown || r.phase == Racing }

func (r *Room) enter(s *seat) {
	s.Run = &run{State: StillRacing, Board: r.race.Boards[0], EnteredAt: r.now}
	r.giveHeadStart(s)
}

// release lets the board out. Times count from now, which is later than planned if the server was
// down.
func (r *Room) release() {
	r.phase, r.race.GoAt, r.before = Racing, r.now, nil
	r.useUpSeed()
	if r.race.Draws {
		r.draw()
		r.rescore()
	}
	r.announce(HeaderChanged)
	r.announce(Go)
}

// useUpSeed lets a chosen seed serve one round.
func (r *Room) useUpSeed() {
	if r.seeds.Next == r.race.Replaces {
		r.seeds.Next = ""
	}
	if index := r.planIndex(); index >= 0 && index < len(r.seeds.Plan) {
		r.seeds.Plan[index] = ""
	}
}

func (r *Room) end(*Entry) *Error {
	switch r.phase {
	case Countdown:
		r.callOff()
	case Racing:
		r.close(byTheHost)
	default:
		return noRoundOn()
	}
	return nil
}

func (r *Room) addTime(e *Entry) *Error {
	if !r.roundIsOn() {
		return noRoundOn()
	}
	if r.race.isOpen() {
		return r.extendOpen(e.Seconds)
	}
	if refusal := within("seconds", e.Seconds, 1, 2*maxLimitSeconds-r.race.LimitSeconds); refusal != nil {
		return refusal
	}
	r.race.LimitSeconds += e.Seconds
	r.race.EndMs += e.Seconds * 1000
	if r.race.ClosesAt != 0 {
		r.race.ClosesAt += int64(e.Seconds) * 1000
	}
	r.announce(HeaderChanged)
	return nil
}

func (r *Room) admit(s *seat, _ *Entry) *Error {
	if !r.roundIsOn() {
		return noRoundOn()
	}
	if s.Run == nil && s.Level == "" && !r.race.isOpen() {
		r.enter(s)
		r.announceSeat(s)
	}
	return nil
}

func (r *Room) giveUp(e *Entry) *Error {
	s := r.byConn[e.Conn]
	if e.Round != r.round || !r.isRunning(s) {
		return notRacing(e.Round)
	}
	s.Run.State = GaveUp
	r.announceSeat(s)
	r.closeIfAllDone()
	return nil
}

// close freezes the round into its record.
func (r *Room) close(by string) {
	if r.race.Rules >= rules2 {
		r.race.EndedBy, r.race.ClosesAt, r.race.ClosingFor = by, 0, ""
	}
	if r.race.isOpen() {
		r.windUp()
	}
	r.playBots()
	for _, s := range r.seats {
		if s.isRacing() {
			s.Run.stop()
		}
		r.notePace(s)
		s.Played = s.hasHistory()
	}
	record := r.record()
	r.phase, r.last = Results, record.withoutRuns()
	r.storedMoves += r.race.Moves
	r.race.Delivered = nil
	if slices.Contains(r.voided, r.round) {
		if r.backToMatchBefore(); r.race.InMatch {
			r.rescore() // a walkover may have waited for the round's end
		}
	} else {
		r.count(record, +1)
		r.countInMatch(record)
		r.countInPlan()
		r.rescore()
		if !r.race.isOpen() { // which ends when nobody is waiting for another
			r.scheduleNext()
		}
	}
	r.announceAll()
	r.emit(Event{Kind: Over, Record: record})
}
