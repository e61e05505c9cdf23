package hub

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// readRound gives a finished round without its runs, and the runs' JSON, which the job then holds.
func readRound(ctx context.Context, job *limits.Job, found *live.Room, round int) (record *room.Record, runs []byte, err error) {
	var summary []byte
	if err := job.Read(func() (int, error) {
		page, _, err := found.Records(ctx, round, round)
		summary, runs = stored.SplitRecord(page[round])
		return len(page[round]), err
	}); err != nil {
		return nil, nil, err
	}
	if summary == nil {
		return nil, nil, roomlog.ErrNoRecord
	}
	err = job.Work(len(summary), func() (err error) {
		record, err = replica.DecodeRecord(summary)
		return err
	})
	return record, runs, err
}

// eachRound gives those of the rounds first to last that the log has, without their runs, a page at a time.
func eachRound(ctx context.Context, job *limits.Job, found *live.Room, first, last int) iter.Seq2[*room.Record, error] {
	return func(yield func(*room.Record, error) bool) {
		for next := first; next <= last; {
			var page roomlog.Records
			if err := job.Read(func() (kept int, err error) {
				page, next, err = found.Records(ctx, next, last)
				for round, record := range page {
					page[round], _ = stored.SplitRecord(record)
					kept += len(page[round])
				}
				return kept, err
			}); err != nil {
				yield(nil, err)
				return
			}
			for _, round := range slices.Sorted(maps.Keys(page)) {
				if !yield(replica.DecodeRecord(page[round])) {
					return
				}
			}
		}
	}
}
