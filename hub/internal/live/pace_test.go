package live

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAnInputWaitsOnlyInABusyRoomAndNeverPastATick(t *testing.T) {
	for _, shared := range []bool{false, true} {
		p := newPace(shared)
		p.busyAt = time.UnixMilli(1e12)
		for ms := range 300 {
			at := p.busyAt.Add(time.Duration(ms) * time.Millisecond)
			if p.isQuiet(at) != (ms > 100) {
				t.Fatalf("%d ms after its last frame, the room is quiet: %t", ms, p.isQuiet(at))
			}
			if wait := p.endOfTick(at).Sub(at); wait > tick || wait <= tick/2 {
				t.Fatalf("an input at %d ms waits %v", ms, wait)
			}
		}
	}
}

func TestUnderOverloadSpectatorsWaitFirstAndTheTickStretchesAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPace(false)
		for _, step := range []struct {
			late      time.Duration
			held      int // of 100 ticks
			stretched bool
		}{{0, 0, false}, {20 * time.Millisecond, 75, false}, {time.Minute, 75, true}, {0, 0, false}} {
			held := 0
			for n := range 200 {
				p.sleepUntil(time.Now().Add(-step.late))
				if p.holdSpectators() && n >= 100 {
					held++
				}
			}
			if length := p.length(); held != step.held || (length > tick) != step.stretched || length > maxTick {
				t.Errorf("waking %v late, the tick is %v, and spectators wait in %d of 100", step.late, length, held)
			}
		}
	})
}
