package fanout

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/wire"
)

// In a big room a viewer follows a few racers and gets a ranking, so that its bytes stay flat as the
// room grows.
const (
	smallRoom     = 64
	leaders       = 3
	neighbours    = 2 // on each side
	rankedLeaders = 10
	defaultBoards = 16
	maxBoards     = 200
)

// Follow replaces the racers that the viewer has picked.
func (a *Audience) Follow(v *Viewer, picks []int) {
	v.picks = picks
	if v.welcomed && v.class.is(some) {
		a.refollow(v)
	}
}

// choose lists the racers that the viewer should follow now.
func (a *Audience) choose(v *Viewer) []int {
	a.ranking.fill(a.room())
	var chosen []int
	add := func(id int) {
		if _, seated := a.ranking.position[id]; (seated || id == v.who.Racer && id != 0) && !slices.Contains(chosen, id) {
			chosen = append(chosen, id)
		}
	}
	span := func(from, to, limit int) {
		for i := max(0, from); i < min(to, len(a.ranking.ranks)) && len(chosen) < limit; i++ {
			add(a.ranking.ranks[i].Racer)
		}
	}
	add(v.who.Racer)
	for _, id := range v.picks {
		add(id)
	}
	if v.who.Racer != 0 {
		own, ranked := a.ranking.position[v.who.Racer]
		if !ranked {
			own = len(a.ranking.ranks)
		}
		// At either end of the ranking the neighbours are all on one side, so that there are as many.
		const window = 2*neighbours + 1
		from := max(leaders, min(own-neighbours, len(a.ranking.ranks)-window))
		span(0, leaders, maxBoards)
		span(from, from+window, maxBoards)
		return chosen
	}

	boards := defaultBoards
	if v.Boards > 0 {
		boards = min(v.Boards, maxBoards)
	}
	// Boards that have stopped are worth only a few of the places, while others still move.
	span(0, min(rankedLeaders, boards/3), boards)
	moving := a.ranking.moving
	if len(moving) > 0 { // and the best of those are always among them
		span(moving[0], moving[0]+1, boards)
	}
	for _, at := range a.staying(v.follows, moving, boards) {
		span(at, at+1, boards)
	}
	for _, at := range moving[:min(len(moving), boards)] {
		span(at, at+1, boards)
	}
	span(0, boards, boards)
	return chosen
}

// staying gives the positions, best first, of the racers who stay on a wall. A moving board goes only
// when it has fallen well behind the others that move, and only a few at a time, so that the wall does
// not flicker however close the race is.
func (a *Audience) staying(shown, moving []int, boards int) []int {
	var positions []int
	wellAhead := 0
	for _, id := range shown {
		at, seated := a.ranking.position[id]
		if among, moves := slices.BinarySearch(moving, at); seated && moves {
			positions = append(positions, at)
			count(&wellAhead, among < 2*boards)
		}
	}
	slices.Sort(positions)
	return positions[:max(wellAhead, len(positions)-max(1, boards/10))]
}

// setFollows changes whom the viewer follows, and returns the difference.
func (a *Audience) setFollows(v *Viewer, follows []int) (added, dropped []int) {
	for _, id := range v.follows {
		if slices.Contains(follows, id) {
			continue
		}
		dropped = append(dropped, id)
		others := a.followers[id]
		i := slices.Index(others, v)
		others[i], others[len(others)-1] = others[len(others)-1], nil
		if a.followers[id] = others[:len(others)-1]; len(others) == 1 {
			delete(a.followers, id)
		}
	}
	for _, id := range follows {
		if !slices.Contains(v.follows, id) {
			added = append(added, id)
			a.followers[id] = append(a.followers[id], v)
		}
	}
	v.follows = follows
	return added, dropped
}

func (a *Audience) refollow(v *Viewer) {
	if added, dropped := a.setFollows(v, a.choose(v)); len(added)+len(dropped) > 0 && a.affords(v) {
		a.tell(v, wire.Racers(a.room().RacerCount(), a.show(v.who, added), dropped))
	}
}
