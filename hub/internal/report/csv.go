package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
)

// formulaStart finds where a spreadsheet could begin a formula: at the start of a cell, or after
// a semicolon, at which Excel splits the line in much of Europe whatever the quotes say.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[-=+@＝＋－＠])`)

// WriteCSV writes one table: the standings as round "Overall", then every round. The first row of
// each states its rule. A byte order mark tells Excel that the text is UTF-8.
func (r Report) WriteCSV(w io.Writer) error {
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
	section := func(round any, rows [][]any, about []any, rule string) {
		for _, row := range rows {
			write([]any{round}, row, about, []any{rule})
			rule = ""
		}
	}

	write([]any{"Round"}, resultHeadings, []any{"Counts", "Board", "Limit (s)", "Seed", "Rule"})
	section("Overall", r.overallRows(), make([]any, 4), r.rule())
	for _, round := range r.Rounds {
		counts := "yes"
		if round.Voided {
			counts = "voided"
		}
		section(round.Round, round.rows(), []any{counts, round.size(), round.LimitSeconds, round.Seed}, round.rule())
	}
	out.Flush()
	return out.Error()
}

// overallRows lists the standings under resultHeadings.
func (r Report) overallRows() [][]any {
	var rows [][]any
	notes := r.overallNotes()
	for _, s := range r.Standings {
		rows = append(rows, []any{r.place(s), s.Name, nil, inSeconds(s.TotalMs), nil, s.Points, nil, notes[s.Racer]})
	}
	for _, name := range r.Absent {
		rows = append(rows, []any{nil, name, absent, nil, nil, nil, nil, nil})
	}
	return rows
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
