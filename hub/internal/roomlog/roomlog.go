// Package roomlog says what a room's log must do. Its back ends are boltlog, for one machine, and
// redislog, for many; logtest holds both to this contract.
//
// A log stores opaque bytes in order. It does not drop repeats: an append may land twice, and the
// replica that applies the log skips the second.
package roomlog

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"time"
)

// The errors that callers tell apart.
var (
	// ErrUnavailable means that the call may or may not have taken effect.
	ErrUnavailable = errors.New("the storage is out of reach")

	ErrExists   = errors.New("the room code is in use")
	ErrNoRoom   = errors.New("the log has no such room")
	ErrDeleted  = errors.New("the room was deleted")
	ErrNoRecord = errors.New("the log has no such round")
	ErrDiverged = errors.New("the log does not hold that position")
	ErrStale    = errors.New("the log has something at least as new")
	ErrFull     = errors.New("the log has reached its size limit")
)

// The errors for stored data that this release must leave alone. Each reads well after "it is".
var (
	ErrNewer   = errors.New("from a newer sliderace")
	ErrDamaged = errors.New("damaged")
)

// Unavailable marks an error of the disk or the network as ErrUnavailable. It keeps nil as nil.
func Unavailable(cause error) error {
	if cause == nil {
		return nil
	}
	return unavailable{cause}
}

type unavailable struct{ error }

func (u unavailable) Unwrap() []error { return []error{ErrUnavailable, u.error} }

// A Position names a log's whole history up to one batch. The number alone cannot, because a
// failover uses numbers again. A new room is at the zero Position.
type Position struct {
	Seq  uint64
	Hash string
}

// Next is the position of a batch that holds data and follows p. The hash is SHA-1 because that is
// what Redis offers to scripts; it guards against accidents, not attacks.
func (p Position) Next(data []byte) Position {
	h := sha1.New()
	h.Write([]byte(p.Hash))
	h.Write(data)
	return Position{Seq: p.Seq + 1, Hash: hex.EncodeToString(h.Sum(nil))}
}

// A Batch is the entries that one instance gathered for one room in one tick.
type Batch struct {
	Position
	Data []byte
}

// A Checkpoint stands in for every batch up to and including its position.
type Checkpoint struct {
	Position
	// Weight counts the distinct batches folded in. Unlike Seq, it compares across histories.
	Weight uint64
	State  []byte
	// Forgets says that what came before holds something which must not stay, such as a name. Storing
	// the checkpoint puts the room among the Unpurged, in the same step. Load leaves it false.
	Forgets bool
}

// Records are finished rounds, by round number.
type Records map[int][]byte

// PageBytes is how much of a room's records one call reads, but for the end of the last.
const PageBytes = 1 << 20

// Clamp narrows a span of rounds, which a client may have chosen, to those that a room can have. A loop
// over it then ends, even in Lua, whose numbers lose count past 2^53.
func Clamp(first, last int) (int, int) {
	const pastAnyRound = 10_000
	return max(first, 0), min(last, pastAnyRound)
}

