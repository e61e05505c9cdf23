package faults

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog/boltlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/room"
)

// A forge writes rooms straight into a data folder, as hours of play would have.
type forge struct {
	t   testing.TB
	log *boltlog.Log
}

type nobody struct{}

func (nobody) Event(room.Event, bool) {}
func (nobody) Rebuilt([]room.Event)   {}
func (nobody) GapRepaired()           {}

// A forging is one room that is being written. Its racers' connections count from 1.
type forging struct {
	client.CreatedRoom
	t       testing.TB
	copied  *replica.Replica
	racers  int
	now     int64
	entries []room.Entry
}

const forgedHost = 1 << 20 // its connection

// seat begins a classroom so long ago, with a host and so many racers.
func (f forge) seat(code string, racers int, ago time.Duration) *forging {
	r := &forging{CreatedRoom: client.CreatedRoom{Code: code, HostToken: token.New()}, t: f.t, racers: racers, now: time.Now().Add(-ago).UnixMilli()}
	state, err := room.New(code, []byte(`{"kind":"classroom","shareReplays":true,"width":3,"height":3}`), r.now)
	must(f.t, err)
	options := replica.Options{
		Log: f.log, Clock: f.log, Code: code, Writer: "forge", Sink: nobody{},
		Retention: replica.Retention{WithResults: 1000 * time.Hour, WithoutResults: time.Hour},
	}
	must(f.t, replica.Create(f.t.Context(), options, state, replica.Secrets{HostToken: token.Hash(r.HostToken)}))
	r.copied, err = replica.Open(f.t.Context(), options)
	must(f.t, err)
	r.add(room.Entry{Kind: room.Join, Conn: forgedHost, Details: &room.Details{Instance: "forge", Hello: room.Hello{Host: true}}})
	for n := range racers {
		r.add(room.Entry{Kind: room.Join, Conn: uint64(n + 1), Details: &room.Details{
			Instance: "forge", Name: room.FriendlyName(uint64(n)), Hello: room.Hello{Racer: true, NewToken: fmt.Sprint(n)},
		}})
	}
	return r
}

func (r *forging) add(e room.Entry) {
	e.At = r.now
	e.Stamp()
	r.entries = append(r.entries, e)
}

func (r *forging) fromEachRacer(e room.Entry) {
	for n := range r.racers {
		e.Conn = uint64(n + 1)
		r.add(e)
	}
}

// race lets the countdown pass, and has each racer make so many moves, an even number.
func (r *forging) race(round, moves int) {
	r.now += 3000
	r.add(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: "forge"}})
	r.now += 500_000
	r.fromEachRacer(room.Entry{Kind: room.Move, Round: round, Letters: strings.Repeat("LR", moves/2)})
}

func (r *forging) leave() {
	r.fromEachRacer(room.Entry{Kind: room.Disconnect})
	r.add(room.Entry{Kind: room.Disconnect, Conn: forgedHost})
}

func (r *forging) store() {
	r.copied.Add(r.entries)
	r.entries = nil
	must(r.t, r.copied.Exchange(r.t.Context()))
}

// room has so many racers make so many moves in each of so many rounds.
func (f forge) room(racers, rounds, moves int) client.CreatedRoom {
	r := f.seat(token.Code(), racers, time.Duration(rounds)*10*time.Minute)
	for round := 1; round <= rounds; round++ {
		r.add(room.Entry{Kind: room.Start, Conn: forgedHost, Details: &room.Details{Seed: "a"}})
		r.race(round, moves)
		r.add(room.Entry{Kind: room.End, Conn: forgedHost})
		if round == rounds {
			r.leave()
		}
		r.store()
	}
	if r.copied.Closed() != rounds {
		f.t.Fatalf("the room has %d rounds of %d", r.copied.Closed(), rounds)
	}
	return r.CreatedRoom
}

// homework is open for a week. So many racers have walked away from a run of so many moves.
func (f forge) homework(code string, racers, moves int) {
	r := f.seat(code, racers, 10*time.Minute)
	r.add(room.Entry{Kind: room.Start, Conn: forgedHost, Details: &room.Details{Seed: "a", Settings: []byte(`{"openSeconds":604800}`)}})
	r.fromEachRacer(room.Entry{Kind: room.Begin, Round: 1})
	r.race(1, moves)
	r.leave()
	r.store()
}

// forgeRooms returns the arguments that serve them, on the embedded log or on a Redis of their own.
func forgeRooms(t testing.TB, store string, write func(forge)) (args []string, redis *redistest.Server) {
	dir := t.TempDir()
	log, err := boltlog.Open(boltlog.Options{Dir: dir})
	must(t, err)
	write(forge{t, log})
	must(t, log.Close())
	if store == "embedded" {
		return []string{"--data", dir}, nil
	}
	redis = redistest.Start(t)
	_, err = hub.Migrate(t.Context(), dir, hub.Redis{URL: redis.URL})
	must(t, err)
	return []string{"--redis", redis.URL}, redis
}
