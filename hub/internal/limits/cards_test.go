package limits_test

import (
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sliderace/sliderace/hub/internal/limits"
)

func TestGuessingCardsSlowsAnAddressAndLocksNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		addresses, school := limits.NewAddresses(10, 10, 10), netip.MustParseAddr("192.0.2.1")
		try := func(from netip.Addr, wrong bool) time.Duration {
			start := time.Now()
			addresses.GuessCard(from, func() bool { return wrong })
			return time.Since(start)
		}
		for range 60 {
			if took := try(school, true) + try(school, false); took != 0 {
				t.Fatalf("a class's slips cost %v", took)
			}
		}
		var guessers sync.WaitGroup
		for range 500 {
			guessers.Go(func() { try(school, true) })
		}
		synctest.Wait()
		if pupil, other := try(school, false), try(netip.MustParseAddr("192.0.2.2"), true); pupil != 2*time.Second || other != 0 {
			t.Errorf("a pupil beside the guessers waits %v, and another address %v", pupil, other)
		}
		guessers.Wait()
	})
}
