package report

import (
	"slices"
	"time"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// Homework is an open round. Its points count, but it says nothing of who came to the lesson that it was set in.

// A homework is one that counts. Its JSON form, like that of a homeworkDone, is part of the HTTP API.
type homework struct {
	Round     int       `json:"round"`
	Lesson    int       `json:"lesson"`
	StartedAt time.Time `json:"startedAt"`
	ClosedAt  time.Time `json:"closedAt"`
}

// A homeworkDone is one pupil's run in a homework, solved or not.
type homeworkDone struct {
	Round  int `json:"round"`
	Points int `json:"points"`
	Solved int `json:"solved"`
}

func (r *Report) homework() (all []homework) {
	for _, o := range r.outlines {
		if o.kind.Open && !o.voided {
			all = append(all, homework{o.round, o.lesson, o.startedAt, o.closedAt})
		}
	}
	return all
}

func isOpen(o outline) bool { return o.kind.Open }

func (r *Report) hasOpenRounds() bool { return slices.ContainsFunc(r.outlines, isOpen) }

// absentToday names the listed pupils who have not come to the present lesson, given those who were in
// its live rounds. A seat shows that a pupil came, unless it could have been taken at home.
func (r *Report) absentToday(raced []string) []string {
	listed := stored.Each(r.Pupils, func(p room.Pupil) string { return p.Name })
	switch today := r.today(); {
	case !r.OpenNow && !slices.ContainsFunc(today, isOpen):
		return r.class.without(listed, append(raced, r.seated()...))
	case len(slices.DeleteFunc(today, isOpen)) == 0:
		return []string{}
	}
	return r.class.without(listed, raced)
}

func (r *Report) seated() []string {
	return stored.Each(r.Standings, func(s room.Standing) string { return s.Name })
}

// absentUnseated are the absent who have no row in the standings.
func (r *Report) absentUnseated() []string { return r.class.without(r.absent, r.seated()) }

// openKind is what the room's people call an open round.
func (r *Report) openKind() string {
	if r.Classroom {
		return r.text("export.open.homework")
	}
	return r.text("export.open.round")
}

func (r *Report) openFacts(round round) string {
	if !round.open() {
		return ""
	}
	return r.text("export.open.facts", "kind", r.openKind(), "closed", minute(round.ClosedAt))
}

func (r *Report) homeworkHeadings(all []homework) []any {
	if len(all) == 0 {
		return nil
	}
	headings := []any{r.text("export.heading.homeworkDone", "count", len(all))}
	for _, h := range all {
		headings = append(headings, r.text("export.heading.homeworkPoints", "date", date(h.ClosedAt)))
	}
	return headings
}

func (r *Report) homeworkCells(p progress, all []homework) []any {
	if len(all) == 0 {
		return nil
	}
	cells := []any{len(p.Homework)}
	for _, h := range all {
		if i := slices.IndexFunc(p.Homework, func(done homeworkDone) bool { return done.Round == h.Round }); i >= 0 {
			cells = append(cells, p.Homework[i].Points)
		} else {
			cells = append(cells, r.outcome(wasAbsent, true))
		}
	}
	return cells
}

func (r *Report) runNotes(result room.Result) (all []string) {
	if result.Runs > 1 {
		all = append(all, r.text("export.note.rerun", "run", result.Runs))
	}
	if result.Claimed {
		all = append(all, r.text("export.note.claimed"))
	}
	return all
}
