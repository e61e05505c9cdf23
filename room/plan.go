package room

import "slices"

// A plan's rounds are played in order, but one that is voided is played again before the rest. So
// Room.planRounds has, for each, the number of the round that counts for it. It is 0, or past the
// list's end, for one that is still to be played.

// unknownRound stands for a round that the first release played, which kept only their count.
const unknownRound = -1

func (r *Room) planDone() (done int) {
	for _, round := range r.planRounds {
		if round != 0 {
			done++
		}
	}
	return done
}

// planNext is the index of the plan's first round that is still to be played, or the plan's length.
func (r *Room) planNext() int {
	if i := slices.Index(r.planRounds, 0); i >= 0 {
		return i
	}
	return len(r.planRounds)
}

func (r *Room) planGoesOn() bool { return r.phase == Results && r.planNext() < len(r.settings.Plan) }

// planIndex is where the present round stands in the plan, or -1. The host may have shortened that.
func (r *Room) planIndex() int {
	index := r.race.PlanIndex
	if r.race.Rules < rules2 {
		index = r.planNext()
	}
	if !r.race.InPlan || index >= len(r.settings.Plan) {
		return -1
	}
	return index
}

// countInPlan follows the end of a round that is not void.
func (r *Room) countInPlan() {
	index, round := r.planIndex(), r.round
	if r.race.Rules < rules2 {
		round = unknownRound
	}
	if index >= 0 {
		r.planRounds = append(r.planRounds, make([]int, max(0, index+1-len(r.planRounds)))...)
		r.planRounds[index] = round
	}
}

// reopenInPlan offers a voided round's place again, and waits for the host to start it.
func (r *Room) reopenInPlan(round int) {
	index := slices.Index(r.planRounds, round)
	if index < 0 && round == r.round && r.phase == Results && r.race.InPlan && r.race.Rules < rules2 {
		index, r.nextAt = r.planNext()-1, 0
	}
	if index >= 0 {
		r.planRounds[index], r.nextAt = 0, 0
		r.trimPlan()
	}
}

// trimPlan keeps planRounds within the plan, and ending on a round that has been played.
func (r *Room) trimPlan() {
	n := min(len(r.planRounds), len(r.settings.Plan))
	for n > 0 && r.planRounds[n-1] == 0 {
		n--
	}
	r.planRounds = r.planRounds[:n]
}

// showPlan gives a header's PlanRounds and PlanNext, in which the round that is on has its place.
func (r *Room) showPlan() (rounds []int, next int) {
	rounds = make([]int, len(r.settings.Plan))
	copy(rounds, r.planRounds)
	if r.roundIsOn() && r.planIndex() >= 0 {
		rounds[r.planIndex()] = r.round
	}
	if next = slices.Index(rounds, 0); next < 0 {
		next = len(rounds)
	}
	return rounds, next
}

func (r *Room) scheduleNext() {
	r.nextAt = 0
	if r.planGoesOn() && r.settings.PauseSeconds > 0 && !r.verdict.over {
		r.nextAt = r.now + int64(r.settings.PauseSeconds)*1000
	}
}
