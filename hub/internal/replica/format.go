package replica

import (
	"encoding/json"
	"fmt"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

// version is the version of the batch and checkpoint formats, and no record's is higher. It rises
// whenever an older release would apply a newer one's entries differently: for a new kind of entry,
// setting or stored field, and for new Unicode tables, which decide what a name becomes.
const version = 1

// A batch is entries from one writer. Writer and N are its id, by which a repeat is dropped.
type batch struct {
	Version int          `json:"v"`
	Writer  string       `json:"w"`
	N       uint64       `json:"n"`
	Entries []room.Entry `json:"e"`

	data []byte // as stored
}

// Secrets are fixed when a room is made.
type Secrets struct {
	HostToken string `json:"hostToken"` // hashed
	Salt      string `json:"salt"`      // turns clients' keys into tokens
}

// state is what a checkpoint holds.
type state struct {
	Version int             `json:"v"`
	Secrets Secrets         `json:"secrets"`
	Room    *room.Room      `json:"room"`
	Writers map[string]mark `json:"writers"`
	Closed  int             `json:"closed"` // the last round that has a record
	LastAt  int64           `json:"lastAt"`
}

// A mark is a writer's last applied batch, and the time of the room's log then.
type mark struct {
	N  uint64 `json:"n"`
	At int64  `json:"at"`
}

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("replica: cannot encode %T: %v", v, err)) // these types always encode
	}
	return data
}

// decode reads data into v, which has a version at *got.
func decode(data []byte, v any, got *int) error {
	err := json.Unmarshal(data, v)
	if err != nil {
		// A newer format may not fit our types at all.
		var head struct {
			Version int `json:"v"`
		}
		if json.Unmarshal(data, &head) == nil {
			*got = head.Version
		}
	}
	switch {
	case *got > version:
		return fmt.Errorf("the room is %w: its format is %d, ours is %d", roomlog.ErrNewer, *got, version)
	case err != nil:
		return fmt.Errorf("the room is %w: %w", roomlog.ErrDamaged, err)
	case *got < 1:
		return fmt.Errorf("the room is %w: it has no format version", roomlog.ErrDamaged)
	}
	return nil
}

func decodeBatch(data []byte) (*batch, error) {
	b := &batch{data: data}
	return b, decode(data, b, &b.Version)
}

// DecodeRecord reads a finished round as the log holds it.
func DecodeRecord(data []byte) (*room.Record, error) {
	record := new(room.Record)
	return record, decode(data, record, &record.Version)
}

func decodeState(data []byte) (state, error) {
	var s state
	if err := decode(data, &s, &s.Version); err != nil {
		return s, err
	}
	if s.Room == nil || s.Writers == nil {
		return s, fmt.Errorf("the room is %w: the checkpoint has no room", roomlog.ErrDamaged)
	}
	s.Version = version
	return s, nil
}
