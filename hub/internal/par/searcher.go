package par

import (
	"context"
	"time"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

const (
	// searchBudget is the working time that one board may take, rests and the
	// building of tables aside. A typical 4x4 takes a thousandth of it.
	searchBudget = 5 * time.Second

	// The worker rests after each spell of work, so that even on one processor a
	// race waits no longer than a spell, and keeps two thirds of the time.
	spell       = 500 * time.Microsecond
	restPerWork = 2
	longestRest = 50 * time.Millisecond
)

// searcher runs a solver in short spells.
type searcher struct {
	solver   solve.Solver
	resumed  time.Time     // when this spell began
	left     time.Duration // of this board's budget
	building bool
	giveUp   context.CancelFunc
}

func newSearcher(tablesDir string) *searcher {
	s := new(searcher)
	s.solver.CacheDir = tablesDir
	s.solver.Progress = func(percent int) { s.building = percent < 100 }
	s.solver.Yield = func() {
		if time.Since(s.resumed) >= spell {
			s.rest()
		}
	}
	return s
}

func (s *searcher) search(ctx context.Context, board puzzle.Board, budget time.Duration) (string, error) {
	ctx, s.giveUp = context.WithCancel(ctx)
	defer s.giveUp()
	defer s.rest() // a long queue of easy boards is long work too
	s.left, s.resumed = budget, time.Now()
	return s.solver.Solve(ctx, board)
}

// rest ends a spell. On a busy machine spells are interrupted and so take longer,
// which makes the rests longer too.
func (s *searcher) rest() {
	worked := time.Since(s.resumed)
	if !s.building {
		s.left -= worked
	}
	if s.left < 0 {
		s.giveUp()
	}
	time.Sleep(min(restPerWork*worked, longestRest))
	s.resumed = time.Now()
}
