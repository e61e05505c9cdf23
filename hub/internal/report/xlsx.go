package report

import (
	"io"
	"iter"
	"slices"

	"github.com/sliderace/sliderace/internal/stored"
)

// A sheet is a title, some sentences, and a table.
type sheet struct {
	title    string
	about    []string
	headings []any
	rows     iter.Seq[[]any]
}

// WriteXLSX writes a workbook with the standings on its first sheet, and a sheet for each round.
func (r *Report) WriteXLSX(w io.Writer) error {
	names := []string{r.text("export.overall")}
	for _, o := range r.outlines {
		names = append(names, r.roundTitle(o.round, o.voided))
	}
	book, err := newWorkbook(w, names, r.Yield)
	if err != nil {
		return err
	}
	if err := book.add(r.overallSheet()); err != nil {
		return err
	}
	if err := r.eachRound(func(round round) error { return book.add(r.roundSheet(round)) }); err != nil {
		return err
	}
	return book.close()
}

// overallSheet has a column for each round, with what the round was won by.
func (r *Report) overallSheet() sheet {
	s := sheet{
		title: r.text("export.overallTitle", "code", r.Code), about: []string{r.overallRule()},
		headings: r.headings("export.heading.place", "export.heading.name", "export.heading.points", "export.heading.totalTime"),
		rows:     r.overallTable,
	}
	if len(r.missing) > 0 {
		s.about = append(s.about, sentences(stored.Each(r.missing, r.missingNote)...))
	}
	for _, o := range r.outlines {
		id := "export.heading.roundTime"
		switch o.winBy {
		case "moves":
			id = "export.heading.roundMoves"
		case "boards":
			id = "export.heading.roundBoards"
		}
		s.headings = append(s.headings, r.text(id, "round", r.roundTitle(o.round, o.voided)))
	}
	s.headings = append(s.headings, r.text("export.heading.notes"))
	return s
}

func (r *Report) overallTable(yield func([]any) bool) {
	for i, standing := range r.Standings {
		row := []any{r.place(standing), standing.Name, standing.Points, inSeconds(standing.TotalMs)}
		for _, o := range r.outlines {
			switch s := o.scores[i]; {
			case s <= wasAbsent:
				row = append(row, r.outcome(s))
			case o.winBy != "time":
				row = append(row, int(s))
			default:
				row = append(row, inSeconds(int(s)))
			}
		}
		if !yield(append(row, r.overallNotes(standing))) {
			return
		}
	}
	absences := slices.Repeat([]any{r.outcome(wasAbsent)}, len(r.outlines))
	for _, name := range r.class.neverJoined() {
		if !yield(slices.Concat([]any{nil, name, nil, nil}, absences, []any{r.text("export.note.neverJoined")})) {
			return
		}
	}
}

func (r *Report) roundSheet(round round) sheet {
	rule := r.roundRule(round)
	if round.Voided {
		rule = sentences(r.text("export.note.voided"), rule)
	}
	const afterResult = 3
	columns, rows := extrasOf(round.Results), r.rows(round)
	for i, row := range rows {
		rows[i] = slices.Insert(row, afterResult, extraCells(columns, round.Results, i)...)
	}
	return sheet{
		title: r.text("export.roundTitle", "code", r.Code, "round", r.roundTitle(round.Round, round.Voided)),
		about: []string{rule, r.facts(round)}, rows: slices.Values(rows),
		headings: slices.Insert(r.resultHeadings(), afterResult, r.extraHeadings(columns)...),
	}
}
