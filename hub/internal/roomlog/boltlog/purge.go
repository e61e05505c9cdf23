package boltlog

import (
	"bytes"
	"context"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// ReplaceRecord implements roomlog.Log.
func (l *Log) ReplaceRecord(_ context.Context, code string, round int, old, record []byte) error {
	return l.withLive(code, func(r *room, _ time.Time) (err error) {
		present := r.records[round]
		if present == nil && r.replacedAt <= r.stored {
			if present, err = l.file.readRecord(code, round); err != nil {
				return err
			}
		}
		if present == nil || !bytes.Equal(present, old) {
			return roomlog.ErrStale
		}
		r.addRecords(roomlog.Records{round: record})
		return nil
	})
}

// Unpurged implements roomlog.Log.
func (l *Log) Unpurged(context.Context) (map[string]uint64, error) {
	rooms := map[string]uint64{}
	return rooms, l.file.view(func(tx *bolt.Tx) error {
		cursor := tx.Bucket(metaBucket).Cursor()
		for key, _ := cursor.Seek(unpurgedPrefix); bytes.HasPrefix(key, unpurgedPrefix); key, _ = cursor.Next() {
			code := string(key[len(unpurgedPrefix):])
			// Purge changes nothing in a room that is gone, whose key goes when the room is swept.
			if h, err := readHeader(tx, code); err == nil && h.status(l.Now()) == nil {
				rooms[code] = readUnpurged(tx, code)
			}
		}
		return nil
	})
}

// Purge implements roomlog.Log. All that is left to destroy is in free pages, which the sweeper wipes.
func (l *Log) Purge(ctx context.Context, code string, seq uint64) error {
	if err := l.withLive(code, func(r *room, _ time.Time) error {
		r.version++
		r.purgedAt = r.version
		if r.unpurged == seq {
			r.unpurged = 0
		}
		return nil
	}); err != nil {
		return err
	}
	return l.flush(ctx, code)
}
