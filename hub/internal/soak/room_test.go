package soak

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

const boardHeight = 3

// Idle connections would count as goroutines left behind.
var web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// A match is one room and its honest viewers.
type match struct {
	*deployment
	client.CreatedRoom
	random *rand.Rand
	host   *client.Client
	racers []*racer
}

// playRoom takes a room from its creation to its deletion, or leaves it to expire.
func playRoom(ctx context.Context, d *deployment, random *rand.Rand, until time.Time, deleted bool) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*hubtest.Patience)
	defer cancel()
	m := &match{deployment: d, random: random}
	m.CreatedRoom, err = client.Server{URL: d.anySite(random), HTTPClient: web}.CreateRoom(ctx, map[string]any{
		"width": 3 + random.IntN(2), "height": boardHeight, "countdownSeconds": 1, "hideBoards": random.IntN(4) == 0,
	})
	if err != nil {
		return err
	}
	if m.host, err = m.join(ctx, random, client.Options{Spectator: true, HostToken: m.HostToken}); err != nil {
		return err
	}
	defer m.host.Close()
	for i := range 3 + random.IntN(6) {
		r := &racer{match: m, name: fmt.Sprint("Racer ", i+2), random: branch(random)}
		if err := r.takeSeat(ctx, ""); err != nil {
			return err
		}
		defer func() { r.Close() }() // whichever client it has by then
		m.racers = append(m.racers, r)
	}
	for round, rounds := 1, 1+random.IntN(3); round == 1 || round <= rounds && time.Now().Before(until); round++ {
		if err := m.playRound(ctx, round); err != nil {
			return fmt.Errorf("round %d: %w", round, err)
		}
	}
	if deleted {
		return m.ask(ctx, http.MethodDelete, "", nil)
	}
	return nil
}

// branch gives a goroutine its own chance, so that a seed means the same however they interleave.
func branch(random *rand.Rand) *rand.Rand { return rand.New(rand.NewPCG(random.Uint64(), 0)) }

func (d *deployment) anySite(random *rand.Rand) string { return d.sites[random.IntN(len(d.sites))].URL }

func (m *match) join(ctx context.Context, random *rand.Rand, options client.Options) (*client.Client, error) {
	m.joins.Add(1)
	options.Fallbacks = []string{m.anySite(random) + "/r/" + m.Code}
	return client.Join(ctx, m.anySite(random)+"/r/"+m.Code, options)
}

func (m *match) ask(ctx context.Context, method, path string, answer any) error {
	request, err := http.NewRequestWithContext(ctx, method, m.anySite(m.random)+"/api/rooms/"+m.Code+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+m.HostToken)
	response, err := web.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %s", method, request.URL.Path, response.Status)
	case answer == nil:
		return nil
	}
	return json.NewDecoder(response.Body).Decode(answer)
}

func inPhase(round int, phase room.Phase) func(room.Snapshot) bool {
	return func(s room.Snapshot) bool { return s.Round == round && s.Phase == phase }
}

func (m *match) playRound(ctx context.Context, round int) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var everyone sync.WaitGroup
	run := func(who string, act func() error) {
		everyone.Go(func() {
			if err := act(); err != nil {
				fail(fmt.Errorf("%s: %w", who, err))
			}
		})
	}
	if m.random.IntN(3) == 0 {
		flooder, err := m.seatFlooder(ctx, round)
		if err != nil {
			return err
		}
		run("the flooder", func() error { return flooder.flood(ctx) })
	}
	began, chance, board := time.Now(), branch(m.random), fmt.Sprint(m.random.Uint64())
	run("the host", func() error { return m.host.Start(board) })
	run("a passer-by", func() error { return m.passBy(ctx, chance) })
	for _, r := range m.racers {
		run(r.name, func() error { return r.race(ctx, round) })
	}
	everyone.Wait()
	if err := context.Cause(ctx); err != nil {
		return err
	}
	m.rounds.Add(1)
	return m.checkResults(ctx, round, time.Since(began))
}

// checkResults holds the stored round, and what each viewer was told, to what the racers did.
func (m *match) checkResults(ctx context.Context, round int, took time.Duration) error {
	var record room.Record
	if err := m.ask(ctx, http.MethodGet, fmt.Sprint("/rounds/", round), &record); err != nil {
		return err
	}
	var faults []error
	for _, r := range m.racers {
		result := slices.IndexFunc(record.Results, func(result room.Result) bool { return result.Racer == r.ID() })
		run := slices.IndexFunc(record.Runs, func(run room.Run) bool { return run.Racer == r.ID() })
		if result < 0 || run < 0 {
			return fmt.Errorf("%s is not in the results", r.name)
		}
		got := record.Results[result]
		if got.Name != r.name || got.Solved != r.solved || got.GaveUp == r.solved || got.Moves != len(r.played) ||
			record.Runs[run].Letters != r.played {
			faults = append(faults, fmt.Errorf("%s played %s (solved: %v), but has %+v by %s", r.name, r.played, r.solved, got, record.Runs[run].Letters))
		}
		if r.solved && (got.Ms <= 0 || got.Ms > int(took.Milliseconds()) || got.Place != placeOf(got, record.Results)) {
			faults = append(faults, fmt.Errorf("%s has the wrong time or place after %v: %+v", r.name, took, record.Results))
		}
		if told := r.Room().Results; !slices.EqualFunc(told, record.Results, sameResult) {
			faults = append(faults, fmt.Errorf("%s was told %+v, but %+v is stored", r.name, told, record.Results))
		}
	}
	return errors.Join(faults...)
}

func placeOf(solve room.Result, results []room.Result) int {
	place := 1
	for _, other := range results {
		if other.Solved && other.Ms < solve.Ms {
			place++
		}
	}
	return place
}

func sameResult(a, b room.Result) bool {
	return a.Racer == b.Racer && a.Place == b.Place && a.Solved == b.Solved && a.Ms == b.Ms && a.Moves == b.Moves
}
