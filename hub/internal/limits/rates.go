package limits

import (
	"time"

	"golang.org/x/time/rate"
)

// Rates limit what one connection sends. The fastest people make 87 moves in a second.
type Rates struct {
	frames, moves, hints, reactions, refusals rate.Limiter
}

// NewRates returns those of a new connection.
func NewRates() *Rates {
	return &Rates{
		frames:    *rate.NewLimiter(100, 500),
		moves:     *rate.NewLimiter(200, 2000),
		hints:     *rate.NewLimiter(2, 60),
		reactions: *rate.NewLimiter(0.5, 5),
		refusals:  *rate.NewLimiter(100, 2000),
	}
}

// AllowFrames counts n frames, unless they are too many. A frame that is costly to answer counts as
// several.
func (r *Rates) AllowFrames(now time.Time, n int) bool { return r.frames.AllowN(now, n) }

// AllowMoves counts n moves, unless they are too many.
func (r *Rates) AllowMoves(now time.Time, n int) bool { return r.moves.AllowN(now, n) }

// AllowHint counts a hint, unless they are too many. The room has to work each out.
func (r *Rates) AllowHint(now time.Time) bool { return r.hints.AllowN(now, 1) }

// AllowReaction counts a reaction, unless they are too many.
func (r *Rates) AllowReaction(now time.Time) bool { return r.reactions.AllowN(now, 1) }

// Flooding counts a frame that went over a rate, and reports whether the client has ignored so
// many refusals that it should be cut off.
func (r *Rates) Flooding(now time.Time) bool { return !r.refusals.AllowN(now, 1) }
