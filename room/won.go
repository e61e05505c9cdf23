package room

import "cmp"

// First place is certain once no rival's solve can still be timed at or before the leader's. One could
// be, by its allowance, or because an instance has yet to deliver it.

// beatableUntil is the last instant at which such a solve of this rival's can have arrived.
func (r *Room) beatableUntil(s *seat) int64 {
	at := r.race.GoAt + int64(r.race.FirstSolveMs+maxAllowanceMs+s.Run.DowntimeMs+r.downtimeOwed(s, Never))
	if s.Link.Conn != 0 && !r.isConnected(s) {
		return max(at, r.backBy(s)) // its instance may only be cut off
	}
	return at
}

// hasOwnInstance holds for a rival whose moves only one instance can vouch for.
func (r *Room) hasOwnInstance(s *seat) bool { return s.Link.Conn != 0 && r.isConnected(s) }

func (r *Room) mayBeWon() bool {
	return r.phase == Racing && r.race.FirstSolveMs != 0 && !r.race.Won && r.race.WinBy == "time" && !r.race.isOpen()
}

// wonDueAt is when the instance should next vouch for what it has delivered.
func (r *Room) wonDueAt(instance string) int64 {
	if !r.mayBeWon() {
		return Never
	}
	// Where only bots are left to beat the leader, any instance may find that they have not.
	at := r.race.GoAt + int64(r.race.FirstSolveMs+maxAllowanceMs)
	for _, s := range r.seats {
		if s.isRacing() && (!r.hasOwnInstance(s) || s.Link.Instance == instance) {
			at = max(at, r.beatableUntil(s))
		}
	}
	if r.race.Delivered[instance] > at {
		return Never
	}
	return at + 1
}

// updateWon follows each entry.
func (r *Room) updateWon() {
	if !r.mayBeWon() {
		return
	}
	for _, s := range r.seats {
		if !s.isRacing() {
			continue
		}
		vouchedUntil := r.now
		if r.hasOwnInstance(s) {
			vouchedUntil = r.race.Delivered[s.Link.Instance]
		}
		if vouchedUntil <= r.beatableUntil(s) {
			return
		}
	}
	r.race.Won = true
	r.announce(HeaderChanged)
}

// findLeader follows the removal of a seat, which may have been the leader's.
func (r *Room) findLeader() {
	if r.phase != Racing || r.race.FirstSolveMs == 0 {
		return
	}
	best := 0
	for _, s := range r.seats {
		if s.Run != nil && s.Run.State == Solved {
			best = min(cmp.Or(best, s.Run.Ms), s.Run.Ms)
		}
	}
	if best != r.race.FirstSolveMs {
		r.race.FirstSolveMs, r.race.Won = best, false
		r.announce(HeaderChanged)
	}
}
