package room

const maxGoal = 100_000

// A Tally is what a round that is being raced has brought its teams, or everyone together, so far.
type Tally struct {
	// Teams are as they would stand if the round ended now.
	Teams []Team `json:"teams,omitempty"`
	// Boards is how many have been solved towards the round's goal.
	Boards int `json:"boards"`
}

// Tally is nil unless a round with teams or a goal is being raced.
func (r *Room) Tally() *Tally {
	switch {
	case r.phase != Racing:
	case r.race.Goal != 0:
		return &Tally{Boards: r.boardsTogether()}
	case r.race.InMatch && r.settings.Teams != 0:
		return &Tally{Teams: r.rankTeams(append(r.counted(), r.outcomeOf(r.results(r.rankRound()))))}
	}
	return nil
}

func (r *Room) boardsTogether() (boards int) {
	for _, s := range r.seats {
		if s.Run != nil && r.scores(s) {
			boards += s.Run.Boards
		}
	}
	return boards
}
