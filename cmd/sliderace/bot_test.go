package main

import (
	"testing"

	"github.com/sliderace/sliderace/room"
)

func TestBotsRaceEveryRoundThoughOneIsRemoved(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, map[string]any{"width": 2, "height": 2})
	bots := startTerminal(t, "bot", "--count", "3", "--level", "expert", r.URL)
	bots.expect("(expert) is in.", "(expert) is in.", "(expert) is in.", "Ctrl-C")
	for round, seated := range []int{3, 2} {
		racers := r.until(func(s room.Snapshot) bool { return len(s.Racers) == seated }).Racers
		r.must(r.host.Start(""))
		results := r.until(func(s room.Snapshot) bool { return s.Round == round+1 && s.Phase == room.Results }).Results
		if len(results) != seated || !results[seated-1].Solved || !results[0].Bot {
			t.Fatalf("round %d: got %+v", round+1, results)
		}
		r.must(r.host.Send(map[string]any{"type": "remove", "racer": racers[0].ID}))
	}
	bots.interrupt()
	bots.expectExit(0)
}

func TestStoppedBotsGiveUpTheirSeats(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	bots := startTerminal(t, "bot", "--count", "2", r.URL)
	bots.expect("(casual)", "(skilled)", "Ctrl-C")
	r.until(func(s room.Snapshot) bool { return len(s.Racers) == 2 })
	bots.interrupt()
	bots.expectExit(0)
	r.until(func(s room.Snapshot) bool { return len(s.Racers) == 0 })
}
