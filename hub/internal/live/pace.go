package live

import "time"

const (
	tick    = 50 * time.Millisecond
	maxTick = time.Second
	// Ticks end on a grid, so that rooms share their wake-ups and their round trips to Redis.
	grid = 10 * time.Millisecond
	// Under overload, spectators get one frame in this many.
	spectatorShare = 4
)

// pace spaces a busy room's ticks. When the machine cannot keep up, the room wakes late; it then
// stretches its tick, which makes fewer and bigger frames and so takes load away.
type pace struct {
	beganAt time.Time
	lag     time.Duration // a running mean of how late the room wakes, and how far its work overruns
	ticks   int
}

func (p *pace) begin() { p.beganAt = time.Now() }

func (p *pace) waitOutTick() {
	// Spectators wait first: the racers' tick stretches only once the lag is as long as a tick.
	length := min(tick+max(0, 4*(p.lag-tick/2)), maxTick)
	due := p.beganAt.Add(length + grid/2).Truncate(grid)
	time.Sleep(time.Until(due))
	p.lag += (time.Since(due) - p.lag) / 8
	p.ticks++
}

func (p *pace) holdSpectators() bool { return p.lag > tick/4 && p.ticks%spectatorShare != 0 }
