package room

import (
	"cmp"

	"github.com/sliderace/sliderace/internal/errcode"
)

const (
	maxAllowanceMs = 500
	// slackMs is added to a round trip for the time that go takes to be stored and sent.
	slackMs = 100
)

func (r *Room) move(e *Entry) *Error {
	s := r.byConn[e.Conn]
	if e.Round != r.round || s.Run == nil || r.awaitsBoard(s) || s.Run.Blind { // even a refusal tells of the moves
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
	if i, _ := r.race.try(run, fresh); i < len(fresh) {
		return illegalMove(fresh, i)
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
	server := int(max(0, r.now-r.race.goAt(run)))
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
	for played := 0; played < len(times) && s.isRacing(); {
		if played += r.play(s, fresh[played:len(times)], times[played:]); !run.Board.IsSolved() {
			break
		}
		run.ServerMs, run.ClientMs = server, 0
		if claims != nil {
			run.ClientMs = claims[played-1]
		}
		if ms := max(run.lastTime(), earliest); !r.rushOn(s, ms) {
			r.playBots() // one that has finished by now comes first
			r.finish(s, ms)
			r.closeIfAllDone()
		}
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

// rushOn counts a rush's solved board, and reports whether the racer has gone on to another.
func (r *Room) rushOn(s *seat, ms int) bool {
	if !r.race.Rush {
		return false
	}
	run := s.Run
	ms = max(1, run.Ms, ms) // an earlier solve may have had less allowance
	tookMs, tookMoves := run.lastTime(), len(run.Letters)-run.SolvedBy
	if run.SolvedBy > 0 {
		tookMs -= int(run.Times[run.SolvedBy-1])
	}
	run.Boards, run.Ms, run.SolvedBy = run.Boards+1, ms, len(run.Letters)
	more := run.Boards < len(r.race.Boards)
	if more {
		run.Board = r.race.Boards[run.Boards]
	}
	r.emit(Event{Kind: BoardSolved, Racer: s.ID, N: run.SolvedBy, Ms: ms, Boards: run.Boards, BoardMs: tookMs, BoardMoves: tookMoves, Bot: s.Bot})
	return more
}

func (r *Room) finish(s *seat, ms int) {
	run := s.Run
	run.State, run.Ms, run.Script = Solved, max(1, run.Ms, ms), nil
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
	r.emit(Event{Kind: Finished, Racer: s.ID, N: len(run.Letters), Ms: run.Ms, Place: place, Boards: run.Boards, Bot: s.Bot})

	switch {
	case r.race.FinishSeconds == 0 || s.Bot || !r.holdsUpRound(s):
	case r.race.Rules < rules2:
		r.startFinishClock(r.now)
	case r.race.FinishedAt == 0:
		r.race.FinishedAt = r.now
	}
}

func notRacing(round int) *Error {
	return refuse(errcode.NotRacing, "refusal.notRacing", "round", round)
}

func illegalMove(letters string, i int) *Error {
	return refuse(errcode.IllegalMove, "refusal.move.illegal", "number", i+1, "letter", letters[i:i+1])
}
