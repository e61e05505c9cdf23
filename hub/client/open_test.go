package client_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

// openRound returns a room whose round is open, and its host, who watches.
func openRound(t *testing.T, site *hubtest.Site, settings ...string) (client.CreatedRoom, *client.Client) {
	created := site.CreateRoom(append(settings, `"openSeconds":3600`)...)
	host := join(t, created.URL, client.Options{Spectator: true, HostToken: created.HostToken})
	must(t, host.Start("a"))
	waitFor(t, host, inPhase(room.Racing))
	return created, host
}

// beginRun returns once the racer's board is out, with a solution to it.
func beginRun(t *testing.T, c *client.Client) (letters string) {
	t.Helper()
	waitFor(t, c, func(room.Snapshot) bool { return c.MayBegin() })
	must(t, c.Begin())
	waitFor(t, c, func(room.Snapshot) bool {
		_, racing := c.Board()
		return racing
	})
	board, _ := c.Board()
	return hubtest.Solution(t, board.Tiles())
}

func seatOf(s room.Snapshot, c *client.Client) room.Racer {
	if i := slices.IndexFunc(s.Racers, func(r room.Racer) bool { return r.ID == c.ID() }); i >= 0 {
		return s.Racers[i]
	}
	return room.Racer{}
}

func isIn(c *client.Client, state room.State) func(room.Snapshot) bool {
	return func(s room.Snapshot) bool { return seatOf(s, c).State == state }
}

func TestEachRunOfAnOpenRoundIsItsRacersOwn(t *testing.T) {
	t.Parallel()
	created, host := openRound(t, hubtest.Start(t, hub.Config{}))
	ghosts := make(chan []room.Ghost, 1)
	ada, cy := join(t, created.URL, client.Options{Name: "Ada"}), join(t, created.URL, client.Options{Name: "Cy"})
	bob := join(t, created.URL, client.Options{Name: "Bob", OnEvent: func(e client.Event) {
		if e.Type == "ghosts" {
			ghosts <- e.Ghosts
		}
	}})
	letters := beginRun(t, ada)
	must(t, ada.Move(letters))
	beginRun(t, cy)
	waitFor(t, bob, isIn(ada, room.Solved))
	seen := waitFor(t, bob, isIn(cy, room.StillRacing))
	if seen.Race.Scramble != nil || seen.ElapsedMs != 0 || seen.LeftMs != 0 || seen.Open.LeftMs == 0 || !errors.Is(bob.Move(letters), client.ErrNotRacing) {
		t.Errorf("before his run, Bob sees %+v and %+v", seen.Header, seen.Race)
	}

	beginRun(t, bob)
	if got := <-ghosts; len(got) != 1 || got[0].Name != "Ada" || got[0].Letters != letters {
		t.Errorf("his ghosts are %+v", got)
	}
	seen = bob.Room()
	if rival := seatOf(seen, cy); rival.Tiles != nil || rival.Distance != 0 || seen.LeftMs == 0 || bob.Ranking()[0].Place != 1 {
		t.Errorf("his go left Cy at %+v, the ranking at %+v and the room at %+v", rival, bob.Ranking(), seen.Header)
	}
	must(t, bob.Move(letters[:3]))
	board, _ := bob.Board()
	waitFor(t, host, func(s room.Snapshot) bool { return slices.Equal(seatOf(s, bob).Tiles, board.Tiles()) })
	if done := waitFor(t, ada, isIn(bob, room.StillRacing)); done.ElapsedMs != 0 || done.LeftMs != 0 || ada.MayBegin() || bob.MayBegin() || host.MayBegin() {
		t.Errorf("after her run Ada sees %+v, or someone may begin who should not", done.Header)
	}

	late := join(t, created.URL, client.Options{Name: "Dee"})
	must(t, host.Send(map[string]any{"type": "openFor", "round": 1, "seconds": 0}))
	waitFor(t, late, func(room.Snapshot) bool { return !late.MayBegin() })
	must(t, cy.GiveUp())
	must(t, bob.Move(letters[3:]))
	if results := waitFor(t, late, inPhase(room.Results)).Results; len(results) != 3 || !results[1].Solved || !results[2].GaveUp {
		t.Errorf("the results are %+v", results)
	}
}

func TestARunGoesOnOverABreakAndItsMovesStayOutOfTheNext(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created, host := openRound(t, site)
	proxy := redistest.StartProxy(t, strings.TrimPrefix(site.URL, "http://"))
	cut := func(bool, []byte) redistest.Verdict { return redistest.Cut }
	ada := join(t, "http://"+proxy.Addr+"/r/"+created.Code, client.Options{Name: "Ada"})
	rerun := func() {
		must(t, host.Send(map[string]any{"type": "rerun", "racer": ada.ID()}))
	}
	letters := beginRun(t, ada)
	proxy.SetRule(cut)
	must(t, ada.Move(letters[:5]))
	must(t, ada.GiveUp())
	waitFor(t, host, func(s room.Snapshot) bool { return !seatOf(s, ada).Connected })
	proxy.SetRule(nil)
	if got := seatOf(waitFor(t, host, isIn(ada, room.GaveUp)), ada); got.Moves != 5 {
		t.Errorf("after the break she has %+v", got)
	}

	// The second run is left with moves that the server never got, while another device begins the third.
	rerun()
	if again := beginRun(t, ada); again != letters {
		t.Errorf("her second run begins %s from solved, and her first %s", again, letters)
	}
	proxy.SetRule(cut)
	must(t, ada.Move(letters[:4]))
	other := join(t, created.URL, client.Options{Token: ada.Token()})
	must(t, other.GiveUp())
	waitFor(t, host, func(s room.Snapshot) bool { return seatOf(s, ada).Runs == 2 && isIn(ada, room.GaveUp)(s) })
	rerun()
	beginRun(t, other)
	other.Close()
	proxy.SetRule(nil)
	waitFor(t, ada, func(s room.Snapshot) bool { return seatOf(s, ada).Runs == 3 })
	must(t, ada.Move(letters))
	if got := seatOf(waitFor(t, host, isIn(ada, room.Solved)), ada); got.Moves != len(letters) {
		t.Errorf("she made %d moves in her third run, and has %+v", len(letters), got)
	}
}

func TestAnOpenRushEndsAtItsOwnLimitAndTheNextRoundIsPlayed(t *testing.T) {
	t.Parallel()
	created, host := openRound(t, hubtest.Start(t, hub.Config{}), `"rush":true,"limitSeconds":1`)
	ada := join(t, created.URL, client.Options{Name: "Ada"})
	must(t, ada.Begin())
	if seen := waitFor(t, ada, isIn(ada, room.Unfinished)); seen.Phase != room.Racing || seen.ElapsedMs != 0 || seen.LeftMs != 0 || !errors.Is(ada.Move("U"), client.ErrNotRacing) {
		t.Errorf("after her limit she sees %+v, or can move", seen.Header)
	}
	must(t, host.Send(map[string]any{"type": "end"}))
	must(t, host.Send(map[string]any{"type": "settings", "settings": map[string]int{"limitSeconds": 600}}))
	must(t, host.Start("b"))
	must(t, ada.Move(beginRun(t, ada)))
	waitFor(t, ada, func(s room.Snapshot) bool { return s.Round == 2 && seatOf(s, ada).Boards == 1 })
}
