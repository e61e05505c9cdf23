package replica

import (
	"maps"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

const (
	// minTailBytes is the least log that is worth a checkpoint within a round. A bigger room waits
	// for a tail as big as its last checkpoint, which keeps the cost in step with the moves. With a
	// shared log tails are held in memory, so this is also much of what a busy room takes.
	minTailBytes = 32 << 10
	// writerMemoryMs is how long a quiet writer's repeats are recognised.
	writerMemoryMs = 24 * 60 * 60 * 1000
)

// A batch is entries from one writer. Writer and N are its id, by which a repeat is dropped.
type batch struct {
	Writer  string
	N       uint64
	Entries []room.Entry

	data []byte // as stored
}

// Secrets are fixed when a room is made.
type Secrets struct {
	HostToken string // hashed
	Salt      string // turns clients' keys into tokens
}

// state is what a checkpoint holds.
type state struct {
	Secrets Secrets
	Room    *room.Room
	Writers map[string]mark
	Closed  int // the last round that has a record
	LastAt  int64
}

// A mark is a writer's last applied batch, and the time of the room's log then.
type mark struct {
	N  uint64
	At int64
}

// A history is one line of a room's log, folded into the room. All replicas of a history take their
// checkpoints at the same positions.
type history struct {
	state
	position roomlog.Position
	weight   uint64

	base        roomlog.Checkpoint
	baseWriters map[string]mark
	tail        []*batch // applied since base; kept only for a shared log, which may lose them
	tailBytes   int
	keepTail    bool

	// unsaved is nil once the log is known to hold base. Until then it has the records that go with it.
	unsaved roomlog.Records
	// forgets holds from an entry that takes names out of the room until the log has a checkpoint past it.
	forgets bool
	// synced holds while all that has been applied since the log's last Sync is moves and mere refusals.
	synced bool
}

func newHistory(checkpoint roomlog.Checkpoint, keepTail bool) (*history, error) {
	s, err := decodeState(checkpoint.State)
	if err != nil {
		return nil, err
	}
	return &history{
		state: s, position: checkpoint.Position, weight: checkpoint.Weight,
		base: checkpoint, baseWriters: maps.Clone(s.Writers), keepTail: keepTail,
	}, nil
}

func (h *history) has(b *batch) bool { return b.N <= h.Writers[b.Writer].N }

// covers reports whether the history has every batch up to the given marks.
func (h *history) covers(writers map[string]mark) bool {
	for writer, theirs := range writers {
		if h.Writers[writer].N < theirs.N && h.LastAt-theirs.At < writerMemoryMs {
			return false
		}
	}
	return true
}

// outlived reports whether the history no longer remembers a writer with such a mark, and so would
// take its old batches for new.
func (h *history) outlived(m mark) bool { return m.N > 0 && h.LastAt-m.At > writerMemoryMs }

// apply folds in the batch at the next position. A writer's batches count only in their order: a
// repeat is dropped, and so is one that overtook a lost one, which its writer will append again.
func (h *history) apply(position roomlog.Position, b *batch, emit func(room.Event)) {
	h.position = position
	h.tailBytes += len(b.data)
	hadList, wasOpenUntil := h.Room.HasClassList(), h.Room.OpenUntil()
	mustCut := b.N == h.Writers[b.Writer].N+1 && h.fold(b, emit)
	// A first class list or a new deadline makes the room last longer, and storing a checkpoint is what says so.
	if mustCut || h.Room.HasClassList() != hadList || h.Room.OpenUntil() != wasOpenUntil || h.tailBytes > max(minTailBytes, len(h.base.State)) {
		h.cut()
	}
}

func (h *history) fold(b *batch, emit func(room.Event)) (mustCut bool) {
	observe := func(e room.Event) {
		if e.Kind == room.Forgot {
			h.forgets, mustCut = true, true
		}
		if e.Kind == room.Over {
			h.Closed, mustCut = e.Record.Round, true
			h.markUnsaved()
			h.unsaved[h.Closed] = mustEncode(e.Record.MarshalBinary())
		}
		h.synced = h.synced && mayBeLost(e)
		emit(e)
	}
	for i := range b.Entries {
		h.Room.Apply(&b.Entries[i], observe)
		h.LastAt = max(h.LastAt, b.Entries[i].At)
	}
	h.Writers[b.Writer] = mark{b.N, h.LastAt}
	h.weight++
	if h.keepTail {
		h.tail = append(h.tail, &batch{Writer: b.Writer, N: b.N, data: b.data})
	}
	return mustCut
}

// mayBeLost holds for the events that viewers may hear of before they are durable. A lost move is
// sent again by its racer, and a hint that counts comes with a change to its racer.
func mayBeLost(e room.Event) bool {
	return e.Kind == room.Moved || e.Kind == room.Hinted || e.Kind == room.Reacted || e.Kind == room.Refused && !e.Err.Final()
}

func (h *history) cut() {
	maps.DeleteFunc(h.Writers, func(_ string, m mark) bool { return h.LastAt-m.At > writerMemoryMs })
	h.base = roomlog.Checkpoint{Position: h.position, Weight: h.weight, State: encodeState(h.state)}
	h.baseWriters, h.tail, h.tailBytes = maps.Clone(h.Writers), nil, 0
	h.markUnsaved()
}

func (h *history) markUnsaved() {
	if h.unsaved == nil {
		h.unsaved = roomlog.Records{}
	}
}
