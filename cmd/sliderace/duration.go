package main

import (
	"fmt"
	"strings"
	"time"
)

// longDuration is a flag that also takes days, as in 180d.
type longDuration time.Duration

func (d *longDuration) UnmarshalText(text []byte) error {
	const century = 100 * 365 * 24 * time.Hour
	spelled, inDays := strings.CutSuffix(string(text), "d")
	if inDays {
		spelled += "h"
	}
	parsed, err := time.ParseDuration(spelled)
	if inDays {
		parsed = 24 * min(max(parsed, 0), century/12) // clamped, so that it cannot overflow
	}
	if err != nil || parsed <= 0 || parsed > century {
		return fmt.Errorf("%q is not a length of time such as 180d, 24h or 90m", text)
	}
	*d = longDuration(parsed)
	return nil
}
