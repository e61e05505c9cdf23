package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A round ends no sooner than its clock says, unless all are done or the host ends it. Among friends,
// that clock is shortened while the only racers left are absent or have stopped.
const (
	closingMs = 20_000 // what is left on the clock, at least
	stoppedMs = 10_000 // without a move, after which a racer has stopped
	maxNamed  = 10     // racers in a Closing
)

// A Closing says why a round's clock has been shortened.
type Closing struct {
	// Reason is "away" if all who are left are, "asked" if a racer has hurried the others, or else "idle".
	Reason string `json:"reason"`
	// Racers are those who are waited for, or the first ten.
	Racers []int `json:"racers"`
}

// awaited gives the racers whom the round waits for. Bots hold up only other bots, their duels and their teams.
func (r *Room) awaited(yield func(*seat) bool) {
	people := r.hasPeople()
	for _, s := range r.seats {
		if s.isRacing() && r.holdsUpRound(s) && (!s.Bot || !people || r.mayStillWinDuel(s) || r.race.InMatch && s.Team != 0) && !yield(s) {
			return
		}
	}
}

func (r *Room) hasPeople() bool {
	return slices.ContainsFunc(r.seats, func(s *seat) bool { return r.holdsUpRound(s) && !s.Bot })
}

func (r *Room) allAreDone() bool {
	for range r.awaited {
		return false
	}
	return true
}

// someoneIsDone keeps a round that nobody is waiting on from being cut short, so that a racer alone on
// a bad network has the whole limit.
func (r *Room) someoneIsDone() bool {
	people := r.hasPeople()
	return slices.ContainsFunc(r.seats, func(s *seat) bool { return r.holdsUpRound(s) && !s.isRacing() && (!s.Bot || !people) })
}

func (r *Room) closeIfAllDone() {
	switch {
	case r.phase != Racing:
	case !r.race.isOpen() && r.allAreDone():
		r.close(byAllDone)
	case r.race.isOpen() && r.now >= r.race.Deadline && !r.aRunIsOn():
		r.close(byTheLimit)
	}
}

// settledAt is when the round stops waiting for those who are still in it.
func (r *Room) settledAt() int64 {
	switch {
	case r.allAreDone():
		return 0
	case r.race.Rules < rules2:
		return r.settledByFirstRulesAt()
	case r.race.ClosesAt == 0:
		return Never
	}
	at := r.closingCutoff()
	for s := range r.awaited {
		if r.hasOwnInstance(s) && r.race.Delivered[s.Link.Instance] < at {
			return at + graceMs // the move that restores the clock may be held up there
		}
	}
	return at
}

// closingCutoff is the last instant at which a move can arrive that was made before a shortened clock ran out.
func (r *Room) closingCutoff() int64 { return r.race.ClosesAt + maxAllowanceMs }

// settledByFirstRulesAt ends a round, in a classroom too, without a word on its clock.
func (r *Room) settledByFirstRulesAt() int64 {
	const idleMs = 30_000
	if !r.someoneIsDone() {
		return Never
	}
	at := r.presence.GraceUntil
	for s := range r.awaited {
		switch {
		case !r.isConnected(s):
			at = max(at, r.backBy(s))
		case r.hasNotBegun(s):
			at = max(at, r.activeAt(s)+idleMs)
		default:
			return Never
		}
	}
	return at
}

// backBy is by when an absent racer is likely to return.
func (r *Room) backBy(s *seat) int64 {
	if s.Link.Conn != 0 {
		return s.Link.LeftAt + cutOffMs
	}
	return s.Link.LeftAt + goneMs
}

// hasNotBegun does not hold where the fewest moves win, since racers think first.
func (r *Room) hasNotBegun(s *seat) bool { return len(s.Run.Letters) == 0 && r.race.WinBy == "time" }

// activeAt is when the racer last got the board, came back or moved.
func (r *Room) activeAt(s *seat) int64 {
	return max(r.race.GoAt, s.Link.JoinedAt, s.Run.EnteredAt, s.Run.LastArrival)
}

