package fanout

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// Event queues what an event means to each viewer. It must be called while the room is as the event
// left it. Events for one connection are the caller's, through Welcome and Refuse.
func (a *Audience) Event(e room.Event) {
	r := a.room()
	switch e.Kind {
	case room.Joined, room.Refused:
		return
	case room.HeaderChanged:
		a.headerChanged()
		return
	case room.CountingDown, room.Go:
		a.share(0, 0, a.milestone)
	case room.Over:
		a.share(0, 0, func(v room.Viewer) []byte { return wire.Over(e.Record.Round, e.Record.For(v).Results) })
	case room.RacerChanged:
		a.racerChanged(e.Racer)
	case room.RacersChanged:
		a.racersChanged()
	case room.Moved:
		a.moved(e)
	case room.Finished:
		a.toFollowers(e.Racer, 0, wire.Finish(r.Round(), e), func(room.Viewer) bool { return true })
	}
	a.rankDirty = true
}

func (a *Audience) headerChanged() {
	r := a.room()
	beforeGo := a.stage.phase == room.Countdown && r.Phase() == room.Racing
	a.stage = stage{r.Round(), r.Phase()}
	a.share(0, 0, func(v room.Viewer) []byte {
		header := r.Header(v, a.now())
		if beforeGo { // no event shows the seed or the board before go does
			header.Race.Seed, header.Race.Scramble = "", nil
		}
		return wire.Header(header)
	})
}

func (a *Audience) moved(e room.Event) {
	r, start := a.room(), len(a.moves)
	a.moves = wire.AppendMove(a.moves, e)
	a.toFollowers(e.Racer, r.Round(), a.moves[start:], func(v room.Viewer) bool { return r.MaySeeBoard(v, e.Racer) })
}

// toFollowers queues a part for those who follow the racer and may see it.
func (a *Audience) toFollowers(racer, round int, data []byte, may func(room.Viewer) bool) {
	a.share(some, round, func(v room.Viewer) []byte {
		if may(v) {
			return data
		}
		return nil
	})
	for _, v := range a.followers[racer] {
		if may(v.who) {
			a.instead(v, round, data)
		}
	}
	if v := a.byRacer[racer]; v != nil && !v.class.is(some) && !may(room.Viewer{}) {
		a.instead(v, round, data)
	}
}

func (a *Audience) racerChanged(id int) {
	r := a.room()
	encode := func(v room.Viewer) []byte {
		if racer, ok := r.Racer(id, v); ok {
			return wire.Racers(r.RacerCount(), []room.Racer{racer}, nil)
		}
		return wire.Racers(r.RacerCount(), nil, []int{id})
	}
	a.share(some, 0, encode)
	var public []byte
	for _, v := range a.followers[id] {
		if v.who.Host || v.who.Racer == id {
			a.instead(v, 0, encode(v.who))
			continue
		}
		if public == nil {
			public = encode(room.Viewer{})
		}
		a.instead(v, 0, public)
	}
	if v := a.byRacer[id]; v != nil && a.hasOwnVersion(v) {
		a.instead(v, 0, encode(v.who))
	}
	a.checkSize(false)
}

func (a *Audience) racersChanged() {
	r := a.room()
	encode := func(v room.Viewer) []byte {
		return wire.Racers(r.RacerCount(), r.Snapshot(v, 0, nil).Racers, nil)
	}
	a.share(some, 0, encode)
	for _, v := range a.viewers {
		switch {
		case !v.welcomed:
		case v.class.is(some):
			a.instead(v, 0, wire.Racers(r.RacerCount(), a.show(v, v.follows), nil))
		case a.hasOwnVersion(v):
			a.instead(v, 0, encode(v.who))
		}
	}
}

// hasOwnVersion holds for a racer who follows everyone, but may see no board but its own.
func (a *Audience) hasOwnVersion(v *Viewer) bool {
	return v.who.Racer != 0 && !v.class.is(some) && !a.room().MaySeeBoard(room.Viewer{Host: v.who.Host}, 0)
}

func (a *Audience) show(v *Viewer, ids []int) []room.Racer {
	var racers []room.Racer
	for _, id := range slices.Sorted(slices.Values(ids)) {
		if racer, ok := a.room().Racer(id, v.who); ok {
			racers = append(racers, racer)
		}
	}
	return racers
}

// milestone is the event that began the room's present phase, or nil in the lobby.
func (a *Audience) milestone(v room.Viewer) []byte {
	r := a.room()
	switch r.Phase() {
	case room.Countdown:
		return wire.Countdown(r.Header(v, a.now()))
	case room.Racing:
		return wire.Go(r.Header(v, a.now()))
	case room.Results:
		return wire.Over(r.Round(), r.Snapshot(v, 0, nil).Results)
	}
	return nil
}

// Refuse tells a viewer of an error. A final one closes its connection after this tick's frame.
func (a *Audience) Refuse(v *Viewer, refusal *room.Error) {
	if v.final != nil {
		return
	}
	a.seq++
	if !v.behind || refusal.Final() {
		v.own = append(v.own, part{seq: a.seq, data: wire.Error(refusal)})
		a.pending = true
	}
	if refusal.Final() {
		a.unwelcome(v)
		v.final = refusal
	}
}
