package main

import (
	"testing"
	"time"
)

func TestALengthOfTimeMayBeInDays(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"180d": 180 * 24 * time.Hour, "1.5d": 36 * time.Hour, "90m": 90 * time.Minute,
		"0d": 0, "-2000000d": 0, "2000000d": 0, "d": 0, "180": 0, "soon": 0,
	} {
		var got longDuration
		if err := got.UnmarshalText([]byte(text)); time.Duration(got) != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %v and %v, not %v", text, time.Duration(got), err, want)
		}
	}
}
