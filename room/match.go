package room

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// Teams, first to N, a knockout and ao5 are ways to play a match. The room keeps only the outcomes of
// its rounds. Each way is a function, in a file of its own, from those that count to a verdict, and is
// worked out anew after whatever could change it.

const maxMarks = 50_000

// A match is never changed in place, since a countdown keeps the one to go back to.
type match struct {
	Outcomes []outcome
	// Seeds are a knockout's racers, best first. Lot ordered those whom the standings did not.
	Seeds []int
	Lot   uint64
	// Gone has, for each of them who has lost its seat, the last of the match's rounds that had begun by then.
	Gone map[int]int
}

func (m *match) isWhole() bool {
	return !slices.Contains(m.Seeds, 0) && !slices.ContainsFunc(m.Outcomes, func(o outcome) bool {
		return slices.ContainsFunc(o.Marks, func(m mark) bool { return !isTeam(m.Team) })
	})
}

// An outcome is what a match needs of a round.
type outcome struct {
	Round int
	Marks []mark // best first
	// Needed is how many rounds a duel then took, so that a longer final reopens no earlier duel.
	Needed int
}

// A mark is what a match needs of a result.
type mark struct {
	Racer int
	Place int // 0 if it never moved
	Ms    int // 0 if it solved nothing
	Score int // for its Team
	Team  int
	Won   bool
}

// A verdict is where a match stands.
type verdict struct {
	rounds   int // that count
	over     bool
	champion int
	// compare orders two racers for the standings. With ties, those whom it finds equal share a place.
	compare func(a, b int) int
	ties    bool

	wins      map[int]int
	times     map[int][]int
	averages  map[int]int
	teams     []Team
	bracket   *Bracket
	duels     [][2]int
	opponents map[int]int
}

// A Match is how far the room's has come.
type Match struct {
	Rounds int `json:"rounds"` // that count
	// Over says that the next round begins a new match. The header then has its Champion, if there is one.
	Over    bool     `json:"over,omitempty"`
	Bracket *Bracket `json:"bracket,omitempty"`
}

// A way is what must stay the same through a match.
type way struct {
	teams                  int
	knockout, firstTo, ao5 bool
}

func (s Settings) way() way {
	return way{s.Teams, s.Knockout, s.FirstTo != 0 && !s.Knockout, s.StandingsBy == "ao5"}
}

func (s Settings) hasMatch() bool { return s.way() != way{} }

// counted gives the match's outcomes, less the voided ones.
func (r *Room) counted() []outcome {
	return slices.DeleteFunc(slices.Clone(r.match.Outcomes), func(o outcome) bool { return slices.Contains(r.voided, o.Round) })
}

func (r *Room) isSeated(id int) bool { return r.byID[id] != nil }

// judge changes only the verdict, and the note of which of a knockout's racers are gone.
func (r *Room) judge() {
	outcomes := r.counted()
	switch w := r.settings.way(); {
	case w.teams != 0:
		r.verdict = verdict{teams: r.rankTeams(outcomes)}
	case w.knockout:
		r.noteGone(outcomes)
		r.verdict = r.judgeKnockout(outcomes)
	case w.firstTo:
		r.verdict = judgeFirstTo(outcomes, r.settings.FirstTo, r.isSeated)
	case w.ao5:
		r.verdict = judgeAverages(outcomes, r.isSeated)
	default:
		r.verdict = verdict{}
	}
	r.verdict.rounds = len(outcomes)
}

// nextMatch is the one that a new round would belong to.
func (r *Room) nextMatch() match {
	if r.beginsMatch() {
		return match{}
	}
	return r.match
}

func (r *Room) beginsMatch() bool { return r.verdict.over || r.verdict.rounds == 0 }

func (r *Room) backToMatchBefore() {
	if r.race.MatchBefore != nil {
		r.match, r.race.MatchBefore = *r.race.MatchBefore, nil
	}
}

func (r *Room) checkMatchTakesRound() *Error {
	next, marks := r.nextMatch(), len(r.seats)
	for _, o := range next.Outcomes {
		marks += len(o.Marks)
	}
	if marks > maxMarks {
		return refuse(errcode.OverLimit, "refusal.match.tooLong")
	}
	if r.settings.Knockout && next.Seeds == nil {
		return r.checkField()
	}
	return nil
}

// enterMatch follows the launch of a round, once its racers are in.
func (r *Room) enterMatch(chance string) {
	if !r.race.InMatch {
		return
	}
	if r.beginsMatch() {
		r.race.MatchBefore, r.match = new(r.match), match{}
	}
	if r.settings.Knockout && r.match.Seeds == nil {
		r.match.Lot, r.race.Draws = hashed(chance), true
		r.draw()
	}
	r.rescore()
}

func (r *Room) countInMatch(record *Record) {
	if r.race.InMatch {
		r.match.Outcomes = append(slices.Clip(r.match.Outcomes), r.outcomeOf(record.Results))
	}
}

func (r *Room) outcomeOf(results []Result) outcome {
	o, bestPlace := outcome{Round: r.round, Needed: r.settings.FirstTo}, 0
	for _, result := range results {
		if !r.playsMatch(r.byID[result.Racer]) {
			continue
		}
		bestPlace = cmp.Or(bestPlace, result.Place)
		m := mark{Racer: result.Racer, Ms: result.Ms, Team: result.Team, Score: result.Points, Won: result.Solved && result.Place == bestPlace}
		if result.Boards != nil {
			m.Score = *result.Boards
		}
		if result.Moves > 0 {
			m.Place = result.Place
		}
		o.Marks = append(o.Marks, m)
	}
	return o
}

// playsMatch leaves out a classroom's bots, but from a knockout, which a teacher may rehearse with them.
func (r *Room) playsMatch(s *seat) bool {
	if r.settings.Knockout {
		return slices.Contains(r.match.Seeds, s.ID)
	}
	return r.scores(s)
}

func (r *Room) matchRoundIsOn() bool { return r.roundIsOn() && r.race.InMatch }

func (r *Room) checkMatchIsAtRest() *Error {
	if r.matchRoundIsOn() {
		return r.checkNoRoundIsOn()
	}
	return nil
}

// newMatch begins the match and the plan again. Points stay, and seed the next knockout.
func (r *Room) newMatch(e *Entry) *Error {
	if !r.isHost(e.Conn) && (r.now < r.hostAwayAt() || !r.verdict.over) {
		return notHost()
	}
	if refusal := r.checkNoRoundIsOn(); refusal != nil {
		return refusal
	}
	r.planRounds, r.nextAt = nil, 0
	r.resetMatch()
	return nil
}

func (r *Room) resetMatch() {
	r.match = match{}
	if r.race != nil {
		r.race.MatchBefore = nil
	}
	r.rescore()
	r.announceAll()
}

func (r *Room) showMatch(h *Header) {
	if r.settings.hasMatch() {
		v := &r.verdict
		h.Match, h.Champion, h.Duels, h.Teams = &Match{v.rounds, v.over, v.bracket}, v.champion, v.duels, v.teams
		h.TeamNames = r.settings.teamNames()
	}
}

// soleBest gives the one of the racers whom compare puts before all others, or else 0.
func soleBest[T any](byRacer map[int]T, compare func(a, b int) int) int {
	racers := slices.SortedFunc(maps.Keys(byRacer), compare)
	if len(racers) == 0 || len(racers) > 1 && compare(racers[0], racers[1]) == 0 {
		return 0
	}
	return racers[0]
}
