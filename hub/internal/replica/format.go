package replica

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sliderace/sliderace/room"
)

// version is the version of the batch and checkpoint formats. It rises whenever an older release
// would apply a newer one's entries differently, as with a new kind of entry or a new setting.
const version = 1

// The errors for stored data that this release must leave alone.
var (
	ErrNewer   = errors.New("the room was written by a newer release")
	ErrDamaged = errors.New("the room's stored data is damaged")
)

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
		return fmt.Errorf("%w: its format is %d, ours is %d", ErrNewer, *got, version)
	case err != nil:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case *got < 1:
		return fmt.Errorf("%w: it has no format version", ErrDamaged)
	}
	return nil
}

func decodeBatch(data []byte) (*batch, error) {
	b := &batch{data: data}
	return b, decode(data, b, &b.Version)
}

func decodeState(data []byte) (state, error) {
	var s state
	if err := decode(data, &s, &s.Version); err != nil {
		return s, err
	}
	if s.Room == nil || s.Writers == nil {
		return s, fmt.Errorf("%w: the checkpoint has no room", ErrDamaged)
	}
	s.Version = version
	return s, nil
}
