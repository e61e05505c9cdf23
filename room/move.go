package room

import (
	"cmp"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/puzzle"
)

const (
	maxAllowanceMs = 500
	// slackMs is added to a round trip for the time that go takes to be stored and sent.
	slackMs = 100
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
	Board     puzzle.Board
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
}

func (u *run) isWhole() bool {
	return u.Board != puzzle.Board{} && len(u.Letters) == len(u.Times) &&
		(u.Script == nil || len(u.Script.Letters) == len(u.Script.Times))
}

func (u *run) lastTime() int {
	if len(u.Times) == 0 {
		return 0
	}
	return int(u.Times[len(u.Times)-1])
}

func (s *seat) isRacing() bool { return s.Run != nil && s.Run.State == StillRacing }

func (r *Room) move(e *Entry) *Error {
	s := r.byConn[e.Conn]
	if e.Round != r.round || s.Run == nil || r.phase == Countdown {
		return notRacing(e.Round)
	}
	run := s.Run
	if e.N < 0 || e.N > len(run.Letters) {
		return refuse(errcode.OutOfSync, "refusal.move.count", "known", len(run.Letters), "claimed", e.N)
	}
	// Skip the letters that we already have: a client sends its moves again after every reconnect.
	known := min(len(run.Letters)-e.N, len(e.Letters))
	if string(run.Letters[e.N:e.N+known]) != e.Letters[:known] {
		return refuse(errcode.OutOfSync, "refusal.move.differs")
	}
	fresh := e.Letters[known:]
	switch {
	case fresh == "":
		return nil
	case !s.isRacing():
		return notRacing(e.Round)
	case !r.holdsMoves(run, len(fresh)):
		return refuse(errcode.OverLimit, "refusal.limit.moves")
	}
	for board, i := run.Board, 0; i < len(fresh); i++ {
		if !board.Move(fresh[i]) {
			return refuse(errcode.IllegalMove, "refusal.move.illegal", "number", i+1, "letter", fresh[i:i+1])
		}
	}
	var claims []int
	if len(e.Times) == len(e.Letters) {
		claims = e.Times[known:]
	}
	return r.playInTime(s, fresh, claims, e.RTT)
}

// playInTime plays the legal letters that beat the limit, by the rule for official times: the
// client's own measure, held between the server's and that less the allowance.
func (r *Room) playInTime(s *seat, fresh string, claims []int, rtt int) *Error {
	run := s.Run
	server := int(max(0, r.now-r.race.GoAt))
	earliest := server - min(max(0, rtt)+slackMs, maxAllowanceMs) - run.DowntimeMs

	times, previous := make([]int, 0, len(fresh)), run.lastTime()
	for i := range len(fresh) {
		at := server
		if claims != nil {
			at = min(claims[i], server)
		}
		previous = max(previous, at)
		if max(previous, earliest) > r.race.EndMs {
			break
		}
		times = append(times, previous)
	}
	if len(times) == 0 {
		return refuse(errcode.NotRacing, "refusal.move.timeUp")
	}

	if len(run.Letters) == 0 {
		run.FirstArrival = r.now
	}
	run.LastArrival, run.Hurried = r.now, false
	played := r.play(s, fresh[:len(times)], times)
	if run.Board.IsSolved() {
		run.ServerMs = server
		if claims != nil {
			run.ClientMs = claims[played-1]
		}
		r.playBots() // one that has finished by now comes first
		r.finish(s, max(run.lastTime(), earliest))
		r.closeIfAllDone()
	}
	return nil
}

// play makes legal moves, up to the one that solves the board, and says how many that was.
func (r *Room) play(s *seat, letters string, times []int) int {
	run, n := s.Run, 0
	for n < len(letters) && !run.Board.IsSolved() && run.Board.Move(letters[n]) {
		run.Times = append(run.Times, int32(times[n]))
		n++
	}
	before := len(run.Letters)
	run.Letters = append(run.Letters, letters[:n]...)
	r.race.Moves += n
	r.emit(Event{Kind: Moved, Racer: s.ID, N: before, Letters: letters[:n], Times: times[:n]})
	return n
}

func (r *Room) finish(s *seat, ms int) {
	run := s.Run
	run.State, run.Ms, run.Script = Solved, max(1, ms), nil
	run.Times[len(run.Times)-1] = int32(run.Ms) // a replay ends at the official time

	if r.race.Rules >= rules2 {
		r.race.FirstSolveMs = min(cmp.Or(r.race.FirstSolveMs, run.Ms), run.Ms)
	}

	place := 1
	for _, other := range r.seats {
		if other.Run != nil && other.Run.State == Solved && r.race.compareSolves(other.Run, run) < 0 {
			place++
		}
	}
	r.emit(Event{Kind: Finished, Racer: s.ID, N: len(run.Letters), Ms: run.Ms, Place: place, Bot: s.Bot})

	switch {
	case r.race.FinishSeconds == 0 || s.Bot:
	case r.race.Rules < rules2:
		r.startFinishClock(r.now)
	case r.race.FinishedAt == 0:
		r.race.FinishedAt = r.now
	}
}

func notRacing(round int) *Error {
	return refuse(errcode.NotRacing, "refusal.notRacing", "round", round)
}
