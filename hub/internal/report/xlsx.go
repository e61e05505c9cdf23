package report

import (
	"io"
	"iter"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/sliderace/sliderace/internal/stored"
)

// A sheet is a title, some sentences, and a table.
type sheet struct {
	title    string
	about    []string
	headings []any
	rows     iter.Seq[[]any]
	names    []int // the columns, beside the second, that hold names
}

// WriteXLSX writes a workbook with the standings on its first sheet, then any teams or bracket, the term
// if there has been more than one lesson, and a sheet for each round.
func (r *Report) WriteXLSX(w io.Writer) error {
	names, sheets := []string{r.text("export.overall")}, []sheet{r.overallSheet()}
	if table := r.matchTable(); table != nil {
		names, sheets = append(names, table.name), append(sheets, r.matchSheet(table))
	}
	if r.hasTerm() {
		names, sheets = append(names, r.text("export.term")), append(sheets, r.termSheet())
	}
	for _, o := range r.outlines {
		name := r.roundTitle(o.round, o.voided)
		if utf8.RuneCountInString(name) > excelize.MaxSheetNameLength { // the sheet's title has it all
			name = strconv.Itoa(o.round)
		}
		names = append(names, name)
	}
	book, err := newWorkbook(w, names, r.Language.Direction() == "rtl", r.Yield)
	if err != nil {
		return err
	}
	for _, s := range sheets {
		if err := book.add(s); err != nil {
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
	ids := slices.Concat([]string{"export.heading.place", "export.heading.name"}, r.standingColumns(), []string{"export.heading.points", "export.heading.totalTime"})
	s := sheet{
		title: r.sheetTitle(r.overallName()), about: []string{r.overallRule()},
		headings: r.headings(ids...), names: nameColumns(ids), rows: r.overallTable,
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
		s.headings = append(s.headings, r.text(id, "round", r.roundTitle(o.round, o.voided)))
	}
	s.headings = append(s.headings, r.text("export.heading.notes"))
	return s
}

func (r *Report) overallTable(yield func([]any) bool) {
	today, columns := r.today(), r.standingColumns()
	for _, standing := range r.Standings {
		row := slices.Concat([]any{r.place(standing), standing.Name}, r.standingFields(standing).under(columns), []any{standing.Points, inSeconds(standing.TotalMs)})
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
		if !yield(append(row, r.overallNotes(standing, r.numberOf))) {
			return
		}
	}
	absences := stored.Each(today, func(o outline) any { return r.outcome(wasAbsent, o.kind.Open) })
	for _, name := range r.absentUnseated() {
		if !yield(slices.Concat([]any{nil, name, nil, nil}, make([]any, len(columns)), absences, []any{r.absentNote()})) {
			return
		}
	}
}

func (r *Report) matchSheet(table *matchTable) sheet {
	return r.sheetOf(table.name, []string{table.rule}, table.headings, table.rows)
}

func (r *Report) sheetOf(part string, about, headings []string, rows []fields) sheet {
	return sheet{
		title: r.sheetTitle(part), about: about, headings: r.headings(headings...), names: nameColumns(headings),
		rows: slices.Values(stored.Each(rows, func(row fields) []any { return row.under(headings) })),
	}
}

func nameColumns(headings []string) (columns []int) {
	for i, id := range headings {
		switch id {
		case "export.heading.name", "export.heading.team", "export.heading.opponent", "export.heading.winner":
			columns = append(columns, i)
		}
	}
	return columns
}

// today is the rounds of the present lesson, of which the standings are.
func (r *Report) today() []outline {
	return slices.DeleteFunc(slices.Clone(r.outlines), func(o outline) bool { return o.lesson != len(r.LessonStarts) })
}

// termSheet has a column for each lesson, and then for each homework, with its points.
func (r *Report) termSheet() sheet {
	lessons, homework := slices.DeleteFunc(r.lessons(), func(l lesson) bool { return l.HomeworkOnly }), r.homework()
	s := sheet{
		title: r.sheetTitle(r.text("export.termTitle")), about: []string{r.totalsRule(), r.text("export.rule.improvement")},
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
	row := []any{nil, p.Name, p.Points, nil, len(p.Lessons), nil}
	if p.Place != 0 {
		row[0] = p.Place
	}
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
	const afterName, afterResult = 2, 3
	rows := r.roundRows(round)
	filled := merged(rows)
	headings := slices.Concat(resultHeadings[:afterName], filled.having(sideHeadings...), resultHeadings[afterName:afterResult],
		filled.having(extraHeadings...), filled.having(runHeadings...), resultHeadings[afterResult:])
	about := []string{rule, sentences(r.goalFacts(round), r.facts(round), r.openFacts(round))}
	return r.sheetOf(r.roundTitle(round.Round, round.Voided), about, headings, rows)
}
