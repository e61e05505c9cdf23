package logtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

func newRoomLoads(s *story) {
	s.want(s.log.Ready(s.Context()), nil)
	s.create()
	WantRoom(s, s.log, code, fresh)
	s.wantRecord(1, "")
	s.reopen()
	WantRoom(s, s.log, code, fresh)
}

func codeIsGivenOutOnce(s *story) {
	logs := []roomlog.Log{s.log, s.peer()}
	var winners atomic.Int32
	var winner atomic.Value
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			state := fmt.Append(nil, i)
			if err := logs[i%2].Create(s.Context(), code, state, Keep); err == nil {
				winners.Add(1)
				winner.Store(state)
			} else if !errors.Is(err, roomlog.ErrExists) {
				s.Error(err)
			}
		})
	}
	group.Wait()
	if winners.Load() != 1 {
		s.Fatalf("%d calls created the room", winners.Load())
	}
	WantRoom(s, s.log, code, roomlog.Checkpoint{State: winner.Load().([]byte)})
}

func unknownRoomIsRefused(s *story) {
	s.want(s.log.Create(s.Context(), code+"2", nil, Keep), nil)
	s.want(s.log.Create(s.Context(), code[:5], nil, Keep), nil)
	s.wantRefused(roomlog.ErrNoRoom)
	s.create()
}

func appendReturnsAllThatFollows(s *story) {
	s.create()
	all := Chain(start, "a", "b", "b", "c")
	for _, step := range []struct {
		after roomlog.Position
		data  []string
		want  []roomlog.Batch
	}{
		{start, nil, nil},
		{start, []string{"a", "b"}, all[:2]},
		{all[1].Position, []string{"b"}, all[2:3]},
		{all[0].Position, []string{"c"}, all[1:]},
		{all[3].Position, nil, nil},
		{start, nil, all},
	} {
		got, err := s.log.Append(s.Context(), code, step.after, raw(step.data...), Keep)
		s.want(err, nil)
		wantBatches(s, got, step.want)
	}
	s.reopen()
	WantRoom(s, s.log, code, fresh, "a", "b", "b", "c")
}

func appendChecksTheHistory(s *story) {
	head := s.create("a", "b")
	other := Chain(start, "x", "b")
	for _, after := range []roomlog.Position{other[0].Position, other[1].Position, head.Next(nil), {Hash: head.Hash}, {Seq: 2}} {
		for _, data := range [][][]byte{nil, raw("c")} {
			_, err := s.log.Append(s.Context(), code, after, data, Keep)
			s.want(err, roomlog.ErrDiverged)
		}
	}
	WantRoom(s, s.log, code, fresh, "a", "b")
}

func anyBytesAreStored(s *story) {
	odd := "\x00\xff\r\n é"
	data := []string{"", odd, strings.Repeat(odd, 100_000)}
	head := s.create(data...)
	s.reopen()
	WantRoom(s, s.log, code, fresh, data...)

	// More of each than Lua's stack holds at once.
	many, records := slices.Repeat([]string{odd}, 9000), roomlog.Records{}
	for round := range 5000 {
		records[round] = []byte(odd)
	}
	checkpoint := roomlog.Checkpoint{Position: head, Weight: 1<<53 - 1, State: []byte(data[2])}
	s.want(s.log.Checkpoint(s.Context(), code, checkpoint, records, Keep), nil)
	Append(s, s.log, code, head, many...)
	s.reopen()
	WantRoom(s, s.log, code, checkpoint, many...)
	s.wantRecord(4999, odd)
}

func appendsHaveOneOrder(s *story) {
	const rooms, writers, each = 4, 4, 25
	logs := []roomlog.Log{s.log, s.peer()}
	var seen [rooms][writers][]roomlog.Batch
	var group sync.WaitGroup
	for room := range rooms {
		s.want(s.log.Create(s.Context(), fmt.Sprint("ROOM", room), nil, Keep), nil)
		for writer := range writers {
			group.Go(func() {
				log, code, after := logs[writer%2], fmt.Sprint("ROOM", room), start
				for i := range each {
					batches, err := log.Append(s.Context(), code, after, raw(fmt.Sprint(code, writer, i)), Keep)
					if err == nil && i%10 == 0 {
						err = log.Sync(s.Context(), code)
					}
					if err != nil {
						s.Error(err)
						return
					}
					seen[room][writer] = append(seen[room][writer], batches...)
					after = batches[len(batches)-1].Position
				}
			})
		}
	}
	group.Wait()
	s.reopen()
	for room := range rooms {
		_, all, err := s.log.Load(s.Context(), fmt.Sprint("ROOM", room))
		if err != nil || len(all) != writers*each {
			s.Fatalf("room %d has %d batches, %v", room, len(all), err)
		}
		for _, batches := range seen[room] {
			wantBatches(s, batches, all[:len(batches)])
		}
	}
}
