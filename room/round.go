package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/puzzle"
)

const (
	maxRounds      = 500
	maxStoredMoves = 5_000_000
)

// A race is the current or last round, under the settings that it began with.
type race struct {
	Size          puzzle.Size
	LimitSeconds  int
	FinishSeconds int `json:",omitempty"`
	WinBy         string
	Classic       bool `json:",omitempty"`
	InPlan        bool `json:",omitempty"`
	Seed          string
	Board         puzzle.Board
	// Replaces is the host's seed for the next round as this one began. One chosen during the
	// countdown is for the round after.
	Replaces string `json:",omitempty"`
	// GoAt is when the board is due, and from then on when it really left.
	GoAt int64
	// EndMs is the last time after go that counts: the limit, or less after a first finish.
	EndMs int
	Moves int `json:",omitempty"`
	// Delivered is each instance's latest Tick.
	Delivered map[string]int64 `json:",omitempty"`
}

func (r *Room) roundIsOn() bool { return r.Phase == Countdown || r.Phase == Racing }

func (r *Room) start(e *Entry) *Error {
	if !r.isHost(e.Conn) && (e.Seed != "" || r.now < r.hostAwayAt()) {
		return notHost()
	}
	if e.Round != 0 && e.Round <= r.Round {
		return nil
	}
	if refusal := cmp.Or(checkSeeds(e.Seed), r.checkCanBegin()); refusal != nil {
		return refusal
	}
	r.begin(e.Seed, e.Chance)
	return nil
}

func (r *Room) checkCanBegin() *Error {
	switch {
	case r.roundIsOn():
		return refuse("wrong_phase", "A round is already on.")
	case r.Round >= maxRounds || r.StoredMoves >= maxStoredMoves:
		return refuse("over_limit", "This room holds as many results as it can. Create a new room.")
	case !slices.ContainsFunc(r.Seats, r.isHere):
		return refuse("no_racers", "Nobody is here to race yet.")
	}
	return nil
}

// begin starts the countdown. The seed is the first there is of: this one, the host's for the next
// round, the plan's, and chance.
func (r *Room) begin(seed, chance string) {
	planned, planSeed := r.Settings.planned(r.PlanDone), ""
	if r.PlanDone < len(r.Seeds.Plan) {
		planSeed = r.Seeds.Plan[r.PlanDone]
	}
	race := &race{
		Size:         puzzle.Size{Width: planned.Width, Height: planned.Height},
		LimitSeconds: planned.LimitSeconds, EndMs: planned.LimitSeconds * 1000,
		FinishSeconds: r.Settings.FinishSeconds, WinBy: r.Settings.WinBy, Classic: r.Settings.Classic,
		InPlan: r.PlanDone < len(r.Settings.Plan),
		Seed:   cmp.Or(seed, r.Seeds.Next, planSeed, chance), Replaces: r.Seeds.Next,
		GoAt: r.now + int64(r.Settings.CountdownSeconds)*1000,
	}
	var err error
	if race.Board, err = puzzle.Scramble(race.Seed, race.Size, r.Settings.Style); err != nil {
		return // only an entry without Chance gets here
	}
	r.Phase, r.Race, r.Last, r.NextAt = Countdown, race, nil, 0
	r.Round++
	for _, s := range r.Seats {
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
	s.Run = &run{State: StillRacing, Board: r.Race.Board, EnteredAt: r.now}
}

// release lets the board out. Times count from now, which is later than planned if the server was
// down.
func (r *Room) release() {
	r.Phase, r.Race.GoAt = Racing, r.now
	// A chosen seed serves one round.
	if r.Seeds.Next == r.Race.Replaces {
		r.Seeds.Next = ""
	}
	if r.Race.InPlan && r.PlanDone < len(r.Seeds.Plan) {
		r.Seeds.Plan[r.PlanDone] = ""
	}
	r.announce(HeaderChanged)
	r.announce(Go)
}

// callOff forgets a round whose board nobody has seen.
func (r *Room) callOff() {
	r.Phase, r.Race = Lobby, nil
	r.Round--
	for _, s := range r.Seats {
		s.Run = nil
	}
	r.announce(HeaderChanged)
	r.announce(RacersChanged)
}

func (r *Room) end(*Entry) *Error {
	switch r.Phase {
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
	if refusal := within("seconds", e.Seconds, 1, 2*maxLimitSeconds-r.Race.LimitSeconds); refusal != nil {
		return refusal
	}
	r.Race.LimitSeconds += e.Seconds
	r.Race.EndMs += e.Seconds * 1000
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
	if r.Phase != Racing || e.Round != r.Round || !s.isRacing() {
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
	for _, s := range r.Seats {
		if s.isRacing() {
			s.Run.State, s.Run.Script = Unfinished, nil
		}
		s.Played = s.hasHistory()
	}
	record := r.record()
	r.Phase, r.Last = Results, record.withoutRuns()
	r.StoredMoves += r.Race.Moves
	r.Race.Delivered = nil
	if !slices.Contains(r.Voided, r.Round) {
		r.count(record, +1)
		if r.Race.InPlan {
			r.PlanDone = min(r.PlanDone+1, len(r.Settings.Plan))
		}
		r.scheduleNext()
	}
	r.announce(HeaderChanged)
	r.announce(RacersChanged)
	r.emit(Event{Kind: Over, Record: record})
}

func (r *Room) planGoesOn() bool { return r.Phase == Results && r.PlanDone < len(r.Settings.Plan) }

func (r *Room) scheduleNext() {
	r.NextAt = 0
	if r.planGoesOn() && r.Settings.PauseSeconds > 0 {
		r.NextAt = r.now + int64(r.Settings.PauseSeconds)*1000
	}
}

// void strikes a round out. If it is the latest, the plan offers its place again, and waits for the
// host to start it.
func (r *Room) void(e *Entry) *Error {
	latest, record := e.Round == r.Round, e.Record
	if latest {
		record = r.Last
	}
	switch {
	case slices.Contains(r.Voided, e.Round):
	case latest && r.Phase == Countdown:
		r.callOff()
	case latest && r.Phase == Racing:
		r.Voided = append(r.Voided, e.Round)
		r.close()
	case record == nil || record.Round != e.Round || e.Round > r.Round:
		return refuse("no_round", "This room has had no round %d.", e.Round)
	default:
		r.Voided = append(r.Voided, e.Round)
		r.count(record, -1)
		if latest && r.Phase == Results && r.Race.InPlan {
			r.PlanDone, r.NextAt = max(0, r.PlanDone-1), 0
		}
		r.announce(HeaderChanged)
		r.announce(RacersChanged)
	}
	return nil
}
