package rows

import "slices"

// A pair that is at most nearMoves from home goes straight there. Parking it would take a nearly
// solved board apart.
const nearMoves = 5

// A pair is the last two cells of a row, or the two of a column. The first tile belongs in cell, and
// the second in corner.
type pair struct {
	cell, corner int
	outward      int    // from either cell to its neighbour in the unsolved part
	turn         string // takes both tiles home, once they are lined up and the blank is in cell
	window       []int  // the cells around them: few enough to search for both tiles at once
}

func (p pair) isHome(at places) bool { return at.first == p.cell && at.second == p.corner }

// isParked holds unless the second tile is shut in behind the first.
func (p pair) isParked(at places) bool {
	return at.first == p.corner && at.second != p.cell && (at.blank != p.cell || at.second != p.cell+p.outward)
}

func (p pair) surrounds(at places) bool {
	return slices.Contains(p.window, at.first) && slices.Contains(p.window, at.second) && slices.Contains(p.window, at.blank)
}

// place returns the next step towards filling the pair's cells.
func (s *solver) place(p pair) Step {
	first, second := p.cell+1, p.corner+1
	at, beside := s.find(first, second), p.corner+p.outward
	step := Step{Kind: Turn, Tile: second, Cell: p.corner, Partner: first, Placed: s.placed()}
	if p.surrounds(at) {
		if step.Moves = s.walk(p.window, first, second, p.isHome); len(step.Moves) <= nearMoves {
			return step
		}
	}
	switch {
	case !p.isParked(at):
		step.Kind, step.Tile, step.Partner, step.Moves = Park, first, second, s.park(p, at)
	case at.second != beside:
		s.fixed[p.corner] = true
		step.Kind, step.Cell, step.Moves = Follow, beside, s.bring(second, beside)
	default:
		s.fixed[p.corner], s.fixed[beside] = true, true
		step.Moves = s.walk(s.open(), nowhere, nowhere, func(at places) bool { return at.blank == p.cell }) + p.turn
	}
	return step
}

func (s *solver) park(p pair, at places) string {
	switch {
	case p.surrounds(at):
		return s.walk(p.window, p.cell+1, p.corner+1, p.isParked)
	case at.first != p.corner:
		return s.bring(p.cell+1, p.corner)
	}
	// The second tile is shut in, and the blank has to come and let it out.
	return s.walk(s.open(), nowhere, nowhere, func(at places) bool { return slices.Contains(p.window, at.blank) })
}
