package room_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sliderace/sliderace/room"
)

// What a story prints.

func (s *story) hear(e room.Event) {
	switch e.Kind {
	case room.Refused:
		if slices.Contains(s.instances, s.homes[e.Conn]) || e.Err.Code != "replaced" { // a dead instance tells nobody
			s.printf("%s is told %s: %s", s.names[e.Conn], e.Err.Code, e.Err.Message)
		}
	case room.Hinted:
		s.printf("racer %d gets a hint for %v after %d moves; from the host: %t", e.Racer, e.Board, e.N, e.FromHost)
	case room.Reacted:
		s.printf("racer %d reacts with %s", e.Racer, e.Reaction)
	case room.Go:
		s.goAt = s.now
	case room.Over:
		s.records[e.Record.Round] = e.Record
		s.printf("round %d (seed %s) is over at %s", e.Record.Round, e.Record.Seed, seconds(int(s.now-s.goAt)))
		for _, r := range e.Record.Results {
			s.printf("  %s", s.describe(r))
		}
	}
}

func (s *story) describe(r room.Result) string {
	line := fmt.Sprintf("%d %s unfinished, %d from home", r.Place, r.Name, r.Distance)
	if r.Solved {
		line = fmt.Sprintf("%d %s %s, %d moves, %d points", r.Place, r.Name, seconds(r.Ms), r.Moves, r.Points)
	}
	notes := []string{line}
	for note, holds := range map[string]bool{"gave up": r.GaveUp, "bot": r.Bot, "reconnected": r.Reconnected, "outage": r.Outage} {
		if holds {
			notes = append(notes, note)
		}
	}
	slices.Sort(notes[1:])
	if r.Boards != nil {
		notes = append(notes, fmt.Sprintf("%d boards", *r.Boards))
	}
	if r.Hints > 0 {
		notes = append(notes, fmt.Sprintf("%d hints", r.Hints))
	}
	if r.Runs > 0 {
		notes = append(notes, fmt.Sprintf("%d runs", r.Runs))
	}
	if r.HeadStart > 0 {
		notes = append(notes, fmt.Sprintf("head start of %d%%", r.HeadStart))
	}
	if r.ClientMs != 0 {
		notes = append(notes, fmt.Sprintf("server %s, client %s", seconds(r.ServerMs), seconds(r.ClientMs)))
	}
	if s.options["flags"] != "" {
		notes = append(notes, r.Flags...)
	}
	return strings.Join(notes, "; ")
}

func (s *story) show(verb, who string) {
	switch verb {
	case "standings":
		for _, row := range s.room.Standings() {
			s.printf("%d %s %d points, %s", row.Place, row.Name, row.Points, seconds(row.TotalMs))
		}
	case "clock":
		s.showClock(s.room.Header(room.Viewer{}, s.now))
	case "plan":
		h := s.room.Header(room.Viewer{}, s.now)
		s.printf("%s after round %d; the plan has %v, %d done, next %d, final %t", h.Phase, h.Round, h.PlanRounds, h.PlanDone, h.PlanNext, h.Final)
	case "results":
		snapshot := s.room.Snapshot(room.Viewer{Host: true}, s.now, nil)
		s.printf("names are at version %d, and banned are %q", snapshot.NamesVersion, snapshot.Host.Banned)
		for _, r := range snapshot.Results {
			s.printf("  %d %s, %d home %q", r.Place, r.Name, r.Home, r.Flags)
		}
	case "class":
		var here []string
		for _, racer := range s.room.Snapshot(room.Viewer{Host: true}, s.now, nil).Racers {
			here = append(here, strings.TrimSpace(fmt.Sprint(racer.ID, " ", racer.Name, " ", racer.Person)))
		}
		s.printf("lesson %d; listed %v; here %q; free %q", s.room.Header(room.Viewer{}, s.now).Lesson, s.room.Pupils(), here, s.room.FreeNames(s.now))
	case "term":
		for _, row := range s.room.Term() {
			s.printf("%d %s %d points, %s over the term", row.Place, row.Name, row.Points, seconds(row.TotalMs))
		}
	case "round":
		round, _ := strconv.Atoi(who)
		for _, r := range s.room.PresentNames()(s.records[round]).Results {
			s.printf("round %d: %d %s %q", round, r.Place, r.Name, r.Flags)
		}
	case "race":
		race := s.room.Header(room.Viewer{}, s.now).Race
		s.printf("depth %d, rush %t, %d boards, the first %v", race.Depth, race.Rush, len(race.Boards), race.Scramble)
	case "ghosts":
		for _, g := range s.room.Ghosts(s.id(who)) {
			s.printf("%s races the ghost of %s: %s, %q, %v", who, g.Name, seconds(g.Ms), g.Letters, g.Progress)
		}
	case "match":
		s.showMatch()
	case "ranking":
		for _, row := range s.room.Ranking() {
			s.printf("%d %s %s", row.Place, row.Name, row.State)
		}
	default:
		viewer, _ := s.room.Viewer(s.conns[who])
		s.showSnapshot(cmp.Or(who, "a spectator"), s.room.Snapshot(viewer, s.now, nil))
	}
}

