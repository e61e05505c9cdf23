package boltlog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

const (
	fileName = "rooms.db"
	growBy   = 1 << 20
)

var errInUse = errors.New("in use by another copy of sliderace")

// A file is the bbolt database, with its panics turned into errors.
type file struct {
	path     string
	readOnly bool
	db       *bolt.DB
	raw      *os.File     // bbolt's own handle
	used     atomic.Int64 // bytes in pages that are not free
	readers  atomic.Int32

	// Only the goroutine that writes may use these.
	alive    time.Time
	wipeDue  bool // a wipe is to begin, once any that is under way has reached the end
	wipeFrom int  // the next page to wipe, or 0 if no wipe is under way
}

func openFile(dir string) (*file, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data folder: %w", err)
	}
	f := &file{path: filepath.Join(dir, fileName)}
	return f, f.open()
}

// openToRead opens a data file or a backup, and cannot change it.
func openToRead(path string) (*file, error) {
	f := &file{path: path, readOnly: true}
	return f, f.open()
}

func (f *file) open() error {
	options := &bolt.Options{
		Timeout:      time.Second, // long enough for a copy that was just killed to let go
		ReadOnly:     f.readOnly,
		FreelistType: bolt.FreelistMapType,
		OpenFile: func(name string, flag int, mode os.FileMode) (*os.File, error) {
			raw, err := os.OpenFile(name, flag, mode)
			if f.raw == nil {
				f.raw = raw
			}
			return raw, err
		},
	}
	// To grow the map, a commit waits for every reader, a backup included. Address space is free,
	// except on Windows, where the file would grow to match.
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		options.InitialMmapSize = 1 << 30
	}
	err := guard(func() (err error) {
		if info, err := os.Stat(f.path); err == nil && info.Size() == 0 && f.readOnly {
			return foreignError{errors.New("is empty")}
		}
		if f.db, err = bolt.Open(f.path, 0o600, options); err != nil {
			return err
		}
		f.db.AllocSize = growBy
		return f.start()
	})
	if err == nil {
		return nil
	}
	if f.db != nil {
		_ = f.db.Close()
	} else if f.raw != nil {
		_ = f.raw.Close() // still open if bbolt panicked
	}
	return f.explain(err)
}

type foreignError struct{ error }

func (f *file) explain(err error) error {
	_, isPath := errors.AsType[*fs.PathError](err)
	_, isErrno := errors.AsType[syscall.Errno](err)
	_, isForeign := errors.AsType[foreignError](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("the data folder %s is %w", filepath.Dir(f.path), errInUse)
	case isPath || isErrno:
		return fmt.Errorf("cannot use the data file: %w", err)
	case isForeign:
		return fmt.Errorf("%s %w", f.path, err)
	case !errors.Is(err, roomlog.ErrDamaged):
		err = fmt.Errorf("%w: %w", roomlog.ErrDamaged, err)
	}
	if f.readOnly {
		return f.named(err)
	}
	return fmt.Errorf("%s is %w; restore a backup, or move the file away to start empty", f.path, err)
}

// start checks the file, or lays out a new one. It reads a few pages, however large the file is.
func (f *file) start() error {
	empty := false
	err := f.db.View(func(tx *bolt.Tx) error {
		info, err := f.raw.Stat()
		if err != nil {
			return err
		}
		if info.Size() < tx.Size() {
			return fmt.Errorf("%w: it has been cut short", roomlog.ErrDamaged)
		}
		if name, _ := tx.Cursor().First(); name == nil && !f.readOnly {
			empty = true
			return nil
		}
		f.measure(tx.Size())
		return f.readMeta(tx)
	})
	if err != nil || !empty {
		return err
	}
	return f.db.Update(func(tx *bolt.Tx) error {
		for _, name := range buckets {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(format)))
	})
}

func (f *file) readMeta(tx *bolt.Tx) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return foreignError{errors.New("is not a sliderace data file")}
	}
	version, err := strconv.Atoi(string(meta.Get(formatKey)))
	if err != nil {
		return fmt.Errorf("%w: it has no format version", roomlog.ErrDamaged)
	}
	if version > format {
		return foreignError{fmt.Errorf("is from a newer sliderace (format %d; this one reads %d): upgrade to use it", version, format)}
	}
	for _, name := range buckets {
		b := tx.Bucket(name)
		if b == nil {
			return fmt.Errorf("%w: it lacks its %s", roomlog.ErrDamaged, name)
		}
		b.Cursor().First() // panics if the top of the tree is damaged
	}
	if alive := meta.Get(aliveKey); alive != nil {
		f.alive = parseTime(alive)
	}
	f.wipeDue = meta.Get(wipeKey) != nil
	return nil
}

func (f *file) measure(size int64) { f.used.Store(size - int64(f.db.Stats().FreeAlloc)) }

// guard runs code that reads the mapped file. On a damaged one, bbolt panics or follows a pointer
// into nothing.
func guard(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w: %v", roomlog.ErrDamaged, p)
		}
	}()
	return do()
}

func (f *file) named(err error) error {
	if errors.Is(err, roomlog.ErrDamaged) {
		return fmt.Errorf("%s is %w", f.path, err)
	}
	return err
}

func (f *file) view(do func(*bolt.Tx) error) error {
	f.readers.Add(1)
	defer f.readers.Add(-1)
	return f.named(guard(func() error { return f.db.View(do) }))
}

func (f *file) update(do func(*bolt.Tx) error) error {
	return f.named(guard(func() error {
		if err := f.db.Update(do); err != nil {
			return err
		}
		return f.db.View(func(tx *bolt.Tx) error {
			f.measure(tx.Size())
			return nil
		})
	}))
}

func (f *file) readRoom(code string) (c contents, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		c, err = readContents(tx, code)
		return err
	})
	return c, err
}

// readRecord returns nil if there is none.
func (f *file) readRecord(code string, round int) (record []byte, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		key := numberedKey(code, uint64(round))
		sealed := tx.Bucket(recordBucket).Get(key)
		if sealed == nil {
			return nil
		}
		record, err = unseal(key, sealed, 0)
		return err
	})
	return record, err
}
