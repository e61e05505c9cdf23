package replica_test

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

func TestNewerAndDamagedDataIsLeftAlone(t *testing.T) {
	for data, want := range map[string]error{
		`{"v":99,"w":"other","n":1,"e":[]}`: roomlog.ErrNewer,
		`{"v":99,"e":"a new shape"}`:        roomlog.ErrNewer,
		`{"v":1,"e":"damage"}`:              roomlog.ErrDamaged,
		`{}`:                                roomlog.ErrDamaged,
		"\x00\x00":                          roomlog.ErrDamaged,
	} {
		s := newSimulation(t, 1)
		s.stored.batches = []roomlog.Batch{{Position: roomlog.Position{}.Next([]byte(data)), Data: []byte(data)}}
		if _, err := s.nodes[0].replica.Hear(s.stored.batches[0]); !errors.Is(err, want) || !replica.Fatal(err) {
			t.Errorf("hearing %q gives %v", data, err)
		}
		if err := s.nodes[1].replica.Exchange(t.Context()); !errors.Is(err, want) || len(s.stored.batches) != 1 {
			t.Errorf("reading %q gives %v, and leaves %d batches", data, err, len(s.stored.batches))
		}
	}
}

func TestEveryFieldOfAnEntryIsStored(t *testing.T) {
	entry := room.Entry{
		Kind: "k", At: 1, Conn: 2, Round: 3, N: 4, Letters: "U", Times: []int{5}, RTT: 6, Details: &room.Details{
			Instance: "a", Hello: room.Hello{Racer: true}, Racer: 7, Name: "b", Reaction: "clap", Level: "c", Seed: "d", Chance: "e", Seconds: 8,
			Settings: []byte("{}"), Roster: []string{"f"}, Record: &room.Record{Version: 1, Round: 9}, Since: 10, Until: 11,
			StoreFull: true, Rules: 12, NameKey: "g", NameTooLong: true, RosterKeys: []string{"h"},
			Pupil: 13, Lesson: 14, Persons: []string{"i"}, UnknownLanguage: "j", Suggested: []string{"k"}, SuggestedKeys: []string{"l"},
		},
	}
	for _, part := range []any{entry, *entry.Details} {
		for field, value := range reflect.ValueOf(part).Fields() {
			if value.IsZero() {
				t.Errorf("this test does not set %s", field.Name)
			}
		}
	}
	if loaded, err := replica.StoreAndLoad(entry); err != nil || !reflect.DeepEqual(loaded, entry) {
		t.Errorf("stored %+v, and loaded %+v, %v", entry.Details, loaded.Details, err)
	}
}

func TestAnExpiredRoomIsNotPutBack(t *testing.T) {
	s := newSimulation(t, 1)
	s.stored, s.now = stored{}, s.now+2*60*60*1000
	if err := s.nodes[0].replica.Exchange(t.Context()); !errors.Is(err, roomlog.ErrNoRoom) || s.stored.exists {
		t.Errorf("the exchange gives %v, and the room exists: %t", err, s.stored.exists)
	}
}

func TestALongRoundIsCutAtCheckpoints(t *testing.T) {
	s := newSimulation(t, 1)
	r := s.nodes[0].replica
	for range 300 {
		r.Add([]room.Entry{{Kind: room.TimePassed, Details: &room.Details{Chance: string(bytes.Repeat([]byte("x"), 4000))}}})
		s.must(r.Exchange(t.Context()))
	}
	if n := len(s.stored.batches); n > 70 || s.boot() == nil {
		t.Errorf("after 300 batches of 4 KB the log holds %d", n)
	}
}

func TestARepeatedBatchIsDroppedAcrossACheckpointToo(t *testing.T) {
	s := newSimulation(t, 1)
	r := s.nodes[0].replica
	log := func(entries ...room.Entry) {
		r.Add(entries)
		s.must(r.Exchange(t.Context()))
	}
	log(room.Entry{Kind: room.Join, Conn: 99, Details: &room.Details{Hello: room.Hello{Host: true}}})
	log(room.Entry{Kind: room.AddBot, Conn: 99, Details: &room.Details{Level: "casual"}})
	addBot, racers := s.stored.batches[len(s.stored.batches)-1].Data, r.Room().RacerCount()

	for _, padding := range []int{0, 1 << 20} {
		log(room.Entry{Kind: room.TimePassed, Details: &room.Details{Chance: string(bytes.Repeat([]byte("x"), padding))}})
		_, err := faultyLog{sim: s}.Append(t.Context(), "ROOM", s.stored.checkpoint.Position, [][]byte{addBot}, 0)
		s.must(err)
		log()
		if old, fresh := r.Room().RacerCount(), s.boot().replica.Room().RacerCount(); racers == 0 || old != racers || fresh != racers {
			t.Errorf("after a repeat, %d racers are %d, and %d on a new instance", racers, old, fresh)
		}
	}
	if s.stored.checkpoint.Seq == 0 {
		t.Error("the log was never cut")
	}
}

// FuzzStoredEntries holds that a checkpoint and a batch either open or are refused, and never panic.
func FuzzStoredEntries(f *testing.F) {
	s := newSimulation(f, 1)
	s.faults = false
	for step := range 400 {
		s.now += 10
		s.clients[step%len(s.clients)].act(s)
		s.nodes[step%len(s.nodes)].step()
		if step%25 == 0 && len(s.stored.batches) > 0 {
			checkpoint := []byte(`{"v":1,"writers":{},"room":` + string(state(s.nodes[0].replica)) + `}`)
			f.Add(checkpoint, s.stored.batches[len(s.stored.batches)-1].Data)
			f.Add(checkpoint, []byte(`{"v":1,"w":"w","n":1,"e":[{"k":"tick","t":2000000000000},{"k":"silent"},{"k":"addBot"}]}`))
		}
	}
	f.Fuzz(func(t *testing.T, checkpoint, batch []byte) {
		s := newSimulation(t, 1)
		s.stored.checkpoint.State = checkpoint
		s.stored.batches = []roomlog.Batch{{Position: roomlog.Position{}.Next(batch), Data: batch}}
		r, err := replica.Open(t.Context(), s.options("fuzz", nil))
		if err == nil {
			r.Room().Snapshot(room.Viewer{Host: true}, 0, nil)
			r.Room().Deadline("fuzz")
		} else if !replica.Fatal(err) {
			t.Errorf("the error is %v", err)
		}
	})
}
