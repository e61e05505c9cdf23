package room_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sliderace/sliderace/room"
)

func TestReportsGoInOrderAndOutliveACheckpoint(t *testing.T) {
	r, err := room.New("CODE", []byte(`{"countdownSeconds":1}`), 0)
	if err != nil {
		t.Fatal(err)
	}
	var now int64
	apply := func(e room.Entry, details room.Details) {
		now += 2000
		e.At, e.Conn, e.Details = now, 1, &details
		e.Stamp()
		r.Apply(&e, func(room.Event) {})
		state, _ := json.Marshal(r)
		if r = new(room.Room); json.Unmarshal(state, r) != nil {
			t.Fatalf("cannot load %s", state)
		}
	}
	expect := func(when, want string) {
		t.Helper()
		if got := fmt.Sprint(r.NextReport()); got != want {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	next := func(round int, voided bool, instance string, until int64) string {
		return fmt.Sprint(round, voided, instance, until)
	}
	none := next(0, false, "", 0)

	apply(room.Entry{Kind: room.Join}, room.Details{Instance: "a", Name: "Ada", Hello: room.Hello{Racer: true, Host: true, NewToken: "t"}})
	apply(room.Entry{Kind: room.Start}, room.Details{Seed: "a"})
	apply(room.Entry{Kind: room.TimePassed}, room.Details{Instance: "a"})
	expect("in a race", none)
	apply(room.Entry{Kind: room.End}, room.Details{})
	apply(room.Entry{Kind: room.ClaimReport, Round: 1}, room.Details{Instance: "a", Until: 50_000})
	apply(room.Entry{Kind: room.ClaimReport, Round: 1}, room.Details{Instance: "b", Until: 60_000})
	expect("after two claims", next(1, false, "a", 50_000))
	apply(room.Entry{Kind: room.ClaimReport, Round: 1}, room.Details{Instance: "b", Since: 50_000, Until: 60_000})
	expect("after a takeover", next(1, false, "b", 60_000))

	apply(room.Entry{Kind: room.Void, Round: 1}, room.Details{})
	apply(room.Entry{Kind: room.Reported, Round: 1}, room.Details{Instance: "b"})
	expect("voided during the call", next(1, true, "", 0))
	apply(room.Entry{Kind: room.Reported, Round: 1, N: 1}, room.Details{Instance: "b"})
	apply(room.Entry{Kind: room.Reported, Round: 1}, room.Details{Instance: "a"})
	expect("after a late repeat", none)
}
