package room_test

import (
	"testing"

	"github.com/sliderace/sliderace/room"
)

func TestFriendlyNamesAllComeBeforeOneRepeats(t *testing.T) {
	const count = 5112
	for _, start := range []uint64{0, 1<<63 + 12345} {
		seen := map[string]bool{}
		for n := start; n < start+count; n++ {
			name := room.FriendlyName(n)
			if tidy, err := room.TidyName(name); tidy != name || err != nil {
				t.Fatalf("%q tidies to %q, %v", name, tidy, err)
			}
			seen[room.NameKey(name)] = true
		}
		if len(seen) != count {
			t.Errorf("from %d: %d distinct names, want %d", start, len(seen), count)
		}
	}
}

// A stored log yields its generated names again on every load, so the lists must not shift.
func TestFriendlyNamesNeverChange(t *testing.T) {
	for n, want := range map[uint64]string{0: "Agile Alpaca", 1: "Golden Ibis", 5112: "Agile Alpaca"} {
		if got := room.FriendlyName(n); got != want {
			t.Errorf("FriendlyName(%d) = %q, want %q", n, got, want)
		}
	}
}
