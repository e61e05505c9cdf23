package room

import (
	"cmp"
	"slices"
)

const (
	maxGhosts = 4
	// A longer run is shown by its progress alone, which keeps four ghosts within what a viewer may be behind.
	maxGhostMoves = 2500
	ghostSamples  = 100
)

// A Ghost is a finished run of the open round that is on, for a later racer to race against.
type Ghost struct {
	Racer   int    `json:"racer"`
	Name    string `json:"name"`
	Solved  bool   `json:"solved"`
	Ms      int    `json:"ms"`
	Moves   int    `json:"moves"`
	Boards  int    `json:"boards,omitempty"`
	Claimed bool   `json:"claimed,omitempty"`
	// Letters and At are left out where boards are hidden, and of a very long run.
	Letters string  `json:"letters,omitempty"`
	At      []int32 `json:"at,omitempty"`
	// Progress has rows of a time since go, the board's distance then, and a rush's boards solved.
	Progress [][3]int `json:"progress"`
}

func (s *seat) mayBeGhost() bool {
	return s != nil && s.Run != nil && !s.isRacing() && s.Run.hasSolved()
}

// chooseGhosts gives, best first: the challenger, the leader, and those whose points over the term are
// nearest the racer's. Where those tell nothing, it takes the middle of the field.
func (r *Room) chooseGhosts(own *seat) (ids []int) {
	field := slices.DeleteFunc(r.rankRound(), func(e entrant) bool { return !e.mayBeGhost() })
	gap := func(i int) int {
		if i == 0 || field[i].ID == r.race.Challenger {
			return -1
		}
		return abs(field[i].termPoints() - own.termPoints())
	}
	positions := make([]int, len(field))
	for i := range positions {
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(a, b int) int {
		return cmp.Or(gap(a)-gap(b), abs(a-len(field)/2)-abs(b-len(field)/2))
	})
	for _, i := range slices.Sorted(slices.Values(positions[:min(len(field), maxGhosts)])) {
		ids = append(ids, field[i].ID)
	}
	return ids
}

func abs(n int) int { return max(n, -n) }

// Ghosts are those that race beside a racer. They are nil unless its run of an open round is on.
func (r *Room) Ghosts(racer int) []Ghost {
	own := r.byID[racer]
	if own == nil || !r.openRoundIsOn() || !r.isRunning(own) {
		return nil
	}
	ghosts := []Ghost{}
	for _, id := range own.Run.Ghosts {
		s := r.byID[id]
		if !s.mayBeGhost() {
			continue // it has been removed, or is on another run
		}
		run := s.Run
		ghost := Ghost{
			Racer: id, Name: s.Name, Solved: true, Ms: run.Ms, Moves: len(run.Letters), Boards: run.Boards,
			Claimed: run.Claimed, Progress: r.race.progress(run),
		}
		if r.mayShowGhostsMoves() && len(run.Letters) <= maxGhostMoves {
			ghost.Letters, ghost.At = string(run.Letters), slices.Clone(run.Times)
		}
		ghosts = append(ghosts, ghost)
	}
	return ghosts
}

// progress samples a run too sparsely for its moves to be worked out, and has each of its solves.
func (race *race) progress(u *run) [][3]int {
	const minStride = 4
	w := race.walkFromStart()
	rows, stride := [][3]int{{0, w.board.Distance(), 0}}, max(minStride, len(u.Letters)/ghostSamples)
	for i, letter := range u.Letters {
		if _, solves := w.move(letter); solves || (i+1)%stride == 0 {
			rows = append(rows, [3]int{int(u.Times[i]), w.board.Distance(), min(w.solved, u.Boards)}) // a race counts no boards
		}
	}
	return rows
}
