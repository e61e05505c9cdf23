package hub

import (
	"context"
	"errors"
	"log/slog"

	"github.com/sliderace/sliderace/hub/internal/roomlog/boltlog"
)

// Backup writes a checked copy of a data folder, as of one moment, to a file that must not exist
// yet, and returns how many rooms it holds. A Hub may have the folder, in this process or another.
func Backup(ctx context.Context, dataDir, file string) (rooms int, err error) {
	return boltlog.Backup(ctx, dataDir, file)
}

// Restore checks a backup and makes it the data of a folder that no Hub has. If the folder had a
// data file, kept is its new name.
func Restore(ctx context.Context, file, dataDir string) (rooms int, kept string, err error) {
	return boltlog.Restore(ctx, file, dataDir)
}

// Migrate copies the rooms of a data folder that no Hub has to Redis, and returns how many are now
// there. It overwrites nothing, and a second call finishes what an interrupted one began.
func Migrate(ctx context.Context, dataDir string, to Redis) (rooms int, err error) {
	log, err := to.open(ctx, slog.Default())
	if err != nil {
		return 0, err
	}
	rooms, err = boltlog.Migrate(ctx, dataDir, log)
	return rooms, errors.Join(err, log.Close())
}
