package room_test

import (
	"hash/crc32"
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
	all := crc32.NewIEEE()
	for n := range uint64(5112) {
		all.Write([]byte(room.FriendlyName(n)))
	}
	if all.Sum32() != 0xcecac0fd {
		t.Errorf("a word of the English names has changed: their sum is %#x", all.Sum32())
	}
}
