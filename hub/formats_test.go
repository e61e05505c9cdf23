package hub_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

func solutions(t *testing.T, boards [][]int) (letters string) {
	for _, tiles := range boards {
		letters += hubtest.Solution(t, tiles)
	}
	return letters
}

// awaitRounds waits until the site has counted one round of a kind.
func awaitRounds(site *hubtest.Site, game, timing, match string) {
	site.T.Helper()
	series := fmt.Sprintf(`sliderace_rounds_total{game=%q,match=%q,timing=%q}`, game, match, timing)
	hubtest.Eventually(site.T, series+" is 1", func() bool { return site.Metric(series) == 1 })
}

func TestARushGoesOnOverARestart(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"rush":true,"hideBoards":true`)
		ada, bob := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Bob")
		site.Host(created).Say(`{"type":"start"}`)
		released := ada.Await("go")
		if before, _, _ := strings.Cut(ada.Transcript(), `{"type":"go"`); strings.Contains(before, `"boards"`) {
			t.Errorf("before go, a racer got: %s", before)
		}
		expect(t, "the first board", fmt.Sprint(released.Boards[0]), fmt.Sprint(released.Tiles))
		three := solutions(t, released.Boards[:3])
		ada.Move(1, 0, three)
		solved := bob.AwaitThat("solved", func(e client.Event) bool { return e.BoardCount == 3 })
		expect(t, "her moves", solved.MoveCount, len(three))
		expect(t, "what her rival saw of them", followed(t, bob, ada.Welcome.You), "")
		bob.AwaitThat("ranking", func(e client.Event) bool { return e.Ranking[0].Boards == 3 })
		expect(t, "solves", site.Metric("sliderace_solves_total"), 3)
		expect(t, "their moves", site.Metric("sliderace_solve_moves_sum"), float64(len(three)))
		site.Stop()

		site = start(hub.Config{})
		ada = site.Join(created.Code, "racer", hubtest.Member("token", ada.Welcome.Token))
		snapshot := ada.Welcome.Room
		expect(t, "the boards", fmt.Sprint(snapshot.Race.Boards), fmt.Sprint(released.Boards))
		expect(t, "her board", fmt.Sprint(snapshot.Racers[0].Boards, snapshot.Racers[0].Tiles), fmt.Sprint(3, released.Boards[3]))
		ada.Move(1, 0, three+solutions(t, released.Boards[3:5]))
		last := ada.AwaitThat("solved", func(e client.Event) bool { return e.BoardCount == 5 })
		site.Host(created).Say(`{"type":"end"}`)
		results := ada.Await("over").Results
		expect(t, "the results", fmt.Sprint(*results[0].Boards, results[0].Ms, *results[1].Boards), fmt.Sprint(5, last.Ms, 0))

		var record room.Record
		site.Ask("GET /api/rooms/"+created.Code+"/rounds/1", "", "").Into(&record)
		expect(t, "the replay's boards", fmt.Sprint(record.Boards), fmt.Sprint(released.Boards[:6]))
		var all hubtest.Results
		site.Ask("GET /api/rooms/"+created.Code+"/results", created.HostToken, "").Into(&all)
		awaitRounds(site, "rush", "together", "none")
		expect(t, "a rush in the results", all.Rounds[0].Rush, true)
		expect(t, "par", string(site.Ask("GET /api/rooms/"+created.Code+"/rounds/1/par", "", "").Body), `{"state":"none"}`+"\n")
	})
}

func TestAHeadStartIsInItsRacersGoAndCountsInNoMetric(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"headStarts":true`)
		ada, bob, host := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Bob"), site.Host(created)
		host.Say(`{"type":"start","seed":"a"}`)
		letters := hubtest.Solution(t, ada.Await("go").Tiles)
		bob.Await("go")
		ada.Move(1, 0, letters)
		bob.Await("finish")
		bob.Move(1, 0, letters[:1]) // which is later, and no further than a third of the way
		bob.Say(`{"type":"giveUp","round":1}`)
		host.Await("over")
		site.Stop()

		site = start(hub.Config{})
		ada = site.Join(created.Code, "racer", hubtest.Member("token", ada.Welcome.Token))
		bob = site.Join(created.Code, "racer", hubtest.Member("token", bob.Welcome.Token))
		site.Host(created).Say(`{"type":"start","seed":"b"}`)
		hers, his := ada.Await("go"), bob.Await("go")
		if fmt.Sprint(his.Scramble) != fmt.Sprint(hers.Tiles) || hers.Scramble != nil || his.Tiles[0] != 1 {
			t.Fatalf("Ada got %+v, and Bob %+v", hers, his)
		}
		expect(t, "his board, as she sees it", fmt.Sprint(ada.Await("racers").Racers[1].Tiles), fmt.Sprint(his.Tiles))
		expect(t, "and in a snapshot", fmt.Sprint(site.Snapshot(created.Code).Racers[1].Tiles), fmt.Sprint(his.Tiles))
		letters = hubtest.Solution(t, his.Tiles)
		bob.Move(2, 0, letters)
		ada.Say(`{"type":"giveUp","round":2}`)
		if result := ada.Await("over").Results[0]; result.HeadStart < 50 || result.Moves != len(letters) {
			t.Errorf("his result is %+v", result)
		}
		expect(t, "moves", site.Metric("sliderace_moves_total"), float64(len(letters)))
		expect(t, "solve lengths", site.Metric("sliderace_solve_moves_sum"), float64(len(letters)))
		var record room.Record
		site.Ask("GET /api/rooms/"+created.Code+"/rounds/2", "", "").Into(&record)
		expect(t, "his replay's board", fmt.Sprint(record.Runs[0].Tiles), fmt.Sprint(his.Tiles))
	})
}

