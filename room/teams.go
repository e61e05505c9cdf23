package room

import (
	"cmp"
	"math"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

const maxTeams = 8

// A Team is one team's place in the match.
type Team struct {
	Team    int `json:"team"` // from 1
	Place   int `json:"place"`
	Members int `json:"members"`
	// Score adds up, round by round, the mean of those who raced for it: of their points, or of their
	// boards in a rush. Latest is what the latest round gave.
	Score  float64 `json:"score"`
	Latest float64 `json:"latest"`
}

func isTeam(team int) bool { return team >= 0 && team <= maxTeams }

// teamSizes has one count for each team.
func (r *Room) teamSizes() []int {
	sizes := make([]int, maxTeams+1)
	for _, s := range r.seats {
		sizes[s.Team]++
	}
	return sizes[1 : r.settings.Teams+1]
}

// rankTeams goes by the team that a racer was on in each round, so a move takes nothing along.
func (r *Room) rankTeams(outcomes []outcome) []Team {
	var teams []Team
	for i, size := range r.teamSizes() {
		teams = append(teams, Team{Team: i + 1, Members: size})
	}
	for _, o := range outcomes {
		var sums, counts [maxTeams + 1]int
		for _, m := range o.Marks {
			if r.isSeated(m.Racer) {
				sums[m.Team], counts[m.Team] = sums[m.Team]+m.Score, counts[m.Team]+1
			}
		}
		for i := range teams {
			teams[i].Latest = float64(sums[i+1]) / float64(max(1, counts[i+1]))
			teams[i].Score += teams[i].Latest
		}
	}
	for i := range teams { // two teams that show the same score share a place
		teams[i].Score, teams[i].Latest = math.Round(100*teams[i].Score)/100, math.Round(100*teams[i].Latest)/100
	}
	rank(teams, func(t *Team) *int { return &t.Place }, func(a, b Team) int { return cmp.Compare(b.Score, a.Score) })
	return teams
}

// joinTeam puts a seat that is about to be added on the smallest team, unless it is back with its own.
func (r *Room) joinTeam(s *seat) {
	switch {
	case r.settings.Teams == 0 || !r.scores(s):
		s.Team = 0
	case !s.hasHistory() || s.Team == 0 || s.Team > r.settings.Teams:
		sizes := r.teamSizes()
		s.Team = 1 + slices.Index(sizes, slices.Min(sizes))
	}
}

// dealTeams deals everyone out in the given order, there and back, so that no team always picks first.
// Those who are here come first, so that their numbers are even.
func (r *Room) dealTeams(compare func(a, b *seat) int) {
	teams, dealt, seats := r.settings.Teams, 0, slices.Clone(r.seats)
	isAway := func(s *seat) int {
		if r.isHere(s) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(seats, func(a, b *seat) int { return cmp.Or(isAway(a)-isAway(b), compare(a, b)) })
	for _, s := range seats {
		if s.Team = 0; teams != 0 && r.scores(s) {
			turn := dealt % (2 * teams)
			s.Team, dealt = 1+min(turn, 2*teams-1-turn), dealt+1
		}
	}
}

func inJoiningOrder(_, _ *seat) int { return 0 }

func (r *Room) shuffleTeams(e *Entry) *Error {
	return r.newTeams(func(a, b *seat) int { return byLot(hashed(e.Chance), a.ID, b.ID) })
}

func (r *Room) balanceTeams(*Entry) *Error {
	return r.newTeams(func(a, b *seat) int { return b.termPoints() - a.termPoints() })
}

// newTeams start from nothing.
func (r *Room) newTeams(compare func(a, b *seat) int) *Error {
	if refusal := cmp.Or(r.checkHasTeams(), r.checkMatchIsAtRest()); refusal != nil {
		return refusal
	}
	r.dealTeams(compare)
	r.resetMatch()
	return nil
}

func (r *Room) checkHasTeams() *Error {
	if r.settings.Teams == 0 {
		return refuse(errcode.BadSettings, "refusal.match.noTeams")
	}
	return nil
}

func (r *Room) setTeam(s *seat, e *Entry) *Error {
	if refusal := cmp.Or(r.checkHasTeams(), within("team", e.N, 1, r.settings.Teams)); refusal != nil {
		return refusal
	}
	if !r.scores(s) {
		return refuse(errcode.NoRacer, "refusal.match.botTeam")
	}
	s.Team = e.N
	r.judge() // teams move nobody's place
	r.announce(HeaderChanged)
	r.announceSeat(s)
	return nil
}
