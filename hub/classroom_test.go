package hub_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

func TestAClassListIsPreviewedStoredAndKeptThroughABadFile(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"kind":"classroom","names":"list"`)
		roster := "/api/rooms/" + created.Code + "/roster"
		free := func() string { return strings.Join(site.Snapshot(created.Code).FreeNames, ",") }
		const list = "Last name;First name\r\nLovelace;Ada\r\nMart\xed;Jos\xe9\r\n"

		var answer struct{ Names []string }
		site.Ask("POST "+roster+"/preview", created.HostToken, list).Into(&answer)
		expect(t, "the preview", strings.Join(answer.Names, ","), "Ada Lovelace,José Martí")
		expect(t, "the list after a preview", free(), "")
		site.Ask("PUT "+roster, created.HostToken, list).Into(&answer)
		expect(t, "equal names", site.Ask("PUT "+roster, created.HostToken, "Ada\nada\n").Outcome(), "422 bad_roster")
		expect(t, "a huge file", site.Ask("PUT "+roster, created.HostToken, strings.Repeat("a\n", 1<<20+1)).Outcome(), "413 too_big")

		site.Stop()
		site = start(hub.Config{})
		expect(t, "the list", free(), "Ada Lovelace,José Martí")
		site.Racer(created.Code, "ada lovelace")
		expect(t, "the names still free", free(), "José Martí")
		expect(t, "forgetting it", site.Ask("DELETE "+roster, created.HostToken, "").Outcome(), "204")
		expect(t, "the list at the end", free(), "")
	})
}

func TestAPlanRunsOnAndAnEarlierRoundCanBeStruckOut(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"kind":"classroom","pauseSeconds":1,"plan":[{"seed":"one"},{"seed":"two","width":2,"height":2}]`)
		api := "/api/rooms/" + created.Code
		host, pupil := site.Host(created), site.Racer(created.Code, "=Zoë")
		expect(t, "the host's seeds", fmt.Sprint(host.Welcome.Room.Host.PlanSeeds), "[one two]")
		host.Say(`{"type":"start"}`)
		for round := 1; round <= 2; round++ {
			released := pupil.AwaitThat("go", isRound(round))
			expect(t, "the next seed has leaked", round == 1 && strings.Contains(pupil.Transcript()+string(site.Ask("GET "+api, "", "").Body), "two"), false)
			pupil.Move(round, 0, hubtest.Solution(t, released.Tiles))
		}
		last := host.AwaitThat("over", isRound(2)).Results[0]
		expect(t, "the host sees a flag", strings.Contains(host.Transcript(), "arrived at once"), true)
		pupil.AwaitThat("over", isRound(2))
		expect(t, "the pupil sees a flag", strings.Contains(pupil.Transcript(), "flags"), false)

		host.Say(`{"type":"void","round":1}`)
		host.AwaitThat("room", func(e client.Event) bool { return len(e.Room.Voided) == 1 })
		var results hubtest.Results
		site.Ask("GET "+api+"/results", created.HostToken, "").Into(&results)
		expect(t, "the standing", results.Standings[0], room.Standing{Racer: 1, Name: "=Zoë", Place: 1, Points: 1, TotalMs: last.Ms})
		csv := site.Ask("GET "+api+"/results?format=csv", created.HostToken, "")
		if !strings.Contains(string(csv.Body), "'=Zoë") || !strings.Contains(csv.Header.Get("Content-Disposition"), ".csv") {
			t.Errorf("the CSV is %v %s", csv.Header, csv.Body)
		}
		expect(t, "an xlsx file", string(site.Ask("GET "+api+"/results?format=xlsx", created.HostToken, "").Body[:2]), "PK")
		expect(t, "another format", site.Ask("GET "+api+"/results?format=pdf", created.HostToken, "").Outcome(), "400 bad_message")

		expect(t, "a replay", site.Ask("GET "+api+"/rounds/1", "", "").Outcome(), "403 not_host")
		host.Say(`{"type":"settings","settings":{"shareReplays":true}}`)
		host.AwaitThat("room", func(e client.Event) bool { return e.Room.Settings.ShareReplays })
		shared := site.Ask("GET "+api+"/rounds/1", "", "")
		expect(t, "a shared replay", shared.Outcome(), "200")
		expect(t, "a shared replay has flags", strings.Contains(string(shared.Body), "flags"), false)
		host.Say(`{"type":"newLesson"}`)
		host.AwaitThat("room", func(e client.Event) bool { return e.Room.Lesson == 2 })
		hasFlags := func(token string) bool {
			var record room.Record
			site.Ask("GET "+api+"/rounds/1", token, "").Into(&record)
			return len(record.Results[0].Flags) > 0
		}
		expect(t, "in a later lesson it has flags for the host", hasFlags(created.HostToken), true)
		expect(t, "and for others", hasFlags(""), false)
		for _, round := range []string{"3", "9007199254740993", "9223372036854775807/par"} {
			expect(t, "a round to come", site.Ask("GET "+api+"/rounds/"+round, "", "").Outcome(), "404 no_round")
		}
	})
}

