package limits

import (
	"time"

	"golang.org/x/time/rate"
)

// A Pace limits what one connection sends. The fastest people make 87 moves in a second.
type Pace struct {
	frames, moves, refusals rate.Limiter
}

// NewPace returns the pace of a new connection.
func NewPace() *Pace {
	return &Pace{
		frames:   *rate.NewLimiter(100, 500),
		moves:    *rate.NewLimiter(200, 2000),
		refusals: *rate.NewLimiter(100, 2000),
	}
}

// AllowFrames counts n frames, unless they are too many. A frame that is costly to answer counts as
// several.
func (p *Pace) AllowFrames(now time.Time, n int) bool { return p.frames.AllowN(now, n) }

// AllowMoves counts n moves, unless they are too many.
func (p *Pace) AllowMoves(now time.Time, n int) bool { return p.moves.AllowN(now, n) }

// Flooding counts a frame that went over the pace, and reports whether the client has ignored so
// many refusals that it should be cut off.
func (p *Pace) Flooding(now time.Time) bool { return !p.refusals.AllowN(now, 1) }
