package limits_test

import (
	"net/http"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sliderace/sliderace/hub/internal/limits"
)

func TestForwardedForCountsOnlyFromTrustedProxies(t *testing.T) {
	trusted := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		remote    string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:999", []string{"198.51.100.1"}, "192.0.2.1"},
		{"10.0.0.1:999", nil, "10.0.0.1"},
		{"10.0.0.1:999", []string{"198.51.100.1"}, "198.51.100.1"},
		{"10.0.0.1:999", []string{"203.0.113.9, 198.51.100.1:55", "10.0.0.2"}, "198.51.100.1"},
		{"10.0.0.1:999", []string{"203.0.113.9, nonsense"}, "10.0.0.1"},
		{"[::ffff:10.0.0.1]:999", []string{"2001:db8:1:2:3:4:5:6"}, "2001:db8:1:2::"},
		{"[2001:db8:1:2::9%eth0]:999", nil, "2001:db8:1:2::"},
	} {
		r := &http.Request{RemoteAddr: c.remote, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := limits.ClientAddress(r, trusted).String(); got != c.want {
			t.Errorf("%s forwarding %q counts as %s, not %s", c.remote, c.forwarded, got, c.want)
		}
	}
}

func TestAGuesserIsSlowedWhileClassmatesGetIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		addresses, school := limits.NewAddresses(10, 10, 10), netip.MustParseAddr("192.0.2.1")
		wrong, right := func() bool { return true }, func() bool { return false }
		took := func(times int, from netip.Addr, code string, try func() bool) time.Duration {
			start := time.Now()
			for range times {
				if !addresses.GuessCode(t.Context(), from, code, try) {
					t.Fatalf("%s is refused", code)
				}
			}
			return time.Since(start)
		}
		addresses.Knows(school, "OURS")
		for _, c := range []struct {
			what      string
			got, want time.Duration
		}{
			{"a school's worth of right codes", took(5000, school, "RIGHT", right), 0},
			{"a school's worth of slips", took(200, school, "WRONG", wrong), 0},
			{"100 more guesses", took(100, school, "WRONG", wrong), 50 * time.Second},
			{"a room that the school is in", took(30, school, "OURS", right), 0},
			{"a room that is new to it", took(1, school, "RIGHT", right), time.Second / 2},
			{"another address", took(1, school.Next(), "WRONG", wrong), 0},
		} {
			if c.got != c.want {
				t.Errorf("%s took %v, not %v", c.what, c.got, c.want)
			}
		}
	})
}

func TestConnectionsAreLimitedByAddressAndInAll(t *testing.T) {
	addresses, a := limits.NewAddresses(3, 2, 1), netip.MustParseAddr("192.0.2.1")
	got := [...]bool{addresses.Connect(a), addresses.Connect(a), addresses.Connect(a), addresses.Connect(a.Next()), addresses.Connect(a.Next()), false}
	addresses.Disconnect(a)
	if got[5] = addresses.Connect(a); got != [...]bool{true, true, false, true, false, true} {
		t.Errorf("the connections were allowed thus: %v", got)
	}
}

func TestThePaceIsTheContracts(t *testing.T) {
	pace, now := limits.NewRates(), time.Now()
	later := now.Add(time.Second)
	got := [...]bool{
		pace.AllowFrames(now, 500), pace.AllowFrames(now, 1), pace.AllowFrames(later, 100), pace.AllowFrames(later, 1),
		pace.AllowMoves(now, 2000), pace.AllowMoves(now, 1), pace.AllowMoves(later, 200), pace.AllowMoves(later, 1),
	}
	if got != [...]bool{true, false, true, false, true, false, true, false} {
		t.Errorf("the bursts were allowed thus: %v", got)
	}
}
