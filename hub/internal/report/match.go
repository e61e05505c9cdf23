package report

import (
	"slices"
	"strings"

	"github.com/sliderace/sliderace/room"
)

// A Match is the room's present one, as its header has it. Its JSON form is part of the HTTP API.
type Match struct {
	Progress *room.Match `json:"match,omitempty"`
	Champion int         `json:"champion,omitempty"`
	Teams    []room.Team `json:"teams,omitempty"`
	Knockout bool        `json:"-"`
	FirstTo  int         `json:"-"`
}

// withoutMatch is for an earlier lesson, whose match the room does not keep.
func (s Source) withoutMatch() Source {
	s.Match, s.Standings = Match{}, slices.Clone(s.Standings)
	for i := range s.Standings {
		s.Standings[i].Team, s.Standings[i].Wins, s.Standings[i].AverageMs = 0, 0, 0
	}
	return s
}

func (m Match) rounds() int {
	if m.Progress == nil {
		return 0
	}
	return m.Progress.Rounds
}

// matchRule is empty while the standings go by points or time.
func (r *Report) matchRule() string {
	var rule, others string
	switch m := r.Match; {
	case m.rounds() == 0:
		return ""
	case m.Knockout:
		rule = r.text("export.rule.knockout")
	case m.FirstTo != 0:
		rule = r.text("export.rule.firstTo", "count", m.FirstTo)
	case r.StandingsBy == "ao5":
		rule = r.text("export.rule.ao5")
	default:
		return ""
	}
	if r.countedToday() > r.Match.rounds() {
		others = r.text("export.rule.besideMatch")
	}
	return sentences(rule, others)
}

func (r *Report) teamName(team int) any {
	switch {
	case team == 0:
		return nil
	case team <= len(r.TeamNames):
		return r.TeamNames[team-1]
	}
	return r.Language.Team(team)
}

// standingColumns are those that the match adds to the standings.
func (r *Report) standingColumns() []string {
	switch m := r.Match; {
	case m.Progress == nil, m.Knockout:
	case m.Teams != nil:
		return []string{"export.heading.team"}
	case m.FirstTo != 0:
		return []string{"export.heading.wins"}
	case r.StandingsBy == "ao5":
		return []string{"export.heading.average"}
	}
	return nil
}

func (r *Report) standingFields(s room.Standing) fields {
	all := fields{"export.heading.team": r.teamName(s.Team)}
	if r.Match.FirstTo != 0 && !r.Match.Knockout {
		all["export.heading.wins"] = s.Wins
	}
	if s.AverageMs != 0 {
		all["export.heading.average"] = inSeconds(s.AverageMs)
	}
	return all
}

// opponents names those whom a round's racers met, by their present ids. results are the record's, as presented.
func (r *Report) opponents(record *room.Record, results []room.Result) map[int]any {
	names, noShows := map[int]any{}, &room.Record{Round: record.Round}
	for _, result := range record.Results {
		if result.Opponent != 0 {
			gone := room.Result{Racer: result.Opponent, Name: r.text("bracket.gone")}
			names[r.Owner(record.Round, gone.Racer)], noShows.Results = gone.Name, append(noShows.Results, gone)
		}
	}
	if len(names) == 0 {
		return nil
	}
	// One who has no result is named as if it had one. One who was erased is in neither list.
	noShows.Results, _ = r.present(noShows)
	for _, result := range slices.Concat(noShows.Results, results) {
		if names[result.Racer] != nil {
			names[result.Racer] = result.Name
		}
	}
	return names
}

func (r *Report) goalFacts(round round) string {
	if round.Goal == 0 {
		return ""
	}
	return r.text("export.together", "count", round.Together, "goal", round.Goal)
}

// A matchTable is a sheet of the workbook, and a section of the CSV.
type matchTable struct {
	name, rule string
	headings   []string
	rows       []fields
}

// matchTable is nil unless the room has teams, or a knockout that has been drawn.
func (r *Report) matchTable() *matchTable {
	switch m := r.Match; {
	case m.Teams != nil:
		return r.teamsTable()
	case m.Progress != nil && m.Progress.Bracket != nil:
		return r.bracketTable(m.Progress.Bracket)
	}
	return nil
}

func (r *Report) teamsTable() *matchTable {
	table := &matchTable{name: r.text("team.title"), rule: r.text("export.rule.teams"), headings: []string{
		"export.heading.place", "export.heading.team", "export.heading.score", "export.heading.latest", "export.heading.members", "export.heading.notes",
	}}
	members := map[int][]string{}
	for _, s := range r.Standings {
		members[s.Team] = append(members[s.Team], s.Name)
	}
	for _, team := range r.Match.Teams {
		name := r.teamName(team.Team)
		row := fields{"export.heading.name": name, "export.heading.team": name, "export.heading.score": team.Score, "export.heading.members": team.Members}
		if r.Match.rounds() > 0 {
			row["export.heading.place"], row["export.heading.latest"] = team.Place, team.Latest
		}
		if names := members[team.Team]; names != nil {
			row["export.heading.notes"] = r.text("export.note.members", "names", strings.Join(names, " · "))
		}
		table.rows = append(table.rows, row)
	}
	return table
}
