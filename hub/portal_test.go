package hub_test

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

// idMark begins every id that these tests' portal gives.
const idMark = "portal-id-"

// identifyByQuery takes a socket for whoever its address names: see as.
func identifyByQuery(r *http.Request) (hub.Person, error) {
	if name := r.URL.Query().Get("as"); name != "" {
		return person(name), nil
	}
	return hub.Person{}, nil
}

func person(name string) hub.Person { return hub.Person{ID: idMark + name, Name: name} }

func as(name string, class client.CreatedRoom) string { return class.Code + "?as=" + name }

func createClass(s *hubtest.Site, pupils ...hub.Person) (class client.CreatedRoom) {
	s.T.Helper()
	settings := map[string]any{"kind": "classroom", "width": 3, "height": 3, "countdownSeconds": 1, "shareReplays": true}
	if len(pupils) > 0 {
		settings["names"] = "list"
	}
	var err error
	if class.Code, class.HostToken, err = s.Hub.CreateRoom(s.T.Context(), settings, pupils); err != nil {
		s.T.Fatal(err)
	}
	return class
}

// playRound has each racer solve the board, in their order.
func playRound(t *testing.T, host *hubtest.Conn, racers ...*hubtest.Conn) {
	t.Helper()
	host.Say(`{"type":"start"}`)
	for _, racer := range racers {
		begun := racer.Await("go")
		racer.Move(begun.Round, 0, hubtest.Solution(t, begun.Tiles))
		host.Await("finish")
	}
	host.Await("over")
}

func seatedNames(s *hubtest.Site, class client.CreatedRoom) string {
	var names []string
	for _, racer := range s.Snapshot(class.Code).Racers {
		names = append(names, racer.Name)
	}
	return strings.Join(names, ", ")
}

func TestAPortalSeatsItsPeopleAndOnlyTheHostSeesTheirIDs(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start func(hub.Config) *hubtest.Site) {
		s := start(hub.Config{Identify: identifyByQuery})
		class := createClass(s, person("Ada"), person("Bob"), hub.Person{ID: idMark + "Namesake", Name: " Ada\t"})
		api := "GET /api/rooms/" + class.Code
		var sheet struct{ Cards []struct{ Card string } }
		s.Ask(api+"/cards", class.HostToken, "").Into(&sheet)
		host, wall := s.Host(class), s.Join(class.Code, "spectator")

		ada := s.Join(as("Ada", class), "racer")
		adas := []string{`"name":"Ada"`, hubtest.Member("token", ada.Welcome.Token), hubtest.Member("card", sheet.Cards[0].Card), `"bot":true`}
		bob := s.Join(as("Bob", class), "racer", adas...)
		expect(t, "a stranger with all that is Ada's", s.Hello(class.Code, "racer", adas...).Await("error").Code, "not_signed_in")
		expect(t, "someone of another class", s.Hello(as("Eve", class), "racer", adas...).Await("error").Code, "bad_name")
		namesake := s.Join(as("Namesake", class), "racer")
		expect(t, "the racers", seatedNames(s, class), "Ada, Bob, Ada 2")
		expect(t, "Bob is a bot", s.Snapshot(class.Code).Racers[1].Bot, false)
		bob.Say(`{"type":"rename","name":"Cy"}`)
		expect(t, "Bob's choice of a name", bob.Await("error").Code, "not_host")

		playRound(t, host, ada, bob, namesake)
		host.Say(`{"type":"renamePupil","pupil":2,"name":"Robert"}`)
		hubtest.Eventually(t, "Bob is renamed", func() bool { return seatedNames(s, class) == "Ada, Robert, Ada 2" })
		elsewhere := s.Join(as("Ada", class), "racer")
		expect(t, "Ada's seat on another device", elsewhere.Welcome.You, ada.Welcome.You)
		expect(t, "her first device", ada.Await("error").Code, "replaced")

		seen := map[string]string{}
		for _, route := range []string{api, api + "/rounds/1", api + "/rounds/1/par", api + "/term", api + "/results", api + "/cards"} {
			seen[route] = string(s.Ask(route, "", "").Body) + string(s.Ask(route, elsewhere.Welcome.Token, "").Body)
		}
		for _, page := range []string{"", "/watch", "/host", "/replay/1"} {
			seen[page] = string(s.Ask("GET /r/"+class.Code+page+"?as=Ada", "", "").Body)
		}
		expect(t, "the room's page knows of the portal", strings.Contains(seen[""], `<html lang="en" dir="ltr" data-person>`), true)
		expect(t, "Ada's term is hers", strings.Contains(seen[api+"/term"], `"Ada"`), true)
		late := s.Join(class.Code, "spectator")
		host.Say(`{"type":"newLesson"}`)
		bob.AwaitClose()
		wall.AwaitThat("room", func(client.Event) bool { return strings.Contains(wall.Transcript(), `"lesson":2`) })
		for who, conn := range map[string]*hubtest.Conn{"Ada": ada, "Bob": bob, "Ada again": elsewhere, "the wall": wall, "a latecomer": late} {
			seen[who] = conn.Transcript()
		}
		seen["the log"], seen["the metrics"] = s.Log(), string(s.Ask("GET /metrics", "", "").Body)
		for where, text := range seen {
			expect(t, "an id in "+where, strings.Contains(text, idMark), false)
		}
		expect(t, "an id for the host", strings.Contains(host.Transcript(), idMark+"Bob"), true)
		for _, route := range []string{"/results", "/results?format=csv", "/rounds/1"} {
			expect(t, "an id in the host's "+route, strings.Contains(string(s.Ask(api+route, class.HostToken, "").Body), idMark+"Bob"), true)
		}
		inTerm := regexp.MustCompile(`(?m)^Term,\d+,Robert,.*,` + regexp.QuoteMeta(idMark) + `Bob\b`)
		expect(t, "an id in its column of the standings", inTerm.Match(s.Ask(api+"/results?format=csv", class.HostToken, "").Body), true)

		s.Stop()
		s = start(hub.Config{Identify: identifyByQuery})
		expect(t, "Bob's seat next week", s.Join(as("Bob", class), "racer", adas...).Welcome.You, bob.Welcome.You)
	})
}

