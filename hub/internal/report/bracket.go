package report

import (
	"slices"

	"github.com/sliderace/sliderace/room"
)

var (
	lastStages = [...]string{"bracket.final", "bracket.semiFinals", "bracket.quarterFinals"}
	decidedBy  = map[string]string{
		"solve": "export.duel.solve", "nearer": "export.duel.nearer", "noShow": "export.duel.noShow",
		"seed": "export.duel.seed", "walkover": "export.duel.walkover", "bye": "export.duel.bye",
	}
	duelSides = [2]struct{ name, seeded, wins string }{
		{"export.heading.name", "export.heading.seeded", "export.heading.wins"},
		{"export.heading.opponent", "export.heading.opponentSeeded", "export.heading.opponentWins"},
	}
)

// bracketTable has a row for each duel, with the final last.
func (r *Report) bracketTable(bracket *room.Bracket) *matchTable {
	table := &matchTable{name: r.text("bracket.title"), rule: r.text("export.rule.duels", "count", max(1, r.Match.FirstTo)), headings: []string{
		"export.heading.duel", "export.heading.stage", "export.heading.name", "export.heading.opponent", "export.heading.winner",
	}}
	if r.Match.FirstTo > 1 {
		table.headings = append(table.headings, "export.heading.wins", "export.heading.opponentWins")
	}
	table.headings = append(table.headings, "export.heading.seeded", "export.heading.opponentSeeded", "export.heading.notes")
	for stage, duels := range bracket.Stages {
		for _, duel := range duels {
			row := r.duelFields(bracket.Seeds, duel)
			row["export.heading.duel"], row["export.heading.stage"] = len(table.rows)+1, r.stageName(bracket, stage)
			table.rows = append(table.rows, row)
		}
	}
	if at := slices.IndexFunc(bracket.Seeds, func(s room.Seed) bool { return s.Racer == r.Match.Champion }); at >= 0 {
		table.rule = sentences(r.text("export.champion", "name", bracket.Seeds[at].Name), table.rule)
	}
	return table
}

func (r *Report) stageName(bracket *room.Bracket, stage int) string {
	if toCome := len(bracket.Stages) - 1 - stage; toCome < len(lastStages) {
		return r.text(lastStages[toCome])
	}
	return r.text("bracket.last", "count", min(len(bracket.Seeds), 2*len(bracket.Stages[stage])))
}

func (r *Report) duelFields(seeds []room.Seed, duel room.Duel) fields {
	row := fields{"export.heading.notes": r.text("export.duel.open")}
	if duel.Winner != 0 {
		row["export.heading.notes"] = r.text(decidedBy[duel.By])
	}
	for i, side := range duelSides {
		at := slices.IndexFunc(seeds, func(s room.Seed) bool { return s.Racer == duel.Racers[i] })
		if at < 0 {
			continue
		}
		if row[side.name], row[side.seeded] = seeds[at].Name, at+1; seeds[at].Name == "" {
			row[side.name] = r.text("bracket.gone")
		}
		if r.Match.FirstTo > 1 && duel.Wins != [2]int{} {
			row[side.wins] = duel.Wins[i]
		}
		if duel.Winner == duel.Racers[i] {
			row["export.heading.winner"] = row[side.name]
		}
	}
	return row
}
