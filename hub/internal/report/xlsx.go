package report

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"
)

// A sheet is a title, some sentences, and a table.
type sheet struct {
	name, title string
	about       []string
	headings    []any
	rows        [][]any
}

// WriteXLSX writes a workbook with the standings on its first sheet, and a sheet for each round.
func (r Report) WriteXLSX(w io.Writer) error {
	book := excelize.NewFile()
	return errors.Join(r.fill(book, w), book.Close())
}

func (r Report) fill(book *excelize.File, w io.Writer) error {
	looks, err := newStyles(book)
	if err != nil {
		return err
	}
	overall := r.overallSheet()
	if err := book.SetSheetName(book.GetSheetName(0), overall.name); err != nil {
		return err
	}
	if err := overall.addTo(book, looks); err != nil {
		return err
	}
	for _, round := range r.Rounds {
		if err := r.roundSheet(round).addTo(book, looks); err != nil {
			return err
		}
	}
	return book.Write(w)
}

// overallSheet has a column for each round, with what the round was won by.
func (r Report) overallSheet() sheet {
	s := sheet{
		name: "Overall", title: "Room " + r.Code + ": overall standings", about: []string{r.rule()},
		headings: []any{"Place", "Name", "Points", "Total time (s)"},
	}
	scores := make([]map[int]any, len(r.Rounds))
	for i, round := range r.Rounds {
		var unit string
		scores[i], unit = round.scores()
		s.headings = append(s.headings, round.title()+" "+unit)
	}
	s.headings = append(s.headings, "Notes")
	notes := r.overallNotes()
	for _, standing := range r.Standings {
		row := []any{r.place(standing), standing.Name, standing.Points, inSeconds(standing.TotalMs)}
		for _, byRacer := range scores {
			score, raced := byRacer[standing.Racer]
			if !raced {
				score = absent
			}
			row = append(row, score)
		}
		s.rows = append(s.rows, append(row, notes[standing.Racer]))
	}
	for _, name := range r.Absent {
		s.rows = append(s.rows, slices.Concat([]any{nil, name, nil, nil},
			slices.Repeat([]any{absent}, len(r.Rounds)), []any{"Never joined."}))
	}
	return s
}

// scores gives each racer's time or moves, or why there is none.
func (r Round) scores() (byRacer map[int]any, unit string) {
	byRacer, unit = map[int]any{}, "time (s)"
	if r.WinBy == "moves" {
		unit = "moves"
	}
	for _, result := range r.Results {
		switch {
		case !result.Solved:
			byRacer[result.Racer] = outcome(result)
		case r.WinBy == "moves":
			byRacer[result.Racer] = result.Moves
		default:
			byRacer[result.Racer] = inSeconds(result.Ms)
		}
	}
	return byRacer, unit
}

func (r Report) roundSheet(round Round) sheet {
	rule := round.rule()
	if round.Voided {
		rule = voidedNote + " " + rule
	}
	facts := fmt.Sprintf("%s board, %d seconds, started %s. Seed: %s",
		round.size(), round.LimitSeconds, round.StartedAt.UTC().Format("2 January 2006 at 15:04 UTC"), round.Seed)
	return sheet{
		name: round.title(), title: "Room " + r.Code + ": " + round.title(), about: []string{rule, facts},
		headings: resultHeadings, rows: round.rows(),
	}
}
