package room_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/room"
)

// A flood is a room of 3x3 boards, whose first racer is its host.
type flood struct {
	*room.Room
	now    int64
	racers int
	moves  int // that the room has taken
}

func newFlood(racers int) *flood {
	f := &flood{now: 1e12, racers: racers}
	f.Room, _ = room.New("ROOM", []byte(`{"width":3,"height":3}`), f.now)
	for n := 1; n <= racers; n++ {
		f.apply(room.Entry{Kind: room.Join, Conn: uint64(n), Details: &room.Details{
			Instance: "a", Name: fmt.Sprint("Racer ", n), Hello: room.Hello{Racer: true, Host: n == 1, NewToken: fmt.Sprint(n)},
		}})
	}
	return f
}

func (f *flood) apply(e room.Entry) (code string) {
	e.At = f.now
	e.Stamp()
	f.Apply(&e, func(e room.Event) {
		switch e.Kind {
		case room.Refused:
			code = e.Err.Code
		case room.Moved:
			f.moves += len(e.Letters)
		}
	})
	return code
}

func (f *flood) start() (code string) {
	code = f.apply(room.Entry{Kind: room.Start, Conn: 1, Details: &room.Details{Seed: "a"}})
	f.now += 3000
	f.apply(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: "a"}})
	return code
}

func (f *flood) send(racer, moves int) (code string) {
	return f.apply(room.Entry{Kind: room.Move, Conn: uint64(racer), Round: f.Round(), Letters: strings.Repeat("LR", moves/2)})
}

func TestAFloodOfMovesLeavesOthersTheirShare(t *testing.T) {
	f := newFlood(102)
	f.start()
	var last string
	for n := 1; n < f.racers; n++ {
		last = f.send(n, 20_000)
	}
	if own := f.send(f.racers, 2); last != "over_limit" || own != "" {
		t.Errorf("the last flooder got %q, and the honest racer %q", last, own)
	}
}

func TestNoRoundTakesARoomPastItsLimitOfMoves(t *testing.T) {
	f := newFlood(120)
	for f.start() == "" {
		for n := 1; n < f.racers; n++ {
			for moves := 20_000; moves > 100 && f.send(n, moves) != ""; {
				moves /= 2
			}
		}
		if code := f.send(f.racers, 500); code != "" {
			t.Fatalf("in round %d, the honest racer got %s", f.Round(), code)
		}
		f.apply(room.Entry{Kind: room.End, Conn: 1})
	}
	if f.moves > 5_000_000 || f.moves < 4_800_000 {
		t.Errorf("the room stopped at %d moves, after %d rounds", f.moves, f.Round())
	}
}
