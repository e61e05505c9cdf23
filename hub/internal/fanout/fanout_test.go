package fanout_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/fanout"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// A hall is a room and its audience, on a clock that the test winds.
type hall struct {
	t        testing.TB
	room     *room.Room
	audience *fanout.Audience
	now      int64
	screens  []*screen // the first is the host's; a racer's index is its id, until some are removed
	resyncs  int
	reads    bool // whether screens parse their frames
}

// A screen is a socket that keeps what a client would know.
type screen struct {
	hall            *hall
	viewer          fanout.Viewer
	who             room.Viewer
	backlog         int
	frames, bytes   int
	racers          map[int]room.Racer
	overs, welcomes int
	reads           bool
	types           []string
	places          map[int]int
	ranking         client.Event
	placings        int
}

func newHall(t testing.TB, settings string, racers int, reads bool) *hall {
	h := &hall{t: t, now: 1e12, reads: reads}
	h.room, _ = room.New("ROOM", []byte(`{"width":5,"height":5,"countdownSeconds":1,`+settings+`}`), h.now)
	h.audience = fanout.New(func() *room.Room { return h.room }, func() int64 { return h.now }, func() { h.resyncs++ })
	h.join(room.Hello{Host: true})
	for range racers {
		h.join(room.Hello{Racer: true})
	}
	return h
}

func (h *hall) add(boards int) *screen {
	s := &screen{hall: h, reads: h.reads, places: map[int]int{}}
	s.viewer = fanout.Viewer{Socket: s, Boards: boards}
	h.screens = append(h.screens, s)
	h.audience.Add(&s.viewer)
	return s
}

func (h *hall) join(hello room.Hello) {
	h.add(0)
	conn := uint64(len(h.screens))
	hello.NewToken = fmt.Sprint(conn)
	h.apply(room.Entry{Kind: room.Join, Conn: conn, Details: &room.Details{Instance: "a", Hello: hello, Name: fmt.Sprint("Racer ", conn)}})
}

func (h *hall) watch(boards int) *screen {
	s := h.add(boards)
	h.audience.Welcome(&s.viewer, room.Viewer{}, "")
	return s
}

func (h *hall) apply(e room.Entry) {
	e.At = h.now
	h.room.Apply(&e, func(event room.Event) {
		switch event.Kind {
		case room.Joined:
			s := h.screens[event.Conn-1]
			s.who, _ = h.room.Viewer(event.Conn)
			h.audience.Welcome(&s.viewer, s.who, "token")
		case room.Refused:
			h.audience.Refuse(&h.screens[event.Conn-1].viewer, event.Err)
		}
		h.audience.Event(event)
	})
}

func (h *hall) byHost(kind room.Kind, racer int) {
	h.apply(room.Entry{Kind: kind, Conn: 1, Details: &room.Details{Chance: "seed", Racer: racer}})
}

func (h *hall) start() {
	h.byHost(room.Start, 0)
	h.now += 1000
	h.apply(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: "a"}})
}

func (h *hall) move(screen int, rng *rand.Rand) {
	racer, _ := h.room.Racer(h.screens[screen].who.Racer, room.Viewer{Host: true})
	board, err := puzzle.New(puzzle.Size{Width: 5, Height: 5}, racer.Tiles)
	if letter := "UDLR"[rng.IntN(4)]; err == nil && board.Move(letter) {
		h.apply(room.Entry{Kind: room.Move, Conn: uint64(screen + 1), Round: h.room.Round(), N: racer.Moves, Letters: string(letter)})
	}
}

func (h *hall) tick(holdSpectators bool) {
	h.now += 50
	h.audience.Flush(holdSpectators)
}

func (s *screen) Backlog() int                       { return s.backlog }
func (s *screen) Close(websocket.StatusCode, string) { s.racers = nil }

