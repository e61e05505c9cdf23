package fanout

import (
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// In an open round, a racer's header, countdown and go are those of its own run.

func (a *Audience) roundIsOpen() bool { return a.room().OpenUntil() != 0 }

// toRacer queues an event for a racer, if it is here and encode makes one.
func (a *Audience) toRacer(id int, encode func(room.Viewer) []byte) {
	if v := a.byRacer[id]; v != nil && a.affords(v) {
		if data := encode(v.who); data != nil {
			a.tell(v, data)
		}
	}
}

// tellOwnHeaders follows the sharing of a header.
func (a *Audience) tellOwnHeaders() {
	for id, v := range a.byRacer {
		if racer, _ := a.room().Racer(id, v.who); racer.State != room.Waiting && a.affords(v) {
			a.instead(v, 0, a.header(v.who))
		}
	}
}

func (a *Audience) tellOwnGo(id int) {
	a.toRacer(id, a.headerBeforeGo)
	a.toRacer(id, a.milestone)
	a.changed.addRacer(id)
	a.tellChanges(nil)
	a.toRacer(id, a.ghosts)
}

func (a *Audience) ghosts(v room.Viewer) []byte {
	if ghosts := a.room().Ghosts(v.Racer); ghosts != nil {
		return wire.Ghosts(a.room().Round(), ghosts)
	}
	return nil
}
