package live

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAnInputWaitsOnlyInABusyRoomAndNeverPastATick(t *testing.T) {
	for _, shared := range []bool{false, true} {
		c := newCadence(shared)
		c.busyAt = time.UnixMilli(1e12)
		for ms := range 300 {
			at := c.busyAt.Add(time.Duration(ms) * time.Millisecond)
			if c.isQuiet(at) != (ms > 100) {
				t.Fatalf("%d ms after its last frame, the room is quiet: %t", ms, c.isQuiet(at))
			}
			if wait := c.endOfTick(at).Sub(at); wait > tick || wait <= tick/2 {
				t.Fatalf("an input at %d ms waits %v", ms, wait)
			}
		}
	}
}

func TestUnderOverloadSpectatorsWaitFirstAndTheTickStretchesAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCadence(false)
		for _, step := range []struct {
			late      time.Duration
			held      int // of 100 ticks
			stretched bool
		}{{0, 0, false}, {20 * time.Millisecond, 75, false}, {time.Minute, 75, true}, {0, 0, false}} {
			held := 0
			for n := range 200 {
				c.sleepUntil(time.Now().Add(-step.late))
				if c.holdSpectators() && n >= 100 {
					held++
				}
			}
			if length := c.length(); held != step.held || (length > tick) != step.stretched || length > maxTick {
				t.Errorf("waking %v late, the tick is %v, and spectators wait in %d of 100", step.late, length, held)
			}
		}
	})
}
