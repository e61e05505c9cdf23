package room

import "cmp"

// A Standing is a racer's place over all the rounds that count.
type Standing struct {
	Racer  int    `json:"racer"`
	Name   string `json:"name"`
	Place  int    `json:"place"`
	Points int    `json:"points"`
	// TotalMs counts a rush, and a round that the racer missed or did not finish, as its whole limit.
	TotalMs int  `json:"totalMs"`
	Bot     bool `json:"bot,omitempty"`
	// Person is the racer's id in a portal.
	Person string `json:"person,omitempty"`
	// Team, Wins and AverageMs are of the present match.
	Team      int `json:"team,omitempty"`
	Wins      int `json:"wins,omitempty"`
	AverageMs int `json:"averageMs,omitempty"`
}

// Standings ranks this lesson's racers: by the match, once it has had a round, and otherwise by points,
// with total time as the tie-break, or the other way round. A classroom's standings leave bots out.
func (r *Room) Standings() []Standing {
	standings, v := make([]Standing, 0, len(r.seats)), &r.verdict
	for _, s := range r.seats {
		if r.scores(s) {
			standings = append(standings, r.standingOf(s))
		}
	}
	if standings = r.ranked(standings); v.compare != nil && v.rounds > 0 {
		rank(standings, func(s *Standing) *int { return &s.Place }, func(a, b Standing) int {
			if order := v.compare(a.Racer, b.Racer); order != 0 || v.ties {
				return order
			}
			return r.compareTotals(a, b)
		})
	}
	return standings
}

func (r *Room) standingOf(s *seat) Standing {
	return Standing{
		Racer: s.ID, Name: s.Name, Points: s.Points, TotalMs: r.totalMs(s), Bot: s.Bot, Person: s.Person,
		Team: s.Team, Wins: r.verdict.wins[s.ID], AverageMs: r.verdict.averages[s.ID],
	}
}

// Term goes by points and total time, over all lessons. It also has those who have not come to this one.
func (r *Room) Term() []Standing {
	standings := make([]Standing, 0, len(r.seats)+len(r.bench))
	for s := range r.everySeat {
		if !r.scores(s) || r.hasLeftForGood(s) {
			continue
		}
		ms := r.earlierMs - s.Earlier.SavedMs + r.totalMs(s)
		standings = append(standings, Standing{Racer: s.ID, Name: s.Name, Points: s.termPoints(), TotalMs: ms, Bot: s.Bot, Person: s.Person})
	}
	return r.ranked(standings)
}

func (r *Room) ranked(standings []Standing) []Standing {
	rank(standings, func(s *Standing) *int { return &s.Place }, r.compareTotals)
	return standings
}

func (r *Room) compareTotals(a, b Standing) int {
	byPoints, byTime := cmp.Compare(b.Points, a.Points), cmp.Compare(a.TotalMs, b.TotalMs)
	if r.settings.StandingsBy == "time" {
		return cmp.Or(byTime, byPoints)
	}
	return cmp.Or(byPoints, byTime)
}

func (r *Room) scores(s *seat) bool { return !s.Bot || !r.settings.isClassroom() }

func (r *Room) totalMs(s *seat) int { return r.countedMs - s.SavedMs }

// points gives each ranked entrant who solved one point, and one more for each other entrant who
// did not beat them.
func (r *Room) points(entrants []entrant) []int {
	points, behind := make([]int, len(entrants)), 0
	for i := len(entrants) - 1; i >= 0; i-- {
		if r.scores(entrants[i].seat) {
			behind++
		}
		points[i] = behind
	}
	for i, e := range entrants {
		points[i] = points[e.place-1] // the first of those who share the place
	}
	for i, e := range entrants {
		if !e.Run.hasSolved() || !r.scores(e.seat) {
			points[i] = 0
		}
	}
	return points
}

// count adds a round to the standings, or with sign -1 takes it out again.
func (r *Room) count(record *Record, sign int) {
	limit, owner, isEarlier := record.LimitSeconds*1000, r.Owners(), record.Round <= r.roundsBefore()
	if isEarlier {
		r.earlierMs += sign * limit
	} else {
		r.countedMs += sign * limit
	}
	for _, result := range record.Results {
		s := r.seatWithID(owner(record.Round, result.Racer))
		if s == nil || !result.Solved {
			continue
		}
		points, savedMs := &s.Points, &s.SavedMs
		if isEarlier {
			points, savedMs = &s.Earlier.Points, &s.Earlier.SavedMs
		}
		if *points += sign * result.Points; !record.Rush {
			*savedMs += sign * (limit - result.Ms)
		}
	}
}

// rescore works out the verdict and the places anew. It must follow any change to the points, the rounds
// that count, the match, or the settings that these go by.
func (r *Room) rescore() {
	if r.judge(); r.verdict.over {
		r.nextAt = 0
	}
	for _, standing := range r.Standings() {
		if r.countedMs == 0 {
			standing.Place = 0
		}
		r.byID[standing.Racer].Standing = standing.Place
	}
}

// rescoreSeats follows a seat's coming or going. Outside a match that ranks racers, one without a place
// moves nobody's, so a crowd that arrives is not sorted again for each newcomer.
func (r *Room) rescoreSeats(hasPlace bool) {
	switch {
	case hasPlace || r.verdict.compare != nil:
		r.rescore()
		r.announceAll()
	case r.settings.Teams != 0:
		r.judge()
		r.announce(HeaderChanged)
	}
}