func TestHintsReachOneRacerOnAnyInstanceAndSolveItsBoard(t *testing.T) {
	t.Parallel()
	config := hub.Config{}
	config.Redis.URL = redistest.Start(t).URL
	here, there := hubtest.Start(t, config), hubtest.Start(t, config)
	created := here.CreateRoom(`"kind":"classroom","hints":true,"depth":6`)
	ada, bob, host := there.Racer(created.Code, "Ada"), there.Racer(created.Code, "Bob"), here.Host(created)
	host.Say(`{"type":"start","seed":"a"}`)
	host.Await("go")
	host.Say(`{"type":"sendHint","racer":%d}`, ada.Welcome.You)
	hints, solved := 0, false
	for !solved {
		e := ada.Await("hint")
		expect(t, "from the host", e.FromHost, hints == 0)
		hints++
		ada.Move(1, e.N, e.Hint.Moves)
		ada.Await("moves")
		if solved = there.Snapshot(created.Code).Racers[0].State == room.Solved; !solved {
			ada.Say(`{"type":"hint","round":1}`)
		}
	}
	host.Say(`{"type":"end"}`)
	expect(t, "her hints", bob.Await("over").Results[0].Hints, hints)
	expect(t, "those counted", here.Metric("sliderace_hints_total")+there.Metric("sliderace_hints_total"), float64(hints))
	if strings.Contains(bob.Transcript()+host.Transcript(), `"type":"hint"`) {
		t.Error("her hint reached someone else")
	}
}

func TestAnyoneCanAskForABoardsHint(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	var hint client.Hint
	site.Ask("GET /api/hint?board=1+5+2/4+0+8/7+6+3", "", "").Into(&hint)
	expect(t, "the hint", fmt.Sprint(hint), "{follow 3 5 2 LU [1]}")
	for board, cause := range map[string]string{
		"": "empty", "1 2/3 0": "solved already", "2 1/3 0": "cannot be solved", "1 1/3 0": "twice", strings.Repeat("1 ", 501): "1000 characters",
	} {
		answer := site.Ask("GET /api/hint?board="+url.QueryEscape(board), "", "")
		var refusal room.Error
		if _ = json.Unmarshal(answer.Body, &refusal); answer.Outcome() != "400 bad_board" || !strings.Contains(refusal.Message, cause) {
			t.Errorf("%.20q: got %s", board, answer.Body)
		}
	}
}
