package fanout

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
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
	rankEveryMs   = 1000
)

// Follow replaces the racers that the viewer has picked.
func (a *Audience) Follow(v *Viewer, picks []int) {
	v.picks = picks
	if v.welcomed && v.class.is(some) {
		a.refollow(v)
	}
}

// rank brings the ranking up to date, at most once in rankEveryMs. So a crowd that joins at once
// shares one.
func (a *Audience) rank(force bool) {
	if a.ranking != nil && !force {
		return
	}
	a.ranking = a.room().Ranking()
	a.position = make(map[int]int, len(a.ranking))
	for i, rank := range a.ranking {
		a.position[rank.Racer] = i
	}
}

// choose lists the racers that the viewer should follow now.
func (a *Audience) choose(v *Viewer) []int {
	a.rank(false)
	var chosen []int
	add := func(id int) {
		if _, seated := a.position[id]; (seated || id == v.who.Racer && id != 0) && !slices.Contains(chosen, id) {
			chosen = append(chosen, id)
		}
	}
	span := func(from, to, limit int) {
		for i := max(0, from); i < min(to, len(a.ranking)) && len(chosen) < limit; i++ {
			add(a.ranking[i].Racer)
		}
	}
	add(v.who.Racer)
	for _, id := range v.picks {
		add(id)
	}
	if v.who.Racer != 0 {
		own, ranked := a.position[v.who.Racer]
		if !ranked {
			own = len(a.ranking)
		}
		// At either end of the ranking the neighbours are all on one side, so that there are as many.
		const window = 2*neighbours + 1
		from := max(leaders, min(own-neighbours, len(a.ranking)-window))
		span(0, leaders, maxBoards)
		span(from, from+window, maxBoards)
		return chosen
	}

	boards := defaultBoards
	if v.Boards > 0 {
		boards = min(v.Boards, maxBoards)
	}
	span(0, rankedLeaders, boards)
	for _, at := range a.staying(v.follows, boards) {
		span(at, at+1, boards)
	}
	span(0, boards, boards)
	return chosen
}

// staying gives the positions, best first, of the racers who stay on a wall. A board goes only when
// it has fallen well behind, and only a few at a time, so that the wall does not flicker however
// close the race is.
func (a *Audience) staying(shown []int, boards int) []int {
	var positions []int
	for _, id := range shown {
		if at, seated := a.position[id]; seated {
			positions = append(positions, at)
		}
	}
	slices.Sort(positions)
	wellBehind, _ := slices.BinarySearch(positions, 2*boards)
	return positions[:max(wellBehind, len(positions)-max(1, boards/10))]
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
	if added, dropped := a.setFollows(v, a.choose(v)); len(added)+len(dropped) > 0 {
		a.tell(v, wire.Racers(a.room().RacerCount(), a.show(v, added), dropped))
	}
}

// rankAt is when a ranking is due to those who do not follow every board.
func (a *Audience) rankAt() int64 {
	if !a.rankDirty || a.allSeeAll() {
		return room.Never
	}
	return a.rankedAt + rankEveryMs
}

func (a *Audience) allSeeAll() bool { return !a.big && a.room().MaySeeBoard(room.Viewer{}, 0) }

func (a *Audience) sendRanking() {
	a.checkSize(true)
	a.rank(true)
	a.rankDirty, a.rankedAt = false, a.now()
	if a.allSeeAll() {
		return
	}
	finished, rows := 0, make([][]byte, len(a.ranking))
	for _, rank := range a.ranking {
		if rank.State == room.Solved {
			finished++
		}
	}
	encode := func(positions []int) []byte {
		start := len(a.moves)
		a.moves = wire.AppendRankingStart(a.moves, len(a.ranking), finished)
		for n, i := range positions {
			if rows[i] == nil {
				rows[i] = wire.RankingRow(a.ranking[i])
			}
			if n > 0 {
				a.moves = append(a.moves, ',')
			}
			a.moves = append(a.moves, rows[i]...)
		}
		a.moves = append(a.moves, wire.EndOfList...)
		return a.moves[start:]
	}
	first := func(positions []int, n int) []int {
		for i := range min(n, len(a.ranking)) {
			positions = append(positions, i)
		}
		return positions
	}

	if !a.big {
		a.share(host, 0, func(room.Viewer) []byte { return encode(first(nil, smallRoom)) })
		return
	}
	var positions []int
	for _, v := range a.viewers {
		if !v.welcomed || !v.class.is(some) {
			continue
		}
		a.refollow(v)
		positions = first(positions[:0], rankedLeaders)
		for _, id := range v.follows {
			if at := a.position[id]; at >= rankedLeaders {
				positions = append(positions, at)
			}
		}
		slices.Sort(positions)
		a.tell(v, encode(positions))
	}
}
