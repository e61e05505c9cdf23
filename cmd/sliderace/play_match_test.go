package main

import (
	"testing"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/room"
)

// race starts a round on the seed "a". One terminal solves its board, and the others give up.
func (r *testRoom) race(t *testing.T, winner *terminal, others ...*terminal) {
	_, tiles := solutionOf(t, "a")
	r.must(r.host.Start("a"))
	winner.expect("Go!", "Tile to move")
	for _, other := range others {
		other.expect("Go!", "Tile to move")
		other.enter("give up")
	}
	winner.enter(tiles...)
}

func (r *testRoom) terminalOf(t *testing.T, name string, first ...string) *terminal {
	s := startTerminal(t, r.playAs(name)...)
	s.expect(append(first, "Waiting for the host")...)
	return s
}

func TestPlayTellsOfMatchPointsAndTheChampion(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, map[string]any{"width": 3, "height": 3, "firstTo": 2})
	ada, bob := r.terminalOf(t, "Ada", "First to 2 wins.\n"), r.terminalOf(t, "Bob")
	r.race(t, ada, bob)
	bob.expect("Results of round 1:", "Match points: you 0; Ada 1.\n", "Waiting for the host")
	r.race(t, ada, bob)
	ada.expect("Match points: you 2. You are the champion!")
	bob.expect("Ada is the champion! The next round begins a new match.")
}

func TestPlayTellsEachOfTheirPartInAKnockout(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, threeByThree())
	ada, bob, cy := r.terminalOf(t, "Ada"), r.terminalOf(t, "Bob"), r.terminalOf(t, "Cy")
	r.race(t, ada, bob, cy) // which makes Ada the first seed
	ada.expect("Results of round 1:")
	r.must(r.host.Send(map[string]any{"type": "settings", "settings": map[string]any{"knockout": true}}))
	r.must(r.host.Start("a"))
	ada.expect("You are through to the next stage. Until then, you may race for fun.")
	bob.expect("Your duel is against Cy.", "Tile to move")
	cy.expect("Your duel is against Bob.", "Tile to move")
	cy.enter("give up")
	_, tiles := solutionOf(t, "a")
	bob.enter(tiles...)
	ada.expect("Results of round 2:", "Your final is against Bob.")
	cy.expect("You are out of the knockout. You may race on for fun.")
	r.terminalOf(t, "Dee", "The knockout began without you.")
	r.race(t, bob, ada)
	cy.expect("Results of round 3:", "Bob is the champion!")
}

func TestPlayTellsOfTeamsAndOfAGoal(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, map[string]any{"width": 3, "height": 3, "rush": true, "teams": 2})
	ada := r.terminalOf(t, "Ada", "Your team is the Foxes.")
	bob := r.join(client.Options{Name: "Bob"})
	rush := func(live string) {
		r.must(r.host.Start(""))
		r.must(bob.Wait(t.Context(), func(s room.Snapshot) bool { return s.Phase == room.Racing }))
		board, _ := bob.Board()
		letters, _ := solutionTo(t, board)
		r.must(bob.Move(letters))
		ada.expect(live)
		r.must(r.host.Send(map[string]string{"type": "end"}))
		r.must(bob.Wait(t.Context(), func(s room.Snapshot) bool { return s.Phase == room.Results }))
		if tally := bob.Tally(); tally != nil {
			t.Errorf("after the round the tally is %+v", tally)
		}
	}
	rush("Teams so far: Owls 1; Foxes 0.")
	ada.expect("Results of round 1:", "Teams: Owls 1; Foxes 0.")
	r.must(r.host.Send(map[string]any{"type": "setTeam", "racer": bob.Room().Racers[0].ID, "team": 2}))
	ada.expect("Your team is the Owls.")
	r.must(r.host.Send(map[string]any{"type": "settings", "settings": map[string]any{"teams": 0, "goal": 1}}))
	rush("Together: 1 of 1 board.")
	ada.expect("Results of round 2:", "The goal of 1 is reached!")
}

func TestPlayTellsOfAnAverageOfFive(t *testing.T) {
	t.Parallel()
	r := openTestRoom(t, map[string]any{"width": 3, "height": 3, "standingsBy": "ao5"})
	ada, bob := r.terminalOf(t, "Ada"), r.terminalOf(t, "Bob")
	for range 4 {
		r.race(t, ada, bob)
		ada.expect("Average of five: ", " done.")
	}
	r.race(t, ada, bob)
	ada.expect("Your average of five is ", "You are the champion!")
	bob.expect("You have no average of five: that takes four solves. Ada is the champion!")
}
