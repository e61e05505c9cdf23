package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A round is taken back in one of two ways. In its countdown it is called off, and leaves no trace. Later it
// is voided: its record stays, and counts for nothing.

// before is the last round, kept through the next one's countdown.
type before struct {
	race *race
	last *Record
	runs map[int]*run // by racer
}

func (r *Room) keepBefore() {
	if r.phase != Results {
		return
	}
	r.before = &before{r.race, r.last, map[int]*run{}}
	for _, s := range r.seats {
		if s.Run != nil {
			r.before.runs[s.ID] = s.Run
		}
	}
}

func (b *before) isWhole() bool {
	for _, run := range b.runs {
		if run == nil || b.race == nil || !run.isWhole(b.race) {
			return false
		}
	}
	return b.race != nil && b.last != nil && b.race.isWhole()
}

// callOff forgets a round whose board nobody has seen, and goes back to what was before it.
func (r *Room) callOff() {
	back := before{}
	if r.phase = Lobby; r.before != nil {
		r.phase, back = Results, *r.before
	}
	r.backToMatchBefore()
	r.race, r.last, r.before = back.race, back.last, nil
	r.round--
	for _, s := range r.seats {
		s.Run = back.runs[s.ID]
	}
	if r.settings.hasMatch() {
		r.rescore()
	}
	r.announceAll()
	r.announce(ResultsChanged)
}

// void strikes a round out.
func (r *Room) void(e *Entry) *Error {
	latest, record := e.Round == r.round, e.Record
	if latest && r.last != nil {
		record = r.last
	}
	switch {
	case slices.Contains(r.voided, e.Round):
	case latest && r.phase == Countdown:
		r.callOff()
	case latest && r.phase == Racing:
		r.voided = append(r.voided, e.Round)
		r.close(byTheHost)
	case record == nil || record.Round != e.Round || e.Round > r.round:
		return refuse(errcode.NoRound, "refusal.neverPlayed", "round", e.Round)
	default:
		r.voided = append(r.voided, e.Round)
		if latest && r.race != nil { // a new lesson has none
			r.backToMatchBefore()
		}
		r.count(record, -1)
		r.reopenInPlan(e.Round)
		r.rescore()
		r.announceAll()
	}
	return nil
}
