package room

import (
	"fmt"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
)

// What racers and spectators can say to one another is fixed, so that nobody has to watch over it.

var reactions = []string{"clap", "wow", "laugh", "fire", "oops"}

func (r *Room) react(e *Entry) *Error {
	switch {
	case !slices.Contains(reactions, e.Reaction):
		return refuse(errcode.BadMessage, "refusal.settings.choice", "setting", "reaction", "choices", fmt.Sprintf("%q", reactions), "value", words.Quote(e.Reaction, 40))
	case !r.settings.Reactions:
		return refuse(errcode.NoReactions, "refusal.noReactions")
	}
	from, _ := r.Viewer(e.Conn)
	r.emit(Event{Kind: Reacted, Racer: from.Racer, Reaction: e.Reaction})
	return nil
}

// setReady is for the next round, and so does nothing while one is on.
func (r *Room) setReady(e *Entry) *Error {
	if s := r.byConn[e.Conn]; !r.roundIsOn() && s.Ready != (e.N != 0) {
		s.Ready = !s.Ready
		r.announceSeat(s)
	}
	return nil
}
