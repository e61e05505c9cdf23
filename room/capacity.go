package room

// How much play a room holds.
const (
	maxRounds      = 500
	maxStoredMoves = 5_000_000
	maxRoundMoves  = 2_000_000
	maxRacerMoves  = 20_000
	// A round begins only if it leaves each seat a share of this many moves.
	minRacerShare = 500
)

// holdsRound reports whether the room has space for the round that the entry would begin.
func (r *Room) holdsRound(e *Entry) bool {
	if e.Rules >= rules2 && r.roundMoves(e.Rules) < minRacerShare*len(r.seats) {
		return false
	}
	return r.round < maxRounds && r.storedMoves < maxStoredMoves
}

// roundMoves is how many moves a round takes from whoever sends them. The racers' shares may add as
// many again, so it is half of what the room has left.
func (r *Room) roundMoves(rules int) int {
	if rules < rules2 {
		return maxRoundMoves
	}
	return min(maxRoundMoves, (maxStoredMoves-r.storedMoves)/2)
}

// holdsMoves reports whether the round has space for more of a run's moves. Each racer's share of the
// round's limit is safe, so that no flood by others can stop an honest one.
func (r *Room) holdsMoves(run *run, more int) bool {
	own, all, limit := len(run.Letters)+more, r.race.Moves+more, r.roundMoves(r.race.Rules)
	if r.race.Rules >= rules2 && r.storedMoves+all > maxStoredMoves {
		return false // the host has let in more racers than the round had shares for
	}
	return own <= maxRacerMoves && (all <= limit || own <= limit/len(r.seats))
}
