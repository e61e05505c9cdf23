package live

import "time"

const (
	tick    = 50 * time.Millisecond
	maxTick = time.Second
	// Ticks end on a grid, so that rooms share their wake-ups. Round trips to a shared log are worth
	// a coarser one, though that makes a few more frames.
	grid       = 5 * time.Millisecond
	sharedGrid = 25 * time.Millisecond
	// A crowd's frames take so long to write that its tick ends that much sooner, within a limit.
	writeTime = 10 * time.Microsecond
	maxLead   = 15 * time.Millisecond
	// Under overload, spectators get one frame in this many.
	spectatorShare = 4
)

// cadence spaces a busy room's steps. Frames are nearly all of a server's cost, so a tick runs from its
// first input, and not from the last step: no input waits longer, and fewer frames carry them. When
// the machine cannot keep up, the room wakes late; it then stretches its tick, which makes fewer and
// bigger frames and so takes load away.
type cadence struct {
	grid    time.Duration
	busyAt  time.Time     // when the last step that did something began
	lag     time.Duration // a running mean of how late the room wakes, and how far its work overruns
	ticks   int
	viewers int
	heardAt time.Time // when the log last told of a batch
}

func newCadence(sharedLog bool) cadence {
	if sharedLog {
		return cadence{grid: sharedGrid}
	}
	return cadence{grid: grid}
}

// length stretches only once the lag is half a tick, by when spectators have been made to wait.
func (c *cadence) length() time.Duration { return min(tick+max(0, 4*(c.lag-tick/2)), maxTick) }

// isQuiet reports whether an input at this time may leave at once.
func (c *cadence) isQuiet(at time.Time) bool { return at.Sub(c.busyAt) > 2*tick }

// endOfTick is the end of a tick that began at the given time.
func (c *cadence) endOfTick(began time.Time) time.Time {
	if c.isSpread(began) { // so that all its instances log at the same moment
		return began.Add(c.length()).Truncate(tick)
	}
	if lead := min(time.Duration(c.viewers)*writeTime, maxLead); lead >= grid && !c.isBehind() {
		return began.Add(tick - lead).Truncate(grid)
	}
	return began.Add(c.length()).Truncate(c.grid)
}

// isSpread holds for a room that is busy, and open on another instance too, unless this one is overloaded.
// A distant log alone can put a room behind, and such a room gains the most from passing batches on.
func (c *cadence) isSpread(at time.Time) bool { return at.Sub(c.heardAt) < 4*tick && c.lag <= tick/2 }

func (c *cadence) isBehind() bool { return c.lag > tick/4 }

func (c *cadence) sleepUntil(due time.Time) {
	time.Sleep(time.Until(due))
	c.lag += (time.Since(due) - c.lag) / 8
}

func (c *cadence) holdSpectators() bool {
	c.ticks++
	return c.isBehind() && c.ticks%spectatorShare != 0
}
