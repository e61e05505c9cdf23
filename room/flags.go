package room

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/words"
)

const (
	// Honest racers often share a solution shorter than this.
	minCopiedMoves = 16
	// A solve of minBurstMoves or more that arrives within burstMs was not sent as it was played.
	minBurstMoves = 8
	burstMs       = 100
)

// flag finds, by racer, the solves that a host should look at twice.
func (race *race) flag(entrants []entrant) map[int][]Phrase {
	solvers := slices.DeleteFunc(slices.Clone(entrants), func(e entrant) bool {
		return !e.Run.hasSolved() || e.Level != ""
	})
	flags := make(map[int][]Phrase)
	// Honest racers find the same way on a shallow board, or when the method has shown it.
	if !race.Rush && race.Depth == 0 {
		flagCopies(slices.DeleteFunc(slices.Clone(solvers), func(e entrant) bool { return e.Run.Hints > 0 || e.Run.HeadStart.Moves > 0 }), flags)
	}
	for _, e := range solvers {
		if run := e.Run; e.ID != race.Challenger && len(run.Letters) >= minBurstMoves && run.LastArrival-run.FirstArrival < burstMs {
			id := "flag.burst"
			if run.Reconnected {
				id = "flag.burstAfterBreak"
			}
			flags[e.ID] = append(flags[e.ID], words.Say(id, "count", len(run.Letters)))
		}
	}
	return flags
}

// flagCopies marks solves that are nearly the moves of an earlier one. Sorting by letters puts such
// solves side by side, so a room of a thousand needs no million comparisons.
func flagCopies(solvers []entrant, flags map[int][]Phrase) {
	slices.SortStableFunc(solvers, func(a, b entrant) int { return bytes.Compare(a.Run.Letters, b.Run.Letters) })
	for len(solvers) > 0 {
		n := 1
		for n < len(solvers) && isCopy(solvers[n-1].Run.Letters, solvers[n].Run.Letters) {
			n++
		}
		first := slices.MinFunc(solvers[:n], func(a, b entrant) int {
			return cmp.Compare(a.Run.GoAt+int64(a.Run.Ms), b.Run.GoAt+int64(b.Run.Ms))
		})
		for _, e := range solvers[:n] {
			if e.ID != first.ID {
				shared := sharedStart(first.Run.Letters, e.Run.Letters)
				flags[e.ID] = append(flags[e.ID], words.Say("flag.copied", "shared", shared, "count", len(e.Run.Letters), "name", first.Name))
			}
		}
		solvers = solvers[n:]
	}
}

// isCopy holds when two solves share their first three quarters.
func isCopy(a, b []byte) bool {
	shared := sharedStart(a, b)
	return shared >= minCopiedMoves && 4*shared >= 3*min(len(a), len(b))
}

func sharedStart(a, b []byte) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
