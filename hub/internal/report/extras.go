package report

import (
	"slices"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// An extra is a column that a table has only if some result fills it.
type extra struct {
	heading string
	cell    func(room.Result) any
}

var extras = []extra{
	{"export.heading.boards", func(r room.Result) any {
		if r.Boards == nil {
			return nil
		}
		return *r.Boards
	}},
	{"export.heading.person", func(r room.Result) any {
		if r.Person == "" {
			return nil
		}
		return r.Person
	}},
	{"export.heading.hints", func(r room.Result) any { return unlessZero(r.Hints) }},
	{"export.heading.headStart", func(r room.Result) any { return unlessZero(r.HeadStart) }},
}

// runExtras are those of open rounds.
var runExtras = []extra{
	{"export.heading.begun", func(r room.Result) any {
		if r.BegunAt.IsZero() {
			return nil
		}
		return minute(r.BegunAt)
	}},
	{"export.heading.runs", func(r room.Result) any {
		if r.BegunAt.IsZero() {
			return nil
		}
		return max(r.Runs, 1)
	}},
}

func unlessZero(n int) any {
	if n == 0 {
		return nil
	}
	return n
}

func extrasOf(results []room.Result) []extra {
	return slices.DeleteFunc(slices.Concat(extras, runExtras), func(e extra) bool {
		return !slices.ContainsFunc(results, func(r room.Result) bool { return e.cell(r) != nil })
	})
}

func (r *Report) extraHeadings(columns []extra) []any {
	return stored.Each(columns, func(e extra) any { return r.text(e.heading) })
}

// extraCells are those of a table's row. Its first rows are the results.
func extraCells(columns []extra, results []room.Result, row int) []any {
	if row >= len(results) {
		return make([]any, len(columns))
	}
	return stored.Each(columns, func(e extra) any { return e.cell(results[row]) })
}
