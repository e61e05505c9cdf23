package fanout

import (
	"cmp"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

const (
	// maxBacklogBytes is how far a viewer may lag before it stops getting frames. It gets a fresh
	// snapshot when it has caught up.
	maxBacklogBytes = 128 << 10
	checkEveryMs    = 100
	// keepBytes is the biggest buffer that a room keeps between ticks for each viewer.
	keepBytes = 1 << 10
)

// DueAt is when Flush next has something to do.
func (a *Audience) DueAt() int64 {
	if a.pending {
		return 0
	}
	if len(a.viewers) == 0 {
		return room.Never
	}
	return min(a.rankAt(), cmp.Or(a.checkAt, room.Never))
}

// Flush writes each viewer one frame, if anything is due to it, and reports whether it wrote any.
// With holdSpectators, theirs wait for a later Flush.
func (a *Audience) Flush(holdSpectators bool) (wrote bool) {
	if a.now() >= a.rankAt() {
		a.sendRanking()
	}
	if !a.pending && a.checkAt == 0 {
		return false
	}
	stillPending := false
	a.checkAt = 0
	for _, v := range a.viewers {
		if holdSpectators && v.welcomed && v.class.is(watching) {
			stillPending = true
			continue
		}
		a.checkBacklog(v)
		wrote = a.send(v) || wrote
		if v.behind && v.final == nil {
			a.checkAt = a.now() + checkEveryMs
		}
	}
	a.pending = stillPending
	a.forget(holdSpectators)
	return wrote
}

func (a *Audience) checkBacklog(v *Viewer) {
	switch backlog := v.Socket.Backlog(); {
	case !v.welcomed:
	case !v.behind && backlog > maxBacklogBytes:
		v.behind, v.seen, v.own = true, a.sent[v.class], nil
		a.resyncs()
	case v.behind && backlog == 0:
		a.unwelcome(v)
		v.behind = false
		a.welcome(v)
		a.catchUp(v, v.seen)
	}
}

func (a *Audience) send(v *Viewer) bool {
	var frame []byte
	if len(v.own) == 0 && v.from == 0 && v.welcomed && !v.behind {
		if len(a.frames[v.class]) == 0 {
			a.frames[v.class] = a.compose(a.frames[v.class], v)
		}
		frame = a.frames[v.class]
	} else {
		a.frame = a.compose(a.frame[:0], v)
		frame = a.frame
		clear(v.own)
		v.own, v.from = v.own[:0], 0
	}
	if len(frame) == 0 {
		return false
	}
	v.Socket.Send(frame)
	if v.final != nil {
		v.Socket.Close(wire.CloseFinal, v.final.Code)
	}
	return true
}

// compose appends the viewer's frame, or nothing if no part is due. Entries that follow one another
// share a moves event.
func (a *Audience) compose(frame []byte, v *Viewer) []byte {
	openRound, separator := 0, byte('[')
	a.eachPart(v, func(p part) {
		if openRound != 0 && openRound != p.round {
			frame = append(frame, wire.EndOfList...)
		}
		frame, separator = append(frame, separator), ','
		if p.round != 0 && p.round != openRound {
			frame = wire.AppendMovesStart(frame, p.round)
		}
		frame, openRound = append(frame, p.data...), p.round
	})
	if openRound != 0 {
		frame = append(frame, wire.EndOfList...)
	}
	if len(frame) > 0 {
		frame = append(frame, ']')
	}
	return frame
}

// forget drops the parts that were sent, and keeps their buffers for the next tick.
func (a *Audience) forget(holdSpectators bool) {
	for c := range class(classes) {
		a.frames[c] = a.reuse(a.frames[c])
		if !holdSpectators || !c.is(watching) {
			clear(a.parts[c])
			a.parts[c], a.sent[c] = a.parts[c][:0], a.stage
		}
	}
	a.frame = a.reuse(a.frame)
	if !holdSpectators {
		a.moves = a.reuse(a.moves)
	}
}

func (a *Audience) reuse(buffer []byte) []byte {
	if cap(buffer) > keepBytes*len(a.viewers) {
		return nil
	}
	return buffer[:0]
}
