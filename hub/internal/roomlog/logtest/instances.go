package logtest

import (
	"slices"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// A Follower gathers what Follow passes on.
type Follower struct {
	Stop  func()
	t     testing.TB
	heard chan roomlog.Batch
}

// Follow follows a room until the test ends, and returns once the subscription has taken effect.
func Follow(t testing.TB, log roomlog.Log, code string) *Follower {
	t.Helper()
	f := &Follower{t: t, heard: make(chan roomlog.Batch, 1000)}
	f.Stop = log.Follow(code, func(batch roomlog.Batch) {
		select {
		case f.heard <- batch:
		default:
		}
	})
	t.Cleanup(f.Stop)
	f.Await(roomlog.Batch{})
	return f
}

// Await skips what the follower hears until want comes, which may be the zero Batch.
func (f *Follower) Await(want roomlog.Batch) {
	f.t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		select {
		case got := <-f.heard:
			if got.Position == want.Position {
				wantBatches(f.t, []roomlog.Batch{got}, []roomlog.Batch{want})
				return
			}
		case <-timeout:
			f.t.Fatalf("the follower never heard of batch %d", want.Seq)
		}
	}
}

func followerIsToldToRead(s *story) {
	peer := s.peer()
	Follow(s, s.log, code).Stop()
	follower := Follow(s, s.log, code)
	s.want(peer.Restore(s.Context(), code, fresh, nil, Keep), nil)
	follower.Await(roomlog.Batch{})
	WantRoom(s, s.log, code, fresh)
	s.want(peer.Delete(s.Context(), code, Keep), nil)
	follower.Await(roomlog.Batch{})
	s.wantRefused(roomlog.ErrDeleted)
}

func followerHearsOtherInstances(s *story) {
	if !s.log.Shared() {
		return
	}
	s.create()
	peer, follower := s.open(), Follow(s, s.log, code)
	want := Chain(start, "a b\x00", "", "c", "d")
	head := Append(s, peer, code, start, "a b\x00", "")
	follower.Await(want[0])
	follower.Await(want[1])

	peerFollower := Follow(s, peer, code)
	head = Append(s, peer, code, head, "c")
	follower.Await(want[2])

	follower.Stop()
	for len(follower.heard) > 0 {
		<-follower.heard
	}
	Append(s, s.log, code, head, "d")
	peerFollower.Await(want[3])
	if len(follower.heard) > 0 {
		s.Fatal("a follower heard a batch after it stopped")
	}
}

func followerMayBeJustBehindTheCut(s *story) {
	if !s.log.Shared() {
		return
	}
	behind := s.create(slices.Repeat([]string{"move"}, 200)...)
	head := Append(s, s.log, code, behind, "a", "b", "c")
	s.want(s.log.Checkpoint(s.Context(), code, checkpointAt(head), nil, Keep), nil)
	batches, err := s.open().Append(s.Context(), code, behind, raw("d"), Keep)
	s.want(err, nil)
	wantBatches(s, batches, Chain(behind, "a", "b", "c", "d"))
}

func instanceIsAliveUntilClosed(s *story) {
	first, before := s.log.Instance(), s.log.Now()
	s.create()
	for _, log := range []roomlog.Backend{s.log, s.peer()} {
		if _, alive := log.LastSeen(first); !alive {
			s.Fatal("an open instance is dead")
		}
	}
	s.reopen()
	if s.log.Instance() == first {
		s.Fatal("two instances have one name")
	}
	at, alive := s.log.LastSeen(first)
	if alive || at.Before(before.Add(-time.Second)) || at.After(s.log.Now().Add(time.Second)) {
		s.Fatalf("an instance closed after %v was last seen at %v, alive: %v", before, at, alive)
	}
	Eventually(s, "an instance that never ran is dead", func() bool {
		_, alive := s.log.LastSeen("nobody")
		return !alive
	})
}

func clockRunsForward(s *story) {
	first := s.log.Now()
	if off := time.Since(first).Abs(); off > time.Minute {
		s.Fatalf("the clock is %v off", off)
	}
	last := first
	Eventually(s, "a second has passed", func() bool {
		now := s.log.Now()
		if now.Before(last) {
			s.Fatalf("the clock went from %v back to %v", last, now)
		}
		last = now
		return now.Sub(first) > time.Second
	})
}

func closedLogRefusesCalls(s *story) {
	s.create()
	follower := Follow(s, s.log, code)
	s.want(s.log.Close(), nil)
	if _, err := s.log.Append(s.Context(), code, start, raw("a"), Keep); err == nil {
		s.Error("a closed log took a batch")
	}
	if s.log.Ready(s.Context()) == nil {
		s.Error("a closed log is ready")
	}
	follower.Stop()
	s.log.Follow(code, func(roomlog.Batch) {})()
}
