package boltlog

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

const sampleRooms = 20

func sampleBatch(room int) string { return strings.Repeat(fmt.Sprint("room ", room, ";"), 100) }

// sample returns a data file of some dozen pages, after edit has had its way.
func sample(t *testing.T, edit func(*bolt.Tx) error) []byte {
	t.Helper()
	dir := t.TempDir()
	l := open(t, dir)
	for i := range sampleRooms {
		create(t, l, fmt.Sprint(i), sampleBatch(i))
	}
	logtest.Must(t, l.flushAll(t.Context()))
	var size int64
	logtest.Must(t, errors.Join(l.file.update(edit), l.file.view(func(tx *bolt.Tx) error {
		size = tx.Size()
		return nil
	}), l.Close()))
	return readFile(t, dir)[:size]
}

func unedited(*bolt.Tx) error { return nil }

func TestAnUnfitFileStopsTheStartAndStaysAsItWas(t *testing.T) {
	t.Parallel()
	good, page := sample(t, unedited), os.Getpagesize()
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"newer":       {sample(t, func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("2")) }), "from a newer sliderace (format 2"},
		"foreign":     {sample(t, func(tx *bolt.Tx) error { return tx.DeleteBucket(metaBucket) }), "not a sliderace data file"},
		"no bucket":   {sample(t, func(tx *bolt.Tx) error { return tx.DeleteBucket(batchBucket) }), "is damaged"},
		"short text":  {[]byte("Dear diary"), "is damaged"},
		"long text":   {bytes.Repeat([]byte("Dear diary"), page), "is damaged"},
		"cut early":   {good[:2*page], "is damaged"},
		"cut late":    {good[:len(good)-page], "is damaged"},
		"overwritten": {append(good[:2*page:2*page], bytes.Repeat([]byte{0xA5}, len(good))...), "is damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := folderWith(t, c.data)
			_, err := Open(Options{Dir: dir})
			wantError(t, err, c.want)
			if !bytes.Equal(readFile(t, dir), c.data) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAnUnfitFolderStopsTheStart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	l := open(t, dir)
	_, err := Open(Options{Dir: dir})
	wantError(t, err, "in use by another copy")
	create(t, l, code)

	_, err = Open(Options{Dir: filepath.Join(dir, fileName, "below a file")})
	wantError(t, err, "cannot create the data folder")

	dir = t.TempDir()
	logtest.Must(t, os.Mkdir(filepath.Join(dir, fileName), 0o700))
	_, err = Open(Options{Dir: dir})
	wantError(t, err, "cannot use the data file")
}

func TestADamagedPageGivesErrorsAndNeverWrongData(t *testing.T) {
	t.Parallel()
	good, page := sample(t, unedited), os.Getpagesize()
	refusals := 0
	for at := 2 * page; at < len(good); at += page {
		for _, spared := range []int{0, 16, 400} { // the page's header, then also its index
			data := bytes.Clone(good)
			copy(data[at+spared:at+page], bytes.Repeat([]byte{0xA5}, page))
			l, err := Open(Options{Dir: folderWith(t, data), Logger: slog.New(slog.DiscardHandler)})
			if err != nil {
				wantError(t, err, "rooms.db")
				continue
			}
			for i := range sampleRooms {
				if _, _, err := l.Load(t.Context(), fmt.Sprint(i)); err != nil {
					wantError(t, err, "is damaged")
					refusals++
				} else {
					logtest.WantRoom(t, l, fmt.Sprint(i), lobby, sampleBatch(i))
				}
			}
			logtest.Must(t, l.Close())
		}
	}
	if refusals == 0 {
		t.Error("no damage was ever met")
	}
}