// A Log holds the logs of all rooms. Its methods are safe for concurrent use, and no room waits for
// another. Nobody changes a byte slice after it has passed through this interface.
//
// Each method that names a room returns ErrDeleted after Delete, and, but for Create and Restore,
// ErrNoRoom if the room is unknown or has expired. A keep argument sets the room, with all that
// belongs to it, to expire that long from now.
type Log interface {
	// Create stores a new room, with state as its checkpoint at the zero Position, and returns once
	// that is durable. A code that is in use, or was deleted, gets ErrExists.
	Create(ctx context.Context, code string, state []byte, keep time.Duration) error

	// Load returns the room's checkpoint and every batch after it, as of one moment.
	Load(ctx context.Context, code string) (Checkpoint, []Batch, error)

	// Append checks that after is in the room's history, adds one batch for each element of data,
	// and returns every batch that follows after, the new ones included, all in one step. If after
	// is not in the history, or is too far behind the cut, it adds nothing and returns ErrDiverged.
	// With no data it only reads, and leaves the expiry alone.
	//
	// The batches become durable within a second, or at the next Sync. While the log is unable to
	// make anything durable, Append with data fails.
	Append(ctx context.Context, code string, after Position, data [][]byte, keep time.Duration) ([]Batch, error)

	// Sync returns once all that this Log has accepted for the room is durable.
	Sync(ctx context.Context, code string) error

	// Follow passes notify the batches that other instances append to the room, until stop is
	// called. It is only a fast path: batches may be lost or repeated, and the caller's own may be
	// among them. The zero Batch means "something may have been missed, read the log": it follows
	// each subscription that takes effect, each Restore and each Delete. Follow does not block, and
	// notify must not.
	//
	// A room has at most one follower on a Log. A back end may keep a followed room in memory, and
	// keeps no other there for long.
	Follow(code string, notify func(Batch)) (stop func())

	// Checkpoint stores the checkpoint and the records, and cuts the log, in one step, which is
	// durable after the next Sync. It only goes forward: at or behind the stored checkpoint it does
	// nothing and succeeds, and off the room's history it returns ErrDiverged. A shared back end
	// leaves a short margin before the cut, so that a follower just behind need not load again.
	Checkpoint(ctx context.Context, code string, checkpoint Checkpoint, records Records, keep time.Duration) error

	// Restore puts back a room that the log has lost in whole or in part: the checkpoint and the
	// records replace all that is stored, and the log goes on from the checkpoint's position. If a
	// checkpoint of at least that weight is stored, it returns ErrStale.
	Restore(ctx context.Context, code string, checkpoint Checkpoint, records Records, keep time.Duration) error

	// Records returns those of the rounds first to last that the log has. It stops once it has
	// PageBytes of them, and next is the first round that it has not looked for.
	Records(ctx context.Context, code string, first, last int) (records Records, next int, err error)

	// ReplaceRecord stores record in place of old, which is durable after the next Sync. If the round's
	// record is not old, it returns ErrStale.
	ReplaceRecord(ctx context.Context, code string, round int, old, record []byte) error

	// Unpurged lists the rooms that have a durable checkpoint that Forgets and no Purge for it yet, each
	// with the Seq of the last such checkpoint. It may list rooms that are gone. With an error, it
	// returns those that it could find.
	Unpurged(ctx context.Context) (map[string]uint64, error)

	// Purge destroys what is left of the batches up to seq, which Unpurged gave, and of replaced
	// checkpoints and records. A back end may take some seconds over that, and goes on after a restart.
	// The room leaves the Unpurged, even if it is gone, unless a later checkpoint Forgets too.
	Purge(ctx context.Context, code string, seq uint64) error

	// Delete removes all of the room's data, durably, and leaves a tombstone for keep.
	Delete(ctx context.Context, code string, keep time.Duration) error

	// Shared reports whether other instances write to this log, and so whether it can lose what it
	// has acknowledged. The followers of a shared log check its head, and keep what Restore needs.
	Shared() bool
}

// A Clock is the time that all instances of a log share.
type Clock interface {
	// Now does not block or run backwards.
	Now() time.Time
}

// Liveness is which of a log's instances run.
type Liveness interface {
	// Instance is the random name under which this one shows itself alive until it is closed.
	Instance() string

	// LastSeen says, without blocking, whether an instance is alive, and when it was last known to
	// be: the zero time if that is forgotten. In doubt, as when the log is out of reach, an
	// instance is alive.
	LastSeen(instance string) (at time.Time, alive bool)
}

// Health is whether a log can take more.
type Health interface {
	// Ready returns nil if the log can store things now, or else the reason why not: [ErrFull] if it
	// can still be read.
	Ready(ctx context.Context) error

	// Usage says, without blocking, what share of its size limit the log has used, where it cannot
	// enforce that limit without losing a race in progress. From 1 on, no round should begin.
	Usage() float64
}

// A Backend is all that boltlog and redislog offer.
type Backend interface {
	Log
	Clock
	Liveness
	Health

	// Close makes everything durable and releases the log.
	Close() error
}
