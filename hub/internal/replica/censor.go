package replica

import (
	"cmp"
	"maps"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// A Censor takes a room's erased racers out of a record: see [room.Room.Erasures].
type Censor func(*room.Record) (clean *room.Record, changed bool)

// Changes returns those of the records that the censor changes, as it leaves them. It goes on past
// one that it cannot read, and returns the first such error.
func (c Censor) Changes(records roomlog.Records) (changed roomlog.Records, err error) {
	changed = roomlog.Records{}
	for round, data := range records {
		clean, failure := c.change(data)
		if err = cmp.Or(err, failure); clean != nil {
			changed[round] = clean
		}
	}
	return changed, err
}

// change returns nil if there is none. Every run has a result, so the summary alone shows that.
func (c Censor) change(data []byte) ([]byte, error) {
	summary, _ := stored.SplitRecord(data)
	record, err := DecodeRecord(summary)
	if err != nil {
		return nil, err
	}
	if _, changed := c(record); !changed {
		return nil, nil
	}
	if record, err = DecodeRecord(data); err != nil {
		return nil, err
	}
	record, _ = c(record)
	return record.MarshalBinary()
}

// noteErasures follows whatever may have left an erased racer in a record. Until it is first called,
// records are passed on unread.
func (r *Replica) noteErasures() {
	_, censor := r.history.Room.Erasures()
	r.censor.Store(new(Censor(censor)))
}

// isUnscrubbed reports whether the log's records may still hold an erased racer.
func (r *Replica) isUnscrubbed() bool {
	pending, _ := r.history.Room.Erasures()
	return pending != 0
}

// censored comes between the records that a replica has and whoever it gives them to, since its copies
// and the log's may be from before an erasure. Any goroutine may call it.
func (r *Replica) censored(records roomlog.Records) roomlog.Records {
	censor := r.censor.Load()
	if censor == nil {
		return records
	}
	changed, _ := censor.Changes(records) // whoever reads a damaged one is told so
	if len(changed) == 0 {
		return records
	}
	r.copies.swap(records, changed)
	clean := maps.Clone(records)
	maps.Copy(clean, changed)
	return clean
}
