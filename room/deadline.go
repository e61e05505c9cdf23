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
	case r.phase == Racing:
		due = min(due, r.nextBotMove(), r.settledAt(), r.closingDueAt(), r.wonDueAt(instance), cmp.Or(r.race.FinishedAt, Never))
		if r.race.ClosesAt != 0 && r.race.Delivered[instance] < r.closingCutoff() {
			due = min(due, r.closingCutoff())
		}
		if r.race.Delivered[instance] < r.cutoff() {
			return min(due, r.cutoff())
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
	case r.phase == Racing:
		if r.race.Delivered == nil {
			r.race.Delivered = make(map[string]int64)
		}
		r.race.Delivered[e.Instance] = max(r.race.Delivered[e.Instance], r.now)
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
		r.nextAt = 0
		if r.checkCanBegin(e) == nil {
			r.begin(e)
		} else {
			r.announce(HeaderChanged)
		}
	}
	return nil
}

// cutoff is the last instant at which a move made in time can arrive, downtime aside.
func (r *Room) cutoff() int64 { return r.race.GoAt + int64(r.race.EndMs) + maxAllowanceMs }

// overdueAt is when the time limit closes the round: at the cutoff, unless moves that were made in
// time may still be on their way through no fault of their racer's.
func (r *Room) overdueAt() int64 {
	cutoff, grace := r.cutoff(), r.presence.GraceUntil
	at := cutoff
	for _, s := range r.seats {
		if !s.isRacing() || s.Bot {
			continue
		}
		switch link := s.Link; {
		case link.Conn == 0:
			at = max(at, grace)
		case r.isSilent(link.Instance):
			at = max(at, grace, min(cutoff+graceMs, link.LeftAt+cutOffMs))
		case r.race.Delivered[link.Instance] < cutoff:
			at = max(at, grace, cutoff+graceMs)
		case s.Run.DowntimeMs > 0:
			at = max(at, min(max(link.JoinedAt, link.ResumedAt), max(grace, cutoff))+resendMs)
		}
	}
	return at
}
