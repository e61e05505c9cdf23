package fanout

import (
	"bytes"
	"slices"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

const (
	rankEveryMs         = 1000
	refollowsPerRanking = 250
	// After rankEveryMs, new places wait this long for a frame that is leaving anyway, since frames are
	// most of a server's cost.
	placesWaitMs = 200
)

// A ranking is the room's as of some moment, so that a crowd which joins at once shares one.
type ranking struct {
	ranks    []room.Rank // nil until it is filled
	position map[int]int // in ranks, by racer
	rows     []wire.RankingRow
	moving   []int  // the positions of those who are still racing
	start    []byte // of its events

	dirty      bool // the room has changed since toldAt
	toldAt     int64
	told, owed int // rankings so far, and those still needed for every racer to have had its turn
}

func (k *ranking) seats(racers []int) bool {
	return !slices.ContainsFunc(racers, func(id int) bool {
		_, seated := k.position[id]
		return !seated
	})
}

func (k *ranking) forget() { k.ranks = nil }

func (k *ranking) fill(r *room.Room) {
	if k.ranks != nil {
		return
	}
	k.ranks = r.Ranking()
	k.position, k.rows = make(map[int]int, len(k.ranks)), make([]wire.RankingRow, len(k.ranks))
	k.moving = nil
	counts := wire.Counts{Racers: len(k.ranks)}
	for i, rank := range k.ranks {
		k.position[rank.Racer] = i
		count(&counts.Connected, rank.Connected)
		count(&counts.Entrants, rank.State != room.Waiting)
		if rank.State == room.StillRacing {
			k.moving, counts.Racing = append(k.moving, i), counts.Racing+1
		}
		count(&counts.Finished, rank.State == room.Solved)
	}
	k.start = wire.RankingStart(counts)
}

func count(counter *int, holds bool) {
	if holds {
		*counter++
	}
}

// encode gives the leaders' rows, and those of some more racers.
func (k *ranking) encode(leaders int, racers []int) []byte {
	var positions []int
	for at := range min(leaders, len(k.ranks)) {
		positions = append(positions, at)
	}
	for _, id := range racers {
		if at := k.position[id]; at >= leaders {
			positions = append(positions, at)
		}
	}
	slices.Sort(positions)
	rows := make([]wire.RankingRow, len(positions))
	for i, at := range positions {
		if k.rows[at] == nil {
			k.rows[at] = wire.Rank(k.ranks[at])
		}
		rows[i] = k.rows[at]
	}
	return wire.Ranking(k.start, rows)
}

// rankAt is when a ranking is due to those who do not follow every board.
func (a *Audience) rankAt() int64 {
	if !a.ranking.dirty && a.ranking.owed <= 0 || a.allSeeAll() {
		return room.Never
	}
	return a.ranking.toldAt + rankEveryMs
}

func (a *Audience) allSeeAll() bool { return !a.big && a.room().MaySeeBoard(room.Viewer{}, 0) }

func (a *Audience) tellRanking() {
	a.checkSize(true)
	k := &a.ranking
	k.forget()
	k.fill(a.room())
	// In a very big room a racer's neighbours are others every second, and their boards would be most of
	// its bytes. So racers take turns to change whom they follow, until all have since the last change.
	turns := 1 + (len(k.ranks)-1)/refollowsPerRanking
	if k.dirty {
		k.owed = turns
	}
	k.dirty, k.toldAt, k.told, k.owed = false, a.now(), k.told+1, k.owed-1
	if !a.big && !a.allSeeAll() {
		a.share(0, 0, func(v room.Viewer) []byte {
			if a.room().MaySeeBoard(v, 0) {
				return nil
			}
			return k.encode(smallRoom, nil)
		})
	}
	for _, v := range a.viewers {
		if v.welcomed && v.class.is(some) {
			if v.who.Racer%turns == k.told%turns || v.who.Racer == 0 || !k.seats(v.follows) {
				a.refollow(v)
			}
			if a.affords(v) {
				a.tell(v, k.encode(rankedLeaders, v.follows))
			}
		}
	}
}

// places are the round's, as those who follow every racer were last told them.
type places struct {
	told   []byte // nil if there are none
	tally  []byte // which goes with them, to every viewer
	toldAt int64
	dirty  bool // they may have changed
	urgent bool // and go with the next frame
}

func (a *Audience) roundIsOn() bool {
	return a.stage.phase == room.Countdown || a.stage.phase == room.Racing
}

// placesAt is when new places are due, given whether a frame is leaving anyway.
func (a *Audience) placesAt(withFrame bool) int64 {
	switch p := &a.places; {
	case !a.roundIsOn() || !p.dirty && !p.urgent:
		return room.Never
	case p.urgent:
		return 0
	case withFrame:
		return p.toldAt + rankEveryMs
	default:
		return p.toldAt + rankEveryMs + placesWaitMs
	}
}

func (a *Audience) tellPlaces() {
	before, now := a.places.told, []byte(nil)
	a.share(some, 0, func(room.Viewer) []byte {
		if now == nil {
			now = wire.Places(a.room().Ranking())
		}
		if bytes.Equal(now, before) {
			return nil
		}
		return now
	})
	a.places = places{told: now, tally: a.tellTally(), toldAt: a.now()}
}

// tellTally shares the round's, if it has one that is new, and returns it.
func (a *Audience) tellTally() []byte {
	tally := a.room().Tally()
	if tally == nil {
		return nil
	}
	now := wire.Tally(a.room().Round(), tally)
	if !bytes.Equal(now, a.places.tally) {
		a.share(0, 0, func(room.Viewer) []byte { return now })
	}
	return now
}

// placeNewcomer follows a snapshot, which has no places.
func (a *Audience) placeNewcomer(v *Viewer) {
	if a.places.tally != nil {
		a.tell(v, a.places.tally)
	} else {
		a.places.dirty = true
	}
	switch {
	case !a.roundIsOn():
	case v.class.is(some):
		a.tell(v, a.ranking.encode(rankedLeaders, v.follows))
	case a.places.told != nil:
		a.tell(v, a.places.told)
	default:
		a.places.urgent = true
	}
}
