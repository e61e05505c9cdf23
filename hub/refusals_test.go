package hub_test

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

func TestEveryActionInEveryRole(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created, other := site.CreateRoom(`"kind":"classroom"`), site.CreateRoom()
	code, host := created.Code, site.Host(created)
	racer, removed := site.Racer(code, "Ada"), site.Racer(code, "Bob")
	host.Say(`{"type":"remove","racer":2}`)
	expect(t, "a removed racer is told", removed.Await("error").Code, "removed")
	expect(t, "and closed with", removed.AwaitClose(), 4000)
	returned := site.Hello(code, "racer", `"name":"Bob"`, hubtest.Member("token", removed.Welcome.Token))
	expect(t, "its token gets", returned.Await("error").Code, "removed")
	expect(t, "and is closed with", returned.AwaitClose(), 4000)
	foreignHost := site.Join(code, "spectator", hubtest.Member("hostToken", other.HostToken))
	expect(t, "another room's host token", foreignHost.Await("error").Code, "not_host")

	roles := []struct {
		name    string
		conn    *hubtest.Conn // nil for one who never says hello
		token   string
		asRacer string // the refusal of a racer's action
		asHost  string
	}{
		{"stranger", nil, "", "bad_message", "bad_message"},
		{"spectator", site.Join(code, "spectator"), "", "not_racer", "not_host"},
		{"racer", racer, racer.Welcome.Token, "", "not_host"},
		{"removed racer", site.Join(code, "spectator", hubtest.Member("token", removed.Welcome.Token)), removed.Welcome.Token, "not_racer", "not_host"},
		{"another room's host", foreignHost, other.HostToken, "not_racer", "not_host"},
	}
	for _, role := range roles {
		refusalOf := func(frame string) string {
			conn := role.conn
			if conn == nil { // a socket without a hello is soon closed, so each frame has its own
				conn = site.Dial(code)
				defer conn.Drop()
			}
			conn.Say(`{"type":%s}`, frame)
			return conn.Await("error").Code
		}
		for _, frame := range []string{
			`"start"`, `"settings","settings":{"locked":true}`, `"end"`, `"addTime","seconds":5`, `"admit","racer":1`,
			`"void","round":1`, `"remove","racer":1`, `"ban","racer":1`, `"handOver","racer":1`, `"addBot","level":"expert"`,
			`"rename","racer":2,"name":"Eve"`, `"sendHint","racer":1`, `"newLesson"`, `"addPupil","name":"Eve"`,
			`"renamePupil","pupil":1,"name":"Eve"`, `"unlist","pupil":1`, `"newCard","pupil":1`, `"erase","racer":1`,
			`"newMatch"`, `"setTeam","racer":1,"team":1`, `"shuffleTeams"`, `"balanceTeams"`, `"rerun","racer":1`, `"openFor","seconds":5`, `"start","settings":{"openSeconds":5}`,
		} {
			expect(t, role.name+" sends "+frame, refusalOf(frame), role.asHost)
		}
		for _, frame := range []string{`"move","round":1,"n":0,"moves":"U"`, `"giveUp","round":1`, `"hint","round":1`, `"begin","round":1`, `"ready"`, `"leave"`} {
			if role.asRacer != "" {
				expect(t, role.name+" sends "+frame, refusalOf(frame), role.asRacer)
			}
		}
		for _, route := range []string{"DELETE %s", "GET %s/results", "PUT %s/roster", "POST %s/roster/preview", "DELETE %s/roster",
			"GET %s/cards", "POST %s/host-token"} {
			route = fmt.Sprintf(route, "/api/rooms/"+code)
			expect(t, role.name+" asks "+route, site.Ask(route, role.token, "Eve").Outcome(), "403 not_host")
		}
	}
	// Nobody, the host included, logs what only instances may.
	for _, kind := range []string{"join", "disconnect", "roster", "script", "tick", "silent", "outage", "hostToken", "scrubbed"} {
		host.SendRaw(websocket.MessageText, []byte(`{"type":"`+kind+`"}`))
		expect(t, "the host sends "+kind, host.Await("error").Code, "bad_message")
	}
	if s := site.Snapshot(code); s.Phase != "lobby" || s.Settings.Locked || len(s.Racers) != 1 || s.Racers[0].Name != "Ada" {
		t.Errorf("the room has changed: %+v", s)
	}
}

