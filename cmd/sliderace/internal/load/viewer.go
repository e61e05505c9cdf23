package load

import (
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/room"
)

// smallRoom is the most racers of whom every viewer follows all, by docs/protocol.md.
const smallRoom = 64

var errBroke = errors.New("a connection broke")

type testRoom struct {
	test *test
	client.CreatedRoom
	home   string
	host   *viewer
	racers []*viewer

	// mu guards the rest, and the viewers' fields.
	mu      sync.Mutex
	viewers []*viewer
	byID    map[int]*viewer
	big     bool
}

type viewer struct {
	room   *testRoom
	client *client.Client
	id     int
	// pick is the one other racer that it is sure to follow in a big room.
	pick  int
	moves []sentMove
	heard map[int]int // how many of each racer's moves it has
}

type sentMove struct {
	due time.Time
	// owed counts the viewers who are sure to follow the board, and lack the move.
	owed int
}

// pairUp gives every racer in a big room a follower, for its moves to be delivered to.
func (r *testRoom) pairUp(racers []*viewer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.big = len(racers) > smallRoom
	for i, racer := range racers {
		r.byID[racer.id] = racer
		if r.big {
			racer.pick = racers[(i+1)%len(racers)].id
			racer.follow()
		}
	}
}

func (v *viewer) follow() {
	_ = v.client.Send(map[string]any{"type": "follow", "racers": []int{v.pick}}) // if it is offline, the next welcome asks again
}

// move slides a random tile, and reports whether the racer could.
func (v *viewer) move(due time.Time) bool {
	board, _ := v.client.Board()
	const letters = "UDLR"
	at := rand.IntN(len(letters))
	for tries := 1; tries < len(letters) && !board.Move(letters[at]); tries++ {
		at = (at + 1) % len(letters)
	}
	r := v.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.client.Move(letters[at:at+1]) != nil {
		return false
	}
	owed := len(r.viewers) - 1
	if r.big {
		owed = 1
	}
	v.moves = append(v.moves, sentMove{due, owed})
	return true
}

func (v *viewer) onEvent(e client.Event) {
	now, r := time.Now(), v.room
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case v.client == nil: // Join has yet to return, and will tell of any refusal
	case e.Type == "moves":
		for _, m := range e.Moves {
			v.hear(m.Racer, m.N, m.N+len(m.Letters), now)
		}
	case e.Type == "racers":
		v.see(e.Racers, now)
	case e.Type == "welcome" && e.Room != nil:
		r.test.troubles.snapshots.Add(1)
		v.see(e.Room.Racers, now)
		if v.pick != 0 {
			v.follow()
		}
	case e.Type == "error":
		r.test.troubles.note(&room.Error{Code: e.Code, Message: e.Message})
	case e.Type == client.Offline:
		r.test.troubles.note(errBroke)
	}
}

// see takes the moves that the viewer missed from boards that were sent whole.
func (v *viewer) see(racers []room.Racer, now time.Time) {
	for _, racer := range racers {
		if v.surelyFollows(racer.ID) {
			v.hear(racer.ID, 0, racer.Moves, now)
		}
	}
}

func (v *viewer) surelyFollows(id int) bool { return !v.room.big || id == v.pick }

// hear times the racer's moves from number from up to number to, but for those that the viewer had.
func (v *viewer) hear(id, from, to int, now time.Time) {
	racer, t := v.room.byID[id], v.room.test
	if racer == nil || racer == v {
		return
	}
	for n := max(from, v.heard[id]); n < min(to, len(racer.moves)); n++ {
		v.heard[id] = n + 1
		m := &racer.moves[n]
		t.delays.add(now.Sub(m.due))
		if !v.surelyFollows(id) {
			continue
		}
		if m.owed--; m.owed == 0 {
			t.delivered.Add(1)
		}
	}
}
