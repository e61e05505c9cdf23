package main

import (
	"fmt"
	"time"

	"github.com/sliderace/sliderace/room"
)

// What the game tells of an open round, in which each run has a clock of its own.

// A runKey tells a racer's runs apart. Only an open round can have more than one.
type runKey struct{ round, run int }

// describeOpen is describe while the player has no run on.
func describeOpen(now room.Snapshot, self room.Racer) string {
	until := time.UnixMilli(now.Open.ClosesAt).Format("Mon 2 Jan 15:04 MST")
	switch {
	case self.State == room.StillRacing: // the server has yet to hear of its end
		return ""
	case now.Open.LeftMs == 0:
		return fmt.Sprintf("Round %d has closed. Its results come when the last runs are over.", now.Round)
	case self.MayRerun:
		return fmt.Sprintf("The host allows you another run until %s. It replaces your last. Press Enter to begin.", until)
	case self.State == room.Waiting:
		return fmt.Sprintf("%sRound %d is open until %s: %s. Press Enter to begin.", challengeText(now), now.Round, until, runText(now.Race))
	case self.State == room.GaveUp:
		return fmt.Sprintf("You gave up. Round %d stays open for the others until %s.", now.Round, until)
	case self.State == room.Unfinished, now.Race.Rush:
		return fmt.Sprintf("Your run is over. Round %d stays open for the others until %s.", now.Round, until)
	}
	return fmt.Sprintf("Round %d stays open for the others until %s.", now.Round, until)
}

func runText(race *room.Race) string {
	limit := counted(race.LimitSeconds, "second")
	if race.LimitSeconds%60 == 0 {
		limit = counted(race.LimitSeconds/60, "minute")
	}
	if race.Rush {
		return fmt.Sprintf("you have one rush of %s, on %dx%d boards", limit, race.Width, race.Height)
	}
	return fmt.Sprintf("you have one run of up to %s, on a %dx%d board", limit, race.Width, race.Height)
}

func challengeText(now room.Snapshot) string {
	r := racerIn(now, now.Race.Challenger)
	if r.State != room.Solved {
		return ""
	}
	return fmt.Sprintf("%s challenges you to beat %s. ", r.Name, scoreText(now.Race, r.Ms, r.Moves, r.Boards)+asClaimed(r.Claimed))
}

func scoreText(race *room.Race, ms, moves, boards int) string {
	switch {
	case race.Rush:
		return counted(boards, "board")
	case race.WinBy == "moves":
		return counted(moves, "move")
	}
	return raceTime(milliseconds(ms))
}

func asClaimed(claimed bool) string {
	if claimed {
		return ", self-timed"
	}
	return ""
}

// ghostsLine gives each ghost's score, and where it was at this point of its own run.
func ghostsLine(now room.Snapshot, ghosts []room.Ghost) string {
	var told []string
	for _, g := range ghosts {
		progress := "is still going"
		if now.Race.Rush {
			boards := 0
			for _, row := range g.Progress {
				if row[0] <= now.ElapsedMs {
					boards = row[2]
				}
			}
			progress = fmt.Sprintf("has solved %d so far", boards)
		} else if g.Ms <= now.ElapsedMs {
			progress = "has finished"
		}
		told = append(told, fmt.Sprintf("%s (%s%s) %s", g.Name, scoreText(now.Race, g.Ms, g.Moves, g.Boards), asClaimed(g.Claimed), progress))
	}
	if len(told) == 0 {
		return ""
	}
	return "Ghosts: " + firstFew(told)
}

// showTableOnce follows each run, and the news of its end.
func (g *roomGame) showTableOnce() {
	ifWhole(g.seat, func(now room.Snapshot) bool {
		self := racerIn(now, g.seat.ID())
		if run := (runKey{now.Round, self.Runs}); now.Open != nil && isDone(self) && g.tableAfter != run {
			g.tableAfter = run
			g.hearPending()
			g.news.showTable(now)
		}
		return true
	})
}

func isDone(r room.Racer) bool { return r.Runs > 0 && r.State != room.StillRacing }

func (n *roomNews) showTable(now room.Snapshot) {
	if now.Open == nil {
		n.say("Only a round that is open has a table so far.")
		return
	}
	var results []room.Result
	for _, rank := range n.seat.Ranking() {
		if r := racerIn(now, rank.Racer); isDone(r) {
			result := room.Result{
				Racer: r.ID, Name: r.Name, Bot: r.Bot, Place: rank.Place, Solved: r.State == room.Solved, GaveUp: r.State == room.GaveUp,
				Ms: r.Ms, Moves: r.Moves, Hints: r.Hints, Claimed: r.Claimed,
			}
			if now.Race.Rush {
				result.Boards = &r.Boards
			}
			results = append(results, result)
		}
	}
	if len(results) == 0 {
		n.say("Nobody has finished round %d yet.", now.Round)
		return
	}
	n.showResults(fmt.Sprintf("Round %d so far (type \"table\" to look again):", now.Round), results)
}
