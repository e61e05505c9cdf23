// Package solve finds solutions: a shortest one for boards up to 4x4, by IDA*
// with additive pattern databases, and a quick one, row by row, for larger boards.
package solve

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

// ErrUnsolvable is the error for a board that no moves can solve.
var ErrUnsolvable = errors.New("the board cannot be solved: it has the wrong parity (swapping any two tiles would mend that)")

// FindsShortest reports whether solutions for a size are shortest ones: whether
// neither side is over 4.
func FindsShortest(size puzzle.Size) bool {
	return size.Validate() == nil && max(size.Width, size.Height) <= maxSide
}

// Solver solves boards, and keeps the tables that it builds on first need: 32 MiB
// for the 4x4, and little for other sizes. The zero Solver is ready to use. It is
// for one goroutine at a time, on which it also calls Progress and Yield.
type Solver struct {
	// CacheDir, if set, is a folder in which the 4x4 tables are kept between
	// runs. One that is damaged, or cannot be written, only costs a rebuild.
	CacheDir string
	// Progress, if set, is told the percentage done, rising to 100, while the
	// 4x4 tables are being built.
	Progress func(percent int)
	// Yield, if set, is called more often than once a millisecond during long
	// work. It may sleep, to leave the processor to others.
	Yield func()

	databases map[puzzle.Size]*database
}

// Solve returns the moves that solve board. It fails if there are none, or if
// ctx ends first: the very hardest 4x4 boards take half a minute or more.
func (s *Solver) Solve(ctx context.Context, board puzzle.Board) (letters string, err error) {
	size := board.Size()
	if err := size.Validate(); err != nil {
		return "", fmt.Errorf("no board to solve: %w", err)
	}
	switch {
	case !board.IsSolvable():
		return "", ErrUnsolvable
	case board.IsSolved():
		return "", nil
	case !FindsShortest(size):
		return withoutReversals(strings.Join(rows.Solve(board, moveLetters), "")), nil
	}
	pause := func() error {
		if s.Yield != nil {
			s.Yield()
		}
		return ctx.Err()
	}
	db, err := s.database(size, pause)
	if err != nil {
		return "", err
	}
	return db.shortest(board, pause)
}

// database returns the tables for a size from memory, the cache or a fresh build.
func (s *Solver) database(size puzzle.Size, pause func() error) (*database, error) {
	if db := s.databases[size]; db != nil {
		return db, nil
	}
	db := newDatabase(size)
	dir, progress := s.CacheDir, s.Progress
	if size != largest {
		dir, progress = "", nil // these take milliseconds
	}
	if dir == "" || !db.load(dir) {
		if err := db.build(pause, progress); err != nil {
			return nil, err
		}
		if dir != "" {
			_ = db.save(dir) // the cache only saves time
		}
	}
	if s.databases == nil {
		s.databases = make(map[puzzle.Size]*database)
	}
	s.databases[size] = db
	return db, nil
}

// withoutReversals drops every move that the next one takes back.
func withoutReversals(letters string) string {
	var kept []byte
	for _, letter := range []byte(letters) {
		if n := len(kept); n > 0 && kept[n-1] == rows.Reverse(letter) {
			kept = kept[:n-1]
		} else {
			kept = append(kept, letter)
		}
	}
	return string(kept)
}
