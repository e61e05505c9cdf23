package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/sliderace/sliderace/room"
)

// few is how many racers a line names.
const few = 5

func firstFew(items []string) string {
	if len(items) > few {
		items = append(items[:few:few], fmt.Sprintf("and %d more", len(items)-few))
	}
	return strings.Join(items, "; ")
}

func racerLabel(name string, isBot bool) string {
	if isBot {
		return name + " (bot)"
	}
	return name
}

func milliseconds(ms int) time.Duration {
	return time.Duration(ms) * time.Millisecond
}

// rivalsLine says how far the leaders are, or "" if the player has no rival.
func rivalsLine(now room.Snapshot, ranking []room.Rank, self int) string {
	var rivals []string
	for _, r := range ranking {
		if r.Racer == self || r.State == room.Waiting {
			continue
		}
		racer := racerIn(now, r.Racer)
		progress := "has made " + counted(r.Moves, "move")
		if racer.Tiles != nil {
			progress = "has " + counted(tilesHome(racer.Tiles), "tile") + " home"
		}
		switch {
		case now.Race != nil && now.Race.Rush:
			progress = "has solved " + counted(r.Boards, "board")
		case r.State == room.Solved:
			progress = "solved"
		case r.State == room.GaveUp:
			progress = "gave up"
		}
		rivals = append(rivals, racerLabel(r.Name, racer.Bot)+" "+progress)
	}
	if len(rivals) == 0 {
		return ""
	}
	return "Rivals: " + firstFew(rivals)
}

func tilesHome(tiles []int) (home int) {
	for cell, tile := range tiles {
		if tile == cell+1 {
			home++
		}
	}
	return home
}

// resultLines lists the first twenty and the player. Names come last, since
// their width on screen is anyone's guess.
func resultLines(results []room.Result, self int) []string {
	var lines []string
	for i, r := range results {
		name := racerLabel(r.Name, r.Bot)
		if r.Racer == self {
			name += " (you)"
		} else if i >= 20 {
			continue
		}
		took, pace := "unfinished", ""
		if r.GaveUp {
			took = "gave up"
		}
		if r.Solved {
			took, pace = raceTime(milliseconds(r.Ms)), fmt.Sprintf("%.1f TPS", float64(r.Moves)*1000/float64(max(r.Ms, 1)))
		}
		if r.Boards != nil {
			took, pace = counted(*r.Boards, "board"), ""
		}
		if r.HeadStart > 0 {
			name += fmt.Sprintf(", with a head start of %d%%", r.HeadStart)
		}
		name += asClaimed(r.Claimed)
		lines = append(lines, fmt.Sprintf("%3d. %10s %11s %10s  %s%s", r.Place, took, counted(r.Moves, "move"), pace, name, withHints(r.Hints)))
	}
	if more := len(results) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return lines
}
