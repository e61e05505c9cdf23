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

// A walk follows moves through a round's boards, on a copy. After a solve it is on the next board, if there is one.
type walk struct {
	boards []puzzle.Board
	board  puzzle.Board
	solved int
}

func (race *race) walkFromStart() walk { return walk{race.Boards, race.Boards[0], 0} }

func (w *walk) move(letter byte) (isPossible, solves bool) {
	if !w.board.Move(letter) {
		return false, false
	}
	if solves = w.board.IsSolved(); solves {
		if w.solved++; w.solved < len(w.boards) {
			w.board = w.boards[w.solved]
		}
	}
	return true, solves
}

// try says how many of the letters can follow a run's moves, and whether all can and the last solves a board.
func (race *race) try(u *run, letters string) (possible int, solves bool) {
	w := walk{race.Boards, u.Board, u.Boards}
	for i := range len(letters) {
		var isPossible bool
		if isPossible, solves = w.move(letters[i]); !isPossible {
			return i, false
		}
	}
	return len(letters), solves
}
