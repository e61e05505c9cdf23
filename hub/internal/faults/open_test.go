package faults

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

func TestAnOpenRoundOutlivesItsServerAndClosesWhenSomeoneLooks(t *testing.T) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		in := serve(t, "--data", dataFolder(t))
		playOpenRoundOver(t, []*instance{in}, in.start)
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		url := redistest.Start(t).URL
		playOpenRoundOver(t, serveEach(t, "single", url, url), func() {})
	})
}

// playOpenRoundOver kills the first instance in mid-run, and then calls mend.
func playOpenRoundOver(t *testing.T, instances []*instance, mend func()) {
	const skew = 500 * time.Millisecond // between the test's clock and an instance's reckoning of Redis's
	r := newRace(t, instances, map[string]any{"openSeconds": 3600})
	ada, bob := r.join("Ada", 0), r.join("Bob", 0)
	r.countDown()
	ada.begin()
	ada.solve()
	bob.await("Ada's finish", func(s room.Snapshot) bool { return seat(s, ada).State == room.Solved })
	bob.begin()
	wentBy, before := time.Now(), bob.Room()
	eventually(t, "a clock that began anew would show", func() bool { return time.Since(wentBy) > 2*skew })
	bob.fidget() // which the kill may take from the server, but not from him

	instances[0].kill()
	clockAtKill := time.Since(wentBy)
	bob.fidget()
	mend()
	bob.await("all his moves", func(s room.Snapshot) bool { return seat(s, bob).Moves == len(bob.letters) })
	last := instances[len(instances)-1]
	if after := bob.Room(); after.Open.ClosesAt != before.Open.ClosesAt || after.ElapsedMs < int((clockAtKill-skew).Milliseconds()) || seat(after, bob).Runs != 1 {
		t.Errorf("%v into his run, the room went from %+v to %+v", clockAtKill, before, after)
	}
	bob.solve()
	ada.await("Bob's finish", func(s room.Snapshot) bool { return seat(s, bob).State == room.Solved })

	earliest := time.Now().Add(2 * time.Second)
	must(t, ada.Send(map[string]any{"type": "openFor", "round": 1, "seconds": 2}))
	ada.await("the new deadline", func(s room.Snapshot) bool { return s.Open == nil || s.Open.ClosesAt != before.Open.ClosesAt })
	latest := time.Now().Add(2 * time.Second)
	last.kill()
	r.leave()
	eventually(t, "the deadline is well past", func() bool { return time.Since(latest) > 2*skew })
	last.start()
	if seen := last.snapshot(r.Code); seen.Phase != room.Results || seen.Race.EndedBy != "limit" {
		t.Fatalf("the first to look sees %+v", seen)
	}
	var record room.Record
	must(t, json.Unmarshal([]byte(last.awaitStatus("/api/rooms/"+r.Code+"/rounds/1", http.StatusOK)), &record))
	if record.ClosedAt.Before(earliest.Add(-skew)) || record.ClosedAt.After(latest.Add(skew)) {
		t.Errorf("it closed at %v, with a deadline between %v and %v", record.ClosedAt, earliest, latest)
	}
	results := byName(record.Results)
	if got := results["Ada"]; !got.Solved || got.Ms != seat(before, ada).Ms {
		t.Errorf("Ada had %+v, and has %+v", seat(before, ada), got)
	}
	if got := results["Bob"]; !got.Solved || got.Moves != len(bob.letters) || got.BegunAt.After(wentBy.Add(skew)) {
		t.Errorf("Bob began by %v and made %d moves, and has %+v", wentBy, len(bob.letters), got)
	}
}

// begin returns once the racer's own board is out.
func (v *viewer) begin() {
	v.t.Helper()
	v.await("a run to begin", func(room.Snapshot) bool { return v.MayBegin() })
	must(v.t, v.Begin())
	v.await("its go", func(room.Snapshot) bool {
		_, racing := v.Board()
		return racing
	})
}
