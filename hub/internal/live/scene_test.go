package live

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/metrics"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

// A scene is one room of 3x3 boards, whose instances and guests all run on a fake clock.
type scene struct {
	*testing.T
	*memory
	code, hostToken string
	boards          []puzzle.Board // that instances were told of
	first           *instance
}

type instance struct {
	*Rooms
	scene *scene
	log   *memoryLog
}

// play runs a test. settings are more members of the room's JSON object.
func play(t *testing.T, shared bool, settings string, test func(s *scene, a *instance)) {
	synctest.Test(t, func(t *testing.T) {
		s := &scene{T: t, memory: &memory{shared: shared, followers: map[*memoryLog]func(roomlog.Batch){}, diedAt: map[string]time.Time{}}}
		s.first = s.boot("a")
		var err error
		s.code, s.hostToken, err = s.first.Create(t.Context(), []byte(`{"width":3,"height":3,"countdownSeconds":1`+settings+`}`), nil)
		s.must(err)
		test(s, s.first)
	})
}

const embedded, shared = false, true

func (s *scene) boot(name string) *instance {
	log, m, logger := &memoryLog{memory: s.memory, name: name}, metrics.New("memory"), slog.New(slog.DiscardHandler)
	in := &instance{scene: s, log: log, Rooms: NewRooms(Options{
		Log: log, Clock: log, Liveness: log, Health: log, Metrics: m, Logger: logger, Failures: failure.NewRecorder(m, logger),
		Retention: replica.Retention{WithResults: 8 * time.Hour, WithoutResults: time.Hour}, OnBoard: func(_ string, board puzzle.Board) { s.change(func() { s.boards = append(s.boards, board) }) },
		MaxRooms: 1, MaxSpectators: 3,
	})}
	s.Cleanup(in.stop)
	return in
}

func (in *instance) stop() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = in.Shutdown(ctx) // which fails if the test has left the log down
}

func (in *instance) setDown(down bool) { in.log.change(func() { in.log.down = down }) }

func (in *instance) metric(series string) string {
	answer := httptest.NewRecorder()
	in.Metrics.Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
	if match := regexp.MustCompile(`(?m)^sliderace_` + regexp.QuoteMeta(series) + ` (.*)`).FindStringSubmatch(answer.Body.String()); match != nil {
		return match[1]
	}
	return "0"
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) want(what string, got, want any) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// wait lets so much of the fake time pass.
func (s *scene) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// settle waits until the room is quiet.
func (s *scene) settle() { s.wait(200 * time.Millisecond) }

// timesLogged counts the entries of a kind.
func (s *scene) timesLogged(kind room.Kind) (n int) {
	s.change(func() { n = strings.Count(strings.Join(s.logged, ""), `"k":"`+string(kind)+`"`) })
	return n
}

func (in *instance) snapshot() (snapshot room.Snapshot, err error) {
	r, err := in.Acquire(in.scene.Context(), in.scene.code)
	if err != nil {
		return snapshot, err
	}
	defer r.Release()
	data, err := r.Snapshot(in.scene.Context())
	if err != nil {
		return snapshot, err
	}
	return snapshot, json.Unmarshal(data, &snapshot)
}

func (in *instance) racer(name string) room.Racer {
	in.scene.Helper()
	snapshot, err := in.snapshot()
	in.scene.must(err)
	return snapshot.Racers[slices.IndexFunc(snapshot.Racers, func(r room.Racer) bool { return r.Name == name })]
}

// A visitor is a guest, and its socket.
type visitor struct {
	*Guest
	scene *scene
	moves int // sent in this round

	rtt      atomic.Int32
	sendTime atomic.Int64 // how long each frame takes to write
	measured atomic.Int32

	mu     sync.Mutex
	events []client.Event
	frames int
	closed websocket.StatusCode
}

// hello does not wait for the answer.
func (in *instance) hello(m wire.Message, openedAt time.Time) *visitor {
	r, err := in.Acquire(in.scene.Context(), in.scene.code)
	in.scene.must(err)
	v := &visitor{scene: in.scene}
	v.Guest = r.Join(v, &m, Credentials{Host: r.IsHost(in.scene.Context(), m.HostToken)}, openedAt)
	return v
}

// join seats a racer, always in the same seat. "Host" is a console, and "" a spectator.
func (in *instance) join(name string) *visitor {
	m := wire.Message{Role: "racer", Name: name, Key: name}
	switch name {
	case "":
		m = wire.Message{Role: "spectator"}
	case "Host":
		m = wire.Message{Role: "spectator", HostToken: in.scene.hostToken}
	}
	v := in.hello(m, in.log.Now())
	in.scene.settle()
	return v
}

func (v *visitor) leave() {
	v.Leave()
	v.room.Release()
}

func (v *visitor) say(frame string, args ...any) *room.Error {
	m, why := wire.Parse(fmt.Appendf(nil, frame, args...))
	if why = cmp.Or(why, v.Permit(room.Kind(m.Type))); why != nil {
		return why
	}
	return v.Submit(m.Entry())
}

// start returns at go. The seed's board has its blank in the middle of the bottom row.
func (v *visitor) start() {
	_ = v.say(`{"type":"start","seed":"a"}`)
	v.scene.wait(time.Second)
}

// fidget slides a tile there and back, so many times.
func (v *visitor) fidget(times int) *room.Error { return v.move(strings.Repeat("LR", times), -1) }

// solve claims to have taken so long, unless that is negative.
func (v *visitor) solve(claimMs int) {
	board, _ := puzzle.Scramble("a", puzzle.Size{Width: 3, Height: 3}, puzzle.Uniform)
	letters, _ := bot.Play(board, bot.Expert, 1)
	_ = v.move(letters, claimMs)
}

func (v *visitor) move(letters string, claimMs int) *room.Error {
	e := room.Entry{Kind: room.Move, Round: 1, N: v.moves, Letters: letters}
	if claimMs >= 0 {
		e.Times = slices.Repeat([]int{claimMs}, len(letters))
	}
	v.moves += len(letters)
	return v.Submit(e)
}

func (v *visitor) got(kind string) []client.Event {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(v.events), func(e client.Event) bool { return e.Type != kind })
}

func (v *visitor) last(kind string) client.Event {
	v.scene.Helper()
	events := v.got(kind)
	if len(events) == 0 {
		v.scene.Fatalf("no %s has come", kind)
	}
	return events[len(events)-1]
}

func (v *visitor) errors() (codes []string) {
	for _, e := range v.got("error") {
		codes = append(codes, e.Code)
	}
	return codes
}

func (v *visitor) movesSeen() (n int) {
	for _, e := range v.got("moves") {
		for _, m := range e.Moves {
			n += len(m.Letters)
		}
	}
	return n
}

func (v *visitor) state() (frames int, closed websocket.StatusCode) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.frames, v.closed
}

func (v *visitor) Send(frame []byte) {
	var events []client.Event
	if err := json.Unmarshal(frame, &events); err != nil {
		v.scene.Errorf("%s: %v", frame, err)
	}
	time.Sleep(time.Duration(v.sendTime.Load()))
	v.mu.Lock()
	defer v.mu.Unlock()
	v.events, v.frames = append(v.events, events...), v.frames+1
}

func (v *visitor) Close(code websocket.StatusCode, _ string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = cmp.Or(v.closed, code)
}

func (v *visitor) Backlog() int { return 0 }
func (v *visitor) RTT() int     { return int(v.rtt.Load()) }
func (v *visitor) Measure()     { v.measured.Add(1) }
