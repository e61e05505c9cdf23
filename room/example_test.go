package room_test

import (
	"fmt"

	"github.com/sliderace/sliderace/room"
)

// A room changes only by entries, which carry the time.
func Example() {
	r, _ := room.New("7KXP4M", []byte(`{"width":2,"height":2,"limitSeconds":60}`), 0)
	log := []room.Entry{
		{Kind: room.Join, At: 100, Conn: 1, Details: &room.Details{
			Instance: "a", Name: "Ada", Hello: room.Hello{Racer: true, Host: true, NewToken: "hash"},
		}},
		{Kind: room.Start, At: 1000, Conn: 1, Details: &room.Details{Seed: "example"}},
		{Kind: room.TimePassed, At: 4000, Details: &room.Details{Instance: "a"}},
		{Kind: room.GiveUp, At: 9000, Conn: 1, Round: 1},
	}
	for _, entry := range log {
		r.Apply(&entry, func(room.Event) {})
		fmt.Println(entry.Kind, "->", r.Phase())
	}
	// Output:
	// join -> lobby
	// start -> countdown
	// tick -> racing
	// giveUp -> results
}
