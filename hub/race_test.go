package hub_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

type starter = func(hub.Config) *hubtest.Site

// followed joins a viewer's moves entries for one racer, and checks that each follows the last.
func followed(t *testing.T, viewer *hubtest.Conn, racer int) (letters string) {
	t.Helper()
	for _, e := range viewer.Events() {
		for _, m := range e.Moves {
			if m.Racer == racer {
				expect(t, "the n of an entry", m.N, len(letters))
				letters += m.Letters
			}
		}
	}
	return letters
}

func TestARaceFromLobbyToResults(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom()
		ada := site.Join(created.Code, "racer", `"name":"Ada"`, hubtest.Member("hostToken", created.HostToken))
		bob := site.Racer(strings.ToLower(created.Code), "Bob")
		watcher := site.Join(created.Code, "spectator")
		expect(t, "connections", site.Metric("sliderace_connections"), 3)
		expect(t, "rooms", site.Metric("sliderace_rooms"), 1)

		ada.Say(`{"type":"start","seed":"our secret"}`)
		released := bob.Await("go")
		before, _, _ := strings.Cut(bob.Transcript(), `{"type":"go"`)
		if !strings.Contains(before, `"countdown"`) || strings.Contains(before, "our secret") || strings.Contains(before, "tiles") ||
			strings.Contains(before, "scramble") {
			t.Errorf("before go, a racer got: %s", before)
		}
		board, _ := puzzle.Scramble("our secret", puzzle.Size{Width: 3, Height: 3}, puzzle.Uniform)
		expect(t, "the board", fmt.Sprint(released.Tiles), fmt.Sprint(board.Tiles()))

		letters := hubtest.Solution(t, released.Tiles)
		for n := range len(letters) {
			bob.Move(1, max(0, n-2), letters[max(0, n-2):n+1]) // each frame repeats some of the last
		}
		finish := watcher.Await("finish")
		expect(t, "who finished", finish.Racer, bob.Welcome.You)
		expect(t, "in how many moves", finish.MoveCount, len(letters))
		ada.Move(1, 0, letters)

		for _, viewer := range []*hubtest.Conn{ada, bob, watcher} {
			results := viewer.Await("over").Results
			expect(t, "the winner", results[0].Name, "Bob")
			expect(t, "the winner's time", results[0].Ms, finish.Ms)
			expect(t, "Bob's moves", followed(t, viewer, bob.Welcome.You), letters)
			expect(t, "Ada's moves", followed(t, viewer, ada.Welcome.You), letters)
		}
		expect(t, "moves", site.Metric("sliderace_moves_total"), float64(2*len(letters)))
		expect(t, "solves", site.Metric("sliderace_solves_total"), 2)
		expect(t, "solve lengths", site.Metric("sliderace_solve_moves_sum"), float64(2*len(letters)))

		var results hubtest.Results
		site.Ask("GET /api/rooms/"+created.Code+"/results", created.HostToken, "").Into(&results)
		expect(t, "the stored seed", results.Rounds[0].Seed, "our secret")
		expect(t, "the stored time", results.Rounds[0].Results[0].Ms, finish.Ms)
		var record room.Record
		site.Ask("GET /api/rooms/"+created.Code+"/rounds/1", "", "").Into(&record)
		expect(t, "the replay", record.Runs[0].Letters, letters)

		ada.Say(`{"type":"start"}`)
		if rematch := bob.Await("go"); rematch.Round != 2 || rematch.Seed == "our secret" {
			t.Errorf("the rematch is round %d with seed %q", rematch.Round, rematch.Seed)
		}
		for _, secret := range []string{created.HostToken, ada.Welcome.Token, bob.Welcome.Token} {
			if strings.Contains(site.Log()+watcher.Transcript(), secret) {
				t.Error("a token reached the log or a spectator")
			}
		}
	})
}

func TestARaceOutlivesARestart(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom()
		ada := site.Racer(created.Code, "Ada")
		site.Host(created).Say(`{"type":"start"}`)
		letters := hubtest.Solution(t, ada.Await("go").Tiles)
		ada.Move(1, 0, letters[:1])
		ada.Await("moves")
		site.Stop()
		expect(t, "the close code", ada.AwaitClose(), websocket.StatusServiceRestart)

		site = start(hub.Config{})
		expect(t, "connected before she is back", site.Snapshot(created.Code).Racers[0].Connected, false)
		back := site.Join(created.Code, "racer", hubtest.Member("token", ada.Welcome.Token))
		expect(t, "her seat", back.Welcome.You, ada.Welcome.You)
		expect(t, "her moves", back.Welcome.Room.Racers[0].Moves, 1)
		back.Move(1, 0, letters)
		if result := back.Await("over").Results[0]; !result.Solved || !result.Outage || !result.Reconnected {
			t.Errorf("her result is %+v", result)
		}
		expect(t, "reconnects", site.Metric("sliderace_reconnects_total"), 1)
	})
}

