package solve

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

// cacheName holds the file's format version. The file is the tables, then their checksum.
const cacheName = "tables-4x4.v1"

// checksum covers the patterns too, so tables for other patterns do not pass.
func (db *database) checksum() []byte {
	sum := crc32.ChecksumIEEE(fmt.Append(nil, db.patterns))
	return binary.BigEndian.AppendUint32(nil, crc32.Update(sum, crc32.IEEETable, db.moves))
}

// load reports whether it could fill the tables from a sound cache.
func (db *database) load(dir string) bool {
	file, err := os.Open(filepath.Join(dir, cacheName))
	if err != nil {
		return false
	}
	defer file.Close()
	if _, err := io.ReadFull(file, db.moves); err != nil {
		return false
	}
	sum, err := io.ReadAll(io.LimitReader(file, crc32.Size+1))
	return err == nil && string(sum) == string(db.checksum())
}

// save replaces the cache in one step, since other processes may be reading or
// writing it. It does not sync: the checksum catches what a power cut leaves.
func (db *database) save(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, cacheName+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, tablesErr := file.Write(db.moves)
	_, sumErr := file.Write(db.checksum())
	if err := errors.Join(tablesErr, sumErr, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(dir, cacheName))
}
