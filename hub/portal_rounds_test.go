package hub_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
)

// A gradebook notes each round that it is told of, as "lesson.round ids", with a "!" if it is voided.
type gradebook struct {
	mu     sync.Mutex
	rounds []string
}

func (g *gradebook) take(_ context.Context, round hub.FinishedRound) error {
	line := fmt.Sprintf("%d.%d", round.Lesson, round.Record.Round)
	if round.Voided {
		line += "!"
	}
	for _, result := range round.Record.Results {
		line += " " + strings.TrimPrefix(result.Person, idMark)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rounds = append(g.rounds, line)
	return nil
}

// await fails on a repeat too, if any round follows it.
func (g *gradebook) await(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	hubtest.Eventually(t, fmt.Sprint("the portal has ", want), func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		got = g.rounds
		return len(got) >= len(want)
	})
	expect(t, "the portal's rounds", strings.Join(got, ", "), strings.Join(want, ", "))
}

func TestAPortalHearsOfEachRoundInOrderThroughFaultsAndRestarts(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start func(hub.Config) *hubtest.Site) {
		s := start(hub.Config{Identify: identifyByQuery})
		class := createClass(s, person("Ada"))
		playRound(t, s.Host(class), s.Join(as("Ada", class), "racer"))
		s.Stop()

		// A call that never returns holds up neither the room nor the shutdown.
		var calls atomic.Int32
		stuck := make(chan struct{})
		defer close(stuck)
		s = start(hub.Config{Identify: identifyByQuery, OnRound: func(context.Context, hub.FinishedRound) error {
			calls.Add(1)
			<-stuck
			return nil
		}})
		host := s.Host(class)
		host.Say(`{"type":"newLesson"}`)
		hubtest.Eventually(t, "the second lesson", func() bool { return s.Snapshot(class.Code).Lesson == 2 })
		playRound(t, host, s.Join(as("Ada", class), "racer"))
		s.Stop()
		expect(t, "calls while one is stuck", calls.Swap(0), 1)

		// One look at the room is enough, and it stays live until the portal has recovered.
		book := new(gradebook)
		s = start(hub.Config{OnRound: func(ctx context.Context, round hub.FinishedRound) error {
			switch calls.Add(1) {
			case 1:
				panic("the portal has a bug")
			case 2, 4:
				return errors.New("the gradebook is out of reach")
			}
			return book.take(ctx, round)
		}})
		s.Snapshot(class.Code)
		book.await(t, "1.1 Ada", "2.2 Ada")
		s.Stop()

		s = start(hub.Config{OnRound: book.take})
		s.Host(class).Say(`{"type":"void","round":1}`)
		book.await(t, "1.1 Ada", "2.2 Ada", "1.1! Ada")
	})
}

func TestInstancesTellAPortalOfARoundOnce(t *testing.T) {
	t.Parallel()
	book := new(gradebook)
	config := hub.Config{Redis: hub.Redis{URL: redistest.Start(t).URL}, Identify: identifyByQuery, OnRound: book.take}
	a, b, c := hubtest.Start(t, config), hubtest.Start(t, config), hubtest.Start(t, config)
	class := createClass(a)
	host, ada, bob := a.Host(class), b.Join(as("Ada", class), "racer"), c.Join(as("Bob", class), "racer")
	playRound(t, host, ada, bob)
	book.await(t, "1.1 Ada Bob")

	host.Say(`{"type":"start"}`)
	host.Await("go")
	host.Say(`{"type":"void","round":2}`)
	book.await(t, "1.1 Ada Bob", "1.2! Ada Bob")
	host.Say(`{"type":"void","round":1}`)
	book.await(t, "1.1 Ada Bob", "1.2! Ada Bob", "1.1! Ada Bob")
	for _, s := range []*hubtest.Site{a, b, c} {
		s.Stop()
	}
	book.await(t, "1.1 Ada Bob", "1.2! Ada Bob", "1.1! Ada Bob")
}

func TestAnInstanceTakesOverTheReportOfOneThatStops(t *testing.T) {
	t.Parallel()
	book, called := new(gradebook), make(chan struct{})
	redis := hub.Redis{URL: redistest.Start(t).URL}
	first := hubtest.Start(t, hub.Config{Redis: redis, Identify: identifyByQuery, OnRound: func(ctx context.Context, _ hub.FinishedRound) error {
		close(called)
		<-ctx.Done()
		return ctx.Err()
	}})
	class := createClass(first)
	playRound(t, first.Host(class), first.Join(as("Ada", class), "racer"))
	<-called

	hubtest.Start(t, hub.Config{Redis: redis, OnRound: book.take}).Snapshot(class.Code)
	first.Stop()
	book.await(t, "1.1 Ada")
}
