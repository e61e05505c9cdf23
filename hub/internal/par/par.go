// Package par finds shortest solutions to the boards of rounds and of solo play, in the
// background and under a budget, so that a live race never waits for it.
package par

import (
	"context"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

// The states of an Answer.
const (
	Searching = "searching" // ask again later
	Found     = "found"
	None      = "none" // past 4x4, unsolvable, or out of budget
)

// Answer is what is known of a board's shortest solution.
type Answer struct {
	State   string
	Letters string // when found
}

const (
	maxQueued     = 256 // of rooms, and as many again of solo players
	maxQueuedEach = 4   // for one room or address, so that it does not hold up all others
	maxAnswers    = 4096
	// idleAfter is longer than the default round, so that a room in play does
	// not have the tables built again for each of its rounds.
	idleAfter = 15 * time.Minute
)

// An asker is a room, or the address of solo players.
type asker struct {
	room    string
	address netip.Addr
}

// Finder answers for any number of rooms with one worker, which runs only while
// there is work or has lately been some. It is safe for concurrent use.
type Finder struct {
	logger    *slog.Logger
	failures  *failure.Recorder
	tablesDir string
	budget    time.Duration
	ctx       context.Context
	stop      context.CancelFunc
	queue     chan puzzle.Board
	soloQueue chan puzzle.Board // served only while queue is empty
	worker    sync.WaitGroup

	mu      sync.Mutex
	working bool
	answers map[puzzle.Board]Answer // the queued boards too, as Searching
	askedBy map[puzzle.Board]asker  // of each queued board
	settled []puzzle.Board          // the other keys of answers, oldest first
}

// New returns a Finder. It starts nothing and loads nothing. It keeps the solver's tables in the
// folder, unless that is "".
func New(logger *slog.Logger, failures *failure.Recorder, tablesDir string) *Finder {
	ctx, stop := context.WithCancel(context.Background())
	return &Finder{
		logger:    logger,
		failures:  failures,
		tablesDir: tablesDir,
		askedBy:   make(map[puzzle.Board]asker),
		budget:    searchBudget,
		ctx:       ctx,
		stop:      stop,
		queue:     make(chan puzzle.Board, maxQueued),
		soloQueue: make(chan puzzle.Board, maxQueued),
		answers:   make(map[puzzle.Board]Answer),
	}
}

// Find returns what is known so far, and sets a search going if none has been
// made. It never blocks. While the queue, or the room's share of it, is full, a
// new board is also Searching, and joins the queue at a later call.
func (f *Finder) Find(room string, board puzzle.Board) Answer {
	return f.find(asker{room: room}, f.queue, board)
}

// FindSolo is Find for a player in no room. Its board waits behind those of all rooms.
func (f *Finder) FindSolo(from netip.Addr, board puzzle.Board) Answer {
	return f.find(asker{address: from}, f.soloQueue, board)
}

func (f *Finder) find(who asker, queue chan puzzle.Board, board puzzle.Board) Answer {
	if !solve.FindsShortest(board.Size()) || !board.IsSolvable() {
		return Answer{State: None}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	answer, known := f.answers[board]
	if known && answer.State != Searching {
		return answer
	}
	if f.ctx.Err() != nil {
		return Answer{State: None}
	}
	overtakes := who.room != "" && f.askedBy[board].room == "" // a solo player asked first
	if (!known || overtakes) && len(queue) < maxQueued && f.queuedFor(who) < maxQueuedEach {
		f.answers[board], f.askedBy[board] = Answer{State: Searching}, who
		queue <- board
		if !f.working {
			f.working = true
			f.worker.Go(f.work)
		}
	}
	return Answer{State: Searching}
}

func (f *Finder) queuedFor(who asker) (boards int) {
	for _, other := range f.askedBy {
		if other == who {
			boards++
		}
	}
	return boards
}

// Close stops the worker and waits for it. Boards not found by then are None.
func (f *Finder) Close() {
	f.mu.Lock()
	f.stop() // under the lock, so that no worker starts after it
	f.mu.Unlock()
	f.worker.Wait()
}

func (f *Finder) work() {
	f.serve(newSearcher(f.tablesDir))
	if f.ctx.Err() == nil {
		// An idle server may not collect garbage for a long time, and the tables
		// are most of its memory.
		debug.FreeOSMemory()
	}
}

// serve answers queued boards until it has been idle for a while.
func (f *Finder) serve(s *searcher) {
	for f.ctx.Err() == nil {
		board, ok := f.next()
		if !ok && f.retire() {
			return
		}
		if ok && f.isSearching(board) { // or it was in both queues
			f.settle(board, f.search(s, board))
		}
	}
}

// next waits for a board, a room's if there is one, and gives up after idleAfter.
func (f *Finder) next() (board puzzle.Board, ok bool) {
	if len(f.queue) > 0 {
		return <-f.queue, true
	}
	select {
	case board, ok = <-f.queue:
	case board, ok = <-f.soloQueue:
	case <-time.After(idleAfter):
	case <-f.ctx.Done():
	}
	return board, ok
}

func (f *Finder) isSearching(board puzzle.Board) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.answers[board].State == Searching
}

func (f *Finder) search(s *searcher, board puzzle.Board) (answer Answer) {
	defer func() {
		if cause := recover(); cause != nil {
			f.failures.Panicked("a search for par", cause)
			answer = Answer{State: None}
		}
	}()
	letters, err := s.search(f.ctx, board, f.budget)
	if err == nil {
		return Answer{State: Found, Letters: letters}
	}
	if f.ctx.Err() == nil {
		// The board stays out of the log: its round may not be over.
		f.logger.Info("par not found within its budget", "size", board.Size().String(), "budget", f.budget)
	}
	return Answer{State: None}
}

func (f *Finder) settle(board puzzle.Board, answer Answer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.answers[board] = answer
	delete(f.askedBy, board)
	f.settled = append(f.settled, board)
	if len(f.settled) > maxAnswers {
		delete(f.answers, f.settled[0])
		f.settled = f.settled[1:]
	}
}

// retire reports whether the worker may stop: a board may just have been queued.
func (f *Finder) retire() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.working = len(f.queue)+len(f.soloQueue) > 0
	return !f.working
}