func (s *screen) Send(frame []byte) {
	s.frames, s.bytes = s.frames+1, s.bytes+len(frame)
	if !s.reads {
		return
	}
	var events []client.Event
	if err := json.Unmarshal(frame, &events); err != nil {
		s.hall.t.Fatalf("%s: %v", frame, err)
	}
	for _, e := range events {
		s.apply(e)
	}
}

func (s *screen) apply(e client.Event) {
	s.types = append(s.types, e.Type)
	for _, pair := range e.Places {
		s.places[pair[0]] = pair[1]
	}
	for _, rank := range e.Ranking {
		s.places[rank.Racer] = rank.Place
	}
	switch e.Type {
	case "ranking":
		s.ranking = e
	case "places":
		s.placings++
	case "welcome":
		s.racers, e.Racers = map[int]room.Racer{}, e.Room.Racers
		s.welcomes++
	case "over":
		s.overs++
	}
	for _, racer := range e.Racers {
		s.racers[racer.ID] = racer
	}
	for _, id := range e.Gone {
		delete(s.racers, id)
	}
	for _, m := range e.Moves {
		racer, known := s.racers[m.Racer]
		if !known || racer.Moves != m.N || !s.hall.room.MaySeeBoard(s.who, m.Racer) {
			s.hall.t.Fatalf("%+v gets %+v, and has %+v", s.who, m, racer)
		}
		racer.Moves += len(m.Letters)
		s.racers[m.Racer] = racer
	}
}

// TestEveryViewerGetsEachMoveOnceAndInOrder has rooms grow past 64 and shrink again in mid-race, while
// viewers stall, pick boards, and are started over.
func TestEveryViewerGetsEachMoveOnceAndInOrder(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng, hidden := rand.New(rand.NewPCG(seed, 0)), seed%2 == 1
			h := newHall(t, fmt.Sprintf(`"hideBoards":%t`, hidden), 63, true)
			h.watch(0)
			h.watch(30)
			h.start()
			for range 600 {
				h.disturb(rng)
			}
			for _, s := range h.screens {
				s.backlog = 0
			}
			h.now += 1000
			h.tick(false)
			for _, s := range h.screens {
				s.checkAgainstRoom(hidden)
			}
			if h.resyncs == 0 {
				t.Error("no viewer fell behind")
			}
		})
	}
}

func (h *hall) disturb(rng *rand.Rand) {
	i := rng.IntN(len(h.screens))
	switch s, n := h.screens[i], rng.IntN(100); {
	case n < 70:
		h.move(i, rng)
	case n < 82:
		h.tick(rng.IntN(3) == 0)
	case n < 90:
		s.backlog = rng.IntN(2) << 20
	case n < 93:
		h.audience.Follow(&s.viewer, []int{rng.IntN(70), rng.IntN(70)})
	case n < 96:
		h.audience.Resync(&s.viewer)
	case n < 97:
		h.rename(i, fmt.Sprint("Renamed ", rng.Int()))
		h.move(i, rng)
	case n < 98:
		h.join(room.Hello{Racer: true})
		h.byHost(room.Admit, h.screens[len(h.screens)-1].who.Racer)
	case s.who.Racer != 0 && h.room.RacerCount() > 64:
		h.byHost(room.Remove, s.who.Racer)
	}
}

func (s *screen) checkAgainstRoom(hidden bool) {
	t := s.hall.t
	if s.viewer.Closing() {
		if s.racers != nil {
			t.Errorf("the removed racer %d was not closed", s.who.Racer)
		}
		return
	}
	if _, ok := s.racers[s.who.Racer]; len(s.racers) < min(8, s.hall.room.RacerCount()) || s.who.Racer != 0 && !ok {
		t.Errorf("%+v knows only of %v", s.who, s.racers)
	}
	for id, known := range s.racers {
		racer, seated := s.hall.room.Racer(id, s.who)
		switch maySee := !hidden || s.who.Host || s.who.Racer == id; {
		case !seated || maySee && known.Moves != racer.Moves:
			t.Errorf("%+v has %+v, and the room %+v", s.who, known, racer)
		case !maySee && known.Tiles != nil:
			t.Errorf("%+v has the hidden board of %d", s.who, id)
		}
	}
}

