package main

import (
	"fmt"
	"strings"
	"time"
)

// longDuration is a flag that also takes days, as in 180d.
type longDuration time.Duration

func (d *longDuration) UnmarshalText(text []byte) error {
	spelled, factor := string(text), time.Duration(1)
	if days, ok := strings.CutSuffix(spelled, "d"); ok {
		spelled, factor = days+"h", 24
	}
	parsed, err := time.ParseDuration(spelled)
	if err != nil || parsed <= 0 || parsed > 100*365*24*time.Hour/factor {
		return fmt.Errorf("%q is not a length of time such as 180d, 24h or 90m", text)
	}
	*d = longDuration(parsed * factor)
	return nil
}
