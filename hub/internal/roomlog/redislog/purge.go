package redislog

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"slices"
	"strconv"
	"sync"
)

// ReplaceRecord implements roomlog.Log.
func (l *Log) ReplaceRecord(ctx context.Context, code string, round int, old, record []byte) error {
	sum := sha1.Sum(old)
	_, err := l.run(ctx, archive, rewriteScript, l.names.roomKeys(code), round, hex.EncodeToString(sum[:]), record)
	return err
}

// Unpurged implements roomlog.Log. Each partition has its own list, since in a cluster a script can
// only write beside its room.
func (l *Log) Unpurged(ctx context.Context) (map[string]uint64, error) {
	keys, perCall := make([]string, partitions), partitions
	for i := range keys {
		keys[i] = l.names.unpurgedKey(i)
	}
	if l.cluster != nil {
		perCall = 1
	}
	replies, errs := make([][]string, partitions/perCall), make([]error, partitions/perCall)
	var calls sync.WaitGroup
	for i := range replies {
		calls.Go(func() { replies[i], errs[i] = l.run(ctx, archive, unpurgedScript, keys[i*perCall:][:perCall]) })
	}
	calls.Wait()
	rooms := map[string]uint64{}
	for pair := range slices.Chunk(slices.Concat(replies...), 2) {
		seq, err := strconv.ParseUint(pair[1], 10, 64)
		rooms[pair[0]], errs = seq, append(errs, err)
	}
	return rooms, errors.Join(errs...)
}

// Purge implements roomlog.Log.
func (l *Log) Purge(ctx context.Context, code string, seq uint64) error {
	_, err := l.run(ctx, bulky, purgeScript, l.names.purgeKeys(code), seq)
	return err
}
