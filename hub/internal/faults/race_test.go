package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle/solve"
	"github.com/sliderace/sliderace/room"
)

// A race is one room, and all that its racers did.
type race struct {
	client.CreatedRoom
	t         *testing.T
	instances []*instance
	host      *viewer // the first racer
	racers    []*viewer
	viewers   []*viewer // racers and spectators
	round     int

	moves, solves int // in finished rounds
}

// A viewer is a client whose events are checked as they come.
type viewer struct {
	*client.Client
	t        *testing.T
	name     string
	letters  string // played in this round
	breaks   atomic.Int32
	brokeAt  time.Time
	warned   atomic.Bool  // that the storage is away
	counts   map[int]int  // each racer's moves, by the events since the last welcome
	finished map[int]bool // likewise
}

// newRace creates a room of 3x3 boards on the first instance, and seats nobody.
func newRace(t *testing.T, instances []*instance, settings map[string]any) *race {
	t.Helper()
	all := map[string]any{"width": 3, "height": 3, "countdownSeconds": 1}
	maps.Copy(all, settings)
	created, err := client.Server{URL: instances[0].url}.CreateRoom(t.Context(), all)
	must(t, err)
	return &race{CreatedRoom: created, t: t, instances: instances}
}

// seatedRace has a racer and a spectator on each instance.
func seatedRace(t *testing.T, instances []*instance, settings map[string]any) *race {
	t.Helper()
	r := newRace(t, instances, settings)
	for i := range instances {
		r.join([]string{"Ada", "Bob", "Cy"}[i], i)
		r.join("", i)
	}
	return r
}

// join seats a racer on one instance, or with no name a spectator. After a break it tries the others.
func (r *race) join(name string, on int) *viewer {
	r.t.Helper()
	v := &viewer{t: r.t, name: name}
	options := client.Options{Name: name, Spectator: name == "", OnEvent: v.check}
	if name == "" {
		v.name = fmt.Sprint("the spectator on instance ", on)
	} else if r.racers = append(r.racers, v); r.host == nil {
		r.host, options.HostToken = v, r.HostToken
	}
	var urls []string
	for i := range r.instances {
		urls = append(urls, r.instances[(on+i)%len(r.instances)].url+"/r/"+r.Code)
	}
	options.Fallbacks = urls[1:]
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	var err error
	v.Client, err = client.Join(ctx, urls[0], options)
	must(r.t, err)
	r.t.Cleanup(v.Close)
	r.viewers = append(r.viewers, v)
	return v
}

// check holds the server to its promise: between two welcomes, each move and finish once, in order.
func (v *viewer) check(e client.Event) {
	switch e.Type {
	case client.Offline:
		v.breaks.Add(1)
		v.brokeAt = time.Now()
	case "storage":
		v.warned.Store(true)
	case "welcome":
		if !v.brokeAt.IsZero() {
			v.t.Logf("%s was back after %v", v.name, time.Since(v.brokeAt).Round(time.Millisecond))
			v.brokeAt = time.Time{}
		}
		v.counts, v.finished = map[int]int{}, map[int]bool{}
		for _, racer := range e.Room.Racers {
			v.counts[racer.ID], v.finished[racer.ID] = racer.Moves, racer.State == room.Solved
		}
	case "countdown":
		clear(v.counts)
		clear(v.finished)
	case "moves":
		for _, m := range e.Moves {
			if m.N != v.counts[m.Racer] {
				v.t.Errorf("%s got racer %d's move %d after %d moves", v.name, m.Racer, m.N, v.counts[m.Racer])
			}
			v.counts[m.Racer] = m.N + len(m.Letters)
		}
	case "finish":
		if v.finished[e.Racer] {
			v.t.Errorf("%s saw racer %d finish twice", v.name, e.Racer)
		}
		v.finished[e.Racer] = true
	}
}

func (v *viewer) await(what string, holds func(room.Snapshot) bool) {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), patience)
	defer cancel()
	if err := v.Wait(ctx, holds); err != nil {
		seen, _ := json.Marshal(v.Room())
		v.t.Fatalf("%s never saw %s: %v\n%s", v.name, what, err, seen)
	}
}

func (r *race) await(what string, holds func(room.Snapshot) bool) {
	r.t.Helper()
	for _, v := range r.viewers {
		v.await(what, holds)
	}
}

func (r *race) inPhase(phase room.Phase) func(room.Snapshot) bool {
	return func(s room.Snapshot) bool { return s.Round == r.round && s.Phase == phase }
}

func seat(s room.Snapshot, v *viewer) room.Racer {
	if i := slices.IndexFunc(s.Racers, func(racer room.Racer) bool { return racer.Name == v.name }); i >= 0 {
		return s.Racers[i]
	}
	return room.Racer{}
}

// countDown starts a round once everyone sees all racers connected.
func (r *race) countDown() {
	r.t.Helper()
	r.await("all racers connected", func(s room.Snapshot) bool {
		return !slices.ContainsFunc(r.racers, func(v *viewer) bool { return !seat(s, v).Connected })
	})
	r.round++
	for _, v := range r.racers {
		v.letters = ""
	}
	must(r.t, r.host.Start(fmt.Sprint("fault ", r.round)))
	r.host.await("the round begin", func(s room.Snapshot) bool { return s.Round == r.round })
}

