package live

import (
	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// sink is the room as its replica sees it: it passes events on to the guests and the metrics.
type sink struct{ *Room }

func (r sink) Event(e room.Event, own bool) {
	if own {
		r.rooms.Metrics.Count(e)
	}
	// A lost move is sent again by its racer. Anything else is stored before anyone hears of it.
	if e.Kind != room.Moved && (e.Kind != room.Refused || e.Err.Final()) {
		r.mustSync = true
	}
	g := r.guests[e.Conn]
	switch {
	case e.Kind == room.Joined && g != nil:
		who, secret, _ := r.identify(g)
		r.welcome(g, who, secret)
	case e.Kind == room.Refused && g != nil:
		r.refuse(g, e.Err)
	case e.Kind == room.CountingDown:
		r.measureRacers()
	}
	r.audience.Event(e)
}

func (r sink) GapRepaired() { r.rooms.Metrics.Gaps.Inc() }

func (r sink) Rebuilt(own []room.Event) {
	r.rooms.Metrics.Rebuilds.Inc()
	r.mustSync, r.chores.mourned = true, nil
	for _, e := range own {
		r.rooms.Metrics.Count(e)
		if g := r.guests[e.Conn]; g != nil && e.Kind == room.Refused {
			r.refuse(g, e.Err)
		}
	}
	byViewer := make(map[*fanout.Viewer]*Guest, len(r.guests))
	for _, g := range r.guests {
		byViewer[&g.viewer] = g
	}
	r.audience.Rebuilt(func(v *fanout.Viewer) (room.Viewer, string, bool) {
		g := byViewer[v]
		who, secret, known := r.identify(g)
		if !known && g.Admitted() && !v.Closing() && !g.isSpectator() {
			r.joinAgain(g)
		}
		return who, secret, known && g.Admitted()
	})
}

// identify says who the guest is in the room, and with which token.
func (r *Room) identify(g *Guest) (who room.Viewer, secret string, known bool) {
	if g.isSpectator() {
		return who, "", g.greeted
	}
	who, hash := r.replica.Room().Viewer(g.conn)
	for _, candidate := range g.tokens {
		if token.Matches(candidate, hash) {
			secret = candidate
		}
	}
	return who, secret, who != room.Viewer{}
}

// joinAgain asks the room once more for a guest that it does not know after a rebuild. The answer is
// its seat, or the refusal that it missed.
func (r *Room) joinAgain(g *Guest) {
	again, details := g.join, *g.join.Details
	details.Hello.Again, again.Details = true, &details
	r.chores.extra = append(r.chores.extra, again)
}

func (r *Room) welcome(g *Guest, who room.Viewer, secret string) {
	r.audience.Welcome(&g.viewer, who, secret)
	if g.greeted {
		return
	}
	g.greeted = true
	if secret != "" && secret == g.tokens[0] {
		r.rooms.Metrics.Reconnects.Inc()
	}
	if g.wrongHost {
		r.audience.Refuse(&g.viewer, room.Refuse("not_host", "That is not this room's host token."))
	}
}

func (r *Room) refuse(g *Guest, refusal *room.Error) {
	if !g.viewer.Welcomed() {
		g.refused.Store(true)
	}
	r.audience.Refuse(&g.viewer, refusal)
	// One snapshot a tick answers any number of frames that were out of step.
	if refusal.Code == "out_of_sync" && g.resyncedIn != r.steps {
		g.resyncedIn = r.steps
		r.audience.Resync(&g.viewer)
	}
}

// measureRacers takes fresh round trips for the round's timing.
func (r *Room) measureRacers() {
	for _, g := range r.guests {
		if g.racer {
			g.socket.Measure()
		}
	}
}

// seatGuests follows the comings and goings in the mail.
func (r *Room) seatGuests(m mail) {
	for _, g := range m.arrivals {
		r.guests[g.conn] = g
		r.audience.Add(&g.viewer)
		if r.health.told {
			// Left in silence, a page would try new sockets, and its racer's wait would count from the last.
			g.socket.Send(wire.Frame(wire.Storage(false)))
		}
		if g.isSpectator() {
			r.spectators++
			r.arrivals = append(r.arrivals, g)
		}
		if g.isSpectator() && r.spectators > r.rooms.MaxSpectators {
			refusal := room.Refuse("too_many", "This room has as many spectators as it can take (%d).", r.rooms.MaxSpectators)
			r.rooms.Metrics.Refused(refusal, 0)
			r.refuse(g, refusal)
		}
	}
	for g, racers := range m.picks {
		r.audience.Follow(&g.viewer, racers)
	}
	for _, g := range m.departures {
		if r.guests[g.conn] == nil {
			continue // the inbox never admitted it
		}
		delete(r.guests, g.conn)
		r.audience.Remove(&g.viewer)
		if g.isSpectator() {
			r.spectators--
		}
	}
}

func (r *Room) welcomeArrivals() {
	for _, g := range r.arrivals {
		if r.guests[g.conn] != nil {
			r.welcome(g, room.Viewer{}, "")
		}
	}
	r.arrivals = nil
}
