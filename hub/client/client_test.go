package client_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // these tests mostly wait for countdowns
	goleak.VerifyTestMain(m)
}

func join(t *testing.T, url string, options client.Options) *client.Client {
	t.Helper()
	c, err := client.Join(t.Context(), url, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func waitFor(t *testing.T, c *client.Client, condition func(room.Snapshot) bool) room.Snapshot {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hubtest.Patience)
	defer cancel()
	if err := c.Wait(ctx, condition); err != nil {
		t.Fatalf("%v; the room is %+v", err, c.Room())
	}
	return c.Room()
}

func inPhase(phase room.Phase) func(room.Snapshot) bool {
	return func(s room.Snapshot) bool { return s.Phase == phase }
}

// begin starts a round, and returns a solution and two moves that change nothing.
func begin(t *testing.T, c *client.Client) (letters, wiggle string) {
	must(t, c.Start("a"))
	letters = hubtest.Solution(t, waitFor(t, c, inPhase(room.Racing)).Race.Scramble)
	return letters, letters[:1] + map[byte]string{'U': "D", 'D': "U", 'L': "R", 'R': "L"}[letters[0]]
}

func TestNoMoveIsLostToABadNetwork(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	proxy := redistest.StartProxy(t, strings.TrimPrefix(site.URL, "http://"))
	var breaks atomic.Int32
	ada := join(t, "http://"+proxy.Addr+"/r/"+created.Code, client.Options{Name: "Ada", HostToken: created.HostToken, OnEvent: func(e client.Event) {
		if e.Type == client.Offline {
			breaks.Add(1)
		}
	}})
	watcher := join(t, created.URL+"/watch", client.Options{Spectator: true})
	letters, _ := begin(t, ada)

	for i, verdict := range []redistest.Verdict{redistest.Cut, redistest.LoseReply, redistest.Cut} {
		var struck atomic.Bool
		proxy.SetRule(func(toServer bool, _ []byte) redistest.Verdict {
			if toServer && !struck.Swap(true) {
				return verdict
			}
			return redistest.Pass
		})
		must(t, ada.Move(letters[i:i+1]))
		waitFor(t, ada, func(s room.Snapshot) bool { return s.Racers[0].Moves == i+1 })
	}
	must(t, ada.Move(letters[3:]))
	seen := waitFor(t, watcher, inPhase(room.Results))
	if r := seen.Results[0]; !r.Solved || r.Moves != len(letters) || !r.Reconnected || breaks.Load() < 2 {
		t.Errorf("after %d breaks the result is %+v", breaks.Load(), r)
	}
	if got := fmt.Sprint(seen.Racers[0].Tiles); got != "[1 2 3 4 5 6 7 8 0]" {
		t.Errorf("the spectator's copy of her board is %s", got)
	}
}

func TestARushGoesOnWhileTheNetworkIsAway(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom(`"rush":true`)
	proxy := redistest.StartProxy(t, strings.TrimPrefix(site.URL, "http://"))
	ada := join(t, "http://"+proxy.Addr+"/r/"+created.Code, client.Options{Name: "Ada", HostToken: created.HostToken})
	watcher := join(t, created.URL, client.Options{Spectator: true})
	letters, _ := begin(t, ada)
	must(t, ada.Move(letters))
	waitFor(t, ada, func(s room.Snapshot) bool { return s.Racers[0].Boards == 1 })

	proxy.SetRule(func(bool, []byte) redistest.Verdict { return redistest.Cut })
	for range 3 {
		board, _ := ada.Board()
		must(t, ada.Move(hubtest.Solution(t, board.Tiles())))
	}
	proxy.SetRule(func(bool, []byte) redistest.Verdict { return redistest.Pass })
	for _, c := range []*client.Client{ada, watcher} {
		seen := waitFor(t, c, func(s room.Snapshot) bool { return s.Racers[0].Boards == 4 })
		if own, racing := ada.Board(); !racing || !slices.Equal(own.Tiles(), seen.Race.Boards[4]) || !slices.Equal(own.Tiles(), seen.Racers[0].Tiles) {
			t.Errorf("she is on %v, and is seen as %+v", own, seen.Racers[0])
		}
	}
}

func TestEachClientSeesEachHeadStart(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom(`"headStarts":true`)
	// Bare sockets claim no times, so the order of these moves decides who is slower.
	quick, slow := site.Racer(created.Code, "Ada"), site.Racer(created.Code, "Bob")
	site.Host(created).Say(`{"type":"start","seed":"a"}`)
	letters := hubtest.Solution(t, quick.Await("go").Tiles)
	quick.Move(1, 0, letters)
	slow.Await("finish")
	slow.Move(1, 0, letters[:1])
	slow.Say(`{"type":"giveUp","round":1}`)
	slow.Await("over")

	ada := join(t, created.URL, client.Options{Token: quick.Welcome.Token, HostToken: created.HostToken})
	bob := join(t, created.URL, client.Options{Token: slow.Welcome.Token})
	begin(t, ada)
	for _, c := range []*client.Client{bob, ada} {
		seen := waitFor(t, c, func(s room.Snapshot) bool { return s.Round == 2 && s.Phase == room.Racing })
		his, _ := bob.Board()
		if !slices.Equal(seen.Racers[0].Tiles, seen.Race.Scramble) || !slices.Equal(seen.Racers[1].Tiles, his.Tiles()) || seen.Racers[1].HeadStart == 0 {
			t.Errorf("with Bob on %v, racer %d sees %+v and %+v", his, c.ID(), seen.Race, seen.Racers)
		}
	}
}

func TestMovesPastTheRateLimitArriveLater(t *testing.T) {
	t.Parallel()
	created := hubtest.Start(t, hub.Config{}).CreateRoom()
	ada := join(t, created.URL, client.Options{Name: "Ada", HostToken: created.HostToken})
	letters, wiggle := begin(t, ada)
	letters = strings.Repeat(wiggle, 1100) + letters
	must(t, ada.Move(letters))
	if r := waitFor(t, ada, inPhase(room.Results)).Results[0]; r.Moves != len(letters) {
		t.Errorf("the result is %+v", r)
	}
}

func TestASecondClientTakesTheSeatAndItsBoard(t *testing.T) {
	t.Parallel()
	created := hubtest.Start(t, hub.Config{}).CreateRoom()
	first := join(t, created.URL, client.Options{Name: "Ada", HostToken: created.HostToken})
	if err := first.Move("U"); !errors.Is(err, client.ErrNotRacing) {
		t.Errorf("a move in the lobby gives %v", err)
	}
	letters, _ := begin(t, first)
	if err := first.Move("UUU"); err == nil {
		t.Error("an impossible move is accepted")
	}
	must(t, first.Move(letters[:4]))
	waitFor(t, first, func(s room.Snapshot) bool { return s.Racers[0].Moves == 4 })

	second := join(t, created.URL, client.Options{Token: first.Token()})
	<-first.Done()
	if refusal, ok := errors.AsType[*room.Error](first.Err()); !ok || refusal.Code != "replaced" {
		t.Errorf("the first client ended with %v", first.Err())
	}
	must(t, second.Move(letters[4:]))
	if r := waitFor(t, second, inPhase(room.Results)).Results[0]; !r.Solved || r.Racer != second.ID() {
		t.Errorf("the result is %+v", r)
	}
}

func TestALatecomerRacesOnceAdmitted(t *testing.T) {
	t.Parallel()
	created := hubtest.Start(t, hub.Config{}).CreateRoom(`"hideBoards":true`)
	ada := join(t, created.URL, client.Options{Name: "Ada", HostToken: created.HostToken})
	letters, _ := begin(t, ada)
	bob := join(t, created.URL, client.Options{Name: "Bob"})
	must(t, ada.Send(map[string]any{"type": "admit", "racer": bob.ID()}))
	waitFor(t, bob, func(room.Snapshot) bool { _, racing := bob.Board(); return racing })
	must(t, bob.Move(letters))
	waitFor(t, ada, func(s room.Snapshot) bool { return s.Racers[1].State == room.Solved })
}

func TestAClientMovesToAnotherInstance(t *testing.T) {
	t.Parallel()
	config := hub.Config{Redis: hub.Redis{URL: redistest.Start(t).URL}}
	a, b := hubtest.Start(t, config), hubtest.Start(t, config)
	created := a.CreateRoom()
	ada := join(t, created.URL, client.Options{Name: "Ada", HostToken: created.HostToken, Fallbacks: []string{b.URL + "/r/" + created.Code}})
	letters, _ := begin(t, ada)
	a.Stop()
	must(t, ada.Move(letters))
	if r := waitFor(t, ada, inPhase(room.Results)).Results[0]; !r.Solved || !r.Outage {
		t.Errorf("the result is %+v", r)
	}
}

func TestInABigRoomAViewerFollowsTheLeadersAndItsPicks(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start func(hub.Config) *hubtest.Site) {
		created := start(hub.Config{}).CreateRoom()
		racers := []*client.Client{join(t, created.URL, client.Options{Name: "Ada", HostToken: created.HostToken})}
		joined := make(chan *client.Client)
		for i := range 69 {
			go func() {
				c, _ := client.Join(t.Context(), created.URL, client.Options{Name: fmt.Sprint("Racer ", i)})
				joined <- c
			}()
		}
		for range 69 {
			c := <-joined
			t.Cleanup(c.Close)
			racers = append(racers, c)
		}
		slices.SortFunc(racers, func(a, b *client.Client) int { return a.ID() - b.ID() })
		ada, leader, picked := racers[0], racers[40], racers[60]
		letters, wiggle := begin(t, ada)
		must(t, ada.Send(map[string]any{"type": "follow", "racers": []int{picked.ID()}}))
		for c, moves := range map[*client.Client]string{leader: letters, picked: wiggle} {
			waitFor(t, c, inPhase(room.Racing))
			must(t, c.Move(moves))
		}
		seen := waitFor(t, ada, func(s room.Snapshot) bool {
			has := func(c *client.Client, moves int) bool {
				return slices.ContainsFunc(s.Racers, func(r room.Racer) bool { return r.ID == c.ID() && r.Moves == moves && r.Tiles != nil })
			}
			return has(leader, len(letters)) && has(picked, 2)
		})
		if seen.RacerCount != 70 || len(seen.Racers) > 10 {
			t.Errorf("she follows %d of %d racers", len(seen.Racers), seen.RacerCount)
		}
	})
}

