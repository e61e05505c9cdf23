package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// An open round is Racing from its start to its deadline, and each run has a countdown and a clock of
// its own. Nobody need be there: what has fallen due happens with the next TimePassed.

const (
	maxOpenDays    = 30
	maxOpenSeconds = maxOpenDays * 24 * 60 * 60
)

// Open tells of an open round that is on.
type Open struct {
	// ClosesAt is the deadline. LeftMs is the time until then, and 0 while the last runs are waited for.
	ClosesAt int64 `json:"closesAt"`
	LeftMs   int64 `json:"leftMs"`
}

// ownClock is what a run has only in an open round.
type ownClock struct {
	// GoAt is when the board is due, and from then on when it really left.
	GoAt     int64
	Counting bool // down to GoAt
	Number   int  // from 1
	MayRerun bool
	Claimed  bool // the server did not see it played
	// Blind says that a device has taken the seat by name since the run ended. It may be a classmate's.
	Blind  bool
	Ghosts []int
}

func (r *Room) openRoundIsOn() bool { return r.phase == Racing && r.race.isOpen() }

// OpenUntil is by when every run of the open round that is on will be over, or else 0.
func (r *Room) OpenUntil() int64 {
	if !r.openRoundIsOn() {
		return 0
	}
	return r.race.Deadline + int64(r.race.EndMs)
}

// open stands in for a round's countdown and release.
func (r *Room) open() {
	r.phase, r.race.GoAt, r.race.Deadline = Racing, r.now, r.now+int64(r.race.OpenSeconds)*1000
	r.useUpSeed()
	for _, s := range r.seats {
		if s.Level != "" {
			r.enterAtOnce(s)
		}
	}
	r.announceAll()
}

// enterAtOnce begins a run that is not played live, a bot's or a challenger's, and so has no countdown.
func (r *Room) enterAtOnce(s *seat) {
	r.enter(s)
	s.Run.ownClock = ownClock{GoAt: r.now, Number: 1}
}

// playAtOnce makes all of such a run's moves that are within the limit, which leaves a ghost.
func (r *Room) playAtOnce(s *seat, moves *script) {
	if r.playScript(s, moves, r.race.EndMs); s.isRacing() {
		s.Run.stop()
	}
}

func (r *Room) checkOpen(round int) *Error {
	if !r.openRoundIsOn() || round != 0 && round != r.round {
		return refuse(errcode.NotRacing, "refusal.open.notOn")
	}
	return nil
}

func (r *Room) beginRun(e *Entry) *Error {
	s := r.byConn[e.Conn]
	switch refusal := r.checkOpen(e.Round); {
	case refusal != nil:
		return refusal
	case s.isRacing():
		return nil
	case s.Run != nil && !s.Run.MayRerun:
		return refuse(errcode.NotRacing, "refusal.open.oneRun")
	case r.now >= r.race.Deadline:
		return refuse(errcode.NotRacing, "refusal.open.closed")
	}
	earlier := s.Run
	r.enter(s)
	s.Run.ownClock = ownClock{GoAt: r.now + int64(r.settings.CountdownSeconds)*1000, Counting: true, Number: 1}
	if s.Run.Replaces = earlier; earlier != nil {
		s.Run.Number += earlier.Number
	}
	r.announceSeat(s)
	r.emit(Event{Kind: CountingDown, Racer: s.ID})
	return nil
}

// releaseRun lets one racer's board out. The clock of a racer who has walked away runs from when it was
// due, but one whose server has gone may begin again.
func (r *Room) releaseRun(s *seat) {
	run := s.Run
	switch {
	case r.isConnected(s):
		run.GoAt = r.now
	case s.Link.Conn != 0:
		r.withdraw(s)
		r.announceSeat(s)
		return
	}
	if run.Replaces != nil {
		r.race.Moves -= len(run.Replaces.Letters)
	}
	run.Counting, run.Replaces, run.Ghosts = false, nil, r.chooseGhosts(s)
	r.emit(Event{Kind: Go, Racer: s.ID})
}

// allowRerun leaves the racer's result as it is, until the new run's board is out.
func (r *Room) allowRerun(s *seat, e *Entry) *Error {
	switch refusal := r.checkOpen(e.Round); {
	case refusal != nil:
		return refusal
	case s.Level != "":
		return refuse(errcode.NotRacing, "refusal.open.botRun")
	case s.Run == nil || s.isRacing():
		return refuse(errcode.WrongPhase, "refusal.open.notDone", "name", s.Name)
	}
	s.Run.MayRerun = true
	r.announceSeat(s)
	return nil
}

func (r *Room) openFor(e *Entry) *Error {
	if refusal := cmp.Or(r.checkOpen(e.Round), within("seconds", e.Seconds, 0, maxOpenSeconds)); refusal != nil {
		return refusal
	}
	r.race.Deadline = r.now + int64(e.Seconds)*1000
	r.announce(HeaderChanged)
	r.closeIfAllDone()
	return nil
}

func (r *Room) extendOpen(seconds int) *Error {
	if refusal := within("seconds", seconds, 1, maxOpenSeconds); refusal != nil {
		return refusal
	}
	deadline := r.race.Deadline + int64(seconds)*1000
	if deadline > r.now+maxOpenSeconds*1000 {
		return badSettings("refusal.open.tooLong", "count", maxOpenDays)
	}
	r.race.Deadline = deadline
	r.announce(HeaderChanged)
	return nil
}

func (r *Room) aRunIsOn() bool { return slices.ContainsFunc(r.seats, (*seat).isRacing) }

// openDueAt is the Deadline of an open round.
func (r *Room) openDueAt(instance string) int64 {
	if !r.aRunIsOn() {
		return r.race.Deadline
	}
	due := Never
	if r.race.Delivered[instance] < r.race.Deadline {
		due = r.race.Deadline
	}
	for _, s := range r.seats {
		if !s.isRacing() {
			continue
		}
		switch cutoff := r.race.cutoff(s.Run.GoAt); {
		case s.Run.Counting:
			due = min(due, s.Run.GoAt)
		case r.race.Delivered[instance] < cutoff:
			due = min(due, cutoff)
		default:
			due = min(due, r.overdueFor(s, cutoff))
		}
	}
	return due
}

// passRuns does what has fallen due in an open round.
func (r *Room) passRuns(instance string) {
	if deadline := r.race.Deadline; r.race.Delivered[instance] < deadline && r.now >= deadline {
		r.announce(HeaderChanged) // even if a run keeps the round on
	}
	r.noteDelivered(instance)
	for _, s := range r.seats {
		if r.awaitsBoard(s) && r.now >= s.Run.GoAt {
			r.releaseRun(s)
		}
		if r.isRunning(s) && r.now >= r.overdueFor(s, r.race.cutoff(s.Run.GoAt)) {
			s.Run.stop()
			r.announceSeat(s)
		}
	}
	r.closeIfAllDone()
}

// windUp readies the seats for the end of an open round. A pupil's device may be at home, and must not
// keep its name from the one in class.
func (r *Room) windUp() {
	for _, s := range r.seats {
		r.withdraw(s)
		s.Free = s.Free || r.isPupil(s) && !r.isConnected(s)
	}
	for _, s := range r.bench {
		s.Run = nil
	}
	r.bench = slices.DeleteFunc(r.bench, func(s *seat) bool { return !s.hasResults() })
}
