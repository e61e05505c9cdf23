package room_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/room"
)

// version1.jsonl.gz was written by fc45834. Each line is a checkpoint in mid-race, 200 random entries,
// and the records and the checkpoint that they led to there.
func TestWhatTheFirstReleaseLoggedMeansWhatItMeant(t *testing.T) {
	file, err := os.Open("testdata/stored/version1.jsonl.gz")
	must(t, err)
	defer file.Close()
	lines, err := gzip.NewReader(file)
	must(t, err)
	rounds := 0
	for logs := json.NewDecoder(lines); logs.More(); {
		var was struct {
			From, To *room.Room
			Entries  []room.Entry
			Records  []*room.Record
		}
		must(t, logs.Decode(&was))
		r := was.From
		var records []*room.Record
		for _, e := range was.Entries {
			r.Apply(&e, func(e room.Event) {
				if e.Kind == room.Over {
					records = append(records, e.Record)
				}
			})
			r = reloaded(t, r)
		}
		if got, want := checkpoint(t, r), checkpoint(t, was.To); string(got) != string(want) {
			t.Errorf("the room is\n%s\nand was\n%s", got, want)
		}
		got, _ := json.Marshal(records)
		if want, _ := json.Marshal(was.Records); string(got) != string(want) {
			t.Errorf("the records are\n%s\nand were\n%s", got, want)
		}
		rounds += len(records)
	}
	if rounds < 20 {
		t.Errorf("the logs held only %d rounds", rounds)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fill gives every field within a value something other than its zero.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				fill(v.Field(i))
			}
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.String:
		v.SetString("text")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int32:
		v.SetInt(1)
	}
}

func TestEveryFieldOfARecordIsStored(t *testing.T) {
	var record, loaded room.Record
	fill(reflect.ValueOf(&record).Elem())
	record.Results[0].Banned, record.Results[0].Person = false, "" // which are worked out when a record is shown
	data, err := record.MarshalBinary()
	must(t, err)
	must(t, loaded.UnmarshalBinary(data))
	if !reflect.DeepEqual(loaded, record) {
		t.Errorf("stored %+v, and loaded %+v", record, loaded)
	}
	if err := loaded.UnmarshalBinary([]byte(`{"version":99}`)); err == nil {
		t.Error("a record from a later release was read")
	}
}

func TestEverySettingIsStored(t *testing.T) {
	set := map[string]bool{}
	for _, settings := range []string{
		`{"kind":"classroom","width":2,"height":3,"style":"swaps","countdownSeconds":4,"limitSeconds":5,
		"finishSeconds":6,"classic":true,"hideBoards":true,"locked":true,"winBy":"moves","standingsBy":"time","names":"list",
		"plan":[{"width":7,"height":8,"limitSeconds":9}],"pauseSeconds":10,"shareReplays":true}`,
		`{"headStarts":true,"title":"5b"}`,
		`{"depth":5,"hints":true,"plan":[{"depth":0},{"depth":7}]}`,
		`{"teams":3,"language":"en"}`, `{"knockout":true,"firstTo":2}`, `{"goal":50}`,
		`{"rush":true,"plan":[{"rush":false}],"openSeconds":60}`,
	} {
		r, err := room.New("ROOM", []byte(settings), 1)
		must(t, err)
		got := reloaded(t, r).Header(room.Viewer{}, 1).Settings
		if want := r.Header(room.Viewer{}, 1).Settings; !reflect.DeepEqual(got, want) {
			t.Errorf("stored %+v, and loaded %+v", want, got)
		}
		for field, value := range reflect.ValueOf(got).Fields() {
			set[field.Name] = set[field.Name] || !value.IsZero()
		}
	}
	for name, isSet := range set {
		if !isSet {
			t.Errorf("this test does not set %s", name)
		}
	}
}

func TestTheFirstReleasesRefusalOfANewSettingStands(t *testing.T) {
	r, _ := room.New("ROOM", nil, 1)
	r.Apply(&room.Entry{Kind: room.Join, Conn: 1, Details: &room.Details{Hello: room.Hello{Host: true}}}, func(room.Event) {})
	for _, change := range []string{`{"width":3,"depth":0}`, `{"width":3,"plan":[{"rush":true}]}`} {
		r.Apply(&room.Entry{Kind: room.Configure, Conn: 1, Details: &room.Details{Settings: []byte(change)}}, func(room.Event) {})
		if width := r.Header(room.Viewer{}, 1).Settings.Width; width != 4 {
			t.Errorf("%s made the width %d", change, width)
		}
	}
}

func TestAStampedNameIsNotWorkedOutAgain(t *testing.T) {
	r, _ := room.New("ROOM", nil, 1)
	join := func(conn uint64, name string, edit func(*room.Details)) (refused string) {
		e := room.Entry{Kind: room.Join, Conn: conn, Details: &room.Details{Name: name, Hello: room.Hello{Racer: true, NewToken: fmt.Sprint(conn)}}}
		e.Stamp()
		edit(e.Details)
		r.Apply(viaJSON(t, e), func(e room.Event) {
			if e.Kind == room.Refused {
				refused = e.Err.Message
			}
		})
		r = reloaded(t, r)
		return refused
	}
	// As if other Unicode tables had kept the two spaces, and taken both names for the same.
	join(1, " Ada  L ", func(d *room.Details) {
		if d.Name != "Ada L" || d.NameKey != "ada l" {
			t.Errorf("the stamp is %q, %q", d.Name, d.NameKey)
		}
		d.Name, d.NameKey = "Ada  L", "bob"
	})
	if got := join(2, "Bob", func(*room.Details) {}); !strings.Contains(got, "already called Ada  L.") {
		t.Errorf("Bob is told %q", got)
	}
	if got := join(3, strings.Repeat("x", 49), func(*room.Details) {}); !strings.Contains(got, "too long") {
		t.Errorf("a long name gets %q", got)
	}
}
