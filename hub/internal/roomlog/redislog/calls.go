package redislog

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// Create implements roomlog.Log. It returns ErrFull when Redis is at its maxmemory.
func (l *Log) Create(ctx context.Context, code string, state []byte, keep time.Duration) error {
	return orFull(l.store(ctx, createScript, code, roomlog.Checkpoint{State: state}, nil, keep))
}

// Checkpoint implements roomlog.Log.
func (l *Log) Checkpoint(ctx context.Context, code string, checkpoint roomlog.Checkpoint, records roomlog.Records, keep time.Duration) error {
	return l.store(ctx, checkpointScript, code, checkpoint, records, keep)
}

// Restore implements roomlog.Log.
func (l *Log) Restore(ctx context.Context, code string, checkpoint roomlog.Checkpoint, records roomlog.Records, keep time.Duration) error {
	return l.store(ctx, restoreScript, code, checkpoint, records, keep)
}

func (l *Log) store(ctx context.Context, script *script, code string, c roomlog.Checkpoint, records roomlog.Records, keep time.Duration) error {
	args := []any{l.names.roomChannel(code), keep.Milliseconds(), c.Seq, c.Hash, c.Weight, c.State}
	for round, record := range records {
		args = append(args, round, record)
	}
	keys := l.names.roomKeys(code)
	if c.Forgets {
		keys = l.names.purgeKeys(code)
	}
	_, err := l.run(ctx, bulky, script, keys, args...)
	return err
}

// Load implements roomlog.Log.
func (l *Log) Load(ctx context.Context, code string) (roomlog.Checkpoint, []roomlog.Batch, error) {
	reply, err := l.run(ctx, bulky, loadScript, l.names.roomKeys(code))
	if err != nil {
		return roomlog.Checkpoint{}, nil, err
	}
	seq, seqErr := strconv.ParseUint(reply[0], 10, 64)
	weight, weightErr := strconv.ParseUint(reply[2], 10, 64)
	at := roomlog.Position{Seq: seq, Hash: reply[1]}
	return roomlog.Checkpoint{Position: at, Weight: weight, State: []byte(reply[3])},
		chain(at, reply[4:], nil), errors.Join(seqErr, weightErr)
}

// Append implements roomlog.Log.
func (l *Log) Append(ctx context.Context, code string, after roomlog.Position, data [][]byte, keep time.Duration) ([]roomlog.Batch, error) {
	script, args := headScript, append(make([]any, 0, 5+len(data)), after.Seq, after.Hash)
	if len(data) > 0 {
		channel := l.names.roomChannel(code)
		script, args = appendScript, append(args, channel, keep.Milliseconds(), l.subscriber(code).subscribed(channel))
		for _, d := range data {
			args = append(args, d)
		}
	}
	missed, err := l.run(ctx, quick, script, l.names.roomKeys(code), args...)
	if err != nil {
		return nil, err
	}
	return chain(after, missed, data), nil
}

// chain gives positions to the data that follows at: first what Redis sent, then our own.
func chain(at roomlog.Position, theirs []string, ours [][]byte) []roomlog.Batch {
	batches := make([]roomlog.Batch, 0, len(theirs)+len(ours))
	add := func(data []byte) {
		at = at.Next(data)
		batches = append(batches, roomlog.Batch{Position: at, Data: data})
	}
	for _, data := range theirs {
		add([]byte(data))
	}
	for _, data := range ours {
		add(data)
	}
	return batches
}

// Sync implements roomlog.Log. What Redis has acknowledged is as durable as Redis is set up to make
// it, so all that is left to ask is whether the room is still there.
func (l *Log) Sync(ctx context.Context, code string) error {
	_, err := l.run(ctx, quick, statusScript, l.names.roomKeys(code))
	return err
}

// Records implements roomlog.Log.
func (l *Log) Records(ctx context.Context, code string, first, last int) (roomlog.Records, int, error) {
	first, last = roomlog.Clamp(first, last)
	reply, err := l.run(ctx, archive, recordsScript, l.names.roomKeys(code), first, last, roomlog.PageBytes)
	if err != nil {
		return nil, first, err
	}
	records := roomlog.Records{}
	for i, record := range reply {
		if record != "" {
			records[first+i] = []byte(record)
		}
	}
	return records, first + len(reply), nil
}

// Delete implements roomlog.Log.
func (l *Log) Delete(ctx context.Context, code string, keep time.Duration) error {
	_, err := l.run(ctx, bulky, deleteScript, l.names.roomKeys(code), l.names.roomChannel(code), keep.Milliseconds())
	return err
}

// Follow implements roomlog.Log.
func (l *Log) Follow(code string, notify func(roomlog.Batch)) (stop func()) {
	return l.subscriber(code).follow(l.names.roomChannel(code), notify)
}

func (l *Log) subscriber(code string) *subscriber {
	return l.subscribers[partition(code)%len(l.subscribers)]
}
