package room

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// All the duels of a stage are raced at once, in an ordinary round. The bracket only says whose results
// are compared.

const maxKnockout = 64

// A Bracket is a knockout, from its draw on.
type Bracket struct {
	// Seeds are its racers, best first.
	Seeds []Seed `json:"seeds"`
	// Stages end with the final. The winners of two duels that follow one another meet in the next stage.
	Stages [][]Duel `json:"stages"`
	// Stage is the index of the one that is being played, or at the end of the final.
	Stage int `json:"stage"`
}

// A Seed is one of a knockout's racers. It has no Name once it has lost its seat.
type Seed struct {
	Racer int    `json:"racer"`
	Name  string `json:"name,omitempty"`
}

// A Duel is two places in a Bracket.
type Duel struct {
	// Racers has 0 for one who is not known yet, and beside a bye.
	Racers [2]int `json:"racers"`
	Wins   [2]int `json:"wins"`
	Winner int    `json:"winner,omitempty"`
	// By is what decided the latest round, or the duel without one: "solve", "nearer", "noShow", "seed",
	// "walkover" or "bye".
	By string `json:"by,omitempty"`
}

func hashed(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}

// byLot orders two racers as chance has it.
func byLot(lot uint64, a, b int) int {
	return cmp.Compare(hashed(fmt.Sprint(lot, a)), hashed(fmt.Sprint(lot, b)))
}

func (r *Room) checkField() *Error {
	here := 0
	for _, s := range r.seats {
		if r.isHere(s) {
			here++
		}
	}
	switch {
	case here < 2:
		return refuse(errcode.NoRacers, "refusal.match.tooFew")
	case here > maxKnockout:
		return refuse(errcode.OverLimit, "refusal.match.tooMany", "count", maxKnockout, "value", here)
	}
	return nil
}

// draw seeds those who are in the round. It is made as the countdown begins, and again as it ends.
func (r *Room) draw() {
	field := slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return s.Run == nil })
	if len(field) < 2 || len(field) > maxKnockout {
		return
	}
	slices.SortFunc(field, func(a, b *seat) int {
		return cmp.Or(r.compareTotals(r.standingOf(a), r.standingOf(b)), byLot(r.match.Lot, a.ID, b.ID))
	})
	r.match.Seeds, r.match.Gone = nil, nil
	for _, s := range field {
		r.match.Seeds = append(r.match.Seeds, s.ID)
	}
}

// noteGone lets a removed pupil who is back before the match's next round keep its place.
func (r *Room) noteGone(played []outcome) {
	gone, latest := map[int]int{}, 0
	if r.matchRoundIsOn() {
		latest = r.round
	} else if len(played) > 0 {
		latest = played[len(played)-1].Round
	}
	maps.Copy(gone, r.match.Gone)
	for _, id := range r.match.Seeds {
		if after, isGone := gone[id]; !isGone && !r.isSeated(id) {
			gone[id] = latest
		} else if after >= latest && r.isSeated(id) {
			delete(gone, id)
		}
	}
	r.match.Gone = gone
}

// A knockout is a Bracket as its rounds are played through.
type knockout struct {
	Bracket
	seedOf map[int]int // from 0
}

// newKnockout pairs the best with the worst, or with a bye, so that the two best can meet only in the final.
func newKnockout(seeds []int) *knockout {
	k, order := &knockout{seedOf: map[int]int{}}, []int{0}
	for len(order) < len(seeds) {
		var doubled []int
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		k.Stages, order = slices.Insert(k.Stages, 0, make([]Duel, len(order))), doubled
	}
	for at, seed := range order {
		if seed < len(seeds) {
			k.Stages[0][at/2].Racers[at%2], k.seedOf[seeds[seed]] = seeds[seed], seed
		}
	}
	for i := range k.Stages[0] {
		if duel := &k.Stages[0][i]; duel.Racers[1] == 0 {
			duel.By = "bye"
			k.decide(i, 0)
		}
	}
	return k
}

func (k *knockout) decide(i, side int) {
	duel := &k.Stages[k.Stage][i]
	if duel.Winner = duel.Racers[side]; k.Stage+1 < len(k.Stages) {
		k.Stages[k.Stage+1][i/2].Racers[i%2] = duel.Winner
	}
}

// open gives the duels of the present stage that are still to be decided.
func (k *knockout) open(yield func(int, *Duel) bool) {
	for i := range k.Stages[k.Stage] {
		if duel := &k.Stages[k.Stage][i]; duel.Winner == 0 && !yield(i, duel) {
			return
		}
	}
}

