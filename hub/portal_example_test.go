package hub_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"sync"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

// A school's portal makes a class, signs a pupil in, and hears how she did.
func Example_portal() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "sliderace")
	check(err)
	defer os.RemoveAll(dir)

	pupils := []hub.Person{{ID: "s-1815", Name: "Ada Lovelace"}, {ID: "s-1912", Name: "Alan Turing"}}
	var sessions sync.Map // from a cookie to its hub.Person
	gradebook := make(chan hub.FinishedRound)

	game, err := hub.New(hub.Config{
		DataDir:     dir,
		HideMetrics: true,
		HostKey:     rand.Text(), // which nobody is told, so only the portal makes rooms
		Identify: func(r *http.Request) (hub.Person, error) {
			if cookie, err := r.Cookie("session"); err == nil {
				if person, ok := sessions.Load(cookie.Value); ok {
					return person.(hub.Person), nil
				}
			}
			return hub.Person{}, nil
		},
		OnRound: func(ctx context.Context, round hub.FinishedRound) error {
			select {
			case gradebook <- round: // a real one stores it by round.Code and round.Record.Round
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		},
	})
	check(err)
	code, hostToken, err := game.CreateRoom(ctx, map[string]any{"kind": "classroom", "names": "list", "countdownSeconds": 1}, pupils)
	check(err)

	mux := http.NewServeMux()
	mux.Handle("/race/", http.StripPrefix("/race", game))
	mux.HandleFunc("POST /sign-in", func(w http.ResponseWriter, r *http.Request) {
		session := rand.Text()
		sessions.Store(session, pupils[0]) // a real portal asks for a password first
		http.SetCookie(w, &http.Cookie{Name: "session", Value: session, HttpOnly: true, SameSite: http.SameSiteLaxMode})
		http.Redirect(w, r, "/race/r/"+code, http.StatusSeeOther)
	})
	portal := httptest.NewServer(mux)
	defer portal.Close()
	defer func() { check(game.Shutdown(ctx)) }()

	// The rest is what the pupil's and the teacher's browsers do.
	cookies, _ := cookiejar.New(nil)
	browser := &http.Client{Jar: cookies}
	page, err := browser.Post(portal.URL+"/sign-in", "", nil)
	check(err)
	check(page.Body.Close())
	roomURL := page.Request.URL.String()
	ada, err := client.Join(ctx, roomURL, client.Options{Name: "Alan Turing", HTTPClient: browser}) // which fools nobody
	check(err)
	defer ada.Close()
	teacher, err := client.Join(ctx, roomURL, client.Options{Spectator: true, HostToken: hostToken})
	check(err)
	defer teacher.Close()

	check(teacher.Start(""))
	check(ada.Wait(ctx, func(s room.Snapshot) bool { return s.Phase == room.Racing }))
	board, _ := ada.Board()
	letters, _ := bot.Play(board, bot.Expert, 1)
	check(ada.Move(letters))

	round := <-gradebook
	for _, result := range round.Record.Results {
		fmt.Printf("lesson %d, round %d: %s (%s) is in place %d\n", round.Lesson, round.Record.Round, result.Name, result.Person, result.Place)
	}
	// Output: lesson 1, round 1: Ada Lovelace (s-1815) is in place 1
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
