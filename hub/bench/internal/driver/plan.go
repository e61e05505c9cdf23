package driver

import (
	"cmp"
	"slices"
	"time"
)

// Where rounds end, racers stop this long before, and the host starts the next this long after. They
// move again after four times as long, which leaves room for a countdown of a second.
const pause = 500 * time.Millisecond

// An action is something that a seat does, at a time from the start of its stage.
type action struct {
	at   time.Duration
	seat *seat
	do   func(c *Crowd, s *seat, scheduled time.Duration)
}

// plan puts each move at a random time within its own interval. Evenly spaced moves would keep step
// with a server's ticks, to its gain or loss by chance. The stage begins so long into the play.
func (c *Crowd) plan(stage Stage, into time.Duration) []action {
	var actions []action
	interval := time.Second / time.Duration(stage.Pace)
	for i, r := range c.rooms[:stage.Rooms] {
		// The rooms' first ends are spread evenly over one round.
		firstEnd := pause + stage.Round*time.Duration(i)/time.Duration(stage.Rooms) - into
		rests := func(at time.Duration) bool {
			return stage.Round > 0 && at >= firstEnd-pause && (at-firstEnd+pause)%stage.Round < 5*pause
		}
		add := func(a action) {
			if a.at >= 0 && a.at < stage.Length {
				actions = append(actions, a)
			}
		}
		for end := firstEnd; stage.Round > 0 && end < stage.Length; end += stage.Round {
			add(action{end, r.seats[0], func(c *Crowd, s *seat, _ time.Duration) { c.protocol.end(c, s.room) }})
			add(action{end + pause, r.seats[0], func(c *Crowd, s *seat, _ time.Duration) { c.start(s.room) }})
		}
		for _, racer := range r.seats[:r.racers] {
			for from := time.Duration(0); from < stage.Length; from += interval {
				if at := from + time.Duration(c.random.Int64N(int64(interval))); !rests(at) {
					add(action{at, racer, (*Crowd).move})
				}
			}
		}
	}
	slices.SortFunc(actions, func(a, b action) int { return cmp.Compare(a.at, b.at) })
	return actions
}
