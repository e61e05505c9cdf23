package room

import "github.com/sliderace/sliderace/internal/errcode"

// The room allows and counts hints. Only the instance that has the racer works out what one says.

func (r *Room) askHint(e *Entry) *Error {
	s := r.byConn[e.Conn]
	switch {
	case !r.settings.Hints:
		return refuse(errcode.NoHints, "refusal.hint.off")
	case e.Round != r.round || !r.isRunning(s):
		return notRacing(e.Round)
	}
	r.hint(s, false)
	return nil
}

func (r *Room) sendHint(s *seat, e *Entry) *Error {
	switch {
	case e.Round != 0 && e.Round != r.round || !r.isRunning(s) || s.Level != "":
		return refuse(errcode.NotRacing, "refusal.hint.notRacing", "name", s.Name)
	case !r.isConnected(s):
		return refuse(errcode.NotRacing, "refusal.hint.away", "name", s.Name)
	}
	r.hint(s, true)
	return nil
}

// hint counts only once if the racer has not moved since the last, which said the same.
func (r *Room) hint(s *seat, fromHost bool) {
	run := s.Run
	if next := len(run.Letters) + 1; run.HintedFor != next {
		run.Hints, run.HintedFor = run.Hints+1, next
		r.announceSeat(s)
	}
	r.emit(Event{Kind: Hinted, Racer: s.ID, N: len(run.Letters), Board: new(run.Board), FromHost: fromHost})
}
