package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sliderace/sliderace/room"
)

const (
	absent     = "absent"
	voidedNote = "This round was voided, and does not count."
	scoring    = "A finish earns 1 point, and 1 more for each other racer in the round who did not do better. " +
		"In the total time, a round that was missed or not finished counts as its whole time limit."
)

// seconds is a time that a sheet shows as a number, to the millisecond.
type seconds float64

func inSeconds(ms int) seconds { return seconds(ms) / 1000 }

func (r Report) rule() string {
	if r.StandingsBy == "time" {
		return "Lowest total time wins; a tie goes to the most points. " + scoring
	}
	return "Most points wins; a tie goes to the lowest total time. " + scoring
}

func (r Round) rule() string {
	const unfinished = " Those who did not finish come after, the nearest to solved first."
	if r.WinBy == "moves" {
		return "Fewest moves wins; a tie goes to the faster time." + unfinished
	}
	return "Fastest time wins; equal times share a place." + unfinished
}

func (r Round) title() string {
	if r.Voided {
		return fmt.Sprintf("Round %d (voided)", r.Round)
	}
	return fmt.Sprintf("Round %d", r.Round)
}

func (r Round) size() string { return fmt.Sprintf("%dx%d", r.Width, r.Height) }

var resultHeadings = []any{"Place", "Name", "Result", "Time (s)", "Moves", "Points", "Steps from solved", "Notes"}

// rows lists a round under resultHeadings. A cell is a string, an int, seconds, or nil for none.
func (r Round) rows() [][]any {
	var rows [][]any
	for _, result := range r.Results {
		var took, distance any = inSeconds(result.Ms), nil
		if !result.Solved {
			took, distance = nil, result.Distance
		}
		var points any = result.Points
		if r.Voided {
			points = nil
		}
		rows = append(rows, []any{result.Place, result.Name, outcome(result), took, result.Moves, points, distance, notes(result)})
	}
	for _, name := range r.Absent {
		rows = append(rows, []any{nil, name, absent, nil, nil, nil, nil, nil})
	}
	return rows
}

// place is nil until a round counts: before that everybody would be first.
func (r Report) place(standing room.Standing) any {
	if !slices.ContainsFunc(r.Rounds, func(round Round) bool { return !round.Voided }) {
		return nil
	}
	return standing.Place
}

func outcome(result room.Result) string {
	switch {
	case result.Solved:
		return "solved"
	case result.GaveUp:
		return "gave up"
	}
	return "did not finish"
}

func notes(result room.Result) string {
	var all []string
	for _, flag := range result.Flags {
		all = append(all, "Flagged: "+flag)
	}
	if result.Bot {
		all = append(all, "A bot.")
	}
	if result.Reconnected {
		all = append(all, "Reconnected during the round.")
	}
	if result.Outage {
		all = append(all, "The server was down for part of the round.")
	}
	return strings.Join(all, " ")
}

// overallNotes points, for each racer, to the rounds with a flag.
func (r Report) overallNotes() map[int]string {
	byRacer := map[int]string{}
	for _, standing := range r.Standings {
		if standing.Bot {
			byRacer[standing.Racer] = "A bot."
		}
	}
	for _, round := range r.Rounds {
		for _, result := range round.Results {
			if len(result.Flags) > 0 {
				byRacer[result.Racer] = strings.TrimSpace(fmt.Sprintf("%s Flagged in round %d.", byRacer[result.Racer], round.Round))
			}
		}
	}
	return byRacer
}
