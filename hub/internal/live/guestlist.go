package live

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// A guestList is a room's connections on this instance. As the replica's Sink, it passes each event
// on to the guest that it is for, and to the audience. It belongs to the room's goroutine.
type guestList struct {
	rooms    *Rooms
	state    func() *room.Room
	audience *fanout.Audience

	byConn          map[uint64]*Guest
	spectators      int
	unwelcomed      []*Guest // spectators, whose welcome waits until the room is up to date
	resynced        []*Guest // in this step
	toldStorageAway bool
}

func newGuestList(rs *Rooms, state func() *room.Room) *guestList {
	return &guestList{rooms: rs, state: state, byConn: make(map[uint64]*Guest)}
}

// open follows the loading of the room.
func (l *guestList) open() {
	l.audience = fanout.New(l.state, l.rooms.now, l.rooms.Metrics.SlowViewers.Inc)
}

// anyInLog reports whether the log knows of any of the guests.
func (l *guestList) anyInLog() bool { return len(l.byConn) > l.spectators }

// update begins a step, with the comings and goings in its mail.
func (l *guestList) update(m mail) {
	l.resynced = nil
	l.remove(m.departures) // first, so that their places are free
	for _, g := range m.arrivals {
		l.add(g)
	}
	l.remove(m.departures) // those who came and went
	for g, racers := range m.picks {
		l.audience.Follow(&g.viewer, racers)
	}
}

func (l *guestList) add(g *Guest) {
	l.byConn[g.conn] = g
	l.audience.Add(&g.viewer)
	if l.toldStorageAway {
		// Left in silence, a page would try new sockets, and its racer's wait would count from the last.
		g.socket.Send(wire.Frame(wire.Storage(false)))
	}
	if !g.isSpectator() {
		return
	}
	l.unwelcomed = append(l.unwelcomed, g)
	if l.spectators++; l.spectators > l.rooms.MaxSpectators {
		l.refuse(g, refusal.New(errcode.TooMany, "refusal.limit.spectators", "most", l.rooms.MaxSpectators))
	}
}

func (l *guestList) remove(guests []*Guest) {
	for _, g := range guests {
		if l.byConn[g.conn] == nil {
			continue
		}
		delete(l.byConn, g.conn)
		l.audience.Remove(&g.viewer)
		if g.isSpectator() {
			l.spectators--
			l.unwelcomed = slices.DeleteFunc(l.unwelcomed, func(other *Guest) bool { return other == g })
		}
	}
}

// send ends a step, and reports whether it wrote any frame.
func (l *guestList) send(holdSpectators bool) bool {
	for _, g := range l.unwelcomed {
		l.welcome(g, room.Viewer{}, "")
	}
	l.unwelcomed = nil
	return l.audience.Flush(holdSpectators)
}

// Event implements replica.Sink.
func (l *guestList) Event(e room.Event, own bool) {
	if own {
		l.rooms.Metrics.Count(e)
	}
	switch g := l.byConn[e.Conn]; {
	case e.Kind == room.Joined && g != nil:
		who, secret, _ := l.identify(g)
		l.welcome(g, who, secret)
	case e.Kind == room.Refused && g != nil:
		l.refuse(g, e.Err)
	case e.Kind == room.CountingDown:
		l.measureRacers(e.Racer)
	case e.Kind == room.Go:
		l.announceBoard()
	}
	l.audience.Event(e)
}

// GapRepaired implements replica.Sink.
func (l *guestList) GapRepaired() { l.rooms.Metrics.Gaps.Inc() }

// Rebuilt implements replica.Sink.
func (l *guestList) Rebuilt(own []room.Event) {
	l.rooms.Metrics.Rebuilds.Inc()
	for _, e := range own {
		l.rooms.Metrics.Count(e)
		if g := l.byConn[e.Conn]; g != nil && e.Kind == room.Refused {
			l.refuse(g, e.Err)
		}
	}
	byViewer := make(map[*fanout.Viewer]*Guest, len(l.byConn))
	for _, g := range l.byConn {
		byViewer[&g.viewer] = g
	}
	l.audience.Rebuilt(func(v *fanout.Viewer) (room.Viewer, string, bool) {
		g := byViewer[v]
		who, secret, known := l.identify(g)
		if !known && g.Admitted() && !v.Closing() && !g.isSpectator() {
			l.readmit(g)
		}
		return who, secret, known && g.Admitted()
	})
}

// readmit is for a guest that a rebuilt room does not know. An erased racer's hello would log its name again.
func (l *guestList) readmit(g *Guest) {
	if isErased(l.state(), g.seat) {
		l.refuse(g, refusal.New(errcode.Removed, "refusal.removed"))
	} else {
		g.joinAgain()
	}
}

func isErased(r *room.Room, racer int) bool {
	_, censor := r.Erasures()
	_, erased := censor(&room.Record{Round: r.Round() + 1, Results: []room.Result{{Racer: racer}}})
	return erased
}

// identify says who the guest is in the room, and with which token.
func (l *guestList) identify(g *Guest) (who room.Viewer, secret string, known bool) {
	if g.isSpectator() {
		return who, "", g.greeted
	}
	who, hash := l.state().Viewer(g.conn)
	for _, candidate := range g.tokens {
		if token.Matches(candidate, hash) {
			secret = candidate
		}
	}
	return who, secret, who != room.Viewer{}
}

func (l *guestList) welcome(g *Guest, who room.Viewer, secret string) {
	l.audience.Welcome(&g.viewer, who, secret)
	if g.seat = who.Racer; g.greeted {
		return
	}
	g.greeted = true
	if secret != "" && secret == g.tokens[0] {
		l.rooms.Metrics.Reconnects.Inc()
	}
	if g.wrongHost {
		l.refuse(g, refusal.New(errcode.NotHost, "refusal.wrongHostToken"))
	}
}

func (l *guestList) refuse(g *Guest, why *room.Error) {
	if !g.viewer.Welcomed() {
		g.refused.Store(true)
	}
	l.audience.Refuse(&g.viewer, l.rooms.Failures.Refuse(why))
	// One snapshot a tick answers any number of frames that were out of step.
	if why.Code == errcode.OutOfSync && !slices.Contains(l.resynced, g) {
		l.resynced = append(l.resynced, g)
		l.audience.Resync(&g.viewer)
	}
}

// resync makes guests send again what the inbox had no space for.
func (l *guestList) resync(guests []*Guest) {
	for _, g := range guests {
		l.audience.Resync(&g.viewer)
	}
}

// measureRacers takes fresh round trips for the round's timing: of one racer, or with 0 of all.
func (l *guestList) measureRacers(only int) {
	for _, g := range l.byConn {
		if g.racer && (only == 0 || g.seat == only) {
			g.socket.Measure()
		}
	}
}

func (l *guestList) announceBoard() {
	header := l.state().Header(room.Viewer{}, 0)
	if board, err := puzzle.New(puzzle.Size{Width: header.Race.Width, Height: header.Race.Height}, header.Race.Scramble); err == nil && !header.Race.Rush {
		l.rooms.OnBoard(header.Code, board)
	}
}

// tellOfStorage goes round the audience, whose frames may be waiting for the storage.
func (l *guestList) tellOfStorage(away bool) {
	l.toldStorageAway = away
	frame := wire.Frame(wire.Storage(!away))
	for _, g := range l.byConn {
		g.socket.Send(frame)
	}
}
