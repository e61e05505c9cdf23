package redislog

import (
	"testing"
	"time"
)

// Redis's clock is five minutes ahead of the local one in these tests.
func local(ms int64) time.Time  { return time.UnixMilli(1e12 + ms) }
func remote(ms int64) time.Time { return local(ms).Add(5 * time.Minute) }

func TestTheClockFollowsRedis(t *testing.T) {
	var c clock
	for _, step := range []struct {
		what                            string
		sent, shown, received, at, want int64
	}{
		{"a slow first reply", 0, 100, 400, 400, 100},
		{"a quick reply mends it", 1000, 1001, 1001, 1500, 1500},
		{"a slow reply does no harm", 2000, 2001, 3900, 4000, 4000},
		{"nor does a slow request", 4000, 5900, 5901, 6000, 6000},
		{"Redis steps forward", 7000, 9000, 7000, 7500, 9500},
		{"Redis steps back, and the clock waits", 8000, 8000, 8000, 8500, 9500},
		{"until Redis has caught up", 10000, 10000, 10000, 10500, 10500},
	} {
		c.observe(local(step.sent), remote(step.shown), local(step.received))
		if got := c.at(local(step.at)); !got.Equal(remote(step.want)) {
			t.Errorf("%s: the clock is %v off", step.what, got.Sub(remote(step.want)))
		}
	}
}

func TestSilenceCountsOnlyWhileInTouch(t *testing.T) {
	var p presence
	beats := map[string]int64{"quiet": remote(0).UnixMilli(), "closed": -remote(0).UnixMilli()}
	beat := func(from, to int64, knewUs bool) {
		for ms := from; ms <= to; ms += 500 {
			p.observe(roll{sent: local(ms), received: local(ms), time: remote(ms), knewUs: knewUs || ms > from, beats: beats})
		}
	}
	want := func(why, instance string, now int64, want bool) {
		t.Helper()
		if _, alive := p.lastSeen(instance, local(now)); alive != want {
			t.Errorf("%s: alive is %v", why, alive)
		}
	}
	beat(0, 2500, false)
	want("closed", "closed", 2500, false)
	want("not silent for long", "quiet", 2500, true)
	beat(3000, 3000, true)
	want("silent", "quiet", 3000, false)

	want("may have just started", "stranger", 3100, true)
	beat(3500, 3500, true)
	want("would have shown by now", "stranger", 3600, false)

	want("Redis is out of reach", "quiet", 9000, true)
	beat(20000, 22000, true)
	want("has had no time to come back", "quiet", 22000, true)
	beat(22500, 23000, true)
	want("has had time", "quiet", 23000, false)

	beats = nil
	beat(23500, 24000, false)
	want("Redis has lost the beats", "stranger", 24000, true)
}
