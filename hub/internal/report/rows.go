package report

import (
	"maps"
	"slices"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// fields are a row's cells, by the ids of their headings. A cell is a string, a number or seconds.
type fields map[string]any

func (f fields) under(headings []string) []any {
	return stored.Each(headings, func(id string) any { return f[id] })
}

// having keeps those of the headings that the fields have.
func (f fields) having(headings ...string) []string {
	return slices.DeleteFunc(slices.Clone(headings), func(id string) bool {
		_, has := f[id]
		return !has
	})
}

// Every round's table has the resultHeadings, and the others only if some result fills them.
var (
	resultHeadings = []string{
		"export.heading.place", "export.heading.name", "export.heading.result", "export.heading.time",
		"export.heading.moves", "export.heading.points", "export.heading.distance", "export.heading.notes",
	}
	extraHeadings = []string{"export.heading.boards", "export.heading.person", "export.heading.hints", "export.heading.headStart"}
	runHeadings   = []string{"export.heading.begun", "export.heading.runs"}
	sideHeadings  = []string{"export.heading.team", "export.heading.opponent"}
)

// addOptional adds the cells that only some results have. opponents has names by id.
func (r *Report) addOptional(row fields, result room.Result, opponents map[int]any) {
	if result.Boards != nil {
		row["export.heading.boards"] = *result.Boards
	}
	if result.Person != "" {
		row["export.heading.person"] = result.Person
	}
	if result.Hints != 0 {
		row["export.heading.hints"] = result.Hints
	}
	if result.HeadStart != 0 {
		row["export.heading.headStart"] = result.HeadStart
	}
	if !result.BegunAt.IsZero() {
		row["export.heading.begun"], row["export.heading.runs"] = minute(result.BegunAt), max(result.Runs, 1)
	}
	if result.Team != 0 {
		row["export.heading.team"] = r.teamName(result.Team)
	}
	if result.Opponent != 0 {
		row["export.heading.opponent"] = opponents[result.Opponent]
	}
}

// roundRows lists a round's results, and then those who were not in it.
func (r *Report) roundRows(round round) []fields {
	var rows []fields
	for _, result := range round.Results {
		row := fields{
			"export.heading.place": result.Place, "export.heading.name": result.Name, "export.heading.moves": result.Moves,
			"export.heading.result": r.outcome(scoreOf(result, round.WinBy), round.open()), "export.heading.notes": r.notes(result),
		}
		if result.Solved {
			row["export.heading.time"] = inSeconds(result.Ms)
		} else {
			row["export.heading.distance"] = result.Distance
		}
		if !round.Voided {
			row["export.heading.points"] = result.Points
		}
		r.addOptional(row, result, round.opponents)
		rows = append(rows, row)
	}
	return append(rows, r.absentRows(round.Absent, round.open())...)
}

func (r *Report) absentRows(names []string, open bool) []fields {
	return stored.Each(names, func(name string) fields {
		return fields{"export.heading.name": name, "export.heading.result": r.outcome(wasAbsent, open)}
	})
}

// merged has a cell under each heading that any of the rows fills.
func merged(rows []fields) fields {
	all := fields{}
	for _, row := range rows {
		maps.Copy(all, row)
	}
	return all
}
