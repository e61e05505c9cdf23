package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/sliderace/sliderace/internal/stored"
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
	write := func(cells ...[]any) {
		var texts []string
		for _, cell := range slices.Concat(cells...) {
			texts = append(texts, csvText(cell))
		}
		_ = out.Write(texts) // out.Error reports it
	}
	// These come last, so that every other column is where programs expect it.
	columns := slices.DeleteFunc(slices.Clone(extras), func(e extra) bool { return !r.extras[e.heading] })
	anyOpen := r.hasOpenRounds()
	ifOpen := func(cells ...[]any) []any {
		if !anyOpen {
			return nil
		}
		return slices.Concat(cells...)
	}
	table := r.matchTable()
	ofMatch := r.matchColumns(table)
	section := func(name any, rows [][]any, about []any, rule string, when []any, of round, last ...fields) {
		last = append(last, make([]fields, len(rows)-len(last))...)
		for i, row := range rows {
			write([]any{name}, row, about, []any{rule}, extraCells(columns, of.Results, i), when,
				ifOpen(r.openCells(of.ClosedAt), extraCells(runExtras, of.Results, i)), last[i].under(ofMatch))
			rule = ""
		}
	}

	write(r.headings("export.heading.round"), r.headings(resultHeadings...),
		r.headings("export.heading.counts", "export.heading.board", "export.heading.limit", "export.heading.seed", "export.heading.rule"),
		r.extraHeadings(columns), r.when(r.text("export.heading.lesson"), r.text("export.heading.date"), r.text("export.heading.title")),
		ifOpen(r.headings("export.heading.open", "export.heading.closed"), r.extraHeadings(runExtras)), r.headings(ofMatch...))
	today := r.when(len(r.LessonStarts), nil, r.Title)
	section(r.text("export.overall"), r.overallRows(), make([]any, 4), r.overallRule(), today, round{}, stored.Each(r.Standings, r.standingFields)...)
	if table != nil {
		rows := stored.Each(table.rows, func(row fields) []any { return row.under(resultHeadings) })
		section(table.name, rows, make([]any, 4), table.rule, today, round{}, table.rows...)
	}
	if r.hasTerm() {
		section(r.text("export.term"), r.termRows(), make([]any, 4), r.totalsRule(), r.when(nil, nil, r.Title), round{})
	}
	for _, number := range r.missing {
		lost := [][]any{{nil, nil, r.text("export.outcome.missing"), nil, nil, nil, nil, r.missingNote(number)}}
		section(number, lost, make([]any, 4), "", r.when(r.lessonOf(number), nil, r.Title), round{})
	}
	err := r.eachRound(func(round round) error {
		counts := r.text("export.counts.yes")
		if round.Voided {
			counts = r.text("export.counts.voided")
		}
		rows := r.rows(round)
		var last []fields
		for i := 0; i < len(rows) && ofMatch != nil; i++ {
			last = append(last, r.resultFields(round, i))
		}
		section(round.Round, rows, []any{counts, round.size(), round.LimitSeconds, round.Seed}, r.roundRule(round),
			r.when(round.Lesson, date(round.StartedAt), r.Title), round, last...)
		return out.Error()
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

// matchColumns are the CSV's last: those that matches and goals add to any of its sections.
func (r *Report) matchColumns(table *matchTable) (ids []string) {
	all := slices.DeleteFunc([]string{"export.heading.team", "export.heading.opponent", "export.heading.goal", "export.heading.together"},
		func(id string) bool { return !r.extras[id] })
	if all = append(all, r.standingColumns()...); table != nil {
		all = append(all, table.headings...)
	}
	for _, id := range all {
		if !slices.Contains(ids, id) && !slices.Contains(resultHeadings, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// overallRows lists the standings under resultHeadings.
func (r *Report) overallRows() [][]any {
	var rows [][]any
	for _, s := range r.Standings {
		rows = append(rows, []any{r.place(s), s.Name, nil, inSeconds(s.TotalMs), nil, s.Points, nil, r.overallNotes(s)})
	}
	return append(rows, r.absentRows(r.absentUnseated(), false)...)
}

func (r *Report) termRows() [][]any {
	var rows [][]any
	for _, s := range r.Term {
		rows = append(rows, []any{s.Place, s.Name, nil, inSeconds(s.TotalMs), nil, s.Points, nil, r.aboutRacer(s)})
	}
	return append(rows, r.absentRows(r.class.unseated(), false)...)
}

// when gives a row's last cells: two in a room with more than one lesson, and one in a room with a title.
func (r *Report) when(lesson, date, title any) (cells []any) {
	if len(r.LessonStarts) > 1 {
		cells = append(cells, lesson, date)
	}
	if r.Title != "" {
		cells = append(cells, title)
	}
	return cells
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
