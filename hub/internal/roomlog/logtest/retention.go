package logtest

import (
	"errors"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

const moment = 20 * time.Millisecond

func (s *story) awaitExpiry(code string) {
	s.Helper()
	Eventually(s, code+" expires", func() bool {
		_, _, err := s.log.Load(s.Context(), code)
		return errors.Is(err, roomlog.ErrNoRoom)
	})
}

func deletedRoomStaysDeleted(s *story) {
	checkpoint := checkpointAt(s.create("a"))
	s.want(s.log.Checkpoint(s.Context(), code, checkpoint, roomlog.Records{1: []byte("first")}, Keep), nil)
	s.want(s.log.Create(s.Context(), code+"2", fresh.State, Keep), nil)
	Append(s, s.log, code+"2", start, "next door")
	s.want(s.log.Delete(s.Context(), code, Keep), nil)
	checkpoint.Weight++
	for range 2 {
		s.wantRefused(roomlog.ErrDeleted)
		s.want(s.log.Restore(s.Context(), code, checkpoint, nil, Keep), roomlog.ErrDeleted)
		s.want(s.log.Create(s.Context(), code, nil, Keep), roomlog.ErrExists)
		WantRoom(s, s.log, code+"2", fresh, "next door")
		s.reopen()
	}
}

func roomsAndTombstonesExpire(s *story) {
	head := s.create("a", "b")
	s.want(s.log.Checkpoint(s.Context(), code, checkpointAt(head), roomlog.Records{1: []byte("first")}, moment), nil)
	s.awaitExpiry(code)
	s.wantRefused(roomlog.ErrNoRoom)

	s.create("c")
	s.reopen()
	WantRoom(s, s.log, code, fresh, "c")
	s.wantRecord(1, "")

	s.want(s.log.Delete(s.Context(), code, moment), nil)
	s.awaitExpiry(code)
	s.create()
}

func writesMoveTheExpiry(s *story) {
	const short = 3 * time.Second // time enough to append, on a busy machine
	ctx := s.Context()
	s.want(s.log.Create(ctx, code, fresh.State, short), nil)
	head := Append(s, s.log, code, start, "a")
	_, err := s.log.Append(ctx, code, head, nil, moment)
	s.want(err, nil)

	s.want(s.log.Create(ctx, "SOONER", nil, Keep), nil)
	_, err = s.log.Append(ctx, "SOONER", start, raw("a"), moment)
	s.want(err, nil)
	s.want(s.log.Restore(ctx, "BACKIN", fresh, nil, moment), nil)
	s.want(s.log.Create(ctx, "UNUSED", nil, short+short/10), nil)
	s.reopen()
	for _, code := range []string{"SOONER", "BACKIN", "UNUSED"} {
		s.awaitExpiry(code)
	}
	WantRoom(s, s.log, code, fresh, "a")
}
