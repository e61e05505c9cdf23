package room

import "slices"

// This file alone decides who may see a board, a flag or a replay. Clients go by what they are sent.

// hidesBoardsFrom spares only a host who is not a racer. In an open round, others' moves reach a racer
// only as ghosts.
func (r *Room) hidesBoardsFrom(v Viewer) bool {
	return (r.settings.HideBoards || r.openRoundIsOn()) && !v.isConsole()
}

func (v Viewer) isConsole() bool { return v.Host && v.Racer == 0 }

// maySeeScramble also decides on the seed. An open round keeps both from whoever may still begin it.
func (r *Room) maySeeScramble(v Viewer) bool {
	if !r.openRoundIsOn() || v.isConsole() {
		return r.phase != Countdown
	}
	s := r.byID[v.Racer]
	return s != nil && s.Run != nil && !s.Run.Counting && !s.Run.Blind
}

// maySeeDistance is narrower in an open round, since even the distance tells of the board.
func (r *Room) maySeeDistance(v Viewer, s *seat) bool {
	return !r.awaitsBoard(s) && (!r.openRoundIsOn() || r.MaySeeBoard(v, s.ID))
}

func (r *Room) mayShowGhostsMoves() bool { return !r.settings.HideBoards }

// MaySeeBoard reports whether a racer's board and moves may reach the viewer now. No racer has the
// id 0, so that asks about a board that is not the viewer's own.
func (r *Room) MaySeeBoard(v Viewer, racer int) bool {
	return r.phase != Racing || !r.hidesBoardsFrom(v) || v.Racer != 0 && v.Racer == racer && r.maySeeScramble(v)
}

// For returns the record as the viewer may see it.
func (rec *Record) For(v Viewer) *Record {
	if v.Host {
		return rec
	}
	public := *rec
	public.Results = slices.Clone(rec.Results)
	for i := range public.Results {
		public.Results[i].Flags, public.Results[i].FlagPhrases, public.Results[i].Person = nil, nil, ""
	}
	return &public
}

// MayReplay reports whether the viewer may read the room's records.
func (r *Room) MayReplay(v Viewer) bool {
	return v.Host || !r.settings.isClassroom() || r.settings.ShareReplays
}
