package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// rivalsEvery keeps the rivals' line from getting in the way of typing.
const rivalsEvery = 5 * time.Second

// roomNews tells what happens in a room. It remembers what it has told, so that
// it repeats nothing and, after a lost connection, misses nothing that still holds.
type roomNews struct {
	*dialog
	seat *client.Client

	names              map[int]string // of the racers known to be here
	status             string
	score, part, tally string       // of the match, as last told
	board              puzzle.Board // as last shown in this round
	count              int          // the countdown's last number
	rivals             string
	rivalsAt           time.Time
	ghosts             []room.Ghost // of the run that is on
	solvedIn           runKey       // the last run for which the player was congratulated
	wentIn             runKey       // the last run in which the player was told to go
	resultsOf          int          // the last round whose results were shown
	offline            bool
	closing            bool // the player knows that the clock is shortened
}

func newRoomNews(d *dialog, seat *client.Client) *roomNews {
	n := &roomNews{dialog: d, seat: seat, names: make(map[int]string)}
	now := seat.Room()
	if seat.ID() == 0 {
		n.say("You are watching room %s.", now.Code)
	} else {
		n.say("You are %s, in room %s. Type %s to quit.", racerIn(now, seat.ID()).Name, now.Code, quitWord)
	}
	var others []string
	for _, racer := range now.Racers {
		n.names[racer.ID] = racerLabel(racer.Name, racer.Bot)
		if racer.ID != seat.ID() {
			others = append(others, racerLabel(racer.Name, racer.Bot))
		}
	}
	if len(others) > 0 {
		n.say("Also here: %s.", firstFew(others))
	}
	return n
}

func (n *roomNews) hear(e client.Event) {
	switch e.Type {
	case client.Offline:
		n.offline = true
		if _, racing := n.seat.Board(); racing {
			n.say("The connection is lost. Reconnecting; you can keep moving, but your moves count only if they arrive before the round ends.")
		} else {
			n.say("The connection is lost. Reconnecting.")
		}
	case "welcome":
		n.welcome(e.Room)
	case "racers":
		n.greet(e.Racers)
	case "finish":
		if e.Racer == n.seat.ID() {
			n.solved(e.Round, e.MoveCount, e.Ms)
		} else if name, known := n.names[e.Racer]; known && e.Place <= few {
			n.say("%s solved it in %s.", name, raceTime(milliseconds(e.Ms)))
		}
	case "solved":
		if e.Racer == n.seat.ID() {
			n.say("Board %d is solved!", e.BoardCount)
		}
	case "countdown":
		n.ghosts = nil
	case "ghosts":
		n.ghosts, n.rivalsAt = e.Ghosts, time.Time{}
	case "hint":
		n.hint(e)
	case "over":
		n.results(e.Round, e.Results)
	case "error":
		if !(&room.Error{Code: e.Code}).Final() { // a final one ends the game, with its message
			n.say("%s", e.Message)
		}
	}
}

func (n *roomNews) welcome(snapshot *room.Snapshot) {
	if n.offline {
		n.say("Connected again.")
	}
	n.offline = false
	if snapshot == nil {
		return
	}
	n.greet(snapshot.Racers)
	everyoneRaces := snapshot.Phase == room.Racing && snapshot.Open == nil
	if self := racerIn(*snapshot, n.seat.ID()); self.State == room.Solved && (everyoneRaces || self.Boards == 0) {
		n.solved(snapshot.Round, self.Moves, self.Ms)
	}
	if snapshot.Phase == room.Results {
		n.results(snapshot.Round, snapshot.Results)
	}
}

// greet names newcomers, while the room is small enough for that to be news.
func (n *roomNews) greet(racers []room.Racer) {
	for _, racer := range racers {
		if _, known := n.names[racer.ID]; !known && len(n.names) <= 2*few {
			n.say("%s joined.", racerLabel(racer.Name, racer.Bot))
		}
		n.names[racer.ID] = racerLabel(racer.Name, racer.Bot)
	}
}

func (n *roomNews) solved(round, moves, ms int) {
	self := racerIn(n.seat.Room(), n.seat.ID())
	if run := (runKey{round, self.Runs}); n.solvedIn != run {
		n.solvedIn = run
		if board, racing := n.seat.Board(); !racing {
			n.showIfNew(board, racing)
		}
		n.congratulate(moves, milliseconds(ms), self.Hints)
	}
}

// hint passes over one that the player has moved on from.
func (n *roomNews) hint(e client.Event) {
	board, racing := n.seat.Board()
	self := racerIn(n.seat.Room(), n.seat.ID())
	if !racing || e.Hint == nil || self.Moves != e.N || !slices.Equal(self.Tiles, board.Tiles()) {
		return
	}
	if e.FromHost {
		n.say("The host has sent you a hint.")
	}
	n.showHint(board, e.Hint)
}

func (n *roomNews) results(round int, results []room.Result) {
	if n.resultsOf != round {
		n.resultsOf = round
		n.showResults(fmt.Sprintf("Results of round %d:", round), results)
	}
}

