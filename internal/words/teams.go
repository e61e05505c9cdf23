package words

var teams = [...]string{"team.1", "team.2", "team.3", "team.4", "team.5", "team.6", "team.7", "team.8"}

// Team names a team, from 1 to 8, as the pages do. Any other has no name.
func (l *Language) Team(team int) string {
	if team < 1 || team > len(teams) {
		return ""
	}
	return l.Text(teams[team-1])
}
