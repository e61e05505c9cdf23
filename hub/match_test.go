package hub_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
)

func TestAKnockoutGoesOnOverARestart(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created, tokens := site.CreateRoom(`"knockout":true,"depth":4`), map[int]string{}
		for _, name := range []string{"Ada", "Bob", "Cy"} {
			welcome := site.Racer(created.Code, name).Welcome
			tokens[welcome.You] = welcome.Token
		}
		var winner int
		for round := 1; round <= 2; round++ {
			host := site.Host(created)
			racers := map[int]*hubtest.Conn{}
			for id, token := range tokens {
				racers[id] = site.Join(created.Code, "racer", hubtest.Member("token", token))
			}
			host.Say(`{"type":"start"}`)
			letters, duels := hubtest.Solution(t, host.Await("go").Tiles), site.Snapshot(created.Code).Duels
			if round == 2 && duels[0][0] != winner && duels[0][1] != winner {
				t.Errorf("racer %d won its duel, and the final is %v", winner, duels)
			}
			winner = duels[0][1]
			racers[winner].Move(round, 0, letters)
			racers[duels[0][0]].Say(`{"type":"giveUp","round":%d}`, round)
			expect(t, "the winner's opponent", host.Await("over").Results[0].Opponent, duels[0][0])
			awaitRounds(site, "race", "together", "knockout")
			site.Stop()
			site = start(hub.Config{})
		}
		expect(t, "the champion", site.Snapshot(created.Code).Champion, winner)
	})
}

func TestTheTallyReachesEveryViewerOfABigRoom(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom(`"teams":2,"rush":true`)
	var racers []*hubtest.Conn
	for i := range 66 {
		racers = append(racers, site.Racer(created.Code, fmt.Sprint("Racer ", i)))
	}
	site.Host(created).Say(`{"type":"start"}`)
	racers[65].Move(1, 0, solutions(t, racers[65].Await("go").Boards[:3]))
	const want = `{"team":2,"place":1,"members":33,"score":0.09,`
	hubtest.Eventually(t, "a rival has the tally", func() bool { racers[0].Await("tally"); return strings.Contains(racers[0].Transcript(), want) })
	late := site.Join(created.Code, "spectator")
	if late.Await("tally"); !strings.Contains(late.Transcript(), want) {
		t.Errorf("a latecomer gets %s", late.Transcript())
	}
	site.Host(created).Say(`{"type":"end"}`)
	awaitRounds(site, "rush", "together", "teams")
}

func TestASpectatorsReactionsCrossInstancesAtALimitedRate(t *testing.T) {
	t.Parallel()
	config := hub.Config{Redis: hub.Redis{URL: redistest.Start(t).URL}}
	here, there := hubtest.Start(t, config), hubtest.Start(t, config)
	code := here.CreateRoom().Code
	ada, fan := here.Racer(code, "Ada"), there.Join(code, "spectator")
	ada.Say(`{"type":"ready"}`)
	fan.AwaitThat("racers", func(e client.Event) bool { return e.Racers[0].Ready })
	for range 20 {
		fan.Say(`{"type":"react","reaction":"clap"}`)
	}
	expect(t, "too many get", fan.Await("error").Code, "rate_limited")
	ada.Await("reaction")
}