func TestAMalformedFrameIsNamedAndTheSocketStaysOpen(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	ada := site.Racer(site.CreateRoom().Code, "Ada")
	for frame, cause := range map[string]string{
		``: "JSON", `{"type":`: "JSON", `[]`: "JSON", `null`: "type", `{"type":"dance"}`: "dance",
		`{"type":"move","round":1,"moves":"U"}`:                                       "needs n",
		`{"type":"move","round":1,"n":-1,"moves":"U"}`:                                "needs n",
		`{"type":"move","round":1,"n":"0","moves":"U"}`:                               "field n",
		`{"type":"move","round":1,"n":0,"moves":"UxD"}`:                               "letters",
		`{"type":"move","round":1,"n":0,"moves":"U","at":[1,2]}`:                      "one time for each",
		`{"type":"move","round":1,"n":0,"moves":"` + strings.Repeat("U", 1001) + `"}`: "1000 moves",
		`{"type":"hello","role":"king"}`:                                              "role",
		`{"type":"hello","role":"racer"}`:                                             "already",
	} {
		ada.SendRaw(websocket.MessageText, []byte(frame))
		if e := ada.Await("error"); e.Code != "bad_message" || !strings.Contains(e.Message, cause) {
			t.Errorf("%.60s gets %s: %s", frame, e.Code, e.Message)
		}
	}
	ada.SendRaw(websocket.MessageBinary, []byte(`{"type":"ping"}`))
	expect(t, "a binary frame", ada.Await("error").Code, "bad_message")

	ping := `{"type":"ping"}`
	ada.Say("%s", ping+strings.Repeat(" ", 16<<10-len(ping)))
	ada.Await("pong")
	ada.Say("%s", ping+strings.Repeat(" ", 16<<10))
	expect(t, "a frame past the limit", ada.Await("error").Message, "A frame may hold 16 KiB at most.")
	expect(t, "its close code", ada.AwaitClose(), websocket.StatusMessageTooBig)
}

