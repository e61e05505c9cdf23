package wire_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// FuzzMessages holds that a frame which parses means what the standard decoder says, and makes an
// entry that can be stored and applied.
func FuzzMessages(f *testing.F) {
	for _, frame := range []string{
		`{"type":"move","round":1,"n":0,"moves":"ULL","at":[412,530,530]}`,
		`{"type":"move","round":1,"n":0,"moves":"U"}`,
		`{"type":"move","round":1,"n":0,"moves":"UL","at":[-1e300,1.5e300]}`,
		`{"type":"move","round":1,"n":007,"moves":"U"}`,
		`{"type":"move","round":1,"n":0,"moves":"U","at":[1,]}`,
		`{"type":"move","round":1,"n":0,"moves":"U","at":[]} x`,
		`{"type":"move","round":1,"n":9223372036854775808,"moves":"U"}`,
		`{"type":"move","round":1,"n":9223372036854775807,"moves":"\u0055"}`,
		`{"type":"settings","settings":{"plan":[{"seed":"\ud800"}]}}`, `{"type":"settings","settings":null}`,
		`{"type":"addBot"}`, `{"type":"addTime","seconds":9223372036854775807}`, `{"type":"void","round":-1}`,
		`{"type":"rename","name":"\u202e"}`, `{"type":"hello","role":"racer"}`,
	} {
		f.Add([]byte(frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		m, refusal := wire.Parse(frame)
		if refusal != nil {
			if refusal.Code != "bad_message" || len(refusal.Message) > 1000 {
				t.Fatalf("the refusal is %+v", refusal)
			}
			return
		}
		var standard wire.Message
		if err := json.Unmarshal(frame, &standard); err != nil || !reflect.DeepEqual(*m, standard) {
			t.Fatalf("the frame parses as %+v, and by the standard as %+v (%v)", *m, standard, err)
		}
		r, _ := room.New("ROOM", nil, 0)
		sent := m.Entry()
		sent.At, sent.Conn = 4000, 1
		for _, e := range []room.Entry{
			{Kind: room.Join, Conn: 1, Details: &room.Details{Name: "Ada", Hello: room.Hello{Racer: true, Host: true, NewToken: "t"}}},
			{Kind: room.Start, Conn: 1, Details: &room.Details{Seed: "seed"}},
			{Kind: room.TimePassed, At: 3000},
			sent,
		} {
			wire.Encode(e)
			r.Apply(&e, func(room.Event) {})
		}
		if err := json.Unmarshal(wire.Encode(r), new(room.Room)); err != nil {
			t.Fatalf("the room no longer loads: %v", err)
		}
	})
}
