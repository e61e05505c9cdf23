package room

import (
	"cmp"
	"slices"
)

// A Rank is a racer's place in the round so far.
type Rank struct {
	Racer int
	Name  string
	State State
	// Place is 0 for a racer who is not in the round.
	Place, Moves, Distance int
	Connected              bool
	Boards                 int // solved in a rush
}

// Ranking lists every racer: those in the round best first, then the others as they joined.
func (r *Room) Ranking() []Rank {
	ranking := make([]Rank, 0, len(r.seats))
	for _, e := range r.rankRound() {
		if !r.maySeeDistance(Viewer{}, e.seat) {
			e.distance = 0
		}
		ranking = append(ranking, Rank{e.ID, e.Name, e.Run.State, e.place, len(e.Run.Letters), e.distance, r.isConnected(e.seat), e.Run.Boards})
	}
	for _, s := range r.seats {
		if s.Run == nil {
			ranking = append(ranking, Rank{Racer: s.ID, Name: s.Name, State: Waiting, Connected: r.isConnected(s)})
		}
	}
	return ranking
}

type entrant struct {
	*seat
	distance, place int
}

// rankRound puts those who solved first, and the others after them by how near they came.
func (r *Room) rankRound() []entrant {
	var entrants []entrant
	for _, s := range r.seats {
		if s.Run != nil {
			entrants = append(entrants, entrant{seat: s})
			if r.phase != Countdown { // even the distance tells of the board
				entrants[len(entrants)-1].distance = s.Run.Board.Distance()
			}
		}
	}
	rank(entrants, func(e *entrant) *int { return &e.place }, func(a, b entrant) int {
		if a.Run.hasSolved() && b.Run.hasSolved() {
			return r.race.compareSolves(a.Run, b.Run)
		}
		return cmp.Or(cmp.Compare(b.Run.Boards, a.Run.Boards), cmp.Compare(a.distance, b.distance))
	})
	return entrants
}

func (race *race) compareSolves(a, b *run) int {
	if race.WinBy == "moves" && len(a.Letters) != len(b.Letters) {
		return cmp.Compare(len(a.Letters), len(b.Letters))
	}
	return cmp.Or(cmp.Compare(b.Boards, a.Boards), cmp.Compare(a.Ms, b.Ms))
}

// rank sorts the items, best first, and numbers their places. Equal items share a place, and the
// next place is skipped: 1, 1, 3.
func rank[T any](items []T, place func(*T) *int, compare func(a, b T) int) {
	slices.SortStableFunc(items, compare)
	for i := range items {
		*place(&items[i]) = i + 1
		if i > 0 && compare(items[i-1], items[i]) == 0 {
			*place(&items[i]) = *place(&items[i-1])
		}
	}
}