// closingFrom is when the clock is to be shortened, as things stand, and why.
func (r *Room) closingFrom() (at int64, reason string) {
	if r.phase != Racing || r.race.Rules < rules2 || r.settings.isClassroom() || r.race.isOpen() {
		return Never, ""
	}
	reason = "away"
	for s := range r.awaited {
		switch {
		case !r.isConnected(s):
			at = max(at, s.HandOverUntil) // the host expects a new device
		case s.Run.Hurried:
			reason = "asked"
		case s.Level == "" && (r.hasNotBegun(s) || r.hasLostDuel(s)):
			if at = max(at, r.activeAt(s)+stoppedMs); reason == "away" {
				reason = "idle"
			}
		default:
			return Never, ""
		}
	}
	if !r.someoneIsDone() {
		return Never, ""
	}
	return at, reason
}

func (r *Room) closingDueAt() int64 {
	if r.race.ClosesAt != 0 {
		return Never
	}
	at, _ := r.closingFrom()
	return at
}

// updateClosing follows each entry. It goes by the latest stamp, since an entry that was held up is
// seen no sooner than that.
func (r *Room) updateClosing() {
	if r.phase != Racing {
		return
	}
	from, reason := r.closingFrom()
	closesAt := cmp.Or(r.race.ClosesAt, r.lastAt+closingMs)
	if r.lastAt < from {
		closesAt, reason = 0, ""
	} else {
		closesAt = max(closesAt, r.presence.GraceUntil)
		for s := range r.awaited {
			if !r.isConnected(s) {
				closesAt = max(closesAt, r.backBy(s))
			}
		}
	}
	if closesAt != r.race.ClosesAt || reason != r.race.ClosingFor {
		r.race.ClosesAt, r.race.ClosingFor = closesAt, reason
		r.announce(HeaderChanged)
	}
}

// showClosing gives the time left, and the reason if that is less than the limit leaves.
func (r *Room) showClosing(now int64) (leftMs int, closing *Closing) {
	endsAt := r.race.GoAt + int64(r.race.EndMs)
	if at := r.race.ClosesAt; at != 0 && at < endsAt {
		endsAt, closing = at, &Closing{Reason: r.race.ClosingFor}
		for s := range r.awaited {
			if closing.Racers = append(closing.Racers, s.ID); len(closing.Racers) == maxNamed {
				break
			}
		}
	}
	return int(max(0, endsAt-max(now, r.race.GoAt))), closing
}

// hurry stands in for an absent host, who could end the round.
func (r *Room) hurry(e *Entry) *Error {
	own := r.byConn[e.Conn]
	switch {
	case r.phase != Racing || e.Round != r.round || r.race.Rules < rules2 || r.race.isOpen():
		return noRoundOn()
	case r.now < r.hostAwayAt():
		return refuse(errcode.NotHost, "refusal.hurry.hostIsHere")
	case own.Run == nil || own.isRacing():
		return refuse(errcode.WrongPhase, "refusal.hurry.notDone")
	}
	for s := range r.awaited {
		if r.isConnected(s) && r.now < r.activeAt(s)+stoppedMs {
			return refuse(errcode.WrongPhase, "refusal.hurry.stillMoving", "name", s.Name, "count", stoppedMs/1000)
		}
	}
	for s := range r.awaited {
		s.Run.Hurried = true
	}
	return nil
}

// hearFinish starts the clock of FinishSeconds when the others hear of the first finish, which is late
// if the log held it up. So it waits for a TimePassed whose writer had seen that finish.
func (r *Room) hearFinish(e *Entry) {
	if at := r.race.FinishedAt; at != 0 && (e.Since == 0 || e.Since >= at) {
		r.startFinishClock(r.lastAt)
	}
}

func (r *Room) startFinishClock(at int64) {
	end := int(at-r.race.GoAt) + r.race.FinishSeconds*1000
	r.race.FinishSeconds, r.race.FinishedAt, r.race.EndMs = 0, 0, min(r.race.EndMs, end)
	r.announce(HeaderChanged)
}
