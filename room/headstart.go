package room

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

// A board's work is the number of moves in which the taught method solves it, and a few for taking it
// in. A racer's pace is its time for one of those. A head start leaves a racer as much work as it does while the quickest
// does all of it.
const (
	pacedRounds  = 4 // the latest, by which a racer is judged
	lookMoves    = 3
	minMovesLeft = 2
	slowestPace  = 60_000_000
	// A racer who does not finish is taken to have done at least a third of its work. One who got
	// nowhere would otherwise be handed the next rounds.
	minDoneShare = 3
)

// A pace is a racer's in one round.
type pace struct {
	Round        int
	Microseconds int
}

// A headStart is the method's first Moves, which are Percent of all, and the Board that they lead to.
type headStart struct {
	Moves, Percent int
	Board          puzzle.Board
}

// A method is the taught solution of a round's board.
type method struct {
	letters string
	// stops are the sizes that a head start may have, in moves: 0, and each that leaves the board nearer
	// to solved, with more tiles home.
	stops []int
}

func (race *race) taught() *method {
	if race.method != nil {
		return race.method
	}
	scramble := race.Boards[0]
	m := &method{letters: strings.Join(rows.Solve(scramble, "UDLR"), ""), stops: []int{0}}
	home, distance := tilesHome(scramble), scramble.Distance()
	for board, n := scramble, 1; n <= len(m.letters)-minMovesLeft; n++ {
		if board.Move(m.letters[n-1]); board.Distance() < distance && tilesHome(board) > home {
			m.stops = append(m.stops, n)
		}
	}
	race.method = m
	return m
}

// work is what is left after so many moves were given.
func (race *race) work(given int) int { return len(race.taught().letters) - given + lookMoves }

func tilesHome(board puzzle.Board) (home int) {
	for cell, tile := range board.Tiles() {
		if tile == cell+1 {
			home++
		}
	}
	return home
}

// notePace follows the end of a round, with head starts or without, so that they can be turned on at any time.
func (r *Room) notePace(s *seat) {
	race, run := r.race, s.Run
	if run == nil || race.Rush || race.isOpen() || race.WinBy != "time" || race.Rules < rules2 || r.settings.isClassroom() {
		return
	}
	tookMs := run.Ms
	if run.State != Solved {
		// It tells nothing if nobody had the time to finish, or if the racer was not there to try, or had no duel.
		if race.FirstSolveMs == 0 && race.EndedBy != byTheLimit || !r.isConnected(s) || !r.holdsUpRound(s) {
			return
		}
		tookMs = max(run.lastTime(), race.FirstSolveMs, min(int(r.now-race.GoAt), race.EndMs))
	}
	// An unfinished run has done the share of its work by which it came nearer home.
	whole := cmp.Or(run.HeadStart.Board, race.Boards[0]).Distance()
	work, done := race.work(run.HeadStart.Moves), max(whole-run.Board.Distance(), whole/minDoneShare, 1)
	microseconds := int64(tookMs) * 1000 * int64(whole) / int64(work*done)
	s.Paces = append(r.pacesThatCount(s), pace{r.round, int(min(max(1, microseconds), slowestPace))})
	// One more than are judged, in case this round is voided.
	s.Paces = s.Paces[max(0, len(s.Paces)-pacedRounds-1):]
}

func (r *Room) pacesThatCount(s *seat) []pace {
	return slices.DeleteFunc(slices.Clone(s.Paces), func(p pace) bool { return slices.Contains(r.voided, p.Round) })
}

// paceOf is the mean of the racer's latest, or 0 if it has none.
func (r *Room) paceOf(s *seat) int {
	paces, sum := r.pacesThatCount(s), 0
	paces = paces[max(0, len(paces)-pacedRounds):]
	for _, p := range paces {
		sum += p.Microseconds
	}
	return sum / max(1, len(paces))
}

func (r *Room) bestPace() (best int) {
	for _, s := range r.seats {
		if own := r.paceOf(s); own != 0 && r.isHere(s) {
			best = min(cmp.Or(best, own), own)
		}
	}
	return best
}

func (r *Room) giveHeadStart(s *seat) {
	best := r.race.BestPace
	if best == 0 {
		return
	}
	own := r.paceOf(s)
	if own <= best {
		return
	}
	m := r.race.taught()
	due := int(int64(r.race.work(0)) * int64(own-best) / int64(own))
	moves := slices.MinFunc(m.stops, func(a, b int) int { return abs(a-due) - abs(b-due) })
	if moves > 0 {
		s.Run.Board, _ = s.Run.Board.Play(m.letters[:moves])
		s.Run.HeadStart = headStart{moves, max(1, 100*moves/len(m.letters)), s.Run.Board}
	}
}
