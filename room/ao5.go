package room

import (
	"cmp"
	"slices"
)

const averagedRounds = 5

// A series is one racer's solves, quickest first.
type series []int

// average drops the best and the worst of five. A round without a solve is the worst, so with two of
// those there is no average, and it gives 0.
func (s series) average(rounds int) int {
	if rounds < averagedRounds || len(s) < averagedRounds-1 {
		return 0
	}
	return (s[1] + s[2] + s[3] + 1) / 3
}

func (s series) total() (ms int) {
	for _, solve := range s {
		ms += solve
	}
	return ms
}

// judgeAverages ranks by the average, and then by the best solve. Those without an average follow, as
// does everyone until the fifth round: by how many they solved, and how quickly.
func judgeAverages(outcomes []outcome, isSeated func(int) bool) verdict {
	v, solves := verdict{ties: true, over: len(outcomes) >= averagedRounds, times: map[int][]int{}, averages: map[int]int{}}, map[int]series{}
	for i, o := range outcomes {
		for _, m := range o.Marks {
			if v.times[m.Racer] == nil {
				v.times[m.Racer] = make([]int, len(outcomes))
			}
			if v.times[m.Racer][i] = m.Ms; m.Ms != 0 && isSeated(m.Racer) {
				solves[m.Racer] = append(solves[m.Racer], m.Ms)
			}
		}
	}
	averages := v.averages
	for racer, s := range solves {
		slices.Sort(s)
		averages[racer] = s.average(len(outcomes))
	}
	v.compare = func(a, b int) int {
		if averages[a] != 0 && averages[b] != 0 {
			return cmp.Or(averages[a]-averages[b], solves[a][0]-solves[b][0])
		}
		return cmp.Or(len(solves[b])-len(solves[a]), solves[a].total()-solves[b].total())
	}
	if v.over {
		v.champion = soleBest(solves, v.compare)
	}
	return v
}
