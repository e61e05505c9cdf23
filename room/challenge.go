package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/puzzle"
)

// challenge opens a new room's first round with one run already in it: the only one of the entry's
// Record. The board is the one that the record's seed gives, unless the run has its own.
func (r *Room) challenge(e *Entry) *Error {
	sent := e.Record
	if r.round != 0 || r.settings.OpenSeconds == 0 || sent == nil || len(sent.Runs) != 1 || len(sent.Results) != 1 {
		return badChallenge("refusal.challenge.unsolved")
	}
	name, moves, result := e.name(), sent.Runs[0], sent.Results[0]
	if refusal := cmp.Or(name.check(), checkSeeds(sent.Seed)); refusal != nil {
		return refusal
	}
	race := r.newRace(e, r.settings.planned(0), cmp.Or(sent.Seed, e.Chance))
	if race == nil || sent.Seed == "" && moves.Tiles == nil {
		return badChallenge("refusal.challenge.noSeed")
	}
	if own, err := puzzle.New(race.Size, moves.Tiles); err == nil {
		race.Seed, race.Boards[0] = "", own
	}
	if refusal := race.checkSent(moves); refusal != nil {
		return refusal
	}
	s, refusal := r.addSeat(&seat{Name: name.text, NameKey: name.key, Token: e.Hello.NewToken})
	if refusal != nil {
		return refusal
	}
	race.Challenger = s.ID
	r.launch(race, e.Chance)
	r.enterAtOnce(s)
	s.Run.Claimed, s.Run.Hints = result.Claimed, max(0, result.Hints)
	r.playAtOnce(s, &script{moves.Letters, stored.Each(moves.At, func(ms int32) int { return int(ms) })})
	s.Run.Ms = max(s.Run.Ms, result.Ms) // a rush's official time can be later than its move's
	r.announceSeat(s)
	return nil
}

// checkSent replays a run that the server may not have seen.
func (race *race) checkSent(moves Run) *Error {
	letters, at := moves.Letters, moves.At
	switch {
	case len(letters) > maxRacerMoves:
		return badChallenge("refusal.challenge.tooLong", "count", maxRacerMoves)
	case len(letters) == 0:
		return badChallenge("refusal.challenge.unsolved")
	case len(at) != len(letters) || !slices.IsSorted(at) || at[0] < 0:
		return badChallenge("refusal.challenge.times")
	case int(at[len(at)-1]) > race.EndMs:
		return badChallenge("refusal.challenge.tooSlow", "count", race.LimitSeconds)
	}
	w := race.walkFromStart()
	for i := range len(letters) {
		isDone := w.solved == len(race.Boards)
		if isPossible, _ := w.move(letters[i]); isDone || !isPossible {
			return illegalMove(letters, i)
		}
	}
	if w.solved == 0 {
		return badChallenge("refusal.challenge.unsolved")
	}
	return nil
}

func badChallenge(id string, args ...any) *Error { return refuse(errcode.BadMessage, id, args...) }
