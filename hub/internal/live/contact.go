package live

import "github.com/sliderace/sliderace/room"

const (
	// A log that keeps a room waiting for slowMs has held up boards enough to matter to the times.
	slowMs = 250
	// After longBreakMs the guests are told, and absent racers are given time to return.
	longBreakMs = 2000
)

// contact is how a room has been getting on with its log, and what its racers are owed for that.
type contact struct {
	upToDateAt int64
	failedAt   int64         // when the present run of failures began, or 0
	outage     *room.Details // of an Outage entry that is yet to be logged
}

func (c *contact) isBroken() bool { return c.failedAt != 0 }

func (c *contact) isLongBroken(now int64) bool { return c.isBroken() && now-c.failedAt >= longBreakMs }

func (c *contact) heard(now int64) {
	if !c.isBroken() {
		c.upToDateAt = now
	}
}

func (c *contact) failed(began int64) {
	if !c.isBroken() {
		c.failedAt = began
	}
}

func (c *contact) succeeded(began, now int64, racing bool) {
	if c.isBroken() {
		began = c.failedAt
	}
	switch waited := now - began; {
	case waited >= longBreakMs:
		c.outage = &room.Details{Since: c.upToDateAt + 1, Seconds: int(waited / 1000)}
	case waited >= slowMs && racing:
		c.outage = &room.Details{Since: c.upToDateAt + 1}
	}
	c.upToDateAt, c.failedAt = now, 0
}

func (c *contact) takeOutage() (outage *room.Details) {
	outage, c.outage = c.outage, nil
	return outage
}
