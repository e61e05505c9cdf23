package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// formulaStart finds where a spreadsheet could begin a formula: at the start of a cell, or after
// a semicolon, at which Excel splits the line in much of Europe whatever the quotes say.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[-=+@＝＋－＠])`)

// WriteCSV writes one table: the standings as round "Overall", any teams or bracket, then every round. The
// first row of each states its rule. A byte order mark tells Excel that the text is UTF-8.
func (r *Report) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	table := r.matchTable()
	columns := r.csvColumns(table)
	write := func(cells []any) { _ = out.Write(stored.Each(cells, csvText)) } // out.Error reports it
	section := func(name any, rule string, rows []fields, shared fields) {
		for _, row := range rows {
			maps.Copy(row, shared)
			row["export.heading.round"], row["export.heading.rule"], row["export.heading.title"] = name, rule, r.Title
			write(row.under(columns))
			rule = ""
		}
	}

	write(r.headings(columns...))
	today := fields{"export.heading.lesson": len(r.LessonStarts)}
	section(r.text("export.overall"), r.overallRule(), r.overallRows(), today)
	if table != nil {
		section(table.name, table.rule, table.rows, today)
	}
	if r.hasTerm() {
		section(r.text("export.term"), r.totalsRule(), r.termRows(), nil)
	}
	for _, number := range r.missing {
		lost := fields{"export.heading.result": r.text("export.outcome.missing"), "export.heading.notes": r.missingNote(number)}
		section(number, "", []fields{lost}, fields{"export.heading.lesson": r.lessonOf(number)})
	}
	err := r.eachRound(func(round round) error {
		section(round.Round, r.roundRule(round), r.roundRows(round), r.roundFields(round))
		return out.Error()
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

// csvColumns puts the optional ones last, so that every other is where programs expect it.
func (r *Report) csvColumns(table *matchTable) []string {
	ids := slices.Concat([]string{"export.heading.round"}, resultHeadings,
		[]string{"export.heading.counts", "export.heading.board", "export.heading.limit", "export.heading.seed", "export.heading.rule"},
		r.filled.having(extraHeadings...))
	if len(r.LessonStarts) > 1 {
		ids = append(ids, "export.heading.lesson", "export.heading.date")
	}
	if r.Title != "" {
		ids = append(ids, "export.heading.title")
	}
	if r.hasOpenRounds() {
		ids = slices.Concat(ids, []string{"export.heading.open", "export.heading.closed"}, runHeadings)
	}
	ofMatch := slices.Concat(r.filled.having(sideHeadings...), r.filled.having("export.heading.goal", "export.heading.together"), r.standingColumns())
	if table != nil {
		ofMatch = append(ofMatch, table.headings...)
	}
	for _, id := range ofMatch {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// roundFields are the same in all of a round's rows.
func (r *Report) roundFields(round round) fields {
	all := fields{
		"export.heading.counts": r.text("export.counts.yes"), "export.heading.board": round.size(), "export.heading.limit": round.LimitSeconds,
		"export.heading.seed": round.Seed, "export.heading.lesson": round.Lesson, "export.heading.date": date(round.StartedAt),
	}
	if round.Voided {
		all["export.heading.counts"] = r.text("export.counts.voided")
	}
	if round.open() {
		all["export.heading.open"], all["export.heading.closed"] = r.openKind(), minute(round.ClosedAt)
	}
	if round.Goal != 0 {
		all["export.heading.goal"], all["export.heading.together"] = round.Goal, round.Together
	}
	return all
}

func (r *Report) overallRows() []fields {
	asInTheRoundColumn := func(round int) (number int, homework bool) { return round, false }
	rows := stored.Each(r.Standings, func(s room.Standing) fields {
		row := totalsRow(s, r.place(s), r.overallNotes(s, asInTheRoundColumn))
		maps.Copy(row, r.standingFields(s))
		return row
	})
	return append(rows, r.absentRows(r.absentUnseated(), false)...)
}

func (r *Report) termRows() []fields {
	rows := stored.Each(r.Term, func(s room.Standing) fields { return totalsRow(s, s.Place, r.aboutRacer(s)) })
	return append(rows, r.absentRows(r.class.unseated(), false)...)
}

func totalsRow(s room.Standing, place any, notes string) fields {
	return fields{
		"export.heading.place": place, "export.heading.name": s.Name, "export.heading.time": inSeconds(s.TotalMs),
		"export.heading.points": s.Points, "export.heading.notes": notes, "export.heading.person": s.Person,
	}
}

func csvText(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return ""
	case string:
		return formulaStart.ReplaceAllString(cell, "$1'$2")
	case seconds:
		return strconv.FormatFloat(float64(cell), 'f', 3, 64)
	}
	return fmt.Sprint(cell)
}
