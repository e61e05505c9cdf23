package logtest

import (
	"maps"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

func recordIsReplacedOnlyAsItWasRead(s *story) {
	replace := func(round int, old, record string) error {
		return s.log.ReplaceRecord(s.Context(), code, round, []byte(old), []byte(record))
	}
	cut := checkpointAt(s.create("a"))
	Append(s, s.log, code, cut.Position, "b")
	s.want(s.log.Checkpoint(s.Context(), code, cut, roomlog.Records{1: []byte("Ada Bob Cy"), 2: []byte("Di")}, Keep), nil)
	s.want(replace(1, "Ada Bob Cy", "Bob Cy"), nil)
	s.reopen()
	s.want(replace(1, "Ada Bob Cy", "Ada Cy"), roomlog.ErrStale)
	s.want(replace(3, "", "Ada"), roomlog.ErrStale)
	s.want(replace(1, "Bob Cy", "Cy"), nil)
	s.wantRecord(1, "Cy")
	s.reopen()
	s.wantRecord(1, "Cy")
	s.wantRecord(2, "Di")
	s.wantRecord(3, "")
	WantRoom(s, s.log, code, cut, "b")
}

func roomIsUnpurgedUntilItsPurge(s *story) {
	first := s.forgetAt(s.create("Ada", "forget Ada"))
	plain := checkpointAt(Append(s, s.log, code, first.Position, "Bob"))
	s.want(s.log.Checkpoint(s.Context(), code, plain, nil, Keep), nil)
	s.reopen()
	s.wantUnpurged(map[string]uint64{code: first.Seq})

	second := s.forgetAt(Append(s, s.log, code, plain.Position, "forget Bob"))
	head := Append(s, s.log, code, second.Position, "a", "b")
	s.want(s.log.Purge(s.Context(), code, first.Seq), nil)
	_, err := s.log.Append(s.Context(), code, start, nil, Keep)
	s.want(err, roomlog.ErrDiverged)
	s.wantUnpurged(map[string]uint64{code: second.Seq})

	s.want(s.peer().Purge(s.Context(), code, second.Seq), nil)
	_, err = s.log.Append(s.Context(), code, plain.Position, nil, Keep)
	s.want(err, roomlog.ErrDiverged)
	Append(s, s.log, code, head, "c")
	s.reopen()
	s.wantUnpurged(nil)
	WantRoom(s, s.log, code, second, "a", "b", "c")
}

func roomThatIsGoneCanBePurged(s *story) {
	restored := checkpointAt(start.Next(nil))
	restored.Forgets = true
	s.want(s.log.Restore(s.Context(), code, restored, nil, Keep), nil)
	s.wantUnpurged(map[string]uint64{code: restored.Seq})
	s.want(s.log.Delete(s.Context(), code, Keep), nil)
	s.want(s.log.Purge(s.Context(), code, restored.Seq), roomlog.ErrDeleted)
	s.wantUnpurged(nil)
}

// forgetAt stores a checkpoint that Forgets.
func (s *story) forgetAt(p roomlog.Position) roomlog.Checkpoint {
	s.Helper()
	checkpoint := checkpointAt(p)
	checkpoint.Forgets = true
	s.want(s.log.Checkpoint(s.Context(), code, checkpoint, nil, Keep), nil)
	s.want(s.log.Sync(s.Context(), code), nil)
	return checkpoint
}

func (s *story) wantUnpurged(want map[string]uint64) {
	s.Helper()
	if got, err := s.log.Unpurged(s.Context()); err != nil || !maps.Equal(got, want) {
		s.Fatalf("the unpurged rooms are %v, %v; want %v", got, err, want)
	}
}
