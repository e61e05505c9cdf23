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

func TestACrowdsTickLeavesTimeToWriteItsFramesUnlessTheMachineIsBehind(t *testing.T) {
	at := time.UnixMilli(1e12)
	for _, c := range []struct {
		viewers   int
		lag, want time.Duration
	}{{400, 0, tick}, {1000, 0, 40 * time.Millisecond}, {5000, 0, tick - maxLead}, {5000, tick / 2, tick}} {
		for _, shared := range []bool{false, true} {
			pace := newCadence(shared)
			if pace.viewers, pace.lag = c.viewers, c.lag; pace.endOfTick(at).Sub(at) != c.want {
				t.Errorf("with %d viewers, waking %v late, the tick is %v, want %v", c.viewers, c.lag, pace.endOfTick(at).Sub(at), c.want)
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
