package live

import "time"

const (
	tick    = 50 * time.Millisecond
	maxTick = time.Second
	// Ticks end on a grid, so that rooms share their wake-ups. Round trips to a shared log are worth
	// a coarser one, though that makes a few more frames.
	grid       = 5 * time.Millisecond
	sharedGrid = 25 * time.Millisecond
	// Under overload, spectators get one frame in this many.
	spectatorShare = 4
)

// pace spaces a busy room's steps. Frames are nearly all of a server's cost, so a tick runs from its
// first input, and not from the last step: no input waits longer, and fewer frames carry them. When
// the machine cannot keep up, the room wakes late; it then stretches its tick, which makes fewer and
// bigger frames and so takes load away.
type pace struct {
	grid   time.Duration
	busyAt time.Time     // when the last step that did something began
	lag    time.Duration // a running mean of how late the room wakes, and how far its work overruns
	ticks  int
}

func newPace(sharedLog bool) pace {
	if sharedLog {
		return pace{grid: sharedGrid}
	}
	return pace{grid: grid}
}

// length stretches only once the lag is half a tick, by when spectators have been made to wait.
func (p *pace) length() time.Duration { return min(tick+max(0, 4*(p.lag-tick/2)), maxTick) }

// isQuiet reports whether an input at this time may leave at once.
func (p *pace) isQuiet(at time.Time) bool { return at.Sub(p.busyAt) > 2*tick }

// endOfTick is the end of a tick that began at the given time.
func (p *pace) endOfTick(began time.Time) time.Time { return began.Add(p.length()).Truncate(p.grid) }

func (p *pace) sleepUntil(due time.Time) {
	time.Sleep(time.Until(due))
	p.lag += (time.Since(due) - p.lag) / 8
}

func (p *pace) holdSpectators() bool {
	p.ticks++
	return p.lag > tick/4 && p.ticks%spectatorShare != 0
}
