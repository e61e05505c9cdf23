package fanout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

func (h *hall) configure(settings string) {
	h.apply(room.Entry{Kind: room.Configure, Conn: 1, Details: &room.Details{Settings: []byte(settings)}})
}

func (h *hall) rename(screen int, name string) {
	h.apply(room.Entry{Kind: room.Rename, Conn: uint64(screen + 1), Details: &room.Details{Name: name}})
}

// tickFor returns the types of what a screen gets at the next tick.
func (h *hall) tickFor(s *screen) string {
	s.types = nil
	h.tick(false)
	return strings.Join(s.types, " ")
}

func TestStateThatChangesOftenInATickIsSentOnce(t *testing.T) {
	h := newHall(t, `"locked":false`, 2, true)
	watcher := h.watch(0)
	h.tick(false)
	for n := range 100 {
		h.configure(fmt.Sprintf(`{"limitSeconds":%d}`, n+1))
		h.rename(1, fmt.Sprint("Ada ", n))
	}
	if got := h.tickFor(watcher); got != "room racers" || watcher.racers[1].Name != "Ada 99" {
		t.Errorf("the spectator gets %q, and knows %v", got, watcher.racers)
	}
}

func TestABoardThatIsUncoveredAndMovedInOneTickComesBeforeItsMove(t *testing.T) {
	h := newHall(t, `"hideBoards":true`, 2, true)
	watcher := h.watch(0)
	h.start()
	h.tick(false)
	scramble := h.room.Header(room.Viewer{}, 0).Race.Scramble
	h.configure(`{"hideBoards":false}`)
	for rng := rand.New(rand.NewPCG(1, 0)); h.room.Ranking()[0].Moves+h.room.Ranking()[1].Moves == 0; {
		h.move(1, rng)
	}
	// The screen keeps tiles as it gets them, and counts moves on.
	if got, known := h.tickFor(watcher), watcher.racers[1]; got != "room racers moves" || !slices.Equal(known.Tiles, scramble) || known.Moves != 1 {
		t.Errorf("the spectator gets %q, and knows %+v", got, known)
	}
}

func TestATickThatWouldBeHugeBecomesASnapshot(t *testing.T) {
	for name, c := range map[string]struct{ racers, walls, rounds int }{
		"for a class of viewers": {60, 1, 200},
		"for single viewers":     {200, 100, 10},
	} {
		h := newHall(t, `"locked":false`, c.racers, false)
		var walls []*screen
		for range c.walls {
			walls = append(walls, h.watch(200))
		}
		h.tick(false)
		for range c.rounds {
			h.byHost(room.Start, 0)
			h.byHost(room.End, 0)
			h.start()
			h.byHost(room.End, 0)
		}
		wall := walls[0]
		wall.bytes, wall.reads = 0, true
		h.tick(false)
		wall.checkAgainstRoom(false)
		if wall.bytes > 100<<10 || wall.welcomes != 1 || wall.overs != 1 {
			t.Errorf("%s: a wall gets %d bytes, with %d snapshots and %d ends of a round", name, wall.bytes, wall.welcomes, wall.overs)
		}
	}
}

func TestEveryViewerIsToldThePlacesOfThoseItFollows(t *testing.T) {
	for _, racers := range []int{5, 70} {
		h, rng := newHall(t, `"winBy":"moves"`, racers, true), rand.New(rand.NewPCG(1, 0))
		h.start()
		for range 300 {
			h.move(1+rng.IntN(racers), rng)
			h.tick(false)
		}
		if told := h.screens[0].placings; told > 32 {
			t.Errorf("in 15 s the host is told the places %d times", told)
		}
		h.now += 1000
		h.tick(false)
		h.watch(0)
		h.tick(false)
		for _, rank := range h.room.Ranking() {
			for _, s := range h.screens {
				if _, follows := s.racers[rank.Racer]; follows && s.places[rank.Racer] != rank.Place {
					t.Errorf("among %d, %+v has place %d for %+v", racers, s.who, s.places[rank.Racer], rank)
				}
			}
		}
	}
}

