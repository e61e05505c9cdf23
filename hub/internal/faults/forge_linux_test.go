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

// room has so many racers make so many moves, an even number, in each of so many rounds.
func (f forge) room(racers, rounds, moves int) client.CreatedRoom {
	created := client.CreatedRoom{Code: token.Code(), HostToken: token.New()}
	now := time.Now().Add(-time.Duration(rounds) * 10 * time.Minute).UnixMilli()
	state, err := room.New(created.Code, []byte(`{"kind":"classroom","shareReplays":true,"width":3,"height":3}`), now)
	must(f.t, err)
	options := replica.Options{
		Log: f.log, Clock: f.log, Code: created.Code, Writer: "forge", Sink: nobody{},
		Retention: replica.Retention{WithResults: 1000 * time.Hour, WithoutResults: time.Hour},
	}
	must(f.t, replica.Create(f.t.Context(), options, state, replica.Secrets{HostToken: token.Hash(created.HostToken)}))
	copied, err := replica.Open(f.t.Context(), options)
	must(f.t, err)

	var entries []room.Entry
	add := func(e room.Entry) {
		e.At = now
		e.Stamp()
		entries = append(entries, e)
	}
	const host = 1 << 20
	add(room.Entry{Kind: room.Join, Conn: host, Details: &room.Details{Instance: "forge", Hello: room.Hello{Host: true}}})
	for n := range racers {
		add(room.Entry{Kind: room.Join, Conn: uint64(n + 1), Details: &room.Details{
			Instance: "forge", Name: room.FriendlyName(uint64(n)), Hello: room.Hello{Racer: true, NewToken: fmt.Sprint(n)},
		}})
	}
	for round := 1; round <= rounds; round++ {
		add(room.Entry{Kind: room.Start, Conn: host, Details: &room.Details{Seed: "a"}})
		now += 3000
		add(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: "forge"}})
		now += 500_000
		for n := range racers {
			add(room.Entry{Kind: room.Move, Conn: uint64(n + 1), Round: round, Letters: strings.Repeat("LR", moves/2)})
		}
		add(room.Entry{Kind: room.End, Conn: host})
		if round == rounds {
			for n := range racers {
				add(room.Entry{Kind: room.Disconnect, Conn: uint64(n + 1)})
			}
			add(room.Entry{Kind: room.Disconnect, Conn: host})
		}
		copied.Add(entries)
		entries = nil
		must(f.t, copied.Exchange(f.t.Context()))
	}
	if copied.Closed() != rounds {
		f.t.Fatalf("the room has %d rounds of %d", copied.Closed(), rounds)
	}
	return created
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
