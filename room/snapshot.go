package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/puzzle"
)

// A Viewer is whoever looks at a room. The zero Viewer is a spectator.
type Viewer struct {
	Racer int // the viewer's own seat, or 0
	Host  bool
}

// A Snapshot is a room as one viewer may see it.
type Snapshot struct {
	Header
	Racers    []Racer  `json:"racers"`
	Results   []Result `json:"results,omitempty"`
	FreeNames []string `json:"freeNames,omitempty"`
}

// A Header is the part of a Snapshot that does not grow with the racers.
type Header struct {
	Code  string `json:"code"`
	Phase Phase  `json:"phase"`
	Round int    `json:"round"`
	// Lesson counts from 1, and RoundsBefore are those of the earlier ones.
	Lesson       int      `json:"lesson"`
	RoundsBefore int      `json:"roundsBefore,omitempty"`
	Settings     Settings `json:"settings"`
	Race         *Race    `json:"race,omitempty"`
	// InMs is the time to go, or to the next round if that starts by itself.
	InMs      int      `json:"inMs,omitempty"`
	ElapsedMs int      `json:"elapsedMs,omitempty"`
	LeftMs    int      `json:"leftMs,omitempty"`
	Closing   *Closing `json:"closing,omitempty"`
	// While a round is Open, the Phase and the times above are those of the viewer's own run.
	Open *Open `json:"open,omitempty"`
	// PlanRounds has, for each round of the plan, the number of the round that counts for it or is on:
	// 0 if there is none yet, and -1 if the first release played it. PlanNext is the index of the first 0,
	// or else their count.
	PlanRounds []int `json:"planRounds,omitempty"`
	PlanNext   int   `json:"planNext,omitempty"`
	PlanDone   int   `json:"planDone,omitempty"`
	Final      bool  `json:"final,omitempty"`
	Voided     []int `json:"voided,omitempty"`
	HostAway   bool  `json:"hostAway,omitempty"`
	// HomeworkRounds are a classroom's open rounds outside its plan, of all lessons. Readers number them apart.
	HomeworkRounds []int `json:"homeworkRounds,omitempty"`
	// HostAwayInMs is the time until HostAway, while no host is connected.
	HostAwayInMs int `json:"hostAwayInMs,omitempty"`
	// NamesVersion goes up whenever a name that past results may show changes or goes.
	NamesVersion int `json:"namesVersion,omitempty"`
	// BoardsHidden says that, while a round is raced, the viewer sees no board but its own.
	BoardsHidden bool `json:"boardsHidden,omitempty"`
	// Match is nil unless the room has teams, a knockout, first to N or ao5. Duels are those of a
	// knockout's present stage that are still to be decided, and Teams are best first.
	Match    *Match   `json:"match,omitempty"`
	Champion int      `json:"champion,omitempty"`
	Duels    [][2]int `json:"duels,omitempty"`
	Teams    []Team   `json:"teams,omitempty"`
	// TeamNames, from team 1 on, are in the room's language, if it has one.
	TeamNames  []string  `json:"teamNames,omitempty"`
	Host       *HostOnly `json:"host,omitempty"`
	RacerCount int       `json:"racerCount"`
}

// A Race describes the current or last round. It has a Seed, a Scramble and a rush's Boards from go on.
type Race struct {
	Width        int     `json:"width"`
	Height       int     `json:"height"`
	LimitSeconds int     `json:"limitSeconds"`
	WinBy        string  `json:"winBy"`
	Classic      bool    `json:"classic,omitempty"`
	Seed         string  `json:"seed,omitempty"`
	Scramble     []int   `json:"scramble,omitempty"`
	ChosenSeed   bool    `json:"chosenSeed,omitempty"`
	Depth        int     `json:"depth,omitempty"`
	Rush         bool    `json:"rush,omitempty"`
	Boards       [][]int `json:"boards,omitempty"`
	HeadStarts   bool    `json:"headStarts,omitempty"`
	// Open says that each run has its own clock. Challenger is the racer whose run the round opened with.
	Open       bool `json:"open,omitempty"`
	Challenger int  `json:"challenger,omitempty"`
	// InMatch says that the round counts for the room's Match. Together is how many boards were solved
	// towards a Goal, once the round is over.
	InMatch  bool `json:"inMatch,omitempty"`
	Goal     int  `json:"goal,omitempty"`
	Together int  `json:"together,omitempty"`
	// Won says, while the round is raced, that first place can no longer change.
	Won bool `json:"won,omitempty"`
	// EndedBy is "done", "limit", "closing" or "host", unless the first release began the round.
	EndedBy string `json:"endedBy,omitempty"`
}

