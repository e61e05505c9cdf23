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

// WriteXLSX writes a workbook with the standings on its first sheet, then the term if there has been
// more than one lesson, and a sheet for each round.
func (r *Report) WriteXLSX(w io.Writer) error {
	names := []string{r.text("export.overall")}
	for _, o := range r.outlines {
		names = append(names, r.roundTitle(o.round, o.voided, o.kind.Open))
	}
	if r.hasTerm() {
		names = slices.Insert(names, 1, r.text("export.term"))
	}
	book, err := newWorkbook(w, names, r.Yield)
	if err != nil {
		return err
	}
	if err := book.add(r.overallSheet()); err != nil {
		return err
	}
	if r.hasTerm() {
		if err := book.add(r.termSheet()); err != nil {
			return err
		}
	}
	if err := r.eachRound(func(round round) error { return book.add(r.roundSheet(round)) }); err != nil {
		return err
	}
	return book.close()
}

// overallSheet has a column for each round, with what the round was won by.
func (r *Report) overallSheet() sheet {
	s := sheet{
		title: r.sheetTitle(r.overallName()), about: []string{r.overallRule()},
		headings: r.headings("export.heading.place", "export.heading.name", "export.heading.points", "export.heading.totalTime"),
		rows:     r.overallTable,
	}
	if len(r.missing) > 0 {
		s.about = append(s.about, sentences(stored.Each(r.missing, r.missingNote)...))
	}
	for _, o := range r.today() {
		id := "export.heading.roundTime"
		switch o.kind.Measure {
		case "moves":
			id = "export.heading.roundMoves"
		case "boards":
			id = "export.heading.roundBoards"
		}
		s.headings = append(s.headings, r.text(id, "round", r.roundTitle(o.round, o.voided, o.kind.Open)))
	}
	s.headings = append(s.headings, r.text("export.heading.notes"))
	return s
}

func (r *Report) overallTable(yield func([]any) bool) {
	today := r.today()
	for _, standing := range r.Standings {
		row := []any{r.place(standing), standing.Name, standing.Points, inSeconds(standing.TotalMs)}
		for _, o := range today {
			switch s := o.cells[r.class.position[standing.Racer]].score; {
			case s <= wasAbsent:
				row = append(row, r.outcome(s, o.kind.Open))
			case o.kind.Measure != "ms":
				row = append(row, int(s))
			default:
				row = append(row, inSeconds(int(s)))
			}
		}
		if !yield(append(row, r.overallNotes(standing))) {
			return
		}
	}
	absences := stored.Each(today, func(o outline) any { return r.outcome(wasAbsent, o.kind.Open) })
	for _, name := range r.absentUnseated() {
		if !yield(slices.Concat([]any{nil, name, nil, nil}, absences, []any{r.absentNote()})) {
			return
		}
	}
}

// today is the rounds of the present lesson, of which the standings are.
func (r *Report) today() []outline {
	return slices.DeleteFunc(slices.Clone(r.outlines), func(o outline) bool { return o.lesson != len(r.LessonStarts) })
}

// termSheet has a column for each lesson, and then for each homework, with its points.
func (r *Report) termSheet() sheet {
	lessons, homework := slices.DeleteFunc(r.lessons(), func(l lesson) bool { return l.HomeworkOnly }), r.homework()
	s := sheet{
		title: r.sheetTitle(r.text("export.termTitle")), about: []string{r.overallRule(), r.text("export.rule.improvement")},
		headings: r.headings("export.heading.place", "export.heading.name", "export.heading.points", "export.heading.totalTime",
			"export.heading.attended", "export.heading.improvement"),
	}
	for _, l := range lessons {
		s.headings = append(s.headings, r.text("export.heading.lessonPoints", "lesson", l.Lesson, "date", date(l.StartedAt)))
	}
	s.headings = slices.Concat(s.headings, r.homeworkHeadings(homework), r.headings("export.heading.notes"))
	if len(homework) > 0 {
		s.about[1] = sentences(s.about[1], r.text("export.rule.homework"))
	}
	s.rows = func(yield func([]any) bool) {
		for p := range r.everyProgress {
			if !yield(r.termRow(p, lessons, homework)) {
				return
			}
		}
	}
	return s
}

func (r *Report) termRow(p progress, lessons []lesson, homework []homework) []any {
	row := []any{unlessZero(p.Place), p.Name, p.Points, nil, len(p.Lessons), nil}
	if p.Racer != 0 {
		row[3] = inSeconds(p.TotalMs)
	}
	if p.Improvement != nil {
		row[5] = *p.Improvement
	}
	for _, l := range lessons {
		if i := slices.IndexFunc(p.Lessons, func(a attendance) bool { return a.Lesson == l.Lesson }); i >= 0 {
			row = append(row, p.Lessons[i].Points)
		} else {
			row = append(row, r.outcome(wasAbsent, false))
		}
	}
	row = append(row, r.homeworkCells(p, homework)...)
	if at, known := r.class.position[p.Racer]; known {
		return append(row, r.aboutRacer(r.Term[at]))
	}
	return append(row, r.text("export.note.neverJoined"))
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
		title: r.sheetTitle(r.roundTitle(round.Round, round.Voided, round.open())),
		about: []string{rule, sentences(r.facts(round), r.openFacts(round))}, rows: slices.Values(rows),
		headings: slices.Insert(r.resultHeadings(), afterResult, r.extraHeadings(columns)...),
	}
}
