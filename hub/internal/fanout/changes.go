package fanout

import (
	"maps"
	"slices"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// changes is the state that viewers are yet to be told of. However often it changes in a tick, it is
// encoded once: at the tick's end, or before an event that needs it known.
type changes struct {
	header     bool
	results    bool
	everyRacer bool
	racers     map[int]bool
}

func (c *changes) addRacer(id int) {
	if c.racers == nil {
		c.racers = map[int]bool{}
	}
	c.racers[id] = true
}

func (c *changes) hasRacer(id int) bool { return c.everyRacer || c.racers[id] }

func (c *changes) any() bool { return c.header || c.results || c.everyRacer || c.racers != nil }

// headerChanged tells of a new stage at once, since the events that follow belong to it.
func (a *Audience) headerChanged() {
	r, before := a.room(), a.stage
	a.stage = stage{r.Round(), r.Phase()}
	if a.changed.header = a.stage == before; !a.changed.header {
		a.tellHeader(before.phase == room.Countdown && a.stage.phase == room.Racing)
		a.ranking.forget()
		a.places = places{urgent: true}
	}
}

func (a *Audience) tellHeader(beforeGo bool) {
	if beforeGo {
		a.share(0, 0, a.headerBeforeGo)
		return
	}
	if a.share(0, 0, a.header); a.roundIsOpen() {
		a.tellOwnHeaders()
	}
}

func (a *Audience) header(v room.Viewer) []byte { return wire.Header(a.room().Header(v, a.now())) }

// headerBeforeGo leaves the seed and the boards out, since no event shows them before go does.
func (a *Audience) headerBeforeGo(v room.Viewer) []byte {
	header := a.room().Header(v, a.now())
	header.Race.Seed, header.Race.Scramble, header.Race.Boards = "", nil, nil
	return wire.Header(header)
}

// tellChanges shows the room as it is, less a move that the viewers are about to be told of.
func (a *Audience) tellChanges(untold *room.Event) {
	changed := a.changed
	a.changed = changes{}
	if changed.header {
		a.tellHeader(false)
	}
	for _, id := range slices.Sorted(maps.Keys(changed.racers)) {
		if a.roundIsOpen() && !changed.header {
			a.toRacer(id, a.header)
		}
		if _, seated := a.room().Racer(id, room.Viewer{}); !seated || !changed.everyRacer {
			a.tellRacer(id, untold)
		}
	}
	if changed.everyRacer {
		a.tellEveryRacer(untold)
	}
	a.resultsOwed = a.resultsOwed || changed.results
	if a.now() >= a.resultsAt() {
		a.tellResults()
	}
}

// resultsAt spaces out a big room's results, which are long, and which any racer can change by renaming.
func (a *Audience) resultsAt() int64 {
	switch {
	case !a.resultsOwed:
		return room.Never
	case a.room().RacerCount() <= smallRoom:
		return 0
	}
	return a.resultsToldAt + rankEveryMs
}

func (a *Audience) tellResults() {
	a.resultsOwed, a.resultsToldAt = false, a.now()
	if r := a.room(); r.Phase() == room.Results {
		a.share(0, 0, func(v room.Viewer) []byte { return wire.Results(r.Round(), r.Snapshot(v, 0, nil).Results) })
	}
}

func (a *Audience) tellRacer(id int, untold *room.Event) {
	encode := func(v room.Viewer) []byte {
		if racers := a.show(v, []int{id}); racers != nil {
			return a.encodeRacers(racers, untold)
		}
		return wire.Racers(a.room().RacerCount(), nil, []int{id})
	}
	a.share(some, 0, encode)
	var public []byte
	for _, v := range a.followers[id] {
		switch {
		case !a.affords(v):
		case v.who.Host || v.who.Racer == id:
			a.instead(v, 0, encode(v.who))
		default:
			if public == nil {
				public = encode(room.Viewer{})
			}
			a.instead(v, 0, public)
		}
	}
	if v := a.byRacer[id]; v != nil && a.hasOwnVersion(v) && a.affords(v) {
		a.instead(v, 0, encode(v.who))
	}
}

func (a *Audience) tellEveryRacer(untold *room.Event) {
	encode := func(v room.Viewer) []byte { return a.encodeRacers(a.room().Snapshot(v, 0, nil).Racers, untold) }
	a.share(some, 0, encode)
	for _, v := range a.viewers {
		switch {
		case !v.welcomed:
		case v.class.is(some) && a.affords(v):
			a.instead(v, 0, a.encodeRacers(a.show(v.who, v.follows), untold))
		case a.hasOwnVersion(v) && a.affords(v):
			a.instead(v, 0, encode(v.who))
		}
	}
}

// hasOwnVersion holds for a racer who follows everyone, but may see no board but its own.
func (a *Audience) hasOwnVersion(v *Viewer) bool {
	return v.who.Racer != 0 && !v.class.is(some) && !a.room().MaySeeBoard(v.who, 0)
}

func (a *Audience) show(v room.Viewer, ids []int) []room.Racer {
	var racers []room.Racer
	for _, id := range slices.Sorted(slices.Values(ids)) {
		if racer, ok := a.room().Racer(id, v); ok {
			racers = append(racers, racer)
		}
	}
	return racers
}

func (a *Audience) encodeRacers(racers []room.Racer, untold *room.Event) []byte {
	for i := range racers {
		if untold != nil && racers[i].ID == untold.Racer {
			takeBack(&racers[i], untold, a.room().Header(room.Viewer{}, 0).Race)
		}
	}
	return wire.Racers(a.room().RacerCount(), racers, nil)
}

var opposites = map[byte]byte{'U': 'D', 'D': 'U', 'L': 'R', 'R': 'L'}

// takeBack shows a racer as before a move.
func takeBack(racer *room.Racer, move *room.Event, race *room.Race) {
	board, err := puzzle.New(puzzle.Size{Width: race.Width, Height: race.Height}, racer.Tiles)
	if err != nil {
		return // the board is hidden, and so the move will be
	}
	for _, letter := range slices.Backward([]byte(move.Letters)) {
		board.Move(opposites[letter])
	}
	racer.Moves, racer.Tiles, racer.Distance = move.N, board.Tiles(), board.Distance()
}
