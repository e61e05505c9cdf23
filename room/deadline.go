package room

import "math"

// Never is the Deadline of a room that waits for nothing.
const Never int64 = math.MaxInt64

const (
	goneMs   = 20_000 // how long finished racers wait for one who has gone
	idleMs   = 30_000 // and for one who has never moved
	cutOffMs = 45_000 // and for one whose instance is silent: an outage of 30 s, and its recovery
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
	case r.phase == Racing && r.race.Delivered[instance] < r.cutoff():
		return min(due, r.nextBotMove(), r.settledAt(), r.cutoff())
	case r.phase == Racing:
		return min(due, r.nextBotMove(), r.settledAt(), r.overdueAt())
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
		r.playBots()
		if r.now >= min(r.settledAt(), r.overdueAt()) {
			r.close()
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

// settledAt is when the round stops waiting for those who are still in it. It never cuts short a
// round that nobody is waiting on, so a racer alone on a bad network has the whole limit.
func (r *Room) settledAt() int64 {
	people := false
	for _, s := range r.seats {
		people = people || s.Run != nil && !s.Bot
	}
	at, anyRacing, anyDone := int64(0), false, false
	for _, s := range r.seats {
		switch {
		case s.Run == nil || s.Bot && people: // bots hold up only other bots
		case s.isRacing():
			at, anyRacing = max(at, r.patienceFor(s)), true
		default:
			anyDone = true
		}
	}
	if anyRacing && !anyDone {
		return Never
	}
	return at
}

func (r *Room) patienceFor(s *seat) int64 {
	var until int64
	switch {
	case !r.isConnected(s) && s.Link.Conn != 0:
		until = s.Link.LeftAt + cutOffMs
	case !r.isConnected(s):
		until = s.Link.LeftAt + goneMs
	case len(s.Run.Letters) == 0 && r.race.WinBy == "time": // for fewest moves, racers think first
		until = max(r.race.GoAt, s.Link.JoinedAt, s.Run.EnteredAt) + idleMs
	default:
		return Never
	}
	return max(until, r.presence.GraceUntil)
}

func (r *Room) closeIfAllDone() {
	if r.phase == Racing && r.settledAt() == 0 {
		r.close()
	}
}
