package fanout

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// Welcome makes the viewer who it says, and starts it from a snapshot.
func (a *Audience) Welcome(v *Viewer, who room.Viewer, token string) {
	a.unwelcome(v)
	v.who, v.token = who, token
	if v.final != nil {
		return
	}
	if a.seat(v); a.affords(v) {
		a.tellSnapshot(v)
	}
}

// Resync starts a welcomed viewer over from a snapshot.
func (a *Audience) Resync(v *Viewer) {
	if v.welcomed {
		a.Welcome(v, v.who, v.token)
	}
}

// seat puts the viewer in its class, from this point of the tick on.
func (a *Audience) seat(v *Viewer) {
	v.class = a.classOf(v)
	v.welcomed, v.from = true, len(a.parts[v.class])
	if a.members[v.class]++; a.members[v.class] == 1 {
		a.sent[v.class] = a.stage
	}
	if v.who.Racer != 0 {
		a.byRacer[v.who.Racer] = v
	}
	if v.class.is(some) {
		a.setFollows(v, a.choose(v))
	}
	a.ranking.dirty = true
}

func (a *Audience) tellSnapshot(v *Viewer) {
	var include func(int) bool
	if v.class.is(some) {
		include = func(id int) bool { return slices.Contains(v.follows, id) }
	}
	a.tell(v, wire.Welcome(v.who, v.token, a.room().Snapshot(v.who, a.now(), include)))
	if ghosts := a.ghosts(v.who); ghosts != nil {
		a.tell(v, ghosts)
	}
	a.placeNewcomer(v)
}

func (a *Audience) classOf(v *Viewer) class {
	var c class
	if v.who.Host {
		c |= host
	}
	if v.who.Racer == 0 {
		c |= watching
	}
	if console := v.who.Host && v.who.Racer == 0 && v.Boards == 0; a.big && !console {
		c |= some
	}
	return c
}

// checkSize moves the viewers to their new classes when the room becomes big, or small again. That
// costs each a snapshot, so only the ranking, once a second, may shrink it.
func (a *Audience) checkSize(mayShrink bool) {
	if big := a.room().RacerCount() > smallRoom; big != a.big && (big || mayShrink) {
		a.big = big
		a.ranking.forget()
		for _, v := range a.viewers {
			if v.welcomed && a.classOf(v) != v.class {
				a.Resync(v)
			}
		}
	}
}

// Rebuilt starts every viewer over, because the room was replaced. identify says who a viewer is in
// the new room; one that it does not know gets nothing more until its next Welcome.
func (a *Audience) Rebuilt(identify func(*Viewer) (who room.Viewer, token string, known bool)) {
	seen := a.stage
	a.measure()
	for _, v := range a.viewers {
		had := v.welcomed
		a.unwelcome(v)
		if who, token, known := identify(v); known {
			a.Welcome(v, who, token)
			if had {
				a.catchUp(v, seen)
			}
		}
	}
}

// catchUp follows a welcome with the countdown, go or over that the viewer missed, so that a client
// which waits for one is not left waiting.
func (a *Audience) catchUp(v *Viewer, seen stage) {
	if seen == a.stage || !v.welcomed || v.behind {
		return
	}
	if missed := a.milestone(v.who); missed != nil {
		a.tell(v, missed)
	}
}
