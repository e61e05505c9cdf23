package room

import (
	"cmp"
	"math"
)

// Never is the Deadline of a room that waits for nothing.
const Never int64 = math.MaxInt64

const (
	goneMs   = 20_000 // how long a racer who has gone is likely to be back
	cutOffMs = 45_000 // the same, if the racer's instance is silent: an outage of 30 s, and its recovery
	resendMs = 3_000  // for a racer who is back after the server's downtime to send what it has
)

// Deadline is when the room next needs a TimePassed entry from the given instance. Time passes only
// by those. Any instance may log one, and one that finds nothing due changes nothing.
func (r *Room) Deadline(instance string) int64 {
	if r.isSilent(instance) {
		return 0
	}
	due := Never
	if !r.presence.HostAway {
		due = r.hostAwayAt()
	}
	switch {
	case r.phase == Countdown:
		return min(due, r.race.GoAt)
	case r.openRoundIsOn():
		return min(due, r.openDueAt(instance))
	case r.phase == Racing:
		due = min(due, r.nextBotMove(), r.settledAt(), r.closingDueAt(), r.wonDueAt(instance), cmp.Or(r.race.FinishedAt, Never))
		if r.race.ClosesAt != 0 && r.race.Delivered[instance] < r.closingCutoff() {
			due = min(due, r.closingCutoff())
		}
		if cutoff := r.race.cutoff(r.race.GoAt); r.race.Delivered[instance] < cutoff {
			return min(due, cutoff)
		}
		return min(due, r.overdueAt())
	case r.nextAt != 0:
		return min(due, r.nextAt)
	}
	return due
}

func (r *Room) passTime(e *Entry) *Error {
	r.revive(e)
	r.updateHostAway()
	switch {
	case r.phase == Countdown && r.now >= r.race.GoAt:
		r.release()
		r.closeIfAllDone()
	case r.openRoundIsOn():
		r.passRuns(e.Instance)
	case r.phase == Racing:
		r.noteDelivered(e.Instance)
		r.hearFinish(e)
		r.playBots()
		r.closeIfAllDone()
		switch {
		case r.phase != Racing:
		case r.now >= r.overdueAt():
			r.close(byTheLimit)
		case r.now >= r.settledAt():
			r.close(byClosing)
		}
	case r.nextAt != 0 && r.now >= r.nextAt:
		if r.nextAt = 0; r.begin(e, r.nextRace) != nil {
			r.announce(HeaderChanged)
		}
	}
	return nil
}

func (r *Room) noteDelivered(instance string) {
	if r.race.Delivered == nil {
		r.race.Delivered = make(map[string]int64)
	}
	r.race.Delivered[instance] = max(r.race.Delivered[instance], r.now)
}

// cutoff is the last instant at which a move made in time, on a clock from goAt, can arrive, downtime aside.
func (race *race) cutoff(goAt int64) int64 { return goAt + int64(race.EndMs) + maxAllowanceMs }

// overdueAt is when the time limit closes the round.
func (r *Room) overdueAt() int64 {
	cutoff := r.race.cutoff(r.race.GoAt)
	at := cutoff
	for _, s := range r.seats {
		if s.isRacing() && !s.Bot {
			at = max(at, r.overdueFor(s, cutoff))
		}
	}
	return at
}

// overdueFor is when the time limit ends a run: at its cutoff, unless moves that were made in time may
// still be on their way through no fault of its racer's.
func (r *Room) overdueFor(s *seat, cutoff int64) int64 {
	switch link, grace := s.Link, r.presence.GraceUntil; {
	case link.Conn == 0:
		return max(cutoff, grace)
	case r.isSilent(link.Instance):
		return max(cutoff, grace, min(cutoff+graceMs, link.LeftAt+cutOffMs))
	case r.race.Delivered[link.Instance] < cutoff:
		return max(grace, cutoff+graceMs)
	case s.Run.DowntimeMs > 0:
		return max(cutoff, min(max(link.JoinedAt, link.ResumedAt), max(grace, cutoff))+resendMs)
	}
	return cutoff
}
