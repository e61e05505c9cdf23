package room

import "github.com/sliderace/sliderace/puzzle"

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
}

func (u *run) isWhole(of *race) bool {
	return u.Board != puzzle.Board{} && len(u.Letters) == len(u.Times) && u.SolvedBy <= len(u.Times) && u.Boards >= 0 && u.Boards <= len(of.Boards) &&
		(u.Script == nil || len(u.Script.Letters) == len(u.Script.Times))
}

func (u *run) lastTime() int {
	if len(u.Times) == 0 {
		return 0
	}
	return int(u.Times[len(u.Times)-1])
}

func (s *seat) isRacing() bool { return s.Run != nil && s.Run.State == StillRacing }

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
