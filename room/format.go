package room

import (
	"cmp"

	"github.com/sliderace/sliderace/puzzle"
)

// A format is what one round is played on, and for how long.
type format struct {
	Size         puzzle.Size
	LimitSeconds int
	Depth        int
	Rush         bool
	OpenSeconds  int
}

func (f format) isOpen() bool { return f.OpenSeconds != 0 }

// planned gives the format of the round that follows done rounds of the plan.
func (s Settings) planned(done int) format {
	var p PlanRound
	if done < len(s.Plan) {
		p = s.Plan[done]
	}
	f := format{Size: puzzle.Size{Width: cmp.Or(p.Width, s.Width), Height: cmp.Or(p.Height, s.Height)}, LimitSeconds: cmp.Or(p.LimitSeconds, s.LimitSeconds)}
	f.Depth, f.Rush, f.OpenSeconds = s.Depth, s.Rush, s.OpenSeconds
	switch { // what the round asks for replaces either of the room's
	case p.Rush != nil && *p.Rush:
		f.Depth = 0
	case p.Depth != nil && *p.Depth != 0:
		f.Rush = false
	}
	f.Depth, f.Rush = *cmp.Or(p.Depth, &f.Depth), *cmp.Or(p.Rush, &f.Rush)
	return f
}

// oneOff gives the format of a round outside the plan, which a JSON object describes as a plan's would be.
func (s Settings) oneOff(change []byte) (format, *Error) {
	asked := struct {
		PlanRound
		OpenSeconds int `json:"openSeconds"`
	}{OpenSeconds: s.OpenSeconds}
	refusal := decodeSettings(change, &asked)
	if s.way().ao5 { // the round is no part of the match
		s.StandingsBy = "points"
	}
	s.Plan, s.OpenSeconds = []PlanRound{asked.PlanRound}, asked.OpenSeconds
	return s.planned(0), cmp.Or(refusal, s.planned(0).check(s))
}

// inPlan has, for each refusal of a format, the one that also names the plan's round.
var inPlan = map[string]string{
	"refusal.settings.range": "refusal.settings.planRange",
	"refusal.settings.clash": "refusal.settings.planClash",
}

// check refuses a format that makes no sense, alone or with the room's other settings.
func (f format) check(s Settings) *Error {
	return cmp.Or(
		within("width", f.Size.Width, 2, 10),
		within("height", f.Size.Height, 2, 10),
		within("limitSeconds", f.LimitSeconds, 1, maxLimitSeconds),
		within("depth", f.Depth, 0, f.Size.MaxDepth()),
		within("openSeconds", f.OpenSeconds, 0, maxOpenSeconds),
		clash(f.isOpen() && s.HeadStarts, "openSeconds", "headStarts"),
		clash(f.Depth != 0 && s.Style == puzzle.Swaps, "depth", "style=swaps"),
		clash(f.Rush && f.Depth != 0, "rush", "depth"),
		clash(f.Rush && f.Size == puzzle.Size{Width: 2, Height: 2}, "rush", "width=2, height=2"),
		clash(f.Rush && s.Style == puzzle.Swaps, "rush", "style=swaps"),
		clash(f.Rush && s.WinBy == "moves", "rush", "winBy=moves"),
		clash(f.Rush && s.StandingsBy == "time", "rush", "standingsBy=time"),
		clash(f.Rush && s.StandingsBy == "ao5", "rush", "standingsBy=ao5"),
		clash(f.Rush && s.HeadStarts, "rush", "headStarts"),
		clash(s.HeadStarts && f.Depth != 0, "headStarts", "depth"), // a few moves cannot even anything out
		clash(s.HeadStarts && s.WinBy == "moves", "headStarts", "winBy=moves"),
		clash(s.HeadStarts && s.isClassroom(), "headStarts", "kind=classroom"),
	)
}

// checkMatch refuses a way to play a match that makes no sense with another, or with the rounds.
func (s Settings) checkMatch() *Error {
	w := s.way()
	if s.Teams == 1 {
		return within("teams", s.Teams, 2, maxTeams)
	}
	return cmp.Or(
		within("teams", s.Teams, 0, maxTeams),
		within("firstTo", s.FirstTo, 0, maxFirstTo),
		within("goal", s.Goal, 0, maxGoal),
		clash(s.Teams != 0 && s.Knockout, "teams", "knockout"),
		clash(s.Teams != 0 && w.firstTo, "teams", "firstTo"),
		clash(w.ao5 && s.Teams != 0, "standingsBy=ao5", "teams"),
		clash(w.ao5 && s.Knockout, "standingsBy=ao5", "knockout"),
		clash(w.ao5 && w.firstTo, "standingsBy=ao5", "firstTo"),
		clash(w.ao5 && s.WinBy == "moves", "standingsBy=ao5", "winBy=moves"),
		clash(w.ao5 && s.HeadStarts, "standingsBy=ao5", "headStarts"),
		clash(s.Knockout && s.OpenSeconds != 0, "knockout", "openSeconds"),
		clash(s.Goal != 0 && s.Teams != 0, "goal", "teams"),
		clash(s.Goal != 0 && s.Knockout, "goal", "knockout"),
	)
}

func clash(holds bool, setting, other string) *Error {
	if holds {
		return badSettings("refusal.settings.clash", "setting", setting, "other", other)
	}
	return nil
}

// deal gives the boards of a seed: one, unless the round is a rush.
func (f format) deal(seed string, style puzzle.Style) ([]puzzle.Board, error) {
	switch {
	case f.Rush:
		return puzzle.Rush(seed, f.Size)
	case f.Depth != 0:
		board, err := puzzle.ScrambleDepth(seed, f.Size, f.Depth)
		return []puzzle.Board{board}, err
	}
	board, err := puzzle.Scramble(seed, f.Size, style)
	return []puzzle.Board{board}, err
}