func (s *story) showMatch() {
	snapshot, names := s.room.Snapshot(room.Viewer{}, s.now, nil), map[int]string{0: "nobody"}
	var standings []string
	for _, row := range s.room.Standings() {
		racer, _ := s.room.Racer(row.Racer, room.Viewer{})
		names[row.Racer] = row.Name
		line := fmt.Sprint(racer.Standing, " ", row.Name)
		switch {
		case racer.Team != 0:
			line += fmt.Sprint(" in team ", racer.Team)
		case racer.Wins != 0:
			line += fmt.Sprint(" won ", racer.Wins)
		case racer.Times != nil:
			line += fmt.Sprint(" ", racer.Times, " ao5 ", racer.AverageMs)
		}
		standings = append(standings, line)
	}
	match := cmp.Or(snapshot.Match, new(room.Match))
	s.printf("%d rounds count; over %t; champion %s; %s", match.Rounds, match.Over, names[snapshot.Champion], strings.Join(standings, ", "))
	if snapshot.Teams != nil {
		s.printf("  teams %+v", snapshot.Teams)
	}
	if tally := s.room.Tally(); tally != nil {
		s.printf("  so far %+v", *tally)
	} else if snapshot.Race != nil && snapshot.Race.Goal != 0 {
		s.printf("  %d boards of %d", snapshot.Race.Together, snapshot.Race.Goal)
	}
	for i, duels := range cmp.Or(match.Bracket, new(room.Bracket)).Stages {
		var lines []string
		for _, duel := range duels {
			line := cmp.Or(names[duel.Racers[0]], "gone") + " v " + cmp.Or(names[duel.Racers[1]], "gone")
			if duel.By != "" {
				line += fmt.Sprint(" ", duel.Wins, " ", cmp.Or(names[duel.Winner], "gone"), " by ", duel.By)
			}
			if slices.Contains(snapshot.Duels, duel.Racers) {
				line += " is next"
			}
			lines = append(lines, line)
		}
		s.printf("  stage %d: %s", i+1, strings.Join(lines, "; "))
	}
}

func (s *story) showClock(h room.Header) {
	line := fmt.Sprintf("at %s, %s left", seconds(int(s.now-s.goAt)), seconds(h.LeftMs))
	if h.Phase == room.Results {
		line = "ended by " + h.Race.EndedBy
	} else if h.Race.Won {
		line += ", won"
	}
	if h.Closing != nil {
		line += fmt.Sprintf(", waiting for %v: %s", h.Closing.Racers, h.Closing.Reason)
	}
	s.printf("%s", line)
}

func (s *story) showSnapshot(who string, snapshot room.Snapshot) {
	header := snapshot.Header
	header.Code, header.Settings, header.RacerCount = "", room.Settings{}, 0
	if header.Host != nil { // the verb "class" shows these
		header.Host.Pupils, header.Host.PlayedAt = nil, 0
	}
	var fields map[string]any
	data, _ := json.Marshal(header)
	_ = json.Unmarshal(data, &fields)
	for _, noise := range []string{"code", "settings", "racerCount", "lesson"} {
		delete(fields, noise)
	}
	if race, ok := fields["race"].(map[string]any); ok {
		fields["race"] = map[string]any{"seed": race["seed"], "scramble": race["scramble"]}
	}
	if header.Open != nil {
		fields["open"] = seconds(int(header.Open.LeftMs))
	}
	data, _ = json.Marshal(fields)
	s.printf("%s sees %s", who, data)
	for _, racer := range snapshot.Racers {
		data, _ = json.Marshal(racer)
		s.printf("  %s", data)
	}
	if free := s.room.FreeNames(s.now); free != nil {
		s.printf("  free names: %v", free)
	}
}
