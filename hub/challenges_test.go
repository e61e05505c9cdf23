package hub_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/puzzle"
)

type madeChallenge struct{ Code, Token string }

func soloSolve(t *testing.T, changes map[string]any) (body string, tiles []int) {
	board, err := puzzle.ScrambleDepth("solo", puzzle.Size{Width: 3, Height: 3}, 6)
	if err != nil {
		t.Fatal(err)
	}
	letters, at := hubtest.Solution(t, board.Tiles()), []float64{}
	for i := range letters {
		at = append(at, 700.4*float64(i+1))
	}
	fields := map[string]any{"name": " Ada ", "seed": "solo", "width": 3, "height": 3, "depth": 6, "letters": letters, "at": at}
	maps.Copy(fields, changes)
	data, _ := json.Marshal(fields)
	return string(data), board.Tiles()
}

func TestAChallengeIsAnsweredAfterARestart(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		body, tiles := soloSolve(t, nil)
		var made madeChallenge
		site.Ask("POST /api/challenges", "", body).Into(&made)
		expect(t, "solves that the server saw", site.Metric("sliderace_solves_total"), 0)
		site.Stop()

		site = start(hub.Config{})
		shown := site.Snapshot(made.Code)
		ada := shown.Racers[0]
		expect(t, "the sender", fmt.Sprint(ada.Name, ada.Ms, ada.Claimed, ada.ID == shown.Race.Challenger), "Ada4202 true true")
		bob := site.Racer(made.Code, "Bob")
		bob.Say(`{"type":"begin","round":1}`)
		expect(t, "the board", fmt.Sprint(bob.Await("go").Tiles), fmt.Sprint(tiles))
		bob.Await("ghosts")
		bob.Move(1, 0, hubtest.Solution(t, tiles))
		bob.Await("finish")
		sender := site.Join(made.Code, "racer", hubtest.Member("token", made.Token))
		expect(t, "the sender's seat", sender.Welcome.You, ada.ID)
		sender.Say(`{"type":"begin","round":1}`)
		expect(t, "a second run of hers", sender.Await("error").Code, "not_racing")
	})
}

func TestAChallengesMovesAreChecked(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	for want, changes := range map[string]map[string]any{
		"moves that solve":    {"letters": "", "at": nil},
		"solve a board":       {"letters": "U", "at": []int{1}, "depth": 0},
		"is not possible":     {"letters": "UUU", "at": []int{1, 2, 3}},
		"a time for each":     {"at": []int{1}},
		"none before the one": {"at": []int{6, 5, 4, 3, 2, 1}},
		"longer than":         {"at": []float64{1, 2, 3, 4, 5, 1e30}},
		"the seed":            {"seed": ""},
		"name":                {"name": " "},
		"width":               {"width": 11},
		"field":               {"at": "soon"},
	} {
		body, _ := soloSolve(t, changes)
		if answer := site.Ask("POST /api/challenges", "", body); !strings.HasPrefix(answer.Outcome(), "400") || !strings.Contains(string(answer.Body), want) {
			t.Errorf("%v gives %s, without %q", changes, answer.Body, want)
		}
	}
}

func TestARaceBecomesAChallengeOnTheServersWord(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	for _, settings := range []string{`"style":"swaps"`, `"rush":true`, `"kind":"classroom"`} {
		created := site.CreateRoom(settings)
		ada, bob, host := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Bob"), site.Host(created)
		host.Say(`{"type":"start"}`)
		tiles := ada.Await("go").Tiles
		ada.Move(1, 0, hubtest.Solution(t, tiles))
		ada.Await("moves")
		host.Say(`{"type":"end"}`)
		won := ada.Await("over").Results[0]
		send := func(token string) hubtest.Answer {
			return site.Ask("POST /api/challenges", "", fmt.Sprintf(`{"room":%q,"round":1,"token":%q}`, created.Code, token))
		}
		expect(t, "without a seat", send("").Outcome(), "403 not_host")
		if strings.Contains(settings, "classroom") {
			expect(t, "from a class", send(ada.Welcome.Token).Outcome(), "403 not_host")
			host.Say(`{"type":"start"}`)
			ada.AwaitThat("go", isRound(2))
			host.Say(`{"type":"end"}`)
			ada.AwaitThat("over", isRound(2))
			expect(t, "from a class's earlier round", send(ada.Welcome.Token).Outcome(), "403 not_host")
			host.Say(`{"type":"settings","settings":{"shareReplays":true}}`)
			ada.AwaitThat("room", func(e client.Event) bool { return e.Room.Settings.ShareReplays })
		}
		expect(t, "without a solve", send(bob.Welcome.Token).Outcome(), "400 bad_message")
		var made madeChallenge
		send(ada.Welcome.Token).Into(&made)
		shown := site.Join(made.Code, "racer", hubtest.Member("token", made.Token)).Welcome.Room
		expect(t, settings, fmt.Sprint(shown.Race.Scramble, len(shown.Racers), shown.Racers[0].Ms, shown.Racers[0].Claimed), fmt.Sprint(tiles, 1, won.Ms, false))
	}
}
