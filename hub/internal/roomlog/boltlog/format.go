package boltlog

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// format is the version of the layout in this file, which docs/storage.md describes.
const format = 1

// end is the number under which the hash of a room's head follows its batches.
const end = ^uint64(0)

var (
	metaBucket       = []byte("meta")
	roomBucket       = []byte("rooms")
	checkpointBucket = []byte("checkpoints")
	batchBucket      = []byte("batches")
	recordBucket     = []byte("records")
	expiryBucket     = []byte("expiry")

	buckets = [][]byte{metaBucket, roomBucket, checkpointBucket, batchBucket, recordBucket, expiryBucket}

	formatKey = []byte("format")
	aliveKey  = []byte("alive")
	wipeKey   = []byte("wipe")

	unpurgedPrefix = []byte("unpurged:")
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	bigEndian  = binary.BigEndian
)

func appendTime(b []byte, t time.Time) []byte {
	return bigEndian.AppendUint64(b, uint64(t.UnixMilli()))
}

func parseTime(b []byte) time.Time { return time.UnixMilli(int64(bigEndian.Uint64(b))) }

func roomPrefix(code string) []byte { return append([]byte(code), 0) }

func numberedKey(code string, n uint64) []byte { return bigEndian.AppendUint64(roomPrefix(code), n) }

func expiryKey(code string, expires time.Time) []byte {
	return append(appendTime(nil, expires), code...)
}

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, value)
}

// put stores a value with a checksum, since bbolt checks only its own two meta pages.
func put(b *bolt.Bucket, key, value []byte) error {
	sealed := append(make([]byte, 0, len(value)+crc32.Size), value...)
	return b.Put(key, bigEndian.AppendUint32(sealed, checksum(key, value)))
}

// unseal returns a copy of what put was given, which must be at least atLeast long.
func unseal(key, sealed []byte, atLeast int) ([]byte, error) {
	n := len(sealed) - crc32.Size
	if n < atLeast || checksum(key, sealed[:n]) != bigEndian.Uint32(sealed[n:]) {
		return nil, fmt.Errorf("%w: the value at %q is missing or fails its checksum", roomlog.ErrDamaged, key)
	}
	return bytes.Clone(sealed[:n]), nil
}

func readHeader(tx *bolt.Tx, code string) (header, error) {
	sealed := tx.Bucket(roomBucket).Get([]byte(code))
	if sealed == nil {
		return header{}, nil
	}
	value, err := unseal([]byte(code), sealed, 9)
	if err != nil {
		return header{}, err
	}
	return header{expires: parseTime(value), deleted: value[8] == 1}, nil
}

func writeHeader(tx *bolt.Tx, code string, h header) error {
	if err := removeHeader(tx, code); err != nil {
		return err
	}
	value := append(appendTime(nil, h.expires), 0)
	if h.deleted {
		value[8] = 1
	}
	return errors.Join(
		put(tx.Bucket(roomBucket), []byte(code), value),
		tx.Bucket(expiryBucket).Put(expiryKey(code, h.expires), []byte{}))
}

func removeHeader(tx *bolt.Tx, code string) error {
	old, err := readHeader(tx, code)
	if err != nil || old.expires.IsZero() {
		return err
	}
	return errors.Join(
		tx.Bucket(roomBucket).Delete([]byte(code)),
		tx.Bucket(expiryBucket).Delete(expiryKey(code, old.expires)))
}

func readCheckpoint(tx *bolt.Tx, code string) (c roomlog.Checkpoint, err error) {
	value, err := unseal([]byte(code), tx.Bucket(checkpointBucket).Get([]byte(code)), 17)
	if err != nil {
		return c, err
	}
	c.Seq, c.Weight = bigEndian.Uint64(value), bigEndian.Uint64(value[8:])
	hash, state, _ := bytes.Cut(value[16:], []byte{0})
	c.Hash, c.State = string(hash), state
	return c, nil
}

func writeCheckpoint(tx *bolt.Tx, code string, c roomlog.Checkpoint) error {
	numbers := bigEndian.AppendUint64(bigEndian.AppendUint64(nil, c.Seq), c.Weight)
	return put(tx.Bucket(checkpointBucket), []byte(code), slices.Concat(numbers, []byte(c.Hash), []byte{0}, c.State))
}

func unpurgedKey(code string) []byte { return slices.Concat(unpurgedPrefix, []byte(code)) }

