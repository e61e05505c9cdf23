// Package fanout turns a room's events into frames for its viewers on one instance. What happens
// within a tick is encoded once for each kind of viewer, and written once to each connection.
//
// Only the room's goroutine may use this package's values.
package fanout

import (
	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/room"
)

// A Socket takes a viewer's frames without ever waiting.
type Socket interface {
	Send(frame []byte)
	Backlog() int
	Close(code websocket.StatusCode, reason string)
}

// A Viewer is one connection's place in an Audience.
type Viewer struct {
	Socket Socket
	// Boards is how many boards a spectator asked to follow in a big room, or 0.
	Boards int

	who      room.Viewer
	token    string
	index    int // in Audience.viewers
	welcomed bool
	class    class
	follows  []int // the racers that it knows of, if its class is some
	picks    []int

	own    []part      // this tick's parts for it alone
	from   int         // the first of its class's parts that is for it
	behind bool        // it is missing frames, and is owed a welcome
	seen   stage       // the last that it was sent, while it is behind
	final  *room.Error // why it closes after this frame
}

// A class is a kind of viewer: those in one class get the same frame, but for their own parts.
type class uint8

const (
	host     class = 1 << iota
	watching       // has no seat
	some           // follows some of a big room's racers, not all
	classes  = 8
)

func (c class) is(flag class) bool { return c&flag != 0 }

// isSpectator holds for those who are the first to wait under overload.
func (c class) isSpectator() bool { return c.is(watching) && !c.is(host) }

// typical is a viewer who sees just what all in the class see, and a number that is the same for any
// class of which that holds.
func (c class) typical() (v room.Viewer, kind int) {
	const someRacer = -1
	switch {
	case !c.is(host):
		return room.Viewer{}, 0
	case c.is(watching):
		return room.Viewer{Host: true}, 1
	}
	return room.Viewer{Host: true, Racer: someRacer}, 2
}

// A part is one encoded event, or one entry of a moves event.
type part struct {
	// seq orders parts. A viewer's own part replaces its class's part with the same seq.
	seq   int
	data  []byte
	round int // not 0 for an entry of a moves event
}

// A stage is how far the room has come.
type stage struct {
	round int
	phase room.Phase
}

// An Audience is the viewers of one room.
type Audience struct {
	room    func() *room.Room
	now     func() int64
	resyncs func()

	viewers   []*Viewer
	members   [classes]int
	byRacer   map[int]*Viewer
	followers map[int][]*Viewer // of class some, by racer
	big       bool

	seq    int
	parts  [classes][]part
	moves  []byte // backs the parts that are moves
	stage  stage  // as of the last part
	sent   [classes]stage
	frames [classes][]byte
	frame  []byte

	classBytes [classes]int // queued in this tick
	ownBytes   int

	pending       bool  // some part has not been sent
	checkAt       int64 // when to look again at the viewers who are behind, or 0
	changed       changes
	resultsOwed   bool
	resultsToldAt int64
	ranking       ranking
	places        places
}

// New returns an empty audience. current gives the room as it is now, and resyncs is called each
// time that a viewer falls behind.
func New(current func() *room.Room, now func() int64, resyncs func()) *Audience {
	a := &Audience{
		room: current, now: now, resyncs: resyncs,
		byRacer: make(map[int]*Viewer), followers: make(map[int][]*Viewer),
	}
	a.measure()
	return a
}

// measure takes in a room whose events the audience has not had.
func (a *Audience) measure() {
	r := a.room()
	a.stage, a.big = stage{r.Round(), r.Phase()}, r.RacerCount() > smallRoom
	a.changed, a.places = changes{}, places{}
	a.ranking.forget()
}

// Add takes in a viewer, which gets nothing but errors until its Welcome.
func (a *Audience) Add(v *Viewer) {
	v.index = len(a.viewers)
	a.viewers = append(a.viewers, v)
}

// Remove lets go of a viewer that was added.
func (a *Audience) Remove(v *Viewer) {
	v.behind = true // nothing is due to it
	a.unwelcome(v)
	last := a.viewers[len(a.viewers)-1]
	a.viewers[v.index], last.index = last, v.index
	a.viewers[len(a.viewers)-1] = nil
	a.viewers = a.viewers[:len(a.viewers)-1]
}

// Welcomed reports whether the viewer is being sent the room.
func (v *Viewer) Welcomed() bool { return v.welcomed }

// Closing reports whether the viewer has been turned away for good.
func (v *Viewer) Closing() bool { return v.final != nil }

// unwelcome takes the viewer out of its class, and keeps the parts that it was already due.
func (a *Audience) unwelcome(v *Viewer) {
	if !v.welcomed {
		return
	}
	var due []part
	if a.affords(v) {
		a.eachPart(v, func(p part) { due = append(due, p) })
		a.ownBytes += partBytes * len(due)
	}
	v.own, v.welcomed = due, false
	a.members[v.class]--
	a.setFollows(v, nil)
	if a.byRacer[v.who.Racer] == v {
		delete(a.byRacer, v.who.Racer)
	}
}

// share queues a part for each class that has viewers, as encode makes it for their typical
// viewer. Classes with the flag skip are left out.
func (a *Audience) share(skip class, round int, encode func(room.Viewer) []byte) {
	a.seq++
	var encoded [3][]byte
	var done [3]bool
	for c := range class(classes) {
		if a.members[c] == 0 || c.is(skip) || a.classBytes[c] > maxClassBytes {
			continue
		}
		typical, i := c.typical()
		if !done[i] {
			encoded[i], done[i] = encode(typical), true
		}
		if encoded[i] != nil {
			a.parts[c] = append(a.parts[c], part{a.seq, encoded[i], round})
			a.classBytes[c] += partBytes + len(encoded[i])
			a.pending = true
		}
	}
}

// instead gives one viewer its own version of the part that was last shared.
func (a *Audience) instead(v *Viewer, round int, data []byte) {
	v.own = append(v.own, part{a.seq, data, round})
	a.ownBytes += partBytes + len(data)
	a.pending = true
}

// tell queues an event for one viewer.
func (a *Audience) tell(v *Viewer, data []byte) {
	a.seq++
	a.instead(v, 0, data)
}

// eachPart visits, in order, the parts that are due to the viewer.
func (a *Audience) eachPart(v *Viewer, visit func(part)) {
	own := v.own
	if v.welcomed && !v.behind {
		for _, shared := range a.parts[v.class][v.from:] {
			for len(own) > 0 && own[0].seq < shared.seq {
				visit(own[0])
				own = own[1:]
			}
			if len(own) == 0 || own[0].seq != shared.seq {
				visit(shared)
			}
		}
	}
	for _, p := range own {
		visit(p)
	}
}
