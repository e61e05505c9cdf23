package room

import (
	"maps"
	"slices"
)

// An instance may die, freeze or lose the log. Its racers are then owed the time that this cost them.

const (
	graceMs  = 30_000 // for racers to return after the server's own fault
	redialMs = 5_000  // for a client to notice that the server is back
)

// Instances lists those whose death the room would want to hear of, in a Silent entry: the ones
// that it believes to have connections, and the last ones of racers who are absent from a round.
func (r *Room) Instances() []string {
	var instances []string
	add := func(instance string) {
		if instance != "" && !slices.Contains(instances, instance) {
			instances = append(instances, instance)
		}
	}
	for _, s := range r.seats {
		if r.isConnected(s) || s.isRacing() {
			add(s.Link.Instance)
		}
	}
	for _, h := range r.presence.Hosts {
		if !r.isSilent(h.Instance) {
			add(h.Instance)
		}
	}
	return instances
}

func (r *Room) silent(e *Entry) *Error {
	p := &r.presence
	if slices.ContainsFunc(p.Hosts, func(h hostLink) bool { return h.Instance == e.Instance }) {
		p.HostLeftAt = max(p.HostLeftAt, e.Until)
	}
	r.forgetUnusedInstances()
	if !r.isSilent(e.Instance) {
		p.Silent[e.Instance] = e.Since
	}
	p.GraceUntil = max(p.GraceUntil, e.Until+graceMs)
	since := p.Silent[e.Instance]
	for _, s := range r.seats {
		if s.Link.Instance != e.Instance {
			continue
		}
		if s.Link.Conn != 0 {
			s.Link.LeftAt = since
		}
		if s.Run != nil && s.Run.Counting && s.Link.Conn != 0 {
			s.Run.GoAt = max(s.Run.GoAt, e.Until+redialMs)
		}
		// A racer who had long gone was not kept away by this.
		if s.isRacing() || since < s.Link.LeftAt+goneMs {
			s.Link.DownFrom, s.Link.DownUntil = since, max(s.Link.DownUntil, e.Until)
		}
	}
	// If there was no server at all, the first racer back must not get the board before the others.
	if back := e.Until + redialMs; r.phase == Countdown && e.Until > e.Since && back > r.race.GoAt {
		r.race.GoAt = back
		r.announce(HeaderChanged)
	}
	r.announce(RacersChanged)
	return nil
}

// forgetUnusedInstances keeps Silent from growing with every restart.
func (r *Room) forgetUnusedInstances() {
	kept := make(map[string]int64)
	maps.Copy(kept, r.presence.Silent)
	maps.DeleteFunc(kept, func(instance string, _ int64) bool {
		return !slices.ContainsFunc(r.seats, func(s *seat) bool { return s.Link.Instance == instance }) &&
			!slices.ContainsFunc(r.presence.Hosts, func(h hostLink) bool { return h.Instance == instance })
	})
	r.presence.Silent = kept
}

func (r *Room) alive(e *Entry) *Error {
	r.revive(e)
	r.updateHostAway()
	return nil
}

// revive takes back a Silent entry, since its instance has spoken. Its racers fare as if they had
// connected again, so a round that began meanwhile lets them in.
func (r *Room) revive(e *Entry) {
	if !r.isSilent(e.Instance) {
		return
	}
	delete(r.presence.Silent, e.Instance)
	for _, s := range r.seats {
		if s.Link.Instance != e.Instance || s.Link.Conn == 0 {
			continue
		}
		s.Link.LeftAt, s.Link.DownFrom, s.Link.DownUntil = 0, 0, 0
		if e.Rules >= rules2 {
			r.enterIfDue(s)
		}
	}
	r.announce(RacersChanged)
}

// outage credits the racers whose board or welcome was held up by it. The others lost nothing:
// their moves were stamped as they came.
func (r *Room) outage(e *Entry) *Error {
	r.revive(e)
	if e.Seconds > 0 {
		r.presence.GraceUntil = max(r.presence.GraceUntil, r.now+graceMs)
	}
	if r.phase != Racing {
		return nil
	}
	for _, s := range r.seats {
		if !r.isRunning(s) || s.Link.Instance != e.Instance {
			continue
		}
		if waitingSince := max(r.race.goAt(s.Run), s.Link.JoinedAt); waitingSince >= e.Since && waitingSince < r.now {
			s.Run.DowntimeMs += int(r.now - waitingSince)
			s.Link.ResumedAt = r.now
		}
	}
	return nil
}

// downtimeOwed is how much of the round the server's downtime has cost a racer who returns at that time.
func (r *Room) downtimeOwed(s *seat, at int64) int {
	if s.Link.DownUntil == 0 {
		return 0
	}
	return int(max(0, min(at, s.Link.DownUntil+redialMs)-max(s.Link.DownFrom, r.race.goAt(s.Run))))
}