func TestAWrongCodeIsToldOverEveryRoute(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	for _, code := range []string{"CDFHJK", "nope", "%3Cb%3E"} {
		conn := site.Hello(code, "racer", `"name":"Ada"`)
		expect(t, "the first event", conn.Await("error").Code, "no_room")
		expect(t, "the close code", conn.AwaitClose(), 4000)
		expect(t, "the API", site.Ask("GET /api/rooms/"+code, "", "").Outcome(), "404 no_room")
		if page := site.Ask("GET /r/"+code, "", ""); page.Status != 404 || !strings.Contains(string(page.Body), "No room has this code") {
			t.Errorf("the page is %d %s", page.Status, page.Body)
		}
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	for _, c := range []struct{ route, body, outcome, cause string }{
		{"POST /api/rooms", `{"width":11}`, "400 bad_settings", "width"},
		{"POST /api/rooms", `{"limitSeconds":7201}`, "400 bad_settings", "limitSeconds"},
		{"POST /api/rooms", `{"height":3.5}`, "400 bad_settings", "height"},
		{"POST /api/rooms", `{"seed":"` + strings.Repeat("s", 65) + `"}`, "400 bad_settings", "seed"},
		{"POST /api/rooms", `width=3`, "400 bad_settings", "JSON"},
		{"POST /api/rooms", strings.Repeat(" ", 33<<10), "413 too_big", "32 KiB"},
		{"POST /api/rooms", ``, "201", "hostToken"},
		{"GET /api/rooms", ``, "405 bad_method", "POST"},
		{"GET /api/nothing", ``, "404 no_route", "route"},
		{"GET /ws/CDFHJK", ``, "426 no_upgrade", "proxy"},
		{"GET /r/CDFHJK/qr.svg?link=javascript:x/r/CDFHJK", ``, "400 bad_message", "link"},
	} {
		answer := site.Ask(c.route, "", c.body)
		if answer.Outcome() != c.outcome || !strings.Contains(string(answer.Body), c.cause) {
			t.Errorf("%s %.40s gets %d %s", c.route, c.body, answer.Status, answer.Body)
		}
	}
}

func TestNoOtherSiteCanUseAVisitorsBrowser(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{PublicURL: "https://school.example/race"})
	code := site.CreateRoom().Code
	for origin, allowed := range map[string]bool{
		site.URL: true, "https://school.example": true, "https://evil.example": false, "null": false,
		"https://school.example.evil.example": false, "http://127.0.0.1:1": false,
	} {
		expect(t, "creating a room from "+origin, site.Ask("POST /api/rooms", "", "", "Origin", origin).Status == 201, allowed)
		ws, _, err := websocket.Dial(t.Context(), site.URL+"/ws/"+code, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // the library does
		expect(t, "opening a socket from "+origin, err == nil, allowed)
		if err == nil {
			_ = ws.CloseNow()
		}
	}
	policy := site.Ask("GET /", "", "").Header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'self'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestTheHostKeyGuardsNewRooms(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{HostKey: "open sesame"})
	expect(t, "no key", site.Ask("POST /api/rooms", "", "").Outcome(), "401 bad_host_key")
	expect(t, "a wrong key", site.Ask("POST /api/rooms", "open barley", "").Outcome(), "401 bad_host_key")
	challenge, _ := soloSolve(t, nil)
	expect(t, "a challenge without it", site.Ask("POST /api/challenges", "", challenge).Outcome(), "401 bad_host_key")
	expect(t, "a challenge with it", site.Ask("POST /api/challenges", "open sesame", challenge).Outcome(), "201")
	created, err := client.Server{URL: site.URL, HostKey: "open sesame"}.CreateRoom(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	site.Racer(created.Code, "Ada")
	expect(t, "guessing is cut short", floodUntilRefused(site, "POST /api/rooms", "guess"), true)
}

// floodUntilRefused asks many times at once, and reports whether any was refused as one too many.
func floodUntilRefused(site *hubtest.Site, route, token string) (refused bool) {
	var guessers sync.WaitGroup
	var once sync.Once
	stop := make(chan struct{})
	for range 12 {
		guessers.Go(func() {
			for range 50 {
				select {
				case <-stop:
					return
				default:
				}
				if site.Ask(route, token, "").Outcome() == "429 too_many" {
					once.Do(func() { refused = true; close(stop) })
				}
			}
		})
	}
	guessers.Wait()
	return refused
}

func TestGuessingCodesIsSlowedAndLocksNoClassmateOut(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	code := site.CreateRoom().Code
	expect(t, "guessing is cut short", floodUntilRefused(site, "GET /api/rooms/CDFHJK", ""), true)
	for i := range 30 {
		site.Racer(code, fmt.Sprint("Pupil ", i))
	}
}

func TestASeatOpensItsRoomToAnAddressThatGuesses(t *testing.T) {
	t.Parallel()
	config := hub.Config{DataDir: t.TempDir()}
	before := hubtest.Start(t, config)
	created, other := before.CreateRoom(), before.CreateRoom()
	ada := before.Racer(created.Code, "Ada").Welcome
	before.Stop()

	site := hubtest.Start(t, config) // which does not know that the address has been in the room
	guessing, stop := context.WithCancel(t.Context())
	var guessers sync.WaitGroup
	defer guessers.Wait()
	defer stop()
	for range 12 {
		guessers.Go(func() {
			for guessing.Err() == nil {
				site.Ask("GET /api/rooms/CDFHJK", "", "")
			}
		})
	}
	hubtest.Eventually(t, "guesses are refused", func() bool { return site.Metric(`sliderace_refusals_total{code="too_many"}`) > 0 })
	awaitTitle(t, site, "CDFHJM", plainTitle) // a guess that is refused gets a page all the same
	expect(t, "her seat", site.Join(created.Code, "racer", hubtest.Member("token", ada.Token)).Welcome.You, ada.You)
	site.Racer(created.Code, "Bob")
	expect(t, "another room's results", site.Ask("GET /api/rooms/"+other.Code+"/results", other.HostToken, "").Outcome(), "200")
}

func TestAFullLogBeginsNoRoomAndNoRound(t *testing.T) {
	t.Parallel()
	config := hub.Config{DataDir: t.TempDir()}
	before := hubtest.Start(t, config)
	created := before.CreateRoom()
	before.Stop()

	config.Limits.DataBytes = 1
	site := hubtest.Start(t, config)
	ada := site.Join(created.Code, "racer", `"name":"Ada"`, hubtest.Member("hostToken", created.HostToken))
	ada.Say(`{"type":"start"}`)
	expect(t, "a new round", ada.Await("error").Code, "over_limit")
	expect(t, "a new room", site.Ask("POST /api/rooms", "", "").Outcome(), "503 unavailable")
	expect(t, "the store is full", site.Metric(`sliderace_store_state{state="full"}`), 1)
}

func TestLimitsGiveClearRefusals(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{
		Limits:         hub.Limits{ConnectionsPerAddress: 3, Spectators: 1, RoomBurst: 2, LiveRooms: 1},
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")},
	})
	code, second := site.CreateRoom().Code, site.CreateRoom().Code
	hubtest.Eventually(t, "new rooms are refused", func() bool { return site.Ask("POST /api/rooms", "", "").Outcome() == "429 rate_limited" })
	expect(t, "a room from another address", site.Ask("POST /api/rooms", "", "", "X-Forwarded-For", "192.0.2.1").Outcome(), "201")

	site.Join(code, "spectator")
	expect(t, "one live room too many", site.Ask("GET /api/rooms/"+second, "", "").Outcome(), "503 unavailable")
	expect(t, "one spectator too many", site.Hello(code, "spectator").Await("error").Code, "too_many")
	hubtest.Eventually(t, "that one has closed", func() bool { return site.Metric("sliderace_connections") == 1 })
	site.Racer(code, "Ada")
	site.Racer(code, "Bob")
	expect(t, "one connection too many", site.Hello(code, "racer", `"name":"Cy"`).Await("error").Code, "too_many")
	expect(t, "such refusals", site.Metric(`sliderace_refusals_total{code="too_many"}`), 2)
}

func TestAFloodIsRefusedThenCutOffWhileOthersRace(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	ada, flooder := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Eve")
	site.Host(created).Say(`{"type":"start"}`)
	letters := hubtest.Solution(t, ada.Await("go").Tiles)

	back := map[byte]string{'U': "D", 'D': "U", 'L': "R", 'R': "L"}[letters[0]]
	for range 20 {
		flooder.Move(1, 0, strings.Repeat(letters[:1]+back, 500))
	}
	expect(t, "too many moves", flooder.Await("error").Code, "rate_limited")
	hubtest.Eventually(t, "the flooder is cut off", func() bool {
		for range 1000 {
			flooder.SendRaw(websocket.MessageText, []byte(`{"type":"ping"}`))
		}
		return site.Metric("sliderace_connections") == 2
	})
	expect(t, "closes for flooding", site.Metric(`sliderace_closes_total{reason="flood"}`), 1)
	ada.Move(1, 0, letters)
	expect(t, "who finished", ada.Await("finish").Racer, ada.Welcome.You)
}

func TestHintsHaveARateOfTheirOwn(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	ada := site.Racer(site.CreateRoom(`"hints":true`).Code, "Ada")
	const asked = 95 // too few for the rate of frames
	for range asked {
		ada.SendRaw(websocket.MessageText, []byte(`{"type":"hint","round":1}`))
	}
	for range asked {
		if ada.Await("error").Code == "rate_limited" {
			return
		}
	}
	t.Error("none was one too many")
}

func TestASocketThatNeverSaysHelloIsClosed(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	code := site.CreateRoom().Code
	greeted, mute := site.Join(code, "spectator"), site.Dial(code)
	expect(t, "the close code", mute.AwaitClose(), websocket.StatusPolicyViolation)
	greeted.Say(`{"type":"ping"}`)
	greeted.Await("pong")
}
