package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/room"
)

const (
	// side is past the sizes for which the server searches for par, and too big to solve by chance.
	side        = 5
	atOnce      = 128
	stepTimeout = 15 * time.Second
	// spareTime keeps a round from ending while the other rooms start.
	spareTime = 10 * time.Minute
)

var errNoPair = errors.New("no room got a racer and a second viewer")

// each calls do with every number below n, many at a time, until ctx ends.
func each(ctx context.Context, n int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, atOnce) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

// attempt does the steps, each in a limited time, and notes what goes wrong. After a step that
// timed out it begins no more, since each would take as long.
func (t *test) attempt(ctx context.Context, n int, step func(ctx context.Context, i int) error) {
	beginning, giveUp := context.WithCancel(ctx)
	defer giveUp()
	each(beginning, n, func(i int) {
		limited, cancel := context.WithTimeout(ctx, stepTimeout)
		defer cancel()
		err := step(limited, i)
		if errors.Is(err, context.DeadlineExceeded) {
			giveUp()
		}
		if err != nil {
			t.troubles.note(err)
		}
	})
}

func (t *test) setUp(ctx context.Context) error {
	t.rooms = make([]*testRoom, t.Rooms)
	t.attempt(ctx, t.Rooms, t.createRoom)
	t.rooms = slices.DeleteFunc(t.rooms, func(r *testRoom) bool { return r == nil })

	// The hosts go first, so that a limit on connections leaves no room without one.
	others := t.Racers + t.Spectators - 1
	t.attempt(ctx, len(t.rooms), func(ctx context.Context, i int) error { return t.join(ctx, i, 0) })
	t.attempt(ctx, len(t.rooms)*others, func(ctx context.Context, i int) error { return t.join(ctx, i/others, 1+i%others) })
	t.attempt(ctx, len(t.rooms), func(ctx context.Context, i int) error { return t.rooms[i].start(ctx) })

	if ctx.Err() != nil {
		return ctx.Err()
	}
	if !slices.ContainsFunc(t.rooms, func(r *testRoom) bool { return len(r.racers) > 0 }) {
		return fmt.Errorf("the test cannot start: %s", advise(cmp.Or(t.troubles.first, errNoPair)))
	}
	return nil
}

func (t *test) createRoom(ctx context.Context, i int) error {
	// A request is not cut short by an interrupt: the room would be made, and never deleted.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stepTimeout)
	defer cancel()
	server := client.Server{URL: t.URLs[i%len(t.URLs)], HostKey: t.HostKey}
	created, err := server.CreateRoom(ctx, map[string]any{
		"width": side, "height": side, "countdownSeconds": 1, "limitSeconds": int((t.Duration + spareTime).Seconds()),
	})
	if err == nil {
		t.rooms[i] = &testRoom{test: t, CreatedRoom: created, home: server.URL, byID: make(map[int]*viewer)}
	}
	return err
}

// join fills a seat. The first is the host's, and the racers' come before the spectators'.
func (t *test) join(ctx context.Context, index, seat int) error {
	r := t.rooms[index]
	v := &viewer{room: r, heard: make(map[int]int)}
	options := client.Options{Name: fmt.Sprint("Load ", seat+1), Spectator: seat >= t.Racers, OnEvent: v.onEvent}
	if seat == 0 {
		options.HostToken = r.HostToken
	}
	var links []string
	for i := range t.URLs {
		links = append(links, t.URLs[(index+seat+i)%len(t.URLs)]+"/r/"+r.Code)
	}
	options.Fallbacks = links[1:]
	c, err := client.Join(ctx, links[0], options)
	if err != nil {
		return err
	}
	t.viewers.Add(1)
	r.mu.Lock()
	defer r.mu.Unlock()
	v.client, v.id, r.viewers = c, c.ID(), append(r.viewers, v)
	if seat == 0 {
		r.host = v
	}
	return nil
}

// start begins the round and waits until every viewer is in it. Only then has the room any racers.
func (r *testRoom) start(ctx context.Context) error {
	if r.host == nil || len(r.viewers) < 2 {
		return nil
	}
	racers := slices.DeleteFunc(slices.Clone(r.viewers), func(v *viewer) bool { return v.id == 0 })
	r.pairUp(racers)
	if err := r.host.client.Start(""); err != nil {
		return err
	}
	for _, v := range r.viewers {
		if err := v.client.Wait(ctx, func(s room.Snapshot) bool { return s.Phase == room.Racing }); err != nil {
			return err
		}
	}
	r.racers = racers
	return nil
}

// cleanUp closes the connections and deletes the rooms. It returns how many rooms are left.
func (t *test) cleanUp(ctx context.Context) int {
	var closing sync.WaitGroup
	for _, r := range t.rooms {
		for _, v := range r.viewers {
			closing.Go(v.client.Close)
		}
	}
	closing.Wait()
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	var deleted atomic.Int64
	each(ctx, len(t.rooms), func(i int) {
		if t.rooms[i].delete(ctx) {
			deleted.Add(1)
		}
	})
	return len(t.rooms) - int(deleted.Load())
}

// delete tries the instance that made the room, and then the others.
func (r *testRoom) delete(ctx context.Context) bool {
	for _, url := range append([]string{r.home}, r.test.URLs...) {
		request, err := http.NewRequestWithContext(ctx, http.MethodDelete, url+"/api/rooms/"+r.Code, nil)
		if err != nil {
			continue
		}
		request.Header.Set("Authorization", "Bearer "+r.HostToken)
		if response, err := http.DefaultClient.Do(request); err == nil {
			response.Body.Close()
			if response.StatusCode == http.StatusNoContent {
				return true
			}
		}
	}
	return false
}
