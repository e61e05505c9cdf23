package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// seconds is a time that a sheet shows as a number, to the millisecond.
type seconds float64

func inSeconds(ms int) seconds { return seconds(ms) / 1000 }

func (r *Report) text(id string, args ...any) string { return r.Language.Text(id, args...) }

func (r *Report) headings(ids ...string) []any {
	return stored.Each(ids, func(id string) any { return r.text(id) })
}

// sentences puts whole sentences one after another, and leaves out the empty ones.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

func (r *Report) overallRule() string {
	rule := r.matchRule()
	switch {
	case rule == "":
		return r.totalsRule()
	case r.Match.FirstTo != 0 && !r.Match.Knockout:
		return sentences(rule, r.text("export.rule.equalWins"), r.totalsRule())
	}
	return sentences(rule, r.scoring())
}

// totalsRule ranks the term, and a lesson without a match.
func (r *Report) totalsRule() string {
	if r.StandingsBy == "time" {
		return sentences(r.text("export.rule.totalTime"), r.text("export.rule.scoring"))
	}
	return sentences(r.text("export.rule.points"), r.scoring())
}

func (r *Report) scoring() string {
	if r.filled["export.heading.boards"] != nil {
		return sentences(r.text("export.rule.scoring"), r.text("export.rule.rushScoring"))
	}
	return r.text("export.rule.scoring")
}

func (r *Report) roundRule(round round) string {
	rule, depth := "export.rule.time", ""
	switch {
	case round.Rush:
		return r.text("export.rule.rush")
	case round.WinBy == "moves":
		rule = "export.rule.moves"
	}
	if round.Depth != 0 {
		depth = r.text("export.rule.depth", "count", round.Depth)
	}
	return sentences(r.text(rule), r.text("export.rule.unfinished"), depth)
}

func (r *Report) roundTitle(round int, voided bool) string {
	number, homework := r.numberOf(round)
	alone, inLesson := "export.round", "export.lessonRound"
	switch {
	case homework && voided:
		alone, inLesson = "export.voidedHomework", "export.voidedLessonHomework"
	case homework:
		alone, inLesson = "export.homework", "export.lessonHomework"
	case voided:
		alone, inLesson = "export.voidedRound", "export.voidedLessonRound"
	}
	if len(r.LessonStarts) > 1 {
		return r.text(inLesson, "lesson", r.lessonOf(round), "round", number)
	}
	return r.text(alone, "round", number)
}

func (r *Report) sheetTitle(part string) string {
	if r.Title != "" {
		return r.text("export.namedTitle", "title", r.Title, "code", r.Code, "part", part)
	}
	return r.text("export.title", "code", r.Code, "part", part)
}

func (r *Report) overallName() string {
	if len(r.LessonStarts) > 1 {
		return r.text("export.lessonStandings", "lesson", len(r.LessonStarts))
	}
	return r.text("export.overallStandings")
}

func (r *Report) absentNote() string {
	if len(r.LessonStarts) > 1 {
		return r.text("export.note.notToday")
	}
	return r.text("export.note.neverJoined")
}

// date is in UTC, like every time in an export.
func date(at time.Time) string { return at.UTC().Format(time.DateOnly) }

func minute(at time.Time) string { return at.UTC().Format("2006-01-02 15:04") }

func (r *Report) missingNote(round int) string { return r.text("export.note.missing", "round", round) }

func (r round) open() bool { return !r.ClosedAt.IsZero() }

func (r round) size() string { return fmt.Sprintf("%dx%d", r.Width, r.Height) }

var months = [...]string{
	"export.month.january", "export.month.february", "export.month.march", "export.month.april",
	"export.month.may", "export.month.june", "export.month.july", "export.month.august",
	"export.month.september", "export.month.october", "export.month.november", "export.month.december",
}

func (r *Report) facts(round round) string {
	at := round.StartedAt.UTC()
	return r.text("export.facts", "size", round.size(), "count", round.LimitSeconds, "seed", round.Seed,
		"day", at.Day(), "month", r.text(months[at.Month()-1]), "year", at.Year(), "time", at.Format("15:04"))
}

// place is nil until a round counts: before that everybody would be first.
func (r *Report) place(standing room.Standing) any {
	if r.countedToday() == 0 {
		return nil
	}
	return standing.Place
}

func (r *Report) countedToday() int {
	before := r.LessonStarts[len(r.LessonStarts)-1]
	return r.Played - before - len(slices.DeleteFunc(slices.Clone(r.Voided), func(round int) bool { return round <= before || round > r.Played }))
}

func (r *Report) outcome(s score, open bool) string {
	switch s {
	case wasAbsent:
		if open {
			return r.text("export.outcome.notDone")
		}
		return r.text("export.outcome.absent")
	case gaveUp:
		return r.text("export.outcome.gaveUp")
	case didNotFinish:
		return r.text("export.outcome.unfinished")
	}
	return r.text("export.outcome.solved")
}

func (r *Report) notes(result room.Result) string {
	all := stored.Each(result.Flags, func(flag string) string { return r.text("export.note.flag", "reason", flag) })
	if result.Bot {
		all = append(all, r.text("export.note.bot"))
	}
	if result.Reconnected {
		all = append(all, r.text("export.note.reconnected"))
	}
	if result.Outage {
		all = append(all, r.text("export.note.outage"))
	}
	return sentences(append(all, r.runNotes(result)...)...)
}

// overallNotes points to the rounds in which the racer has a flag, by the numbers that the file gives them.
func (r *Report) overallNotes(standing room.Standing, numberOf func(round int) (number int, homework bool)) string {
	all := []string{r.aboutRacer(standing)}
	if standing.Racer == r.Match.Champion {
		all = slices.Insert(all, 0, r.text("export.note.champion"))
	}
	if slices.Contains(r.absent, standing.Name) {
		all = append(all, r.text("export.note.notToday"))
	}
	for _, round := range r.flagged[standing.Racer] {
		if number, homework := numberOf(round); homework {
			all = append(all, r.text("export.note.flaggedInHomework", "round", number))
		} else {
			all = append(all, r.text("export.note.flaggedIn", "round", number))
		}
	}
	return sentences(all...)
}

func (r *Report) aboutRacer(standing room.Standing) string {
	switch {
	case standing.Bot:
		return r.text("export.note.bot")
	case standing.Person != "":
		return r.text("export.note.person", "id", standing.Person)
	}
	return ""
}