// HostOnly is what the host chose and nobody else may see.
type HostOnly struct {
	Seed      string   `json:"seed,omitempty"`
	PlanSeeds []string `json:"planSeeds,omitempty"`
	Roster    []string `json:"roster,omitempty"`
	Banned    []string `json:"banned,omitempty"`
	Pupils    []Pupil  `json:"pupils,omitempty"`
	// PlayedAt is when this lesson's last round began or, before the first, when a racer last joined.
	PlayedAt int64 `json:"playedAt,omitempty"`
}

// A Racer is a seat as one viewer may see it.
type Racer struct {
	ID        int    `json:"id"`
	Name      string `json:"name"`
	State     State  `json:"state"`
	Moves     int    `json:"moves"`
	Tiles     []int  `json:"tiles,omitempty"`
	Distance  int    `json:"distance,omitempty"`
	Ms        int    `json:"ms,omitempty"`
	Connected bool   `json:"connected,omitempty"`
	Bot       bool   `json:"bot,omitempty"`
	Host      bool   `json:"host,omitempty"`
	Points    int    `json:"points,omitempty"`
	TotalMs   int    `json:"totalMs,omitempty"`
	Standing  int    `json:"standing,omitempty"`
	HandOver  bool   `json:"handOver,omitempty"`
	// Person is its id in a portal, for the host.
	Person string `json:"person,omitempty"`
	// Boards is how many of a rush's it has solved. Ms is then the time of the latest.
	Boards int `json:"boards,omitempty"`
	Hints  int `json:"hints,omitempty"`
	// HeadStart is the percentage of the taught method's moves that were made for it, and Start the
	// board that they led to.
	HeadStart int   `json:"headStart,omitempty"`
	Start     []int `json:"start,omitempty"`
	// In an open round, it has begun so many Runs, and the host may have allowed one more. Claimed says
	// that the server checked its moves, but has only its word for their times.
	Runs     int  `json:"runs,omitempty"`
	MayRerun bool `json:"mayRerun,omitempty"`
	Claimed  bool `json:"claimed,omitempty"`
	Ready    bool `json:"ready,omitempty"`
	// In the present match: its Team, the rounds that it has won, or for ao5 its time in each, or 0.
	Team      int   `json:"team,omitempty"`
	Wins      int   `json:"wins,omitempty"`
	Times     []int `json:"times,omitempty"`
	AverageMs int   `json:"averageMs,omitempty"`
}

// Snapshot shows the room at the given instant, with the racers for which include holds, or with
// all if it is nil.
func (r *Room) Snapshot(v Viewer, now int64, include func(racer int) bool) Snapshot {
	snapshot := Snapshot{Header: r.Header(v, now), Racers: []Racer{}}
	if include == nil {
		snapshot.Racers = make([]Racer, 0, len(r.seats))
	}
	for _, s := range r.seats {
		if include == nil || include(s.ID) {
			snapshot.Racers = append(snapshot.Racers, r.show(s, v))
		}
	}
	if r.phase == Results {
		snapshot.Results = r.PresentNames()(r.last).For(v).Results
		if include != nil {
			snapshot.Results = slices.Clone(slices.DeleteFunc(snapshot.Results, func(result Result) bool { return !include(result.Racer) }))
		}
	}
	return snapshot
}

// Header shows the room, without its racers, at the given instant.
func (r *Room) Header(v Viewer, now int64) Header {
	h := Header{
		Code: r.code, Phase: r.phase, Round: r.round, Settings: r.settings, PlanDone: r.planDone(),
		Final:  len(r.settings.Plan) > 0 && r.planDone() == len(r.settings.Plan) && !r.roundIsOn(),
		Voided: slices.Clone(r.voided), HomeworkRounds: slices.Clone(r.homework), HostAway: r.presence.HostAway, RacerCount: len(r.seats),
		BoardsHidden: r.hidesBoardsFrom(v), NamesVersion: r.namesVersion, Lesson: r.lesson(), RoundsBefore: r.roundsBefore(),
	}
	if len(r.settings.Plan) > 0 {
		h.PlanRounds, h.PlanNext = r.showPlan()
	}
	if at := r.hostAwayAt(); at != Never && !h.HostAway {
		h.HostAwayInMs = int(min(max(1, at-now), hostAwayMs))
	}
	if v.Host {
		roster := stored.Each(r.class, func(p *pupil) string { return p.Name })
		h.Host = &HostOnly{r.seeds.Next, slices.Clone(r.seeds.Plan), roster, r.bannedNames(), r.Pupils(), r.playedAt()}
	}
	r.showMatch(&h)
	if r.race != nil {
		h.Race = r.showRace(v)
		r.showClock(&h, r.byID[v.Racer], now)
	}
	return h
}