func TestTwoInstancesServeOneRace(t *testing.T) {
	t.Parallel()
	config := hub.Config{Redis: hub.Redis{URL: redistest.Start(t).URL}}
	a, b := hubtest.Start(t, config), hubtest.Start(t, config)
	created := a.CreateRoom()
	first := a.Join(created.Code, "racer", `"name":"Ada","key":"her device"`)
	ada := b.Join(created.Code, "racer", `"name":"Ada","key":"her device"`)
	expect(t, "the older connection is told", first.Await("error").Code, "replaced")
	expect(t, "and closed with", first.AwaitClose(), 4000)
	expect(t, "the key's token", ada.Welcome.Token, first.Welcome.Token)

	bob := a.Racer(created.Code, "Bob")
	b.Host(created).Say(`{"type":"start"}`)
	letters := hubtest.Solution(t, ada.Await("go").Tiles)
	ada.Move(1, 0, letters)
	bob.Await("finish")
	bob.Move(1, 0, letters)
	expect(t, "the results", fmt.Sprint(ada.Await("over").Results), fmt.Sprint(bob.Await("over").Results))
	for _, site := range []*hubtest.Site{a, b} {
		expect(t, "moves on one instance", site.Metric("sliderace_moves_total"), float64(len(letters)))
		expect(t, "solves on one instance", site.Metric("sliderace_solves_total"), 1)
	}

	expect(t, "deleting", a.Ask("DELETE /api/rooms/"+created.Code, created.HostToken, "").Outcome(), "204")
	expect(t, "a racer elsewhere is told", ada.Await("error").Code, "no_room")
	expect(t, "the room elsewhere", b.Ask("GET /api/rooms/"+created.Code, "", "").Outcome(), "404 no_room")
}

func TestTheLimitClosesARound(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"limitSeconds":1`)
		ada := site.Racer(created.Code, "Ada")
		site.Host(created).Say(`{"type":"start"}`)
		letters := hubtest.Solution(t, ada.Await("go").Tiles)
		expect(t, "solved", ada.Await("over").Results[0].Solved, false)
		ada.Move(1, 0, letters)
		expect(t, "a late move", ada.Await("error").Code, "not_racing")
	})
}

func TestABotRacesAndStaysOutOfTheHistograms(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"width":2,"height":2`)
		host := site.Host(created)
		host.Say(`{"type":"addBot","level":"expert"}`)
		host.Say(`{"type":"start"}`)
		result := host.Await("over").Results[0]
		if !result.Bot || !result.Solved || len(followed(t, host, result.Racer)) != result.Moves {
			t.Errorf("the bot's result is %+v", result)
		}
		expect(t, "solve times", site.Metric("sliderace_solve_duration_seconds_count"), 0)

		var par struct {
			State, Letters string
			Moves          int
		}
		hubtest.Eventually(t, "par is found", func() bool {
			site.Ask("GET /api/rooms/"+created.Code+"/rounds/1/par", "", "").Into(&par)
			return par.State == "found"
		})
		if par.Moves < 1 || par.Moves > min(6, result.Moves) || len(par.Letters) != par.Moves {
			t.Errorf("par is %+v", par)
		}
	})
}

func TestWrongMovesAreRefusedAndHarmNobody(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	ada, watcher := site.Racer(created.Code, "Ada"), site.Join(created.Code, "spectator")
	site.Host(created).Say(`{"type":"start"}`)
	letters := hubtest.Solution(t, ada.Await("go").Tiles)

	ada.Move(1, 0, letters[:1]+"UUU")
	expect(t, "an impossible move", ada.Await("error").Code, "illegal_move")
	ada.Move(1, 5, "U")
	expect(t, "a gap", ada.Await("error").Code, "out_of_sync")
	expect(t, "her moves in the new welcome", ada.Await("welcome").Room.Racers[0].Moves, 0)
	ada.Move(1, 0, letters)

	watcher.Await("over")
	expect(t, "what a spectator saw", followed(t, watcher, ada.Welcome.You), letters)
	expect(t, "rejected moves", site.Metric("sliderace_moves_rejected_total"), 5)
}

func TestARefusedHelloCanBeSaidAgain(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	site.Racer(created.Code, "Ada")
	second := site.Hello(created.Code, "racer", `"name":" ADA "`)
	expect(t, "a taken name", second.Await("error").Code, "name_taken")
	second.Say(`{"type":"hello","role":"racer"}`)
	expect(t, "no name", second.Await("error").Code, "bad_name")
	second.Say(`{"type":"hello","role":"racer","name":"Bob","token":"unknown","hostToken":"wrong"}`)
	if welcome := second.Await("welcome"); welcome.You != 2 || welcome.Token == "unknown" || welcome.Room.Host != nil {
		t.Errorf("the welcome is %+v", welcome)
	}
	expect(t, "a wrong host token", second.Await("error").Code, "not_host")

	second.Drop()
	hubtest.Eventually(t, "Bob shows as gone", func() bool {
		return slices.ContainsFunc(site.Snapshot(created.Code).Racers, func(r room.Racer) bool { return r.Name == "Bob" && !r.Connected })
	})
}

func TestARoomIsLiveOnlyWhileItIsInUse(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom()
		site.Racer(created.Code, "Ada").Drop()
		hubtest.Eventually(t, "the room is let go", func() bool { return site.Metric("sliderace_rooms") == 0 })
		expect(t, "connections", site.Metric("sliderace_connections"), 0)
		expect(t, "her seat", site.Snapshot(created.Code).Racers[0].Name, "Ada")
	})
}

func isRound(n int) func(client.Event) bool {
	return func(e client.Event) bool { return e.Round == n }
}
