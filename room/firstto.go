package room

const maxFirstTo = 100

// judgeFirstTo gives a round to each who solved in first place. Two who get there together play on
// until one leads.
func judgeFirstTo(outcomes []outcome, needed int, isSeated func(int) bool) verdict {
	wins := map[int]int{}
	v := verdict{wins: wins, compare: func(a, b int) int { return wins[b] - wins[a] }}
	for _, o := range outcomes {
		for _, m := range o.Marks {
			if m.Won && isSeated(m.Racer) {
				wins[m.Racer]++
			}
		}
		if leader := soleBest(wins, v.compare); wins[leader] >= needed {
			v.over, v.champion = true, leader
			break
		}
	}
	return v
}
