package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// tellOfMatch says how the match stands between rounds, and what the player's part in it is. It reports
// false, and says nothing, while only some of a frame's events have been applied.
func (n *roomNews) tellOfMatch() (told bool) {
	return ifWhole(n.seat, func(now room.Snapshot) bool {
		if now.Phase == room.Results && n.resultsOf != now.Round {
			return false
		}
		self, score := racerIn(now, n.seat.ID()), ""
		if now.Phase == room.Lobby || now.Phase == room.Results {
			score = strings.TrimSpace(goalLine(now) + " " + scoreLine(now, self) + " " + endLine(now, self))
		}
		n.sayIfNew(&n.score, score)
		n.sayIfNew(&n.part, partLine(now, self))
		return true
	})
}

func (n *roomNews) sayIfNew(last *string, line string) {
	if line != *last && line != "" {
		n.say("%s", line)
	}
	*last = line
}

// partLine names the player's team, or its opponent in a knockout's present stage.
func partLine(now room.Snapshot, self room.Racer) string {
	if self.Team != 0 {
		return fmt.Sprintf("Your team is the %s.", words.English().Team(self.Team))
	}
	if self.ID == 0 || now.Match == nil || now.Match.Bracket == nil || now.Match.Over || now.Open != nil {
		return ""
	}
	bracket := now.Match.Bracket
	stage := bracket.Stages[bracket.Stage]
	at := slices.IndexFunc(stage, func(d room.Duel) bool { return slices.Contains(d.Racers[:], self.ID) })
	switch {
	case !slices.ContainsFunc(bracket.Seeds, func(s room.Seed) bool { return s.Racer == self.ID }):
		return "The knockout began without you. You may race for fun."
	case at >= 0 && stage[at].Winner == self.ID:
		return "You are through to the next stage. Until then, you may race for fun."
	case at < 0 || stage[at].Winner != 0:
		return "You are out of the knockout. You may race on for fun."
	}
	duel, kind := stage[at], "duel"
	if len(stage) == 1 {
		kind = "final"
	}
	own := slices.Index(duel.Racers[:], self.ID)
	line := fmt.Sprintf("Your %s is against %s.", kind, nameIn(now, duel.Racers[1-own]))
	if needed := now.Settings.FirstTo; needed > 1 {
		line += fmt.Sprintf(" It takes %d wins: you have %d, and they have %d.", needed, duel.Wins[own], duel.Wins[1-own])
	}
	return line
}

func scoreLine(now room.Snapshot, self room.Racer) string {
	switch s := now.Settings; {
	case now.Match == nil, s.Knockout:
	case s.FirstTo != 0:
		return fmt.Sprintf("First to %s.%s", counted(s.FirstTo, "win"), matchPoints(now, self))
	case now.Match.Rounds == 0:
	case now.Teams != nil:
		return teamsLine("Teams", now.Teams)
	case self.AverageMs != 0:
		return fmt.Sprintf("Your average of five is %s.", raceTime(milliseconds(self.AverageMs)))
	case !now.Match.Over:
		return fmt.Sprintf("Average of five: %s done.", counted(now.Match.Rounds, "round"))
	case self.Times != nil:
		return "You have no average of five: that takes four solves."
	}
	return ""
}

// matchPoints are the player's, and then those of the others who have any.
func matchPoints(now room.Snapshot, self room.Racer) string {
	if now.Match.Rounds == 0 {
		return ""
	}
	var all []string
	if self.ID != 0 {
		all = append(all, fmt.Sprint("you ", self.Wins))
	}
	for _, r := range slices.SortedStableFunc(slices.Values(now.Racers), func(a, b room.Racer) int { return b.Wins - a.Wins }) {
		if r.ID != self.ID && r.Wins > 0 {
			all = append(all, fmt.Sprint(racerLabel(r.Name, r.Bot), " ", r.Wins))
		}
	}
	if all == nil {
		return ""
	}
	return " Match points: " + firstFew(all) + "."
}

func teamsLine(heading string, teams []room.Team) string {
	var all []string
	for _, team := range teams {
		all = append(all, fmt.Sprint(words.English().Team(team.Team), " ", team.Score))
	}
	return heading + ": " + strings.Join(all, "; ") + "."
}

func endLine(now room.Snapshot, self room.Racer) string {
	const next = " The next round begins a new match."
	switch {
	case now.Match == nil || !now.Match.Over:
		return ""
	case now.Champion == 0:
		return "The match is over, with no champion." + next
	case now.Champion == self.ID:
		return "You are the champion!" + next
	}
	return nameIn(now, now.Champion) + " is the champion!" + next
}

func goalLine(now room.Snapshot) string {
	switch race := now.Race; {
	case now.Phase != room.Results || race == nil || race.Goal == 0:
		return ""
	case race.Together >= race.Goal:
		return fmt.Sprintf("Together: %s. The goal of %d is reached!", counted(race.Together, "board"), race.Goal)
	}
	return togetherLine(now.Race.Together, now.Race.Goal)
}

func togetherLine(boards, goal int) string {
	return fmt.Sprintf("Together: %d of %s.", boards, counted(goal, "board"))
}

// tallyLine goes with the rivals' line, while a round with teams or a goal is raced.
func tallyLine(now room.Snapshot, tally *room.Tally) string {
	switch {
	case tally == nil || now.Race == nil:
		return ""
	case tally.Teams != nil:
		return teamsLine("Teams so far", tally.Teams)
	}
	return togetherLine(tally.Boards, now.Race.Goal)
}

// nameIn also looks beyond the racers, of whom a big room shows only some.
func nameIn(now room.Snapshot, id int) string {
	racer := racerIn(now, id)
	name := racerLabel(racer.Name, racer.Bot)
	if bracket := now.Match.Bracket; bracket != nil {
		if at := slices.IndexFunc(bracket.Seeds, func(s room.Seed) bool { return s.Racer == id }); at >= 0 {
			return cmp.Or(name, bracket.Seeds[at].Name, "a racer who has left")
		}
	}
	if at := slices.IndexFunc(now.Results, func(r room.Result) bool { return r.Racer == id }); at >= 0 {
		return cmp.Or(name, now.Results[at].Name)
	}
	return cmp.Or(name, "Another racer")
}
