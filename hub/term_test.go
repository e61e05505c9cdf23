package hub_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
)

type card struct {
	Pupil               int
	Name, Card, URL, QR string
}

func cardsOf(site *hubtest.Site, created client.CreatedRoom) []card {
	var answer struct{ Cards []card }
	site.Ask("GET /api/rooms/"+created.Code+"/cards?qr=true", created.HostToken, "").Into(&answer)
	return answer.Cards
}

// rushLesson has each pupil solve so many boards of one rush.
func rushLesson(t *testing.T, host *hubtest.Conn, boards map[*hubtest.Conn]int) {
	host.Say(`{"type":"start"}`)
	released := host.Await("go")
	for pupil, count := range boards {
		pupil.Move(released.Round, 0, solutions(t, released.Boards[:count]))
		pupil.AwaitThat("solved", func(e client.Event) bool { return e.Racer == pupil.Welcome.You && e.BoardCount == count })
	}
	host.Say(`{"type":"end"}`)
	host.Await("over")
}

func TestCardsKeepAClassItsSeatsOverLessonsAndARestart(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"kind":"classroom","names":"cards","rush":true,"title":"Class 5b"`)
		api := "/api/rooms/" + created.Code
		site.Ask("PUT "+api+"/roster", created.HostToken, "Ada Lovelace\nBob Stone\nCy Young\n").Into(new(any))
		var results hubtest.Results
		site.Ask("GET "+api+"/results?lesson=1", created.HostToken, "").Into(&results)
		expect(t, "a class that has not raced yet is kept for months", time.Until(results.ExpiresAt) > 170*24*time.Hour, true)

		cards := cardsOf(site, created)
		expect(t, "a card's link", cards[0].URL, created.URL+"#card="+strings.ReplaceAll(cards[0].Card, "-", ""))
		expect(t, "each has a QR code of its own", strings.HasPrefix(cards[0].QR, "data:image/svg+xml;") && cards[0].QR != cards[1].QR, true)
		byCard := func(i int, key string) *hubtest.Conn {
			return site.Join(created.Code, "racer", hubtest.Member("card", " "+strings.ToLower(cards[i].Card)), hubtest.Member("key", key))
		}
		for _, wrong := range []string{`"name":"Ada Lovelace"`, `"card":"7KXP-4M3C"`, `"card":"what?"`} {
			expect(t, wrong, site.Hello(created.Code, "racer", wrong).Await("error").Code, "bad_card")
		}
		host, ada, bob := site.Host(created), byCard(0, "left tablet"), byCard(1, "right tablet")
		rushLesson(t, host, map[*hubtest.Conn]int{ada: 4, bob: 2})
		host.Say(`{"type":"newLesson"}`)
		expect(t, "her tablet", ada.Await("error").Code, "left")
		site.Stop()

		site = start(hub.Config{})
		expect(t, "her old token", site.Hello(created.Code, "racer", hubtest.Member("token", ada.Welcome.Token)).Await("error").Code, "left")
		host = site.Host(created)
		host.Say(`{"type":"newCard","pupil":%d}`, cards[0].Pupil)
		host.Await("room")
		expect(t, "her lost card", site.Hello(created.Code, "racer", hubtest.Member("card", cards[0].Card)).Await("error").Code, "bad_card")
		cards[0] = cardsOf(site, created)[0]
		was := fmt.Sprint(ada.Welcome.You, bob.Welcome.You)
		bob, ada = byCard(1, "left tablet"), byCard(0, "right tablet")
		expect(t, "their seats", fmt.Sprint(ada.Welcome.You, bob.Welcome.You), was)
		rushLesson(t, host, map[*hubtest.Conn]int{ada: 3, bob: 5})

		results = hubtest.Results{}
		site.Ask("GET "+api+"/results", created.HostToken, "").Into(&results)
		got := fmt.Sprintln(results.Title, results.Rounds[0].Lesson, results.Rounds[1].Lesson, results.Standings[0].Points, results.Term[0].Points, results.Absent)
		expect(t, "the results", got, "Class 5b 1 2 2 3 [Cy Young]\n")
		results = hubtest.Results{}
		site.Ask("GET "+api+"/results?lesson=present", created.HostToken, "").Into(&results)
		expect(t, "the present lesson's", fmt.Sprint(len(results.Rounds), results.Rounds[0].Round, results.Term, results.Missing), "1 2 [] []")
		expect(t, "a lesson to come", site.Ask("GET "+api+"/results?lesson=3", created.HostToken, "").Outcome(), "400 bad_message")

		var term struct {
			Pupils []struct {
				Name               string
				Place, Improvement int
			}
		}
		site.Ask("GET "+api+"/term", created.HostToken, "").Into(&term)
		expect(t, "the term", fmt.Sprint(term.Pupils), "[{Bob Stone 1 150} {Ada Lovelace 1 -25} {Cy Young 0 0}]")
		term.Pupils = nil
		site.Ask("GET "+api+"/term", bob.Welcome.Token, "").Into(&term)
		expect(t, "his own", fmt.Sprint(term.Pupils), "[{Bob Stone 0 150}]")
		expect(t, "a stranger's", site.Ask("GET "+api+"/term", "", "").Outcome(), "403 not_host")
		for _, secret := range []string{cards[0].Card, strings.ReplaceAll(cards[0].Card, "-", "")} {
			if strings.Contains(site.Log()+bob.Transcript()+host.Transcript(), secret) {
				t.Error("a card reached the log or a socket")
			}
		}
	})
}

func TestAReplacedHostTokenWorksOnNoInstance(t *testing.T) {
	t.Parallel()
	config := hub.Config{Redis: hub.Redis{URL: redistest.Start(t).URL}}
	here, there := hubtest.Start(t, config), hubtest.Start(t, config)
	created := here.CreateRoom(`"kind":"classroom"`)
	thief, leaked, results := there.Host(created), created.HostToken, "GET /api/rooms/"+created.Code+"/results"
	here.Ask("POST /api/rooms/"+created.Code+"/host-token", leaked, "").Into(&created)
	expect(t, "the new token", there.Ask(results, created.HostToken, "").Outcome(), "200")
	expect(t, "whoever had the old one", thief.Await("error").Code, "replaced")
	here.Stop()
	for _, site := range []*hubtest.Site{there, hubtest.Start(t, config)} {
		expect(t, "the old token", site.Ask(results, leaked, "").Outcome(), "403 not_host")
		expect(t, "its hello", site.Join(created.Code, "spectator", hubtest.Member("hostToken", leaked)).Welcome.Host, false)
		expect(t, "the new one's", site.Host(created).Welcome.Host, true)
	}
}

func TestGuessingCardsIsSlowedAndLocksNoClassmateOut(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom(`"kind":"classroom","names":"cards"`)
	site.Ask("PUT /api/rooms/"+created.Code+"/roster", created.HostToken, "Ada\n").Into(new(any))
	guesser := site.Dial(created.Code)
	hubtest.Eventually(t, "a guess is kept waiting", func() bool {
		sent := time.Now()
		guesser.Say(`{"type":"hello","role":"racer","card":"3333-3333"}`)
		if code := guesser.Await("error").Code; code != "bad_card" {
			t.Fatalf("a guess gets %s", code)
		}
		return time.Since(sent) >= 2*time.Second
	})
	site.Join(created.Code, "racer", hubtest.Member("card", cardsOf(site, created)[0].Card))
}

func TestAClassIsKeptForAsLongAsTheOperatorSays(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{KeepResults: 72 * time.Hour})
	var results hubtest.Results
	class := createClass(site, person("Ada"))
	site.Ask("GET /api/rooms/"+class.Code+"/results?lesson=1", class.HostToken, "").Into(&results)
	expect(t, "the time that it has left", time.Until(results.ExpiresAt).Round(24*time.Hour), 72*time.Hour)
}
