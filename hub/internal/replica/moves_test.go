package replica

import (
	"math/rand/v2"
	"testing"

	"github.com/sliderace/sliderace/room"
)

func TestTheShortCutForMovesGivesTheStoredForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	number := func() int { return []int{0, 0, 1, -1, random.Int()}[random.IntN(5)] }
	text := func() string {
		return []string{"ULDR", "ULDR", "a-Z_9", "U", "U", "U", "U", "", `"`, "<", "\x01", "é"}[random.IntN(12)]
	}
	taken := 0
	for range 2000 {
		b := &batch{Writer: text(), N: random.Uint64()}
		for range random.IntN(3) {
			e := room.Entry{Kind: room.Move, At: int64(number()), Conn: uint64(number()), Round: number(), N: number(), Letters: text(), RTT: number()}
			for range random.IntN(3) {
				e.Times = append(e.Times, number())
			}
			switch random.IntN(20) {
			case 0:
				e.Kind = room.GiveUp
			case 1:
				e.Details = &room.Details{Racer: 1}
			}
			b.Entries = append(b.Entries, e)
		}
		if got, want := string(encodeBatch(b)), string(encodeAnyBatch(b)); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
		if encodeMoves(b) != nil {
			taken++
		}
	}
	if taken < 100 {
		t.Errorf("only %d batches took the short cut", taken)
	}
}
