package logtest

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

func checkpointCutsTheLog(s *story) {
	cut := checkpointAt(s.create(slices.Repeat([]string{"move"}, 500)...))
	head := Append(s, s.log, code, cut.Position, "a")
	s.want(s.log.Checkpoint(s.Context(), code, cut, roomlog.Records{1: []byte("first")}, Keep), nil)
	WantRoom(s, s.log, code, cut, "a")
	s.wantRecord(1, "first")
	_, err := s.log.Append(s.Context(), code, start, raw("b"), Keep)
	s.want(err, roomlog.ErrDiverged)
	batches, err := s.log.Append(s.Context(), code, cut.Position, nil, Keep)
	s.want(err, nil)
	wantBatches(s, batches, Chain(cut.Position, "a"))

	s.want(s.log.Checkpoint(s.Context(), code, checkpointAt(head), roomlog.Records{2: []byte("second")}, Keep), nil)
	s.reopen()
	Append(s, s.log, code, head, "b")
	WantRoom(s, s.log, code, checkpointAt(head), "b")
	s.wantRecord(1, "first")
	s.wantRecord(2, "second")
	s.wantRecord(3, "")
}

func checkpointOnlyGoesForward(s *story) {
	head := s.create("a", "b", "c")
	ours, other := Chain(start, "a", "b"), Chain(start, "a", "b", "x")
	cut, records := checkpointAt(ours[1].Position), roomlog.Records{1: []byte("wrong")}
	s.want(s.log.Checkpoint(s.Context(), code, cut, nil, Keep), nil)
	for p, want := range map[roomlog.Position]error{
		ours[0].Position:  nil,
		cut.Position:      nil,
		other[2].Position: roomlog.ErrDiverged,
		head.Next(nil):    roomlog.ErrDiverged,
	} {
		s.want(s.log.Checkpoint(s.Context(), code, roomlog.Checkpoint{Position: p, Weight: 9}, records, Keep), want)
	}
	WantRoom(s, s.log, code, cut, "c")
	s.wantRecord(1, "")
}

func restorePutsBackALostRoom(s *story) {
	checkpoint := checkpointAt(roomlog.Position{Seq: 1e15, Hash: start.Next(nil).Hash})
	s.want(s.log.Restore(s.Context(), code, checkpoint, roomlog.Records{1: []byte("first")}, Keep), nil)
	s.want(s.log.Create(s.Context(), code, nil, Keep), roomlog.ErrExists)
	Append(s, s.log, code, checkpoint.Position, "a")
	s.reopen()
	WantRoom(s, s.log, code, checkpoint, "a")
	s.wantRecord(1, "first")

	s.want(s.log.Restore(s.Context(), "NEWONE", fresh, nil, Keep), nil)
	WantRoom(s, s.log, "NEWONE", fresh)
}

func restoreReplacesALighterRoom(s *story) {
	old := checkpointAt(s.create("a", "b", "c"))
	s.want(s.log.Checkpoint(s.Context(), code, old, roomlog.Records{1: []byte("old"), 2: []byte("old")}, Keep), nil)
	head := Append(s, s.log, code, old.Position, "d")

	restored := checkpointAt(start.Next([]byte("x")))
	for _, restored.Weight = range []uint64{old.Weight - 1, old.Weight} {
		s.want(s.log.Restore(s.Context(), code, restored, nil, Keep), roomlog.ErrStale)
	}
	WantRoom(s, s.log, code, old, "d")

	restored.Weight = 10 // before "3" as text
	s.want(s.log.Restore(s.Context(), code, restored, roomlog.Records{1: []byte("new")}, Keep), nil)
	_, err := s.log.Append(s.Context(), code, head, nil, Keep)
	s.want(err, roomlog.ErrDiverged)
	Append(s, s.log, code, restored.Position, "y")
	s.reopen()
	WantRoom(s, s.log, code, restored, "y")
	s.wantRecord(1, "new")
	s.wantRecord(2, "")
}

// randomCallsMatchAModel mixes calls that a back end may store in one write, or in several.
func randomCallsMatchAModel(s *story) {
	random := rand.New(rand.NewPCG(1, 2))
	head, checkpoint, records := s.create(), fresh, map[int]string{}
	var tail []string
	for step := range 400 {
		text, round := fmt.Sprint("step ", step), random.IntN(4)
		switch n := random.IntN(40); {
		case n < 6 && len(tail) > 0:
			i := random.IntN(len(tail))
			checkpoint = roomlog.Checkpoint{Position: Chain(checkpoint.Position, tail...)[i].Position, Weight: uint64(step)}
			s.want(s.log.Checkpoint(s.Context(), code, checkpoint, roomlog.Records{round: []byte(text)}, Keep), nil)
			tail, records[round] = tail[i+1:], text
		case n == 6:
			head = roomlog.Position{Seq: random.Uint64N(50), Hash: head.Next(nil).Hash}
			checkpoint = roomlog.Checkpoint{Position: head, Weight: uint64(step + 1)}
			s.want(s.log.Restore(s.Context(), code, checkpoint, roomlog.Records{round: []byte(text)}, Keep), nil)
			tail, records = nil, map[int]string{round: text}
		case n == 7:
			s.reopen()
		case n < 12:
			s.want(s.log.Sync(s.Context(), code), nil)
		default:
			head, tail = Append(s, s.log, code, head, text), append(tail, text)
		}
		WantRoom(s, s.log, code, checkpoint, tail...)
		s.wantRecord(round, records[round])
	}
}

func recordsComeAPageAtATime(s *story) {
	half := bytes.Repeat([]byte("x"), roomlog.PageBytes/2)
	all := roomlog.Records{1: []byte("first"), 3: half, 4: half, 5: []byte("last")}
	s.want(s.log.Checkpoint(s.Context(), code, checkpointAt(s.create("a")), all, Keep), nil)
	for _, when := range []string{"before", "after"} {
		for first, want := range map[int]string{1: "[1 3 4] 5", 5: "[5] 7", 7: "[] 7"} {
			page, next, err := s.log.Records(s.Context(), code, first, 6)
			if got := fmt.Sprint(slices.Sorted(maps.Keys(page)), next); got != want || err != nil {
				s.Errorf("%s a Sync, from round %d: got %s, %v; want %s", when, first, got, err, want)
			}
		}
		s.want(s.log.Sync(s.Context(), code), nil)
	}
	for _, round := range []int{math.MinInt, -1, 0, 1<<53 + 1, math.MaxInt} {
		if page, _, err := s.log.Records(s.Context(), code, round, round); len(page) > 0 || err != nil {
			s.Errorf("round %d: got %v, %v; want nothing", round, page, err)
		}
	}
}