func TestJoinSaysWhyItFails(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	join(t, created.URL, client.Options{Name: "Ada"})
	for url, cause := range map[string]string{
		created.URL:                 "already called Ada",
		site.URL + "/r/CDFHJK":      "No room has this code",
		site.URL:                    "not a room's link",
		site.URL + "/else/r/CDFHJK": "404",
		"http://" + redistest.FreeAddr(t) + "/r/CDFHJK": "cannot reach",
	} {
		if _, err := client.Join(t.Context(), url, client.Options{Name: "Ada"}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("joining %s gives %v", url, err)
		}
	}
	_, err := client.Server{URL: site.URL}.CreateRoom(t.Context(), map[string]any{"width": 1})
	if refusal, ok := errors.AsType[*room.Error](err); !ok || refusal.Code != "bad_settings" {
		t.Errorf("a width of 1 gives %v", err)
	}
}

func TestCloseSendsTheLastMoves(t *testing.T) {
	t.Parallel()
	created := hubtest.Start(t, hub.Config{}).CreateRoom()
	ada := join(t, created.URL, client.Options{Name: "Ada", HostToken: created.HostToken})
	letters, _ := begin(t, ada)
	must(t, ada.Move(letters))
	ada.Close()
	watcher := join(t, created.URL, client.Options{Spectator: true})
	if r := waitFor(t, watcher, inPhase(room.Results)).Results[0]; !r.Solved {
		t.Errorf("the result is %+v", r)
	}
}

func TestGivingUpIsSentAgainIfTheNetworkLosesIt(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	proxy := redistest.StartProxy(t, strings.TrimPrefix(site.URL, "http://"))
	ada := join(t, "http://"+proxy.Addr+"/r/"+created.Code, client.Options{Name: "Ada", HostToken: created.HostToken})
	begin(t, ada)

	var struck atomic.Bool
	proxy.SetRule(func(toServer bool, _ []byte) redistest.Verdict {
		if toServer && !struck.Swap(true) {
			return redistest.Cut
		}
		return redistest.Pass
	})
	must(t, ada.GiveUp())
	if result := waitFor(t, ada, inPhase(room.Results)).Results[0]; !result.GaveUp || !struck.Load() {
		t.Errorf("the result is %+v", result)
	}
}
