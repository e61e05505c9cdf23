package hub_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

func TestAnOpenRoundsBoardReachesOnlyThoseWhoHaveBegun(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"openSeconds":3600`)
		api, host := "GET /api/rooms/"+created.Code, site.Host(created)
		outsiders := []*hubtest.Conn{
			site.Racer(created.Code, "Bob"), site.Join(created.Code, "spectator"),
			site.Join(created.Code, "racer", `"name":"Hal"`, hubtest.Member("hostToken", created.HostToken)),
		}
		host.Say(`{"type":"start","seed":"the secret"}`)
		host.AwaitThat("room", func(e client.Event) bool { return e.Room.Race != nil && e.Room.Race.Seed == "the secret" })
		ada := site.Racer(created.Code, "Ada")
		ada.Say(`{"type":"begin","round":1}`)
		ada.Await("countdown")
		letters := hubtest.Solution(t, ada.Await("go").Tiles)
		if before, _, _ := strings.Cut(ada.Transcript(), `{"type":"go"`); tellsOfBoard.MatchString(before) {
			t.Errorf("before go, she got: %s", before)
		}
		ada.Move(1, 0, letters[:3])
		host.Await("moves")
		outsiders = append(outsiders, site.Racer(created.Code, "Cy"))
		host.Say(`{"type":"addTime","seconds":60}`)
		ada.AwaitThat("room", func(e client.Event) bool {
			return e.Room.Open.LeftMs > 3600_000 && e.Room.Race.Seed != "" && e.Room.LeftMs > 0
		})
		for _, c := range outsiders {
			c.AwaitThat("ranking", func(e client.Event) bool { return e.Ranking[0].Moves == 3 && e.Ranking[0].Distance == 0 })
		}
		ada.Move(1, 3, letters[3:])
		for _, c := range outsiders {
			if c.Await("finish"); tellsOfBoard.MatchString(c.Transcript()) {
				t.Errorf("someone who has not begun got: %s", c.Transcript())
			}
		}
		for _, route := range []string{api, api + "/rounds/1", api + "/rounds/1/par", api + "/results", api + "/term", "GET /r/" + created.Code} {
			if body := site.Ask(route, outsiders[0].Welcome.Token, "").Body; tellsOfBoard.Match(body) {
				t.Errorf("%s gives %s", route, body)
			}
		}
		sent := fmt.Sprintf(`{"room":%q,"round":1,"token":%q}`, created.Code, ada.Welcome.Token)
		expect(t, "a challenge from the round", site.Ask("POST /api/challenges", "", sent).Outcome(), "404 no_round")

		bob := outsiders[0]
		bob.Say(`{"type":"begin","round":1}`)
		if bob.Await("ghosts"); !strings.Contains(bob.Transcript(), `"letters":"`+letters) {
			t.Errorf("her ghost is not in: %s", bob.Transcript())
		}
		again := site.Join(created.Code, "racer", hubtest.Member("token", bob.Welcome.Token))
		again.Await("ghosts")
		host.Say(`{"type":"end"}`)
		expect(t, "those with results", len(again.Await("over").Results), 2)
		awaitRounds(site, "race", "open", "none")
	})
}

func TestARemovedPupilsHomeworkIsExportedOnlyIfThePupilCameBack(t *testing.T) {
	c := openContest(t, `"kind":"classroom","depth":4,"openSeconds":3600`, "Ada", "Bob")
	c.Ask("PUT /api/rooms/"+c.created.Code+"/roster", c.created.HostToken, "Ada\nBob\n").Into(new(any))
	c.order(`{"type":"start"}`, func(s room.Snapshot) bool { return s.Open != nil })
	for _, pupil := range c.racers {
		pupil.Say(`{"type":"begin","round":1}`)
	}
	for _, pupil := range c.racers {
		pupil.Move(1, 0, hubtest.Solution(t, pupil.Await("go").Tiles))
		c.host.Say(`{"type":"remove","racer":%d}`, c.host.Await("finish").Racer)
		pupil.AwaitClose()
	}
	c.Racer(c.created.Code, "Bob")
	c.host.Say(`{"type":"end"}`)
	c.host.Await("over")
	csv := string(c.export("format=csv").Body)
	if !strings.Contains(csv, "\n1,1,Bob,solved,") || !strings.Contains(csv, "\n1,,Ada,not done,") {
		t.Errorf("the CSV is %s", csv)
	}
}

var tellsOfBoard = regexp.MustCompile(`the secret|"scramble":|"tiles":|"distance":|"letters":|"type":"(moves|go|ghosts)"`)
