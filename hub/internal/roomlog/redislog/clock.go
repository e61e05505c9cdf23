package redislog

import (
	"sync"
	"time"
)

// A clock tells Redis's time from the local monotonic clock, so the local wall clock plays no part.
type clock struct {
	mu            sync.Mutex
	local, remote time.Time // one moment, by each clock
	latest        time.Time
}

// observe takes in that Redis's clock showed remote at some moment between sent and received. It
// corrects the clock by no more than that proves, so a slow reply does no harm.
func (c *clock) observe(sent, remote, received time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch moment := c.local.Add(remote.Sub(c.remote)); {
	case c.remote.IsZero():
		c.local, c.remote = received, remote // the latest it can have been, so that corrections go forward
	case moment.Before(sent):
		c.local, c.remote = sent, remote
	case moment.After(received):
		c.local, c.remote = received, remote
	}
}

// at returns Redis's time at a local moment. After a correction backwards it stands still.
func (c *clock) at(local time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := c.remote.Add(local.Sub(c.local)); now.After(c.latest) {
		c.latest = now
	}
	return c.latest
}
