package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

func (r *Room) start(e *Entry) *Error {
	isOneOff := len(e.Settings) > 0 && e.Rules >= rules2
	if !r.isHost(e.Conn) && (e.Seed != "" || isOneOff || r.now < r.hostAwayAt()) {
		return notHost()
	}
	if e.Round != 0 && e.Round <= r.round {
		return nil
	}
	if refusal := checkSeeds(e.Seed); refusal != nil {
		return refusal
	}
	if !isOneOff {
		return r.begin(e, r.nextRace)
	}
	chosen, refusal := r.settings.oneOff(e.Settings)
	if refusal != nil {
		return refusal
	}
	return r.begin(e, func(e *Entry) *race { return r.newRace(e, chosen, cmp.Or(e.Seed, e.Chance)) })
}

func (r *Room) checkNoRoundIsOn() *Error {
	switch {
	case r.openRoundIsOn():
		return refuse(errcode.WrongPhase, "refusal.open.isOn")
	case r.roundIsOn():
		return refuse(errcode.WrongPhase, "refusal.roundIsOn")
	}
	return nil
}

// begin launches the round that deal makes, if the room can have one now.
func (r *Room) begin(e *Entry, deal func(*Entry) *race) *Error {
	switch refusal := r.checkNoRoundIsOn(); {
	case refusal != nil:
		return refusal
	case e.StoreFull:
		return refuse(errcode.OverLimit, "refusal.storage.full")
	case !r.holdsRound(e):
		return refuse(errcode.OverLimit, "refusal.limit.results")
	}
	race := deal(e)
	switch {
	case race == nil:
		return nil
	case !race.isOpen() && !slices.ContainsFunc(r.seats, r.isHere):
		return refuse(errcode.NoRacers, "refusal.noRacers")
	case race.InMatch:
		if refusal := r.checkMatchTakesRound(); refusal != nil {
			return refusal
		}
	}
	r.launch(race, e.Chance)
	return nil
}

// nextRace is the plan's next round, or else one by the settings. Its seed is the first there is of:
// the entry's, the host's for the next round, the plan's, and chance.
func (r *Room) nextRace(e *Entry) *race {
	next, planSeed := r.planNext(), ""
	if next < len(r.seeds.Plan) {
		planSeed = r.seeds.Plan[next]
	}
	race := r.newRace(e, r.settings.planned(next), cmp.Or(e.Seed, r.seeds.Next, planSeed, e.Chance))
	if race == nil {
		return nil
	}
	race.InPlan, race.Replaces, race.InMatch = next < len(r.settings.Plan), r.seeds.Next, r.settings.hasMatch()
	if e.Rules >= rules2 {
		race.PlanIndex = next
	}
	return race
}

// newRace changes nothing in the room. It gives nil only without a seed.
func (r *Room) newRace(e *Entry, chosen format, seed string) *race {
	boards, err := chosen.deal(seed, r.settings.Style)
	if err != nil {
		return nil
	}
	race := &race{
		Rules: e.Rules, format: chosen, EndMs: chosen.LimitSeconds * 1000, Seed: seed, Boards: boards,
		ChosenSeed: e.Rules >= rules2 && seed != e.Chance,
		WinBy:      r.settings.WinBy, Classic: r.settings.Classic, HeadStarts: r.settings.HeadStarts,
		GoAt: r.now + int64(r.settings.CountdownSeconds)*1000,
	}
	if !race.Rush && !race.isOpen() {
		race.FinishSeconds = r.settings.FinishSeconds
	}
	if race.Rush {
		race.Goal = r.settings.Goal
	}
	if race.HeadStarts {
		race.BestPace = r.bestPace()
	}
	return race
}

// launch starts the countdown, or opens the round.
func (r *Room) launch(race *race, chance string) {
	if race.Rules >= rules2 && !race.isOpen() {
		r.keepBefore()
	}
	r.phase, r.race, r.last, r.nextAt = Countdown, race, nil, 0
	r.round++
	for _, s := range r.seats {
		s.Run, s.Ready = nil, false
		if r.isHere(s) && !race.isOpen() {
			r.enter(s)
		}
	}
	r.enterMatch(chance)
	if race.isOpen() {
		if r.settings.isClassroom() && !race.InPlan {
			r.homework = append(r.homework, r.round)
		}
		r.open()
		return
	}
	r.announceAll()
	r.announce(CountingDown)
}
