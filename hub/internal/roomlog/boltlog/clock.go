package boltlog

import (
	"sync"
	"time"
)

// A clock is the wall clock, but for steps back. The monotonic clock alone would not do, because it
// stops while a laptop sleeps.
type clock struct {
	mu   sync.Mutex
	base time.Time
}

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	wall := time.Now()
	steady := c.base.Round(0).Add(wall.Sub(c.base))
	if c.base.IsZero() || wall.Round(0).After(steady) {
		c.base = wall
		return wall.Round(0)
	}
	return steady
}
