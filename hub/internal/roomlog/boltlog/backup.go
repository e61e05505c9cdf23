package boltlog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// Backup writes a checked copy of a data folder, as of one moment, to a file that must not exist
// yet, and returns how many rooms it holds. A server may be running on the folder.
func Backup(ctx context.Context, dir, to string) (rooms int, err error) {
	if _, err := os.Lstat(to); err == nil {
		return 0, fmt.Errorf("%s exists already: choose a new name for the backup", to)
	}
	scratch, err := newScratch(filepath.Dir(to))
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)

	copied := filepath.Join(scratch, "copy")
	rooms, err = copyChecked(ctx, filepath.Join(dir, fileName), copied)
	if errors.Is(err, errInUse) {
		rooms, err = copyRunning(ctx, dir, copied)
	}
	if err != nil {
		return 0, err
	}
	return rooms, os.Rename(copied, to)
}

func copyRunning(ctx context.Context, dir, to string) (rooms int, err error) {
	snapshot, err := os.Create(filepath.Join(filepath.Dir(to), "snapshot"))
	if err != nil {
		return 0, err
	}
	if err := errors.Join(fetchSnapshot(ctx, dir, snapshot), snapshot.Close()); err != nil {
		return 0, err
	}
	if rooms, err = copyChecked(ctx, snapshot.Name(), to); err != nil {
		return 0, fmt.Errorf("the server's data did not arrive whole: %w", err)
	}
	return rooms, nil
}

// Restore makes a backup the data of a folder that no server has, and returns how many rooms it
// holds. The file belongs to the folder's owner. One that was there is kept under the name that is returned.
func Restore(ctx context.Context, from, dir string) (rooms int, kept string, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return 0, "", fmt.Errorf("cannot create the data folder: %w", err)
	}
	scratch, err := newScratch(dir)
	if err != nil {
		return 0, "", err
	}
	defer os.RemoveAll(scratch)

	copied, path := filepath.Join(scratch, "copy"), filepath.Join(dir, fileName)
	if rooms, err = copyChecked(ctx, from, copied); err != nil {
		return 0, "", err
	}
	if err := giveToOwnerOf(dir, copied); err != nil {
		return 0, "", err
	}
	if kept, err = setAside(path); err != nil {
		return 0, "", err
	}
	return rooms, kept, os.Rename(copied, path)
}

func setAside(path string) (kept string, err error) {
	switch old, err := openToRead(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case errors.Is(err, errInUse):
		return "", fmt.Errorf("%w: stop it first", err)
	case err == nil:
		_ = old.db.Close()
	}
	kept = path + ".replaced-" + time.Now().UTC().Format("20060102-150405.000")
	return kept, os.Rename(path, kept)
}

// newScratch makes a private folder from which a file can be renamed into dir.
func newScratch(dir string) (string, error) {
	scratch, err := os.MkdirTemp(dir, ".sliderace-")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot write in %s: %w", dir, pathErr.Err)
	}
	return scratch, err
}

// copyChecked reads every room of a data file, and copies it key by key, which leaves the free
// pages behind with whatever they held.
func copyChecked(ctx context.Context, from, to string) (rooms int, err error) {
	source, err := openToRead(from)
	if err != nil {
		return 0, err
	}
	defer source.db.Close()
	err = source.eachRoom(ctx, func(r wholeRoom) error {
		if !r.deleted {
			rooms++
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	target, err := bolt.Open(to, 0o600, nil)
	if err != nil {
		return 0, err
	}
	target.AllocSize = growBy
	err = guard(func() error { return bolt.Compact(target, source.db, 16<<20) })
	return rooms, errors.Join(source.named(err), target.Close())
}

// A wholeRoom is all that is stored under one code.
type wholeRoom struct {
	code string
	contents
	records roomlog.Records
}

// eachRoom visits every room and tombstone that has not expired.
func (f *file) eachRoom(ctx context.Context, visit func(wholeRoom) error) error {
	return f.view(func(tx *bolt.Tx) error {
		return tx.Bucket(roomBucket).ForEach(func(key, _ []byte) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			code := string(key)
			c, err := readContents(tx, code)
			if err != nil || c.expires.Before(time.Now()) {
				return err
			}
			records := roomlog.Records{}
			err = readNumbered(tx.Bucket(recordBucket), code, func(round uint64, record []byte) error {
				records[int(round)] = record
				return nil
			})
			if err != nil {
				return err
			}
			return visit(wholeRoom{code, c, records})
		})
	})
}
