package fanout

import (
	"cmp"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// Between ticks a room keeps buffers of up to keepBytes for each viewer, which a tick of moves fits and
// a snapshot does not, and a viewer keeps room for keepParts of its own.
const (
	keepBytes = 128
	keepParts = 64
)

// DueAt is when Flush next has something to do.
func (a *Audience) DueAt() int64 {
	if a.pending || a.changed.any() {
		return 0
	}
	if len(a.viewers) == 0 {
		return room.Never
	}
	return min(a.rankAt(), a.placesAt(false), a.resultsAt(), cmp.Or(a.checkAt, room.Never))
}

// Flush writes each viewer one frame, if anything is due to it, and reports whether it wrote any.
// With holdSpectators, theirs wait for a later Flush.
func (a *Audience) Flush(holdSpectators bool) (wrote bool) {
	a.tellChanges(nil)
	now := a.now()
	if now >= a.rankAt() {
		a.tellRanking()
	}
	if now >= a.placesAt(a.pending) {
		a.tellPlaces()
	}
	if !a.pending && a.checkAt == 0 {
		return false
	}
	stillPending := false
	a.checkAt = 0
	for _, v := range a.viewers {
		if holdSpectators && v.welcomed && v.class.isSpectator() {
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
		if v.own, v.from = v.own[:0], 0; cap(v.own) > keepParts {
			v.own = nil
		}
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
		if !holdSpectators || !c.isSpectator() {
			clear(a.parts[c])
			a.parts[c], a.classBytes[c], a.sent[c] = a.parts[c][:0], 0, a.stage
		}
	}
	a.frame, a.ownBytes = a.reuse(a.frame), 0
	if !holdSpectators {
		a.moves = a.reuse(a.moves)
	}
}

func (a *Audience) reuse(buffer []byte) []byte {
	if cap(buffer) > keepBytes*(len(a.viewers)+4) {
		return nil
	}
	return buffer[:0]
}