func (n *roomNews) showResults(heading string, results []room.Result) {
	n.say("")
	n.say("%s", heading)
	for _, line := range resultLines(results, n.seat.ID()) {
		n.say("%s", line)
	}
	n.say("")
}

// refresh tells what has changed, and returns the player's board if it can be played.
func (n *roomNews) refresh() (board puzzle.Board, racing bool) {
	board, racing = n.seat.Board()
	now := n.seat.Room()
	if !n.tellOfMatch() && now.Match != nil && now.Phase != room.Racing {
		return board, false // the match comes first, and the next refresh has it
	}
	if status := n.describe(now, racing); status != n.status && status != "" {
		n.status, n.count = status, 0
		n.say("%s", status)
	}
	if count := (now.InMs + 999) / 1000; now.Phase == room.Countdown && count > 0 && count != n.count {
		n.count = count
		n.say("%d...", count)
	}
	n.tellOfClosing(now)
	isNewBoard := n.showIfNew(board, racing)
	if now.Phase != room.Racing {
		n.board = puzzle.Board{}
		return board, false
	}
	var rivals string
	switch {
	case now.Open == nil:
		rivals = rivalsLine(now, n.seat.Ranking(), n.seat.ID())
	case racing:
		rivals = ghostsLine(now, n.ghosts)
	}
	tally := tallyLine(now, n.seat.Tally())
	if rivals+tally != "" && (isNewBoard || (rivals != n.rivals || tally != n.tally) && time.Since(n.rivalsAt) >= rivalsEvery) {
		n.rivals, n.rivalsAt = "", time.Now()
		n.sayIfNew(&n.rivals, rivals)
		n.sayIfNew(&n.tally, tally)
	}
	return board, racing
}

func (n *roomNews) tellOfClosing(now room.Snapshot) {
	was := n.closing
	n.closing = now.Closing != nil
	switch seconds := counted((now.LeftMs+999)/1000, "second"); {
	case n.closing == was, now.Phase != room.Racing:
	case was:
		n.say("The round goes on, with %s left.", seconds)
	case racerIn(now, n.seat.ID()).State == room.StillRacing:
		n.say("The others are done. The round ends in %s, unless you move.", seconds)
	default:
		n.say("The round ends in %s, unless someone who is still in it moves or comes back.", seconds)
	}
}

// showIfNew shows a board that can be played, or has just been solved.
func (n *roomNews) showIfNew(board puzzle.Board, racing bool) bool {
	justSolved := board.IsSolved() && n.board != puzzle.Board{}
	if board == n.board || !racing && !justSolved {
		return false
	}
	n.board = board
	n.showBoard(board)
	return true
}

// describe says what is going on and what the player can do, or "" if that is
// about to change or has been told another way.
func (n *roomNews) describe(now room.Snapshot, racing bool) string {
	self := racerIn(now, n.seat.ID())
	switch {
	case now.Phase == room.Countdown && now.Race != nil:
		return fmt.Sprintf("Round %d, on a %dx%d board, starts in", now.Round, now.Race.Width, now.Race.Height)
	case now.Phase == room.Racing && racing && now.Race != nil:
		run := runKey{now.Round, self.Runs}
		if n.wentIn == run {
			return ""
		}
		n.wentIn = run
		return goText(now, self)
	case now.Open != nil:
		return describeOpen(now, self)
	case now.Phase == room.Racing && now.HostAway && (self.State == room.GaveUp || self.State == room.Solved):
		return "The host is away. If the others have stopped, type \"hurry\" to start a countdown."
	case now.Phase == room.Racing && self.State == room.GaveUp:
		return "You gave up. Waiting for the others."
	case now.Phase == room.Racing && self.State == room.Waiting:
		return fmt.Sprintf("Round %d is on. You will race the next one.", now.Round)
	case now.Phase == room.Racing, now.Phase == room.Results && n.resultsOf != now.Round:
		return ""
	case now.Host != nil || now.HostAway:
		return fmt.Sprintf("Type \"start\" to begin round %d.", now.Round+1)
	case now.HostAwayInMs > 0:
		return fmt.Sprintf("Waiting for the host to start round %d. If they stay away, you may start it soon.", now.Round+1)
	default:
		return fmt.Sprintf("Waiting for the host to start round %d.", now.Round+1)
	}
}

func goText(now room.Snapshot, self room.Racer) string {
	goal, headStart, hint := "The fastest wins", "", ""
	switch {
	case now.Race.Rush:
		goal = fmt.Sprintf("The most boards in %s win", counted(now.Race.LimitSeconds, "second"))
	case now.Race.WinBy == "moves":
		goal = "The fewest moves win"
	}
	if self.HeadStart > 0 {
		headStart = fmt.Sprintf(" You have a head start of %d%%.", self.HeadStart)
	}
	if now.Settings.Hints {
		hint = `"hint" for help, or `
	}
	return fmt.Sprintf("Go! %s round %d.%s Type %s\"give up\" to stop.", goal, now.Round, headStart, hint)
}
