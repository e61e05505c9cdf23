package load

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
)

// A door is one address of a real hub. It notes the rooms that viewers come to through it.
type door struct {
	*httptest.Server
	hub *hub.Hub

	mu      sync.Mutex
	viewers map[string]int // by room code
}

func startHub(t *testing.T, config hub.Config) *door {
	config.DataDir, config.Logger = t.TempDir(), slog.New(slog.DiscardHandler)
	h, err := hub.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.Shutdown(context.Background()) })
	return openDoor(t, h)
}

func openDoor(t *testing.T, h *hub.Hub) *door {
	d := &door{hub: h, viewers: make(map[string]int)}
	d.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if folder, code := path.Split(r.URL.Path); folder == "/ws/" {
			d.mu.Lock()
			d.viewers[code]++
			d.mu.Unlock()
		}
		h.ServeHTTP(w, r)
	}))
	t.Cleanup(d.Close)
	return d
}

func (d *door) get(route string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	d.hub.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, route, nil))
	return answer
}

// smallPlan has each racer make exactly four moves.
func smallPlan(urls ...string) Plan {
	return Plan{URLs: urls, Rooms: 2, Racers: 3, Spectators: 1, Pace: 16, Duration: 250 * time.Millisecond, Wait: time.Minute}
}

func mustRun(t *testing.T, plan Plan) Report {
	t.Helper()
	report, err := Run(t.Context(), plan, func(Progress) {})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantWarning(t *testing.T, r Report, text string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.Warnings, "\n"), text) {
		t.Errorf("no warning holds %q: %+v", text, r)
	}
}

func TestEveryMoveIsDeliveredAndTheRoomsAreDeleted(t *testing.T) {
	t.Parallel()
	first := startHub(t, hub.Config{})
	second := openDoor(t, first.hub)
	r := mustRun(t, smallPlan(first.URL, second.URL))
	if !r.Passed || r.Sent != 24 || r.Delivered != 24 || r.Rooms != 2 || r.Racers != 6 || r.Spectators != 2 {
		t.Errorf("got %+v", r)
	}
	if r.P50Ms <= 0 || r.P50Ms > r.P99Ms || r.P99Ms > r.MaxMs {
		t.Errorf("the delays are out of order: %+v", r)
	}
	if metrics := first.get("/metrics").Body.String(); !strings.Contains(metrics, "\nsliderace_moves_total 24\n") {
		t.Error("the server did not count 24 moves")
	}
	if len(first.viewers) != 2 {
		t.Errorf("viewers came to %v", first.viewers)
	}
	for code, count := range first.viewers {
		if count != 2 || second.viewers[code] != 2 {
			t.Errorf("%s had %d and %d viewers at the two addresses", code, count, second.viewers[code])
		}
		if status := first.get("/api/rooms/" + code).Code; status != http.StatusNotFound {
			t.Errorf("%s is still there: %d", code, status)
		}
	}
}

func TestInABigRoomEveryMoveReachesARival(t *testing.T) {
	t.Parallel()
	plan := smallPlan(startHub(t, hub.Config{}).URL)
	plan.Rooms, plan.Racers = 1, smallRoom+1
	if r := mustRun(t, plan); !r.Passed || r.Sent != 4*plan.Racers || r.Delivered != r.Sent {
		t.Errorf("got %+v", r)
	}
}

func TestItGoesOnPastALimitAndNamesIt(t *testing.T) {
	t.Parallel()
	plan := smallPlan(startHub(t, hub.Config{Limits: hub.Limits{ConnectionsPerAddress: 3}}).URL)
	plan.Rooms, plan.Racers, plan.Spectators = 1, 5, 0
	r := mustRun(t, plan)
	if r.Passed || r.Racers != 3 || r.Refusals["too_many"] != 2 || r.Delivered != 12 {
		t.Errorf("got %+v", r)
	}
	wantWarning(t, r, "server limit")
	wantWarning(t, r, "Only 3 of the 5")
}

func TestInstancesThatShareNoRoomsAreFoundOut(t *testing.T) {
	t.Parallel()
	r := mustRun(t, smallPlan(startHub(t, hub.Config{}).URL, startHub(t, hub.Config{}).URL))
	if r.Passed || r.Refusals["no_room"] != 4 {
		t.Errorf("got %+v", r)
	}
	wantWarning(t, r, "share one Redis")
}

func TestItStopsByItselfWhenTheServerGoes(t *testing.T) {
	t.Parallel()
	d := startHub(t, hub.Config{})
	test := &test{Plan: smallPlan(d.URL)}
	test.Wait = 50 * time.Millisecond
	if err := test.setUp(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := d.hub.Shutdown(t.Context()); err != nil {
		t.Fatal(err)
	}
	d.Close()
	r := test.play(t.Context(), time.Now())
	if left := test.cleanUp(t.Context()); r.Passed || r.Sent != 24 || r.Delivered != 0 || left != 2 {
		t.Errorf("got %+v, with %d rooms left", r, left)
	}
	wantWarning(t, r, "24 moves had not reached")
}

func TestALateTestSkipsNoMoveAndOwnsUp(t *testing.T) {
	t.Parallel()
	test := &test{Plan: smallPlan(startHub(t, hub.Config{}).URL)}
	if err := test.setUp(t.Context()); err != nil {
		t.Fatal(err)
	}
	defer test.cleanUp(t.Context())
	r := test.play(t.Context(), time.Now().Add(-time.Minute-test.Duration))
	if r.Delivered != 24 || !r.Bottleneck || r.P50Ms < 60_000 {
		t.Errorf("got %+v, want delays of over a minute", r)
	}
	wantWarning(t, r, "itself a bottleneck")
}

func TestQuantilesAreWithinOnePercent(t *testing.T) {
	h := new(histogram)
	if got := h.quantile(0.99); got != 0 {
		t.Errorf("an empty histogram gave %v", got)
	}
	for i := range 1000 {
		h.add(time.Duration(i+1) * time.Millisecond)
	}
	for share, want := range map[float64]time.Duration{0.5: 500 * time.Millisecond, 0.99: 990 * time.Millisecond, 1: time.Second} {
		if got := h.quantile(share); got < want || got > min(want+want/100, time.Second) {
			t.Errorf("%v: got %v, want %v", share, got, want)
		}
	}
}
