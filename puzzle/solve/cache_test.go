package solve

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
)

// The file is handled alike for every size, and the 3x3 tables build at once.
var small = puzzle.Size{Width: 3, Height: 3}

func built(t *testing.T, db *database) *database {
	t.Helper()
	if err := db.build(func() error { return nil }, nil); err != nil {
		t.Fatal(err)
	}
	return db
}

func TestADamagedCacheIsRefusedAndLeavesNoTrace(t *testing.T) {
	sound := built(t, newDatabase(small))
	for name, damage := range map[string]func([]byte) []byte{
		"empty":       func([]byte) []byte { return nil },
		"cut short":   func(file []byte) []byte { return file[:len(file)/2] },
		"no checksum": func(file []byte) []byte { return file[:len(file)-4] },
		"too long":    func(file []byte) []byte { return append(file, 0) },
		"one bit":     func(file []byte) []byte { file[0x1234] ^= 2; return file },
		"zeroed":      func(file []byte) []byte { clear(file); return file },
		"overwritten": func(file []byte) []byte { return bytes.Repeat([]byte{0xff}, len(file)) },
	} {
		dir := t.TempDir()
		if err := sound.save(dir); err != nil || !newDatabase(small).load(dir) {
			t.Fatalf("a sound cache was not kept: %v", err)
		}
		path := filepath.Join(dir, cacheName)
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, damage(file), 0o600); err != nil {
			t.Fatal(err)
		}
		db := newDatabase(small)
		if db.load(dir) {
			t.Errorf("%s: loaded", name)
		}
		if !bytes.Equal(built(t, db).moves, sound.moves) {
			t.Errorf("%s: the rebuilt tables differ", name)
		}
	}
}

func TestAFailedSaveLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, cacheName, "in the way"), 0o755); err != nil {
		t.Fatal(err)
	}
	db := newDatabase(small)
	if db.load(dir) || db.save(dir) == nil {
		t.Error("a folder served as the cache")
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
		t.Errorf("got %v, %v", entries, err)
	}
}