func TestHiddenBoardsReachOnlyTheirRacerAndTheHost(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"hideBoards":true`)
		host, wall := site.Host(created), site.Join(created.Code, "spectator")
		ada, bob := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Bob")
		host.Say(`{"type":"start"}`)
		letters := hubtest.Solution(t, ada.Await("go").Tiles)[:3]
		ada.Move(1, 0, letters)
		ada.Say(`{"type":"rename","name":"Ada L"}`) // which sends her whole entry to everyone

		renamed := func(e client.Event) bool { return len(e.Racers) == 1 && e.Racers[0].Name == "Ada L" }
		for _, viewer := range []*hubtest.Conn{ada, host} {
			expect(t, "her board shows", viewer.AwaitThat("racers", renamed).Racers[0].Tiles != nil, true)
			expect(t, "her moves", followed(t, viewer, 1), letters)
		}
		for _, viewer := range []*hubtest.Conn{bob, wall} {
			expect(t, "her board shows to others", viewer.AwaitThat("racers", renamed).Racers[0].Tiles != nil, false)
			hubtest.Eventually(t, "her progress shows", func() bool {
				return slices.ContainsFunc(viewer.Events(), func(e client.Event) bool {
					return slices.ContainsFunc(e.Ranking, func(r client.Rank) bool { return r.Racer == 1 && r.Moves == 3 })
				})
			})
			expect(t, "her moves to others", followed(t, viewer, 1), "")
		}
		expect(t, "over HTTP", site.Snapshot(created.Code).Racers[0].Tiles != nil, false)
		expect(t, "to a newcomer", site.Join(created.Code, "spectator").Welcome.Room.Racers[0].Tiles != nil, false)
		expect(t, "as a replay", site.Ask("GET /api/rooms/"+created.Code+"/rounds/1", "", "").Outcome(), "404 no_round")
	})
}

func TestRoomsExpireLaterIfTheyHaveResults(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		config := hub.Config{KeepEmpty: 4 * time.Second}
		site := start(config)
		played := site.CreateRoom()
		host := site.Join(played.Code, "racer", `"name":"Ada"`, hubtest.Member("hostToken", played.HostToken))
		host.Say(`{"type":"start"}`)
		host.Await("go")
		host.Say(`{"type":"end"}`)
		host.Await("over")
		site.Stop()

		site = start(config)
		empty := site.CreateRoom()
		hubtest.Eventually(t, "the empty room has expired", func() bool {
			// A room in memory has not yet heard.
			return site.Metric("sliderace_rooms") == 0 && site.Ask("GET /api/rooms/"+empty.Code, "", "").Outcome() == "404 no_room"
		})
		expect(t, "the room with results", site.Snapshot(played.Code).Round, 1)
	})
}

func TestADeletedRoomStaysDeleted(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom()
		ada := site.Racer(created.Code, "Ada")
		expect(t, "deleting", site.Ask("DELETE /api/rooms/"+created.Code, created.HostToken, "").Outcome(), "204")
		expect(t, "a racer is told", ada.Await("error").Code, "no_room")
		expect(t, "and closed with", ada.AwaitClose(), 4000)
		site.Stop()
		expect(t, "after a restart", start(hub.Config{}).Ask("GET /api/rooms/"+created.Code, "", "").Outcome(), "404 no_room")
	})
}