func (r *Room) showRace(v Viewer) *Race {
	race := r.race
	shown := &Race{
		Width: race.Size.Width, Height: race.Size.Height, LimitSeconds: race.LimitSeconds,
		WinBy: race.WinBy, Classic: race.Classic, ChosenSeed: race.ChosenSeed, Won: race.Won, EndedBy: race.EndedBy,
		Depth: race.Depth, Rush: race.Rush, HeadStarts: race.HeadStarts, Open: race.isOpen(), Challenger: race.Challenger,
		InMatch: race.InMatch, Goal: race.Goal,
	}
	if race.Goal != 0 && r.phase == Results {
		shown.Together = r.last.Together
	}
	if r.maySeeScramble(v) {
		if shown.Seed, shown.Scramble = race.Seed, race.Boards[0].Tiles(); race.Rush {
			shown.Boards = stored.Each(race.Boards, puzzle.Board.Tiles)
		}
	}
	return shown
}

// showClock fills in the header's times. own is the viewer's seat, if it has one.
func (r *Room) showClock(h *Header, own *seat, now int64) {
	race := r.race
	if r.openRoundIsOn() {
		h.Open = &Open{race.Deadline, max(0, race.Deadline-now)}
	}
	switch {
	case r.phase == Countdown:
		h.InMs = int(max(0, race.GoAt-now))
	case r.phase == Results:
		h.InMs = int(max(0, r.nextAt-now))
	case !race.isOpen():
		h.ElapsedMs = int(max(0, now-race.GoAt))
		h.LeftMs, h.Closing = r.showClosing(now)
	case own == nil || !own.isRacing():
	case own.Run.Counting:
		h.Phase, h.InMs = Countdown, int(max(0, own.Run.GoAt-now))
	default:
		h.ElapsedMs = int(max(0, now-own.Run.GoAt))
		h.LeftMs = max(0, race.EndMs-h.ElapsedMs)
	}
}

// Racer shows one racer, if the room has it.
func (r *Room) Racer(id int, v Viewer) (Racer, bool) {
	if s := r.byID[id]; s != nil {
		return r.show(s, v), true
	}
	return Racer{}, false
}

func (r *Room) show(s *seat, v Viewer) Racer {
	racer := Racer{
		ID: s.ID, Name: s.Name, State: Waiting, Connected: r.isConnected(s), Bot: s.Bot,
		Host: r.isHost(s.Link.Conn), Points: s.Points, Standing: s.Standing,
		HandOver: v.Host && r.lastAt < s.HandOverUntil, Ready: s.Ready && r.isConnected(s),
		Team: s.Team, Wins: r.verdict.wins[s.ID], Times: r.verdict.times[s.ID], AverageMs: r.verdict.averages[s.ID],
	}
	if v.Host {
		racer.Person = s.Person
	}
	if s.Standing != 0 {
		racer.TotalMs = r.totalMs(s)
	}
	if run := s.Run; run != nil {
		racer.State, racer.Moves, racer.Ms = run.State, len(run.Letters), run.Ms
		racer.Boards, racer.Hints, racer.HeadStart = run.Boards, run.Hints, run.HeadStart.Percent
		racer.Runs, racer.MayRerun, racer.Claimed = run.Number, run.MayRerun && r.phase == Racing, run.Claimed
		if r.maySeeDistance(v, s) {
			racer.Distance = run.Board.Distance()
		}
		if !r.awaitsBoard(s) && r.MaySeeBoard(v, s.ID) {
			racer.Tiles, racer.Start = run.Board.Tiles(), run.HeadStart.Board.Tiles()
		}
	}
	return racer
}