func TestAFaultOfThePortalHarmsOneSocket(t *testing.T) {
	t.Parallel()
	waiting, release := make(chan struct{}), make(chan struct{})
	s := hubtest.Start(t, hub.Config{Identify: func(r *http.Request) (hub.Person, error) {
		switch r.URL.Query().Get("as") {
		case "panic":
			panic("the portal has a bug")
		case "error":
			return person("Ada"), errors.New("the sessions are out of reach")
		case "longID":
			return hub.Person{ID: strings.Repeat("x", 257), Name: "Ada"}, nil
		case "longName":
			return hub.Person{ID: "1", Name: strings.Repeat("é", 5000)}, nil
		case "noName":
			return hub.Person{ID: "2"}, nil
		case "slow":
			close(waiting)
			<-release
		}
		return identifyByQuery(r)
	}})
	class := s.CreateRoom()
	slow := make(chan *hubtest.Conn)
	go func() { slow <- s.Dial(as("slow", class)) }()
	<-waiting

	for _, fault := range []string{"panic", "error", "longID"} {
		racer := s.Hello(as(fault, class), "racer")
		expect(t, fault, racer.Await("error").Code, "unavailable")
		expect(t, fault+"'s close", racer.AwaitClose(), websocket.StatusTryAgainLater)
		s.Join(as(fault, class), "spectator")
	}
	expect(t, "the cause is logged", strings.Contains(s.Log(), "the sessions are out of reach"), true)
	host := s.Join(class.Code, "racer", `"name":"Teacher"`, hubtest.Member("hostToken", class.HostToken))
	expect(t, "the seat of a host who is not signed in", host.Welcome.You, 0)
	host.Say(`{"type":"settings","settings":{"hints":true}}`)
	hubtest.Eventually(t, "the host has its powers", func() bool { return s.Snapshot(class.Code).Settings.Hints })
	s.Join(as("longName", class), "racer")
	expect(t, "a long name", seatedNames(s, class), strings.Repeat("é", 48))
	s.Join(as("noName", class), "racer")

	close(release)
	patient := <-slow
	patient.Say(`{"type":"hello","role":"racer"}`)
	patient.Await("welcome")
}

func TestAnotherSiteCannotRaceWithAPupilsCookie(t *testing.T) {
	t.Parallel()
	s := hubtest.Start(t, hub.Config{
		Identify: identifyByQuery, PublicURL: "https://school.example", FrameAncestors: []string{"https://course.example"},
	})
	class := createClass(s)
	for origin, want := range map[string]string{
		"https://school.example": `"welcome"`, "http://school.example": `"not_signed_in"`,
		"https://course.example": "403", "https://pupils.school.example": "403", "null": "403",
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
		ws, _, err := websocket.Dial(t.Context(), s.URL+"/ws/"+as("Ada", class), options) //nolint:bodyclose // the library does
		got := fmt.Sprint(err)
		if err == nil {
			_ = ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"hello","role":"racer"}`))
			_, frame, _ := ws.Read(t.Context())
			got, _ = string(frame), ws.CloseNow()
		}
		if !strings.Contains(got, want) {
			t.Errorf("from %s: got %s, want %s", origin, got, want)
		}
	}
}

func TestCreateRoomRefusesAFaultyClass(t *testing.T) {
	t.Parallel()
	s := hubtest.Start(t, hub.Config{})
	for want, pupils := range map[string][]hub.Person{
		"pupils[2] has the id of pupils[0]": {person("Ada"), person("Bob"), {ID: idMark + "Ada", Name: "Cy"}},
		"pupils[0]: a person's id":          {{Name: "Ada"}},
		"pupils[1]: a person's id":          {person("Ada"), {ID: "\xff", Name: "Bob"}},
		"pupils[1]: ":                       {person("Ada"), {ID: "1", Name: "\u200b"}},
		"at most 1000":                      make([]hub.Person, 1001),
	} {
		if code, _, err := s.Hub.CreateRoom(t.Context(), nil, pupils); code != "" || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %q and %v, want %s", code, err, want)
		}
	}
	_, _, err := s.Hub.CreateRoom(t.Context(), map[string]any{"width": 99}, nil)
	if why, ok := errors.AsType[*room.Error](err); !ok || why.Code != "bad_settings" {
		t.Errorf("a board that is too wide: %v", err)
	}
	code, _, _ := s.Hub.CreateRoom(t.Context(), nil, nil)
	expect(t, "the default kind", s.Snapshot(code).Settings.Kind, "friends")
	expect(t, "a page without a portal", strings.Contains(string(s.Ask("GET /r/"+code, "", "").Body), "data-person"), false)
}