func (r *race) awaitGo() {
	r.t.Helper()
	r.await("go", r.inPhase(room.Racing))
}

// start returns in mid-race, with moves made and seen by all.
func (r *race) start() {
	r.t.Helper()
	r.countDown()
	r.awaitGo()
	r.fidget()
	r.awaitMoves()
}

func (r *race) awaitMoves() {
	r.t.Helper()
	r.await("every move", func(s room.Snapshot) bool {
		return !slices.ContainsFunc(r.racers, func(v *viewer) bool { return seat(s, v).Moves != len(v.letters) })
	})
}

func (v *viewer) move(letters string) {
	v.t.Helper()
	if err := v.Move(letters); err != nil {
		v.t.Errorf("%s cannot move: %v", v.name, err)
	}
	v.letters += letters
}

// fidget has each racer slide a tile there and back.
func (r *race) fidget() {
	r.t.Helper()
	for _, v := range r.racers {
		v.fidget()
	}
}

func (v *viewer) fidget() {
	v.t.Helper()
	if board, _ := v.Board(); board.Move('U') {
		v.move("UD")
	} else {
		v.move("DU")
	}
}

// whileMoving keeps every racer moving for as long as the fault takes.
func (r *race) whileMoving(fault func()) {
	ctx, stop := context.WithCancel(r.t.Context())
	var group sync.WaitGroup
	defer group.Wait()
	defer stop()
	group.Go(func() {
		for pace := time.Tick(40 * time.Millisecond); ctx.Err() == nil && !r.t.Failed(); <-pace {
			r.fidget()
		}
	})
	fault()
}

func (v *viewer) solve() {
	v.t.Helper()
	if board, _ := v.Board(); !board.IsSolved() {
		letters, err := new(solve.Solver).Solve(v.t.Context(), board)
		must(v.t, err)
		v.move(letters)
	}
}

// finish has everyone solve, and checks that the results show exactly what was played.
func (r *race) finish() {
	r.t.Helper()
	for _, v := range r.racers {
		v.solve()
	}
	results := r.awaitResults()
	for _, v := range r.racers {
		if got := results[v.name]; !got.Solved || got.Moves != len(v.letters) {
			r.t.Errorf("%s solved in %d moves, and got %+v", v.name, len(v.letters), got)
		}
		r.moves, r.solves = r.moves+len(v.letters), r.solves+1
	}
}

// awaitResults checks that every viewer and every running instance has the same, for all rounds.
func (r *race) awaitResults() map[string]room.Result {
	r.t.Helper()
	r.await("the results", r.inPhase(room.Results))
	var first string
	for _, in := range r.instances {
		if in.cmd == nil {
			continue
		}
		if body := r.download(in); first == "" {
			first = body
		} else if body != first {
			r.t.Errorf("two instances differ:\n%s\n%s", first, body)
		}
	}
	var report struct {
		Rounds []struct{ Results []room.Result }
	}
	must(r.t, json.Unmarshal([]byte(first), &report))
	if len(report.Rounds) != r.round {
		r.t.Fatalf("after %d rounds, the results are %s", r.round, first)
	}
	stored := byName(report.Rounds[r.round-1].Results)
	for _, v := range r.viewers {
		if seen := byName(v.Room().Results); !reflect.DeepEqual(seen, stored) {
			r.t.Errorf("%s saw %+v, and the server has %+v", v.name, seen, stored)
		}
	}
	return stored
}

func (r *race) download(in *instance) (results string) {
	r.t.Helper()
	eventually(r.t, "the results can be had", func() bool {
		var status int
		status, results = in.request("GET", "/api/rooms/"+r.Code+"/results", r.HostToken)
		if status != http.StatusOK && status != http.StatusServiceUnavailable {
			r.t.Fatalf("the results: %d %s", status, results)
		}
		return status == http.StatusOK
	})
	return results
}

func byName(results []room.Result) map[string]room.Result {
	named := map[string]room.Result{}
	for _, result := range results {
		result.Flags, result.FlagPhrases = nil, nil // only the host gets them
		named[result.Name] = result
	}
	return named
}

// wantUndisturbed is for faults that no instance dies of: nobody had to reconnect, and each move
// and solve counts once.
func (r *race) wantUndisturbed() {
	r.t.Helper()
	for _, v := range r.viewers {
		if n := v.breaks.Load(); n > 0 {
			r.t.Errorf("%s lost its connection %d times", v.name, n)
		}
	}
	moves, solves := metric("moves_total", r.instances...), metric("solves_total", r.instances...)
	if moves != r.moves || solves != r.solves {
		r.t.Errorf("the metrics count %d moves and %d solves, of %d and %d", moves, solves, r.moves, r.solves)
	}
}

// leave closes every client.
func (r *race) leave() {
	for _, v := range r.viewers {
		v.Close()
	}
	r.viewers, r.racers, r.host = nil, nil, nil
}
