package room

import (
	"cmp"

	"github.com/sliderace/sliderace/puzzle"
)

// State is where a racer stands in the current or last round.
type State string

// A racer who is not in the round is Waiting.
const (
	Waiting     State = "waiting"
	StillRacing State = "racing"
	Solved      State = "solved"
	GaveUp      State = "gaveUp"
	Unfinished  State = "unfinished"
)

// A run is one racer's part in a round.
type run struct {
	State     State
	Board     puzzle.Board // the one that it is on
	Letters   []byte
	Times     []int32 // for each letter, since go
	Script    *script
	EnteredAt int64

	FirstArrival int64
	LastArrival  int64
	Reconnected  bool
	DowntimeMs   int // the server's, which widens the allowance
	Ms           int
	ServerMs     int
	ClientMs     int
	Hurried      bool // until the next move or return

	// In a rush, Boards are solved, the latest in Ms and by move SolvedBy.
	Boards, SolvedBy int
	// Hints were given, the latest for move HintedFor.
	Hints, HintedFor int
	HeadStart        headStart

	ownClock
	Replaces *run // the racer's last, until this one's board is out
}

func (u *run) isWhole(of *race) bool {
	return u.Board != puzzle.Board{} && len(u.Letters) == len(u.Times) && u.SolvedBy <= len(u.Times) && u.Boards >= 0 && u.Boards <= len(of.Boards) &&
		(u.Script == nil || len(u.Script.Letters) == len(u.Script.Times)) && (u.Replaces == nil || u.Replaces.isWhole(of))
}

func (u *run) lastTime() int {
	if len(u.Times) == 0 {
		return 0
	}
	return int(u.Times[len(u.Times)-1])
}

func (s *seat) isRacing() bool { return s.Run != nil && s.Run.State == StillRacing }

// awaitsBoard holds in the countdown, be it the room's or the racer's own.
func (r *Room) awaitsBoard(s *seat) bool {
	return s.Run != nil && (r.phase == Countdown || s.Run.Counting)
}

// isRunning holds while the racer's clock runs.
func (r *Room) isRunning(s *seat) bool { return r.phase == Racing && s.isRacing() && !s.Run.Counting }

// withdraw takes back a run whose board is not out yet.
func (r *Room) withdraw(s *seat) {
	if r.awaitsBoard(s) {
		s.Run = s.Run.Replaces
	}
}

// goAt is when the run's clock starts.
func (race *race) goAt(u *run) int64 { return cmp.Or(u.GoAt, race.GoAt) }

// stop ends a run that has had its time.
func (u *run) stop() {
	if u.State, u.Script = Unfinished, nil; u.hasSolved() {
		u.State = Solved
	}
}

// hasSolved holds in a rush from the first board on.
func (u *run) hasSolved() bool { return u.State == Solved || u.Boards > 0 }

// try makes letters on a copy of the run's boards. It says how many of them are possible, and whether
// the last of those solves a board.
func (race *race) try(u *run, letters string) (possible int, solves bool) {
	board, next := u.Board, u.Boards+1
	for ; possible < len(letters) && board.Move(letters[possible]); possible++ {
		if solves = board.IsSolved(); solves && next < len(race.Boards) {
			board, next = race.Boards[next], next+1
		}
	}
	return possible, solves
}
