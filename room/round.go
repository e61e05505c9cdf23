package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/puzzle"
)

// A race is the current or last round, under the settings that it began with.
type race struct {
	Rules         int // of the entry that began it
	Size          puzzle.Size
	LimitSeconds  int
	FinishSeconds int
	WinBy         string
	Classic       bool
	InPlan        bool
	Seed          string
	Board         puzzle.Board
	// Replaces is the host's seed for the next round as this one began. One chosen during the
	// countdown is for the round after.
	Replaces string
	// GoAt is when the board is due, and from then on when it really left.
	GoAt int64
	// EndMs is the last time after go that counts: the limit, or less after a first finish.
	EndMs int
	Moves int
	// Delivered is each instance's latest TimePassed.
	Delivered map[string]int64
}

func (r *Room) roundIsOn() bool { return r.phase == Countdown || r.phase == Racing }

func (r *Room) start(e *Entry) *Error {
	if !r.isHost(e.Conn) && (e.Seed != "" || r.now < r.hostAwayAt()) {
		return notHost()
	}
	if e.Round != 0 && e.Round <= r.round {
		return nil
	}
	if refusal := cmp.Or(checkSeeds(e.Seed), r.checkCanBegin(e)); refusal != nil {
		return refusal
	}
	r.begin(e)
	return nil
}

func (r *Room) checkCanBegin(e *Entry) *Error {
	switch {
	case r.roundIsOn():
		return refuse(errcode.WrongPhase, "refusal.roundIsOn")
	case e.StoreFull:
		return refuse(errcode.OverLimit, "refusal.storage.full")
	case !r.holdsRound(e):
		return refuse(errcode.OverLimit, "refusal.limit.results")
	case !slices.ContainsFunc(r.seats, r.isHere):
		return refuse(errcode.NoRacers, "refusal.noRacers")
	}
	return nil
}

// begin starts the countdown. The seed is the first there is of: the entry's, the host's for the next
// round, the plan's, and chance.
func (r *Room) begin(e *Entry) {
	planned, planSeed := r.settings.planned(r.planDone), ""
	if r.planDone < len(r.seeds.Plan) {
		planSeed = r.seeds.Plan[r.planDone]
	}
	race := &race{
		Rules:        e.Rules,
		Size:         puzzle.Size{Width: planned.Width, Height: planned.Height},
		LimitSeconds: planned.LimitSeconds, EndMs: planned.LimitSeconds * 1000,
		FinishSeconds: r.settings.FinishSeconds, WinBy: r.settings.WinBy, Classic: r.settings.Classic,
		InPlan: r.planDone < len(r.settings.Plan),
		Seed:   cmp.Or(e.Seed, r.seeds.Next, planSeed, e.Chance), Replaces: r.seeds.Next,
		GoAt: r.now + int64(r.settings.CountdownSeconds)*1000,
	}
	var err error
	if race.Board, err = puzzle.Scramble(race.Seed, race.Size, r.settings.Style); err != nil {
		return // only an entry without Chance gets here
	}
	r.phase, r.race, r.last, r.nextAt = Countdown, race, nil, 0
	r.round++
	for _, s := range r.seats {
		s.Run = nil
		if r.isHere(s) {
			r.enter(s)
		}
	}
	r.announce(HeaderChanged)
	r.announce(RacersChanged)
	r.announce(CountingDown)
}

func (r *Room) enter(s *seat) {
	s.Run = &run{State: StillRacing, Board: r.race.Board, EnteredAt: r.now}
}

// release lets the board out. Times count from now, which is later than planned if the server was
// down.
func (r *Room) release() {
	r.phase, r.race.GoAt = Racing, r.now
	// A chosen seed serves one round.
	if r.seeds.Next == r.race.Replaces {
		r.seeds.Next = ""
	}
	if r.race.InPlan && r.planDone < len(r.seeds.Plan) {
		r.seeds.Plan[r.planDone] = ""
	}
	r.announce(HeaderChanged)
	r.announce(Go)
}

// callOff forgets a round whose board nobody has seen.
func (r *Room) callOff() {
	r.phase, r.race = Lobby, nil
	r.round--
	for _, s := range r.seats {
		s.Run = nil
	}
	r.announce(HeaderChanged)
	r.announce(RacersChanged)
}

func (r *Room) end(*Entry) *Error {
	switch r.phase {
	case Countdown:
		r.callOff()
	case Racing:
		r.close()
	default:
		return noRoundOn()
	}
	return nil
}

func (r *Room) addTime(e *Entry) *Error {
	if !r.roundIsOn() {
		return noRoundOn()
	}
	if refusal := within("seconds", e.Seconds, 1, 2*maxLimitSeconds-r.race.LimitSeconds); refusal != nil {
		return refusal
	}
	r.race.LimitSeconds += e.Seconds
	r.race.EndMs += e.Seconds * 1000
	r.announce(HeaderChanged)
	return nil
}

func (r *Room) admit(s *seat) *Error {
	if !r.roundIsOn() {
		return noRoundOn()
	}
	if s.Run == nil && s.Level == "" {
		r.enter(s)
		r.announceSeat(s)
	}
	return nil
}

func (r *Room) giveUp(e *Entry) *Error {
	s := r.byConn[e.Conn]
	if r.phase != Racing || e.Round != r.round || !s.isRacing() {
		return notRacing(e.Round)
	}
	s.Run.State = GaveUp
	r.announceSeat(s)
	r.closeIfAllDone()
	return nil
}

// close freezes the round into its record.
func (r *Room) close() {
	r.playBots()
	for _, s := range r.seats {
		if s.isRacing() {
			s.Run.State, s.Run.Script = Unfinished, nil
		}
		s.Played = s.hasHistory()
	}
	record := r.record()
	r.phase, r.last = Results, record.withoutRuns()
	r.storedMoves += r.race.Moves
	r.race.Delivered = nil
	if !slices.Contains(r.voided, r.round) {
		r.count(record, +1)
		if r.race.InPlan {
			r.planDone = min(r.planDone+1, len(r.settings.Plan))
		}
		r.scheduleNext()
	}
	r.announce(HeaderChanged)
	r.announce(RacersChanged)
	r.emit(Event{Kind: Over, Record: record})
}

func (r *Room) planGoesOn() bool { return r.phase == Results && r.planDone < len(r.settings.Plan) }

func (r *Room) scheduleNext() {
	r.nextAt = 0
	if r.planGoesOn() && r.settings.PauseSeconds > 0 {
		r.nextAt = r.now + int64(r.settings.PauseSeconds)*1000
	}
}

// void strikes a round out. If it is the latest, the plan offers its place again, and waits for the
// host to start it.
func (r *Room) void(e *Entry) *Error {
	latest, record := e.Round == r.round, e.Record
	if latest && r.last != nil {
		record = r.last
	}
	switch {
	case slices.Contains(r.voided, e.Round):
	case latest && r.phase == Countdown:
		r.callOff()
	case latest && r.phase == Racing:
		r.voided = append(r.voided, e.Round)
		r.close()
	case record == nil || record.Round != e.Round || e.Round > r.round:
		return refuse(errcode.NoRound, "refusal.neverPlayed", "round", e.Round)
	default:
		r.voided = append(r.voided, e.Round)
		r.count(record, -1)
		if latest && r.phase == Results && r.race.InPlan {
			r.planDone, r.nextAt = max(0, r.planDone-1), 0
		}
		r.announce(HeaderChanged)
		r.announce(RacersChanged)
	}
	return nil
}
