package room

import "slices"

// reports are how far a portal has been told of the room's rounds.
type reports struct {
	Rounds int   // it has heard of all up to this one
	Voided []int // and that these do not count
	// Instance has claimed the next report until then, so that no other makes it too.
	Instance string
	Until    int64
}

// NextReport is the finished round of which a portal is to be told next, or 0. A round that was voided
// after it was reported is due once more. instance, if any, has claimed the report until that instant.
func (r *Room) NextReport() (round int, voided bool, instance string, until int64) {
	told := &r.reports
	if len(told.Voided) < len(r.voided) {
		for _, round := range r.voided {
			if round <= told.Rounds && !slices.Contains(told.Voided, round) {
				return round, true, told.Instance, told.Until
			}
		}
	}
	if round = told.Rounds + 1; round > r.round || round == r.round && r.roundIsOn() {
		return 0, false, "", 0
	}
	return round, slices.Contains(r.voided, round), told.Instance, told.Until
}

// claimReport names the claim that it replaces, so that of two instances only the first gets it.
func (r *Room) claimReport(e *Entry) *Error {
	if round, _, _, until := r.NextReport(); round != 0 && e.Round == round && e.Since == until {
		r.reports.Instance, r.reports.Until = e.Instance, e.Until
	}
	return nil
}

func (r *Room) reported(e *Entry) *Error {
	told := &r.reports
	if e.Round == told.Rounds+1 && e.Round <= r.round {
		told.Rounds++
	}
	if e.N != 0 && e.Round <= told.Rounds && slices.Contains(r.voided, e.Round) && !slices.Contains(told.Voided, e.Round) {
		told.Voided = append(told.Voided, e.Round)
	}
	if e.Instance == told.Instance {
		told.Instance, told.Until = "", 0
	}
	return nil
}
