package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
	"github.com/sliderace/sliderace/room"
)

// solutionOf returns what solves a seed's 3x3: as moves, and as tiles to type.
func solutionOf(t *testing.T, seed string) (letters string, tiles []string) {
	board, err := puzzle.Scramble(seed, puzzle.Size{Width: 3, Height: 3}, puzzle.Uniform)
	if err != nil {
		t.Fatal(err)
	}
	return solutionTo(t, board)
}

func solutionTo(t *testing.T, board puzzle.Board) (letters string, tiles []string) {
	letters, err := new(solve.Solver).Solve(t.Context(), board)
	if err != nil {
		t.Fatal(err)
	}
	for _, letter := range []byte(letters) {
		blank := slices.Index(board.Tiles(), 0)
		board.Move(letter)
		tiles = append(tiles, fmt.Sprint(board.Tiles()[blank]))
	}
	return letters, tiles
}

func threeByThree() map[string]any {
	return map[string]any{"width": 3, "height": 3, "seed": "a"}
}

func TestPlayRacesARivalAndStaysForTheRematch(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	letters, tiles := solutionOf(t, "a")
	ada := startTerminal(t, r.playAs("Ada")...)
	ada.expect("You are Ada, in room "+r.Code, "Waiting for the host to start round 1.")
	bob := r.join(client.Options{Name: "Bob"})
	ada.expect("Bob joined.")
	r.must(r.host.Start(""))
	ada.expect("Go!", "Rivals: Bob has 0 tiles home", "Tile to move")
	ada.enter("9")
	ada.expect("There is no tile 9.")
	ada.enter(tiles...)
	ada.expect(fmt.Sprintf("Congratulations! You solved it in %d moves", len(tiles)))
	r.must(bob.Wait(t.Context(), func(room.Snapshot) bool { return bob.Move(letters) == nil }))
	ada.expect("Bob solved it in", "Results of round 1:", "TPS", "Waiting for the host to start round 2.")
	r.must(r.host.Start(""))
	ada.expect("Go!", "Tile to move")
	ada.enter("Give up")
	ada.expect("You gave up.")
	r.must(r.host.Send(map[string]string{"type": "end"}))
	ada.expect("Results of round 2:", "gave up", "Ada (you)")
	ada.enter("-1")
	ada.expect("Bye\n")
	ada.expectExit(0)
}

func TestPlayRushesWithHintsAgainstABot(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, map[string]any{"width": 3, "height": 3, "seed": "a", "rush": true, "hints": true})
	boards, _ := puzzle.Rush("a", puzzle.Size{Width: 3, Height: 3})
	ada, bots := startTerminal(t, r.playAs("Ada")...), startTerminal(t, "bot", "--level", "expert", r.URL)
	ada.expect("Waiting")
	bots.expect("Ctrl-C")
	r.must(r.host.Start(""))
	ada.expect(`Go! The most boards in 600 seconds win round 1. Type "hint" for help`, "Tile to move")
	for _, board := range boards[:2] {
		_, tiles := solutionTo(t, board)
		ada.enter("hint")
		ada.expect("Move " + tiles[0])
		ada.enter(tiles...)
		ada.expect("is solved!")
	}
	r.until(func(s room.Snapshot) bool { return s.Racers[0].Boards+s.Racers[1].Boards >= 5 })
	r.must(r.host.Send(map[string]string{"type": "end"}))
	ada.expect("Results of round 1:", "(bot)", "2 boards", "Ada (you), with 2 hints")
}

func TestRivalsAreListedInTheServersOrder(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, map[string]any{"width": 3, "height": 3, "seed": "a", "winBy": "moves"})
	letters, _ := solutionOf(t, "a")
	quick, careful, ada := r.join(client.Options{Name: "Quick"}), r.join(client.Options{Name: "Careful"}), r.join(client.Options{Name: "Ada"})
	r.must(r.host.Start(""))
	for i, solver := range []*client.Client{quick, careful} {
		r.must(solver.Wait(t.Context(), func(s room.Snapshot) bool { return s.Phase == room.Racing }))
		r.must(solver.Move(strings.Repeat("LR", 1-i) + letters))
		r.must(ada.Wait(t.Context(), func(s room.Snapshot) bool { return s.Racers[i].State == room.Solved }))
	}
	if got := rivalsLine(ada.Room(), ada.Ranking(), ada.ID()); got != "Rivals: Careful solved; Quick solved" {
		t.Errorf("where the fewest moves win, the line is %q", got)
	}
}

func TestAPipeCanHoldAWholeRace(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	_, tiles := solutionOf(t, "a")
	got := runWithInput(t, "start\n"+strings.Join(tiles, "\n"), "play", r.URL+"/host#"+r.HostToken)
	if got.status != 0 || !strings.Contains(got.out, "  7  8  _\n\nCongratulations") || !strings.HasSuffix(got.out, "\nBye\n") {
		t.Errorf("got %+v", got)
	}
	results := r.until(func(s room.Snapshot) bool { return len(s.Results) > 0 }).Results
	if !results[0].Solved || results[0].Moves != len(tiles) {
		t.Errorf("got %+v", results)
	}
}

func TestPlayKeepsMovesMadeWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	_, tiles := solutionOf(t, "a")
	ada := startTerminal(t, r.playAs("Ada")...)
	ada.expect("Waiting")
	r.must(r.host.Start(""))
	ada.expect("Tile to move")
	ada.enter(tiles[:5]...)
	r.stopHub()
	ada.expect("The connection is lost.")
	ada.enter(tiles[5:]...)
	ada.expect("  7  8  _")
	r.startHub()
	ada.expect("Connected again.", fmt.Sprintf("solved it in %d moves", len(tiles)), "Results of round 1:")
}

func TestPlayCountsDown(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	r.must(r.host.Send(map[string]any{"type": "settings", "settings": map[string]int{"countdownSeconds": 30}}))
	ada := startTerminal(t, r.playAs("Ada")...)
	ada.expect("Waiting")
	r.must(r.host.Start(""))
	ada.expect("Round 1, on a 3x3 board, starts in\n", "...\n", "...\n")
}

func TestTheSameNameTakesTheSeatAgainInMidRace(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	_, tiles := solutionOf(t, "a")
	first := startTerminal(t, r.playAs("Ada")...)
	first.expect("Waiting")
	r.must(r.host.Start(""))
	first.enter(tiles[:5]...)
	r.until(func(s room.Snapshot) bool { return len(s.Racers) == 1 && s.Racers[0].Moves == 5 })
	second := startTerminal(t, r.playAs("Ada")...)
	first.expectExit(1)
	second.enter(tiles[5:]...)
	second.expect(fmt.Sprintf("solved it in %d moves", len(tiles)))
}

func TestALatecomerWatchesAndIsToldOfRemoval(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	r.join(client.Options{Name: "Bob", Bot: true})
	r.must(r.host.Start(""))
	r.until(func(s room.Snapshot) bool { return s.Phase == room.Racing })
	ada := startTerminal(t, r.playAs("Ada")...)
	ada.expect("Also here: Bob (bot).", "Round 1 is on. You will race the next one.", "Rivals: Bob (bot)")
	racers := r.until(func(s room.Snapshot) bool { return len(s.Racers) == 2 }).Racers
	r.must(r.host.Send(map[string]any{"type": "remove", "racer": racers[1].ID}))
	ada.expect("sliderace: ", "out of the room")
	ada.expectExit(1)
	startTerminal(t, r.playAs("Ada")...).expect("You are Ada")
}

func TestPlayAndBotSayWhyTheyCannotJoin(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	r.join(client.Options{Name: "Bob"})
	for _, command := range []string{"play", "bot"} {
		wantRefusal(t, "not a room's link", command, r.Code)
		wantRefusal(t, "code", command, strings.Replace(r.URL, r.Code, "222222", 1))
	}
	wantRefusal(t, "Bob", r.playAs("Bob")...)
	wantRefusal(t, "--name", "play", openTestRoom(t, map[string]any{"names": "list"}).URL)
	wantRefusal(t, "--size", "play", "--size", "3x3", r.URL)
	wantRefusal(t, "wizard", "bot", "--level", "wizard", r.URL)
	wantRefusal(t, "1 to 1000", "bot", "--count", "0", r.URL)
}

func TestLongResultsKeepThePlayerInView(t *testing.T) {
	var results []room.Result
	for id := 1; id <= 30; id++ {
		results = append(results, room.Result{Racer: id, Place: id, Name: "Sam", Solved: id == 1, Ms: 2000, Moves: 9})
	}
	lines := resultLines(results, 25)
	want := []string{"  1.    2.000 s     9 moves    4.5 TPS  Sam", " 25. unfinished     9 moves             Sam (you)", "and 9 more"}
	if got := append(lines[:1:1], lines[20:]...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPlayTellsOfAShortenedClockAndOfItsReturn(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	_, tiles := solutionOf(t, "a")
	bob := startTerminal(t, r.playAs("Bob")...)
	bob.expect("Waiting for the host")
	ada := startTerminal(t, r.playAs("Ada")...)
	ada.expect("Waiting for the host")
	r.must(r.host.Start(""))
	ada.expect("Go!", "Tile to move")
	ada.enter(tiles...)
	ada.expect("Congratulations!")
	ada.enter("hurry")
	ada.expect("Only the host can end the round early.")
	bob.expect("The others are done. The round ends in 20 seconds, unless you move.")
	ada.expect("unless someone who is still in it moves or comes back.")
	bob.enter(tiles[0])
	ada.expect("The round goes on, with ")
}
