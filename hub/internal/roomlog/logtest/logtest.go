// Package logtest holds a back end to the contract of roomlog.Backend.
package logtest

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// Keep outlasts any test.
const Keep = time.Hour

// A Store opens a Log on the same data each time. The suite closes each Log, and opens two at once
// only if they are shared.
type Store func(t *testing.T) roomlog.Backend

// Run runs the suite in parallel. Each test calls newStore for empty storage of its own.
func Run(t *testing.T, newStore func(t *testing.T) Store) {
	for name, test := range map[string]func(*story){
		"a new room loads":                         newRoomLoads,
		"a code is given out once":                 codeIsGivenOutOnce,
		"an unknown room is refused":               unknownRoomIsRefused,
		"append returns all that follows":          appendReturnsAllThatFollows,
		"append checks the history":                appendChecksTheHistory,
		"any bytes are stored":                     anyBytesAreStored,
		"appends have one order":                   appendsHaveOneOrder,
		"a checkpoint cuts the log":                checkpointCutsTheLog,
		"a checkpoint only goes forward":           checkpointOnlyGoesForward,
		"records come a page at a time":            recordsComeAPageAtATime,
		"restore puts back a lost room":            restorePutsBackALostRoom,
		"restore replaces a lighter room":          restoreReplacesALighterRoom,
		"a record is replaced only as it was read": recordIsReplacedOnlyAsItWasRead,
		"a room is unpurged until its purge":       roomIsUnpurgedUntilItsPurge,
		"a room that is gone can be purged":        roomThatIsGoneCanBePurged,
		"a deleted room stays deleted":             deletedRoomStaysDeleted,
		"rooms and tombstones expire":              roomsAndTombstonesExpire,
		"writes move the expiry":                   writesMoveTheExpiry,
		"random calls match a model":               randomCallsMatchAModel,
		"a follower is told to read":               followerIsToldToRead,
		"a follower hears other instances":         followerHearsOtherInstances,
		"a follower may be just behind the cut":    followerMayBeJustBehindTheCut,
		"an instance is alive until it is closed":  instanceIsAliveUntilClosed,
		"the clock runs forward":                   clockRunsForward,
		"a closed log refuses calls":               closedLogRefusesCalls,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := &story{T: t, store: newStore(t)}
			s.log = s.open()
			test(s)
		})
	}
}

// Eventually waits for a condition, for far longer than a busy machine needs.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Chain returns the batches that hold data and follow after.
func Chain(after roomlog.Position, data ...string) []roomlog.Batch {
	batches := make([]roomlog.Batch, len(data))
	for i, d := range data {
		after = after.Next([]byte(d))
		batches[i] = roomlog.Batch{Position: after, Data: []byte(d)}
	}
	return batches
}

// Append adds one batch for each of data, and returns the new head.
func Append(t testing.TB, log roomlog.Log, code string, after roomlog.Position, data ...string) roomlog.Position {
	t.Helper()
	batches, err := log.Append(t.Context(), code, after, raw(data...), Keep)
	Must(t, err)
	return batches[len(batches)-1].Position
}

// WantRoom checks what Load returns.
func WantRoom(t testing.TB, log roomlog.Log, code string, want roomlog.Checkpoint, tail ...string) {
	t.Helper()
	got, batches, err := log.Load(t.Context(), code)
	Must(t, err)
	if got.Position != want.Position || got.Weight != want.Weight || !bytes.Equal(got.State, want.State) {
		t.Fatalf("room %s has the checkpoint %v, weight %d, %.40q; want %v, weight %d, %.40q",
			code, got.Position, got.Weight, got.State, want.Position, want.Weight, want.State)
	}
	wantBatches(t, batches, Chain(want.Position, tail...))
}

func wantBatches(t testing.TB, got, want []roomlog.Batch) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d batches, want %d", len(got), len(want))
	}
	for i := range got {
		if got[i].Position != want[i].Position || !bytes.Equal(got[i].Data, want[i].Data) {
			t.Fatalf("got the batch %v %.40q, want %v %.40q", got[i].Position, got[i].Data, want[i].Position, want[i].Data)
		}
	}
}

func raw(data ...string) [][]byte {
	out := make([][]byte, len(data))
	for i, d := range data {
		out[i] = []byte(d)
	}
	return out
}

// Most tests use one room, which begins as fresh.
const code = "7KXP4M"

var (
	start roomlog.Position
	fresh = roomlog.Checkpoint{State: []byte("lobby")}
)

// A story is one test, with its Log.
type story struct {
	*testing.T
	store Store
	log   roomlog.Backend
}

func (s *story) open() roomlog.Backend {
	log := s.store(s.T)
	s.Cleanup(func() { s.want(log.Close(), nil) })
	return log
}

func (s *story) reopen() {
	s.Helper()
	s.want(s.log.Close(), nil)
	s.log = s.open()
}

// peer is a second instance if the log allows one, or else the same.
func (s *story) peer() roomlog.Backend {
	if s.log.Shared() {
		return s.open()
	}
	return s.log
}

func (s *story) want(got, want error) {
	s.Helper()
	if !errors.Is(got, want) {
		s.Fatalf("got the error %v, want %v", got, want)
	}
}

// create makes the room, appends data, and returns the head.
func (s *story) create(data ...string) roomlog.Position {
	s.Helper()
	s.want(s.log.Create(s.Context(), code, fresh.State, Keep), nil)
	if len(data) == 0 {
		return start
	}
	return Append(s, s.log, code, start, data...)
}

// wantRecord checks a round's record, or with "" that there is none.
func (s *story) wantRecord(round int, want string) {
	s.Helper()
	got, next, err := s.log.Records(s.Context(), code, round, round)
	if record, has := got[round]; err != nil || string(record) != want || has != (want != "") || next != round+1 {
		s.Fatalf("round %d is %.40q, then %d, %v; want %.40q", round, record, next, err, want)
	}
}

// wantRefused checks every call that needs the room to exist.
func (s *story) wantRefused(want error) {
	s.Helper()
	ctx := s.Context()
	_, _, err := s.log.Load(ctx, code)
	s.want(err, want)
	_, err = s.log.Append(ctx, code, start, raw("a"), Keep)
	s.want(err, want)
	_, err = s.log.Append(ctx, code, start, nil, Keep)
	s.want(err, want)
	_, _, err = s.log.Records(ctx, code, 1, 1)
	s.want(err, want)
	s.want(s.log.Sync(ctx, code), want)
	s.want(s.log.ReplaceRecord(ctx, code, 1, []byte("old"), []byte("new")), want)
	s.want(s.log.Purge(ctx, code, 1), want)
	s.want(s.log.Checkpoint(ctx, code, checkpointAt(start.Next(nil)), nil, Keep), want)
	s.want(s.log.Delete(ctx, code, Keep), want)
}

func checkpointAt(p roomlog.Position) roomlog.Checkpoint {
	return roomlog.Checkpoint{Position: p, Weight: p.Seq, State: []byte("state at " + p.Hash)}
}
