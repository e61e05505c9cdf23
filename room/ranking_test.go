package room

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
)

func TestSolversRankFirstAndTheOthersByHowNearTheyAre(t *testing.T) {
	var cases []struct {
		Name, WinBy string
		Racers      []struct {
			Tiles            []int
			Moves, Ms, Place int
		}
	}
	data, err := os.ReadFile("testdata/ranking.json")
	if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
		t.Fatalf("cannot read the cases: %v", err)
	}
	for _, c := range cases {
		r := Room{phase: Racing, race: &race{WinBy: c.WinBy}}
		for id, racer := range c.Racers {
			run := &run{State: StillRacing, Letters: make([]byte, racer.Moves), Ms: racer.Ms}
			if run.Board, err = puzzle.New(puzzle.Size{Width: 2, Height: 2}, racer.Tiles); err != nil {
				t.Fatal(err)
			}
			if run.Board.IsSolved() {
				run.State = Solved
			}
			r.seats = append(r.seats, &seat{ID: id, Run: run})
		}
		for _, got := range r.Ranking() {
			if want := c.Racers[got.Racer].Place; got.Place != want {
				t.Errorf("%s: racer %d has place %d, not %d", c.Name, got.Racer, got.Place, want)
			}
		}
	}
}
