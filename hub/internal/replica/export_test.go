package replica

import "github.com/sliderace/sliderace/room"

func StoreAndLoad(e room.Entry) (room.Entry, error) {
	b, err := decodeBatch(encodeBatch(&batch{Entries: []room.Entry{e}}))
	return b.Entries[0], err
}
