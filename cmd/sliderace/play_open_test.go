package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/room"
)

func openTestRound(t *testing.T, settings map[string]any) (r *testRoom, until string) {
	settings["openSeconds"] = 3600
	r = openTestRoom(t, settings)
	r.must(r.host.Start(""))
	open := r.until(func(s room.Snapshot) bool { return s.Open != nil }).Open
	return r, time.UnixMilli(open.ClosesAt).Format("Mon 2 Jan 15:04 MST")
}

func TestPlayRacesAGhostAndHasASecondRunIfAllowed(t *testing.T) {
	t.Parallel()
	r, until := openTestRound(t, threeByThree())
	_, tiles := solutionOf(t, "a")
	piped := runWithInput(t, "begin\n"+strings.Join(tiles, "\n"), r.playAs("Bob")...)
	if _, after, _ := strings.Cut(piped.out, "Congratulations"); piped.status != 0 || !strings.Contains(after, "Bob (you)") {
		t.Errorf("from a pipe: got %+v", piped)
	}

	ada := startTerminal(t, r.playAs("Ada")...)
	ada.expect("Round 1 is open until " + until + ": you have one run of up to 10 minutes, on a 3x3 board. Press Enter to begin.")
	ada.enter("go")
	ada.expect("Your run has not begun")
	ada.enter("")
	ada.expect("Go!", "Ghosts: Bob (", " s) ")
	ada.enter(tiles[0], "give up")
	ada.expect("Round 1 so far", "1.", "Bob", "2.", "gave up", "1 move", "Ada (you)")
	ada.enter("begin")
	ada.expect("You have had your run")

	racers := r.until(func(s room.Snapshot) bool { return len(s.Racers) == 2 && s.Racers[1].State == room.GaveUp }).Racers
	r.must(r.host.Send(map[string]any{"type": "rerun", "racer": racers[1].ID}))
	ada.expect("The host allows you another run")
	ada.enter("")
	ada.expect("Go!", "Tile to move")
	ada.enter(tiles...)
	ada.expect(fmt.Sprintf("Congratulations! You solved it in %d moves", len(tiles)), "Round 1 so far", "Ada (you)")

	bob := startTerminal(t, r.playAs("Bob")...)
	bob.expect("You are Bob", "Round 1 so far", "Ada")
	bob.enter("table")
	bob.expect("Round 1 so far", "Bob (you)")
	r.must(r.host.Send(map[string]string{"type": "end"}))
	ada.expect("Results of round 1:", "Waiting for the host")
}

func TestPlayTakesUpAChallenge(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	letters, tiles := solutionOf(t, "a")
	at := make([]int, len(letters))
	for i := range at {
		at[i] = 3_000_000 * (i + 1) / len(at)
	}
	body, _ := json.Marshal(map[string]any{"name": "Ada", "seed": "a", "width": 3, "height": 3, "letters": letters, "at": at})
	response, err := http.Post(strings.TrimSuffix(r.URL, "r/"+r.Code)+"api/challenges", "application/json", bytes.NewReader(body))
	r.must(err)
	defer response.Body.Close()
	r.must(json.NewDecoder(response.Body).Decode(&r.CreatedRoom))

	bob := startTerminal(t, r.playAs("Bob")...)
	bob.expect("Ada challenges you to beat 50:00.000, self-timed. Round 1 is open until")
	bob.enter("")
	bob.expect("Ghosts: Ada (50:00.000, self-timed) is still going")
	bob.enter(tiles...)
	bob.expect("Congratulations!", "1.", "Bob (you)", "2.", "Ada, self-timed")
}

func TestGhostsAreShownWhereTheyWereByNow(t *testing.T) {
	ghosts := []room.Ghost{{Name: "Ada", Ms: 9000, Moves: 30, Boards: 2, Progress: [][3]int{{0, 4, 0}, {4000, 6, 1}, {9000, 8, 2}}}}
	for want, now := range map[string]room.Header{
		"Ada (9.000 s) has finished":         {ElapsedMs: 9000, Race: &room.Race{}},
		"Ada (30 moves) is still going":      {ElapsedMs: 8999, Race: &room.Race{WinBy: "moves"}},
		"Ada (2 boards) has solved 1 so far": {ElapsedMs: 5000, Race: &room.Race{Rush: true}},
	} {
		if got := ghostsLine(room.Snapshot{Header: now}, ghosts); got != "Ghosts: "+want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBotsBeginTheirOneRunByThemselves(t *testing.T) {
	t.Parallel()
	r, _ := openTestRound(t, map[string]any{"width": 2, "height": 2})
	bots := startTerminal(t, "bot", "--count", "2", "--level", "expert", r.URL)
	for round := 1; round <= 2; round++ {
		r.until(func(s room.Snapshot) bool {
			return s.Round == round && len(s.Racers) == 2 && s.Racers[0].State == room.Solved && s.Racers[1].State == room.Solved
		})
		r.must(r.host.Send(map[string]string{"type": "end"}))
		for _, result := range r.until(func(s room.Snapshot) bool { return s.Phase == room.Results }).Results {
			if !result.Solved || result.Runs > 1 {
				t.Errorf("round %d: got %+v", round, result)
			}
		}
		r.must(r.host.Start(""))
	}
	bots.interrupt()
	bots.expectExit(0)
}
