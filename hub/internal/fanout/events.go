package fanout

import (
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// Event queues what an event means to each viewer. It must be called while the room is as the event
// left it. Events for one connection are the caller's, through Welcome and Refuse.
func (a *Audience) Event(e room.Event) {
	switch e.Kind {
	case room.Joined, room.Refused, room.Forgot:
		return
	case room.HeaderChanged:
		a.headerChanged()
		return
	case room.RacerChanged:
		a.changed.addRacer(e.Racer)
		a.checkSize(false)
	case room.ResultsChanged:
		a.changed.results = true
	case room.RacersChanged:
		a.changed.everyRacer = true
	case room.CountingDown:
		if a.tellChanges(nil); e.Racer != 0 {
			a.toRacer(e.Racer, a.milestone)
			break
		}
		a.share(0, 0, a.milestone)
	case room.Go: // which is the first event to show the board
		if e.Racer != 0 {
			a.tellOwnGo(e.Racer)
			break
		}
		a.share(0, 0, a.milestone)
		a.tellHeadStarts()
		a.tellChanges(nil)
	case room.Over:
		a.changed.results = false
		a.tellChanges(nil)
		a.share(0, 0, func(v room.Viewer) []byte { return wire.Over(e.Record.Round, e.Record.For(v).Results) })
	case room.Moved:
		a.moved(e)
	case room.Finished:
		a.toFollowers(e.Racer, 0, wire.Finish(a.room().Round(), e), func(room.Viewer) bool { return true })
		a.places.urgent = true
	case room.BoardSolved:
		a.toFollowers(e.Racer, 0, wire.Solved(a.room().Round(), e), func(room.Viewer) bool { return true })
		a.places.urgent = true
	case room.Reacted:
		data := wire.Reaction(e)
		a.share(0, 0, func(room.Viewer) []byte { return data })
		return
	case room.Hinted:
		a.toRacer(e.Racer, func(room.Viewer) []byte { return wire.Hint(a.room().Round(), e) })
		return
	}
	a.ranking.dirty, a.places.dirty = true, true
}

// tellHeadStarts follows the sharing of go. A racer with a head start gets a go of its own, with its
// own tiles, so that even a client from before head starts plays on the right board. Then everyone is
// told of every racer's board.
func (a *Audience) tellHeadStarts() {
	if !a.room().Header(room.Viewer{}, 0).Race.HeadStarts {
		return
	}
	a.changed.everyRacer = true
	for _, v := range a.byRacer {
		if racer, _ := a.room().Racer(v.who.Racer, v.who); racer.Start != nil && a.affords(v) {
			a.instead(v, 0, a.milestone(v.who))
		}
	}
}

func (a *Audience) moved(e room.Event) {
	if a.changed.hasRacer(e.Racer) {
		a.tellChanges(new(e))
	}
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
		if may(v.who) && a.affords(v) {
			a.instead(v, round, data)
		}
	}
	if v := a.byRacer[racer]; v != nil && !v.class.is(some) {
		if typical, _ := v.class.typical(); !may(typical) && a.affords(v) {
			a.instead(v, round, data)
		}
	}
}

// milestone is the event that began the viewer's present phase. There is none in the lobby, or in an
// open round while the viewer has no run on.
func (a *Audience) milestone(v room.Viewer) []byte {
	r := a.room()
	switch header := r.Header(v, a.now()); header.Phase {
	case room.Countdown:
		return wire.Countdown(header)
	case room.Racing:
		if own, _ := r.Racer(v.Racer, v); header.Open == nil || own.State == room.StillRacing {
			return wire.Go(header, own.Start)
		}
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
	if refusal.Final() {
		a.unwelcome(v)
		v.final = refusal
	}
	if !v.welcomed || a.affords(v) {
		a.tell(v, wire.Error(refusal))
	}
}
