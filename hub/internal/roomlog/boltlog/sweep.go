package boltlog

import (
	"bytes"
	"errors"
	"log/slog"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// These bound one step, so that a commit never waits long behind one. A wipe overwrites at most
	// pagesPerStep, and looks at more than that only while it has time.
	roomsPerStep = 256
	pagesPerStep = 2048
	timePerStep  = 50 * time.Millisecond

	// wipeEvery spaces the wipes that expiry causes, since each reads through the whole file.
	wipeEvery = time.Hour
	// retryAfter spaces the attempts at a step that fails.
	retryAfter = time.Minute

	firstDataPage = 2 // after bbolt's meta pages
)

// A sweeper removes expired rooms, and overwrites the free pages that still hold what was removed.
type sweeper struct {
	file     *file
	logger   *slog.Logger
	resumeAt time.Time
	wipedAt  time.Time
	unwiped  bool // rooms have expired since the last wipe began
}

func (s *sweeper) step(now time.Time, inMemory func(code string) bool) {
	if now.Before(s.resumeAt) {
		return
	}
	if err := errors.Join(s.expire(now, inMemory), s.wipe(now)); err != nil {
		s.logger.Error("cannot clear old rooms from the data file", "error", err)
		s.resumeAt = now.Add(retryAfter)
	}
}

// expire leaves rooms in memory alone, because their expiry may have moved since the last commit.
func (s *sweeper) expire(now time.Time, inMemory func(code string) bool) error {
	var due []string
	err := s.file.view(func(tx *bolt.Tx) error {
		cursor := tx.Bucket(expiryBucket).Cursor()
		for key, _ := cursor.First(); key != nil && len(due) < roomsPerStep && parseTime(key).Before(now); key, _ = cursor.Next() {
			code := string(key[8:])
			if h, err := readHeader(tx, code); err == nil && h.expires.Before(now) && !inMemory(code) {
				due = append(due, code)
			}
		}
		return nil
	})
	if err != nil || len(due) == 0 {
		return err
	}
	s.unwiped = true
	return s.file.update(func(tx *bolt.Tx) error {
		for _, code := range due {
			if err := removeRoom(tx, code); err != nil {
				return err
			}
		}
		return requestWipe(tx)
	})
}

// requestWipe makes sure that a restart does not forget the wipe.
func requestWipe(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(wipeKey, []byte{1}) }

func (s *sweeper) wipe(now time.Time) error {
	f := s.file
	if f.wipeFrom == 0 && (f.wipeDue || s.unwiped && now.Sub(s.wipedAt) >= wipeEvery) {
		f.wipeFrom, f.wipeDue, s.wipedAt, s.unwiped = firstDataPage, false, now, false
	}
	if f.wipeFrom == 0 {
		return nil
	}
	next := f.wipeFrom
	err := f.update(func(tx *bolt.Tx) (err error) {
		// An earlier reader may still use pages that are now free. A later one cannot.
		if f.readers.Load() > 0 {
			return nil
		}
		if next, err = f.wipePages(tx, next); err != nil || next != 0 || s.unwiped || f.wipeDue {
			return err
		}
		return tx.Bucket(metaBucket).Delete(wipeKey)
	})
	if err == nil {
		f.wipeFrom = next
	}
	return err
}

// wipePages zeroes the free pages in one stretch of the file, and returns where the next stretch
// begins, or 0 at the end. The write transaction keeps them free meanwhile, and its commit syncs them.
func (f *file) wipePages(tx *bolt.Tx, from int) (next int, err error) {
	size := f.db.Info().PageSize
	zeros, content := make([]byte, size), make([]byte, size)
	id, wiped, began := from, 0, time.Now()
	for ; id < from+pagesPerStep || wiped < pagesPerStep && time.Since(began) < timePerStep; id++ {
		page, err := tx.Page(id)
		if page == nil {
			return 0, err
		}
		if page.Type != "free" {
			continue
		}
		offset := int64(id) * int64(size)
		if _, err = f.raw.ReadAt(content, offset); err == nil && !bytes.Equal(content, zeros) {
			_, err = f.raw.WriteAt(zeros, offset)
			wiped++
		}
		if err != nil {
			return 0, err
		}
	}
	return id, nil
}