func TestASmallWallOfABigRoomShowsBoardsThatStillMove(t *testing.T) {
	h := newHall(t, `"locked":false`, 100, false)
	wall := h.add(35)
	wall.reads = true
	h.audience.Welcome(&wall.viewer, room.Viewer{}, "")
	h.start()
	board, _ := puzzle.New(puzzle.Size{Width: 5, Height: 5}, h.room.Header(room.Viewer{}, 0).Race.Scramble)
	letters, _ := bot.Play(board, bot.Expert, 1)
	for racer := 1; racer <= 40; racer++ {
		h.apply(room.Entry{Kind: room.Move, Conn: uint64(racer + 1), Round: 1, Letters: letters})
		h.tick(false)
	}
	h.join(room.Hello{Racer: true}) // a latecomer
	h.now += 1000
	h.tick(false)
	moving := 0
	for id := range wall.racers {
		if racer, _ := h.room.Racer(id, room.Viewer{}); racer.State == room.StillRacing {
			moving++
		}
	}
	if e := wall.ranking; len(wall.racers) != 35 || moving != 25 || fmt.Sprint(e.RacerCount, e.Connected, e.Entrants, e.Racing, e.Finished) != "101 101 100 60 40" {
		t.Errorf("the wall has %d boards, of which %d move, and is told %+v", len(wall.racers), moving, e)
	}
}

func TestAHostWhoRacesGetsNoHiddenMovesButTheirOwn(t *testing.T) {
	h, rng := newHall(t, `"hideBoards":true`, 1, true), rand.New(rand.NewPCG(1, 0))
	h.join(room.Hello{Racer: true, Host: true})
	h.start()
	for range 20 { // a screen fails on any move that it may not see
		h.move(1, rng)
		h.move(2, rng)
		h.tick(false)
	}
	h.now += 1000
	h.tick(false)
	console, racing := h.screens[0], h.screens[2]
	if racing.racers[2].Moves == 0 || racing.racers[1].Moves != 0 || len(racing.ranking.Ranking) != 2 || console.racers[1].Moves == 0 {
		t.Errorf("the host who races knows %v and %v, and the console %v", racing.racers, racing.ranking.Ranking, console.racers)
	}
}

func TestRenamingInABigRoomSendsItsResultsOnceASecond(t *testing.T) {
	h := newHall(t, `"locked":false`, 70, true)
	watcher := h.watch(0)
	h.start()
	h.byHost(room.End, 0)
	h.tick(false)
	watcher.types = nil
	for n := range 30 {
		h.rename(1, fmt.Sprint("Ada ", n))
		h.tick(false)
	}
	for range 20 {
		h.tick(false)
	}
	if got := strings.Count(strings.Join(watcher.types, " "), "results"); got != 3 {
		t.Errorf("30 renames in 1.5 s gave %d results events, and not the first, one after a second and the last", got)
	}
}

func TestInAVeryBigRoomRacersTakeTurnsToChangeWhomTheyFollow(t *testing.T) {
	const racers, turns = 501, 3
	h, rng := newHall(t, `"winBy":"time"`, racers, false), rand.New(rand.NewPCG(1, 0))
	var watched []*screen
	for range turns {
		h.reads = true
		h.join(room.Hello{Racer: true})
		watched = append(watched, h.screens[len(h.screens)-1])
	}
	h.start()
	h.tick(false)
	for range 3000 {
		h.move(1+rng.IntN(racers), rng)
	}
	leader := h.room.Ranking()[0].Racer
	for second := 1; second <= turns; second++ {
		h.now += 1000
		h.tick(false)
		following := 0
		for _, s := range watched {
			if _, follows := s.racers[leader]; follows {
				following++
			}
			if s.ranking.Ranking[0].Racer != leader {
				t.Errorf("after %d s, racer %d is told that %+v leads", second, s.who.Racer, s.ranking.Ranking[0])
			}
		}
		if following != second {
			t.Errorf("after %d s, %d of %d follow the leader", second, following, turns)
		}
	}
}
