package room

// First place is certain once no rival's solve can still be timed at or before the leader's. One could
// be, by its allowance, or because an instance has yet to deliver it.

// beatableUntil is the last instant at which such a solve of this rival's can have arrived.
func (r *Room) beatableUntil(s *seat) int64 {
	return r.race.GoAt + int64(r.race.FirstSolveMs+maxAllowanceMs+s.Run.DowntimeMs)
}

func (r *Room) mayBeWon() bool {
	return r.phase == Racing && r.race.FirstSolveMs != 0 && !r.race.Won && r.race.WinBy == "time"
}

// wonDueAt is when the instance should next vouch for what it has delivered.
func (r *Room) wonDueAt(instance string) int64 {
	if !r.mayBeWon() {
		return Never
	}
	// Where only bots are left to beat the leader, any instance may find that they have not.
	at := r.race.GoAt + int64(r.race.FirstSolveMs+maxAllowanceMs)
	for _, s := range r.seats {
		if s.isRacing() && (s.Link.Conn == 0 || s.Link.Instance == instance) {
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
		if s.Link.Conn != 0 {
			vouchedUntil = r.race.Delivered[s.Link.Instance]
		}
		// A racer whom the server's downtime keeps away is owed that time on returning.
		if s.Link.DownUntil != 0 || vouchedUntil <= r.beatableUntil(s) {
			return
		}
	}
	r.race.Won = true
	r.announce(HeaderChanged)
}