func readUnpurged(tx *bolt.Tx, code string) uint64 {
	if seq := tx.Bucket(metaBucket).Get(unpurgedKey(code)); len(seq) == 8 {
		return bigEndian.Uint64(seq)
	}
	return 0
}

func writeUnpurged(tx *bolt.Tx, code string, seq uint64) error {
	if seq == 0 {
		return tx.Bucket(metaBucket).Delete(unpurgedKey(code))
	}
	return tx.Bucket(metaBucket).Put(unpurgedKey(code), bigEndian.AppendUint64(nil, seq))
}

// readNumbered visits a room's batches or records in order.
func readNumbered(b *bolt.Bucket, code string, visit func(n uint64, value []byte) error) error {
	prefix, cursor := roomPrefix(code), b.Cursor()
	for key, sealed := cursor.Seek(prefix); bytes.HasPrefix(key, prefix); key, sealed = cursor.Next() {
		value, err := unseal(key, sealed, 0)
		if err != nil {
			return err
		}
		if err := visit(bigEndian.Uint64(key[len(prefix):]), value); err != nil {
			return err
		}
	}
	return nil
}

// removeNumbered removes a room's batches or records, up to and including last.
func removeNumbered(b *bolt.Bucket, code string, last uint64) error {
	var keys [][]byte // gathered first, because a cursor skips keys after a deletion
	lastKey, cursor := numberedKey(code, last), b.Cursor()
	for key, _ := cursor.Seek(roomPrefix(code)); key != nil && bytes.Compare(key, lastKey) <= 0; key, _ = cursor.Next() {
		keys = append(keys, key)
	}
	for _, key := range slices.Backward(keys) {
		if err := b.Delete(key); err != nil {
			return err
		}
	}
	return nil
}

// readContents checks each part of a room against the others, since a damaged key looks just like
// a missing one.
func readContents(tx *bolt.Tx, code string) (c contents, err error) {
	if c.header, err = readHeader(tx, code); err != nil || c.deleted {
		return c, err
	}
	if c.expires.IsZero() {
		if tx.Bucket(checkpointBucket).Get([]byte(code)) != nil {
			err = fmt.Errorf("%w: room %q lacks its header", roomlog.ErrDamaged, code)
		}
		return c, err
	}
	if c.checkpoint, err = readCheckpoint(tx, code); err != nil {
		return c, err
	}
	c.from, c.unpurged = c.checkpoint.Position, readUnpurged(tx, code)
	whole := false
	err = readNumbered(tx.Bucket(batchBucket), code, func(seq uint64, data []byte) error {
		if seq == end {
			whole = string(data) == c.head().Hash
		} else {
			c.batches = append(c.batches, roomlog.Batch{Position: c.head().Next(data), Data: data})
		}
		return nil
	})
	if err == nil && !whole {
		err = fmt.Errorf("%w: room %q lacks some batches", roomlog.ErrDamaged, code)
	}
	return c, err
}

func removeRoom(tx *bolt.Tx, code string) error {
	return errors.Join(
		removeHeader(tx, code),
		writeUnpurged(tx, code, 0),
		tx.Bucket(checkpointBucket).Delete([]byte(code)),
		removeNumbered(tx.Bucket(batchBucket), code, end),
		removeNumbered(tx.Bucket(recordBucket), code, end))
}

func writeChange(tx *bolt.Tx, c *change) error {
	code, batches := c.room.code, tx.Bucket(batchBucket)
	batches.FillPercent = 0.9 // a room's batches only ever go on at its end
	var errs []error
	if c.replace {
		errs = append(errs, removeRoom(tx, code))
	}
	if c.newHeader {
		errs = append(errs, writeHeader(tx, code, c.header))
	}
	if c.newCheckpoint && !c.deleted {
		errs = append(errs, writeCheckpoint(tx, code, c.checkpoint), removeNumbered(batches, code, c.checkpoint.Seq))
	}
	if c.newCheckpoint || c.purge {
		errs = append(errs, writeUnpurged(tx, code, c.unpurged))
	}
	for round, record := range c.records {
		errs = append(errs, put(tx.Bucket(recordBucket), numberedKey(code, uint64(round)), record))
	}
	for _, batch := range c.batches {
		errs = append(errs, put(batches, numberedKey(code, batch.Seq), batch.Data))
	}
	if !c.deleted {
		errs = append(errs, put(batches, numberedKey(code, end), []byte(c.headHash)))
	}
	return errors.Join(errs...)
}