// better gives the side of the duel with the lower value, and between equals that of the better seed.
func (k *knockout) better(duel *Duel, value func(racer int) int) (side int) {
	a, b := duel.Racers[0], duel.Racers[1]
	if cmp.Or(value(a)-value(b), k.seedOf[a]-k.seedOf[b]) > 0 {
		return 1
	}
	return 0
}

// settle gives walkovers against those who are gone, and goes on to the first stage that needs a round.
func (k *knockout) settle(goneCount func(racer int) int) {
	for {
		isPlayed := false
		for i, duel := range k.open {
			if goneCount(duel.Racers[0])+goneCount(duel.Racers[1]) == 0 {
				isPlayed = true
				continue
			}
			duel.By = "walkover"
			k.decide(i, k.better(duel, goneCount))
		}
		if isPlayed || k.Stage+1 == len(k.Stages) {
			return
		}
		k.Stage++
	}
}

func (k *knockout) play(o outcome) {
	const noShow = maxSeats + 1
	marks := map[int]mark{}
	for _, m := range o.Marks {
		marks[m.Racer] = m
	}
	place := func(racer int) int { return cmp.Or(marks[racer].Place, noShow) }
	for i, duel := range k.open {
		side := k.better(duel, place)
		switch winner, loser := duel.Racers[side], duel.Racers[1-side]; {
		case place(winner) == place(loser):
			duel.By = "seed"
		case marks[winner].Ms != 0:
			duel.By = "solve"
		case place(loser) == noShow:
			duel.By = "noShow"
		default:
			duel.By = "nearer"
		}
		// The host may have shortened the duel, and then the other can be the one who leads.
		duel.Wins[side]++
		if duel.Wins[1-side] > duel.Wins[side] {
			side = 1 - side
		}
		if duel.Wins[side] >= o.Needed && duel.Wins[0] != duel.Wins[1] {
			k.decide(i, side)
		}
	}
}

func (r *Room) judgeKnockout(outcomes []outcome) verdict {
	if len(r.match.Seeds) < 2 {
		return verdict{}
	}
	k := newKnockout(r.match.Seeds)
	goneBefore := func(round int) func(int) int {
		return func(racer int) int {
			if after, isGone := r.match.Gone[racer]; isGone && after < round {
				return 1
			}
			return 0
		}
	}
	for _, o := range outcomes {
		k.settle(goneBefore(o.Round))
		k.play(o)
	}
	if r.matchRoundIsOn() { // whose duels stay as they began
		k.settle(goneBefore(r.round))
	} else {
		k.settle(goneBefore(math.MaxInt))
	}
	return r.verdictOf(k)
}

// verdictOf ranks by how far each has come. The title of a winner who is gone passes to the next in line.
func (r *Room) verdictOf(k *knockout) verdict {
	reached := map[int]int{}
	v := verdict{bracket: &k.Bracket, ties: true, opponents: map[int]int{}, compare: func(a, b int) int { return reached[b] - reached[a] }}
	for stage, duels := range k.Stages {
		for _, duel := range duels {
			for _, racer := range duel.Racers {
				reached[racer] = stage + 1
			}
		}
	}
	for _, duel := range k.open {
		a, b := duel.Racers[0], duel.Racers[1]
		v.duels, v.opponents[a], v.opponents[b] = append(v.duels, duel.Racers), b, a
	}
	winner := k.Stages[len(k.Stages)-1][0].Winner
	reached[winner]++
	v.over = winner != 0
	for _, id := range r.match.Seeds {
		s := cmp.Or(r.byID[id], new(seat))
		k.Seeds = append(k.Seeds, Seed{id, s.Name})
		if v.over && r.isSeated(id) && (v.champion == 0 || reached[id] > reached[v.champion]) {
			v.champion = id
		}
	}
	if v.champion != 0 {
		reached[v.champion] = len(k.Stages) + 1
	}
	return v
}

func (r *Room) mayStillWinDuel(s *seat) bool {
	opponent := r.byID[r.verdict.opponents[s.ID]]
	if !r.race.InMatch || opponent == nil {
		return false
	}
	theirs := opponent.Run
	return theirs == nil || theirs.State != Solved || r.race.WinBy == "moves" && len(s.Run.Letters) < len(theirs.Letters)
}

func (r *Room) hasLostDuel(s *seat) bool {
	return r.race.InMatch && r.isSeated(r.verdict.opponents[s.ID]) && !r.mayStillWinDuel(s)
}

// holdsUpRound is false for whoever races on for fun in a knockout.
func (r *Room) holdsUpRound(s *seat) bool {
	return s.Run != nil && (!r.race.InMatch || !r.settings.Knockout || r.verdict.opponents[s.ID] != 0)
}
