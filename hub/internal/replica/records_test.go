package replica_test

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

// played gives a log with finished rounds, and a replica that has not yet been given their copies.
func played(t *testing.T) (*simulation, *replica.Replica) {
	s := newSimulation(t, 1)
	s.run()
	n := &node{sim: s}
	var err error
	n.replica, err = replica.Open(t.Context(), s.options("newcomer", n))
	s.must(err)
	n.snapshot()
	return s, n.replica
}

func TestAReplicaThatLacksRoundsLetsAnotherPutTheRoomBack(t *testing.T) {
	s, newcomer := played(t)
	s.stored = stored{}
	if err := newcomer.Exchange(t.Context()); !errors.Is(err, roomlog.ErrUnavailable) || s.stored.exists {
		t.Fatalf("the exchange gives %v, and the room exists: %t", err, s.stored.exists)
	}
	s.must(s.nodes[0].replica.Exchange(t.Context()))
	s.must(newcomer.Exchange(t.Context()))
	if len(s.stored.records) != rounds {
		t.Errorf("the log has %d rounds back", len(s.stored.records))
	}
}

func TestAloneItPutsBackWhatItHasAndRemovesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		lose func(*stored)
		want []int
	}{
		"everything": {func(s *stored) { *s = stored{} }, []int{2}},
		"the latest writes": {func(s *stored) {
			*s = stored{exists: true, checkpoint: newSimulation(t, 1).stored.checkpoint, records: roomlog.Records{1: s.records[1]}}
		}, []int{1, 2}},
	} {
		s, newcomer := played(t)
		newcomer.KeepRecords(roomlog.Records{2: s.stored.records[2]})
		c.lose(&s.stored)
		_ = newcomer.Exchange(t.Context())
		s.now += 3000
		s.must(newcomer.Exchange(t.Context()))
		if got := slices.Sorted(maps.Keys(s.stored.records)); !slices.Equal(got, c.want) || s.boot().replica.Closed() != rounds {
			t.Errorf("after losing %s, the log has the rounds %v", name, got)
		}
	}
}

func TestTheExchangeThatSetsADeadlineKeepsTheRoomPastIt(t *testing.T) {
	s := newSimulation(t, 3)
	host, limitAndRetention := s.clients[0], 3*time.Hour
	for _, step := range []struct {
		entry room.Entry
		keep  time.Duration
	}{
		{room.Entry{Kind: room.Start, Details: &room.Details{Chance: "a"}}, 24*time.Hour + limitAndRetention},
		{room.Entry{Kind: room.OpenFor, Details: &room.Details{Seconds: 720 * 3600}}, 720*time.Hour + limitAndRetention},
		{room.Entry{Kind: room.End}, time.Hour},
	} {
		step.entry.Conn = host.conn
		host.node.submit(step.entry)
		if host.node.step(); s.keep != step.keep {
			t.Errorf("after %s, the log keeps the room for %v", step.entry.Kind, s.keep)
		}
	}
}
