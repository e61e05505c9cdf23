package boltlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// Migrate copies the rooms of a data folder that no server has to another log, and returns how many
// are now there. It overwrites nothing, and a second run finishes what an interrupted one began.
func Migrate(ctx context.Context, dir string, to roomlog.Log) (rooms int, err error) {
	f, err := openToRead(filepath.Join(dir, fileName))
	if errors.Is(err, errInUse) {
		return 0, fmt.Errorf("%w: stop it first", err)
	} else if err != nil {
		return 0, err
	}
	defer f.db.Close()
	var taken []string
	err = f.eachRoom(ctx, func(r wholeRoom) error {
		switch err := r.carry(ctx, to); {
		case errors.Is(err, roomlog.ErrDeleted):
		case errors.Is(err, roomlog.ErrExists):
			taken = append(taken, r.code)
		case err != nil:
			return fmt.Errorf("cannot copy room %s: %w", r.code, err)
		case !r.deleted:
			rooms++
		}
		return nil
	})
	if err == nil && len(taken) > 0 {
		err = fmt.Errorf("copied all rooms but those whose codes are in use with another history: %s", strings.Join(taken, " "))
	}
	return rooms, err
}

// carry returns ErrExists if the log has something under the code that neither leads to this room
// nor follows from it.
func (r *wholeRoom) carry(ctx context.Context, to roomlog.Log) error {
	keep := max(time.Until(r.expires), time.Minute) // the room must outlast its own copying
	var there contents
	var err error
	if there.checkpoint, there.batches, err = to.Load(ctx, r.code); errors.Is(err, roomlog.ErrNoRoom) {
		there.checkpoint = r.checkpoint
		there.checkpoint.Forgets = r.unpurged != 0
		err = to.Restore(ctx, r.code, there.checkpoint, r.records, keep)
	}
	there.from = there.checkpoint.Position
	switch {
	case err != nil:
		return err
	case there.checkpoint.Position != r.checkpoint.Position || !bytes.Equal(there.checkpoint.State, r.checkpoint.State):
		return roomlog.ErrExists
	case r.deleted:
		return to.Delete(ctx, r.code, keep)
	case there.holdsPosition(r.head()):
		return nil
	case !r.holdsPosition(there.head()):
		return roomlog.ErrExists
	}
	var data [][]byte
	for _, batch := range r.after(there.head().Seq) {
		data = append(data, batch.Data)
	}
	_, err = to.Append(ctx, r.code, there.head(), data, keep)
	return err
}