func TestAViewerWhoFallsBehindGetsNothingThenASnapshotAndTheEnd(t *testing.T) {
	h, rng := newHall(t, `"locked":false`, 2, true), rand.New(rand.NewPCG(1, 0))
	h.start()
	h.tick(false)
	slow, other := h.screens[1], h.screens[2]
	slow.backlog, slow.frames, other.frames = 1<<20, 0, 0
	for range 20 {
		h.move(2, rng)
		h.move(2, rng)
		h.tick(false)
	}
	h.byHost(room.End, 0)
	h.tick(false)
	if slow.frames != 0 || other.frames < 15 || other.frames > 21 {
		t.Fatalf("in 21 ticks the slow viewer got %d frames, and the other %d", slow.frames, other.frames)
	}
	if due := h.audience.DueAt(); due <= h.now || due > h.now+1000 {
		t.Errorf("the room is to look at the slow viewer again in %d ms", due-h.now)
	}
	slow.backlog = 0
	h.tick(false)
	slow.checkAgainstRoom(false)
	if slow.overs != 1 || h.audience.DueAt() != room.Never {
		t.Errorf("the slow viewer got over %d times, and more is due at %d", slow.overs, h.audience.DueAt())
	}
}

func TestBytesPerViewerStayFlatAsARoomGrows(t *testing.T) {
	measure := func(racers int) (joining, racing, wall int) {
		h, rng := newHall(t, `"locked":false`, racers, false), rand.New(rand.NewPCG(1, 0))
		h.tick(false)
		for _, s := range h.screens[1:] {
			joining, s.bytes = joining+s.bytes, 0
		}
		watcher := h.watch(50)
		h.start()
		for range 60 {
			for range racers / 4 {
				h.move(1+rng.IntN(racers), rng)
			}
			h.tick(false)
		}
		for _, s := range h.screens[1 : racers+1] {
			racing += s.bytes
		}
		return joining / racers, racing / racers, watcher.bytes
	}
	var small, big [3]int
	small[0], small[1], small[2] = measure(100)
	big[0], big[1], big[2] = measure(1000)
	for i, what := range []string{"a racer joining", "a racer racing", "a wall"} {
		if big[i] > small[i]*3/2 {
			t.Errorf("%s gets %d bytes among 100 racers, and %d among 1,000", what, small[i], big[i])
		}
	}
}

func TestATickAllocatesNothingForEachViewer(t *testing.T) {
	allocations := func(spectators int) float64 {
		h := newHall(t, `"locked":false`, 8, false)
		for range spectators {
			h.watch(0)
		}
		h.start()
		moved := room.Event{Kind: room.Moved, Racer: 1, Letters: "U", Times: []int{1}}
		return testing.AllocsPerRun(20, func() {
			h.audience.Event(moved)
			h.tick(false)
		})
	}
	if few, many := allocations(1), allocations(500); many > few {
		t.Errorf("a tick makes %v allocations with one spectator, and %v with 500", few, many)
	}
}

func TestComingAndGoingAtTheEdgeOfABigRoomCostsOthersFewSnapshots(t *testing.T) {
	h := newHall(t, `"locked":false`, 64, true)
	watcher := h.watch(0)
	for range 20 {
		h.join(room.Hello{Racer: true})
		h.byHost(room.Remove, h.screens[len(h.screens)-1].who.Racer)
		h.tick(false)
	}
	h.now += 1000
	h.tick(false)
	if watcher.welcomes > 5 || len(watcher.racers) != 64 {
		t.Errorf("in two seconds a spectator got %d snapshots, and now follows %d racers", watcher.welcomes, len(watcher.racers))
	}
}
