package live

import (
	"testing"
	"time"
)

// crossMoves has Ada and Bob move on an instance each for two seconds. It gives the longest that Ada's
// moves took to reach Bob, and how many frames he got.
func crossMoves(s *scene, ada, bob *visitor) (longest time.Duration, frames int) {
	var sentAt []time.Time
	seen := 0
	for ms := range 2300 {
		if ms == 300 { // by when each instance knows of the other
			longest = 0
			frames, _ = bob.state()
		}
		if ms%7 == 0 {
			_, _ = ada.fidget(1), bob.fidget(1)
			sentAt = append(sentAt, time.Now())
		}
		s.wait(time.Millisecond)
		if seen < len(sentAt) {
			longest = max(longest, time.Since(sentAt[seen]))
		}
		seen = bob.entriesOf(1)
	}
	after, _ := bob.state()
	return longest, after - frames
}

func (v *visitor) entriesOf(racer int) (n int) {
	for _, e := range v.got("moves") {
		for _, m := range e.Moves {
			if m.Racer == racer {
				n++
			}
		}
	}
	return n
}

func TestAMoveThatCrossesInstancesWaitsOneTickAndNeedsNoFrameOfItsOwn(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		ada, bob := a.join("Ada"), s.boot("b").join("Bob")
		a.join("Host").start()
		if longest, frames := crossMoves(s, ada, bob); longest > tick+gatherFor+time.Millisecond || frames > 41 {
			t.Errorf("moves took up to %v, in %d frames", longest, frames)
		}
	})
}

func TestABatchThatComesLateIsPassedOnWithinTheTick(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		const late = 15 * time.Millisecond
		ada, bob := a.join("Ada"), s.boot("b").join("Bob")
		a.join("Host").start()
		a.log.change(func() { a.log.delay = late })
		if longest, frames := crossMoves(s, ada, bob); longest > tick+late+gatherFor+time.Millisecond || frames > 82 {
			t.Errorf("moves took up to %v, in %d frames", longest, frames)
		}
	})
}
