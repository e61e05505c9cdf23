package par

import (
	"log/slog"
	"net/netip"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sliderace/sliderace/puzzle"
)

func newFinder(t testing.TB) *Finder {
	f := New(slog.New(slog.DiscardHandler), nil, "")
	t.Cleanup(f.Close)
	return f
}

func parse(t testing.TB, text string) puzzle.Board {
	t.Helper()
	board, err := puzzle.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func scramble(t testing.TB, seed, width, height int) puzzle.Board {
	board, err := puzzle.Scramble(strconv.Itoa(seed), puzzle.Size{Width: width, Height: height}, puzzle.Uniform)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

// poll asks until the search is over, as a page does.
func poll(f *Finder, board puzzle.Board) Answer {
	for {
		if answer := f.Find("ROOM", board); answer.State != Searching {
			return answer
		}
		time.Sleep(time.Millisecond)
	}
}

func (f *Finder) isWorking() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.working
}

func TestTheWorkerRunsOnlyWhenNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFinder(t)
		for _, board := range []puzzle.Board{{}, scramble(t, 1, 5, 4), parse(t, "2 1/3 0")} {
			if got := f.Find("ROOM", board); got != (Answer{State: None}) || f.isWorking() {
				t.Errorf("%v: got %v, or a worker", board, got)
			}
		}
		first := parse(t, "4 1 2/7 5 3/0 8 6")
		if got := f.Find("ROOM", first); got.State != Searching {
			t.Errorf("at first: got %v", got)
		}
		if got := poll(f, first); got != (Answer{Found, "DDLLUU"}) || !f.isWorking() {
			t.Errorf("later: got %v, or no worker", got)
		}
		time.Sleep(idleAfter + time.Second)
		if got := f.Find("ROOM", first); got.State != Found || f.isWorking() {
			t.Errorf("when idle: got %v, or a worker", got)
		}
		if got := poll(f, parse(t, "1 2/0 3")); got != (Answer{Found, "L"}) {
			t.Errorf("after idling: got %v", got)
		}
	})
}

func TestOneRoomFillsOnlyItsShareOfTheQueue(t *testing.T) {
	f := newFinder(t)
	f.working = true // so that no worker empties it
	for seed := range 50 {
		f.Find("ROOM", scramble(t, seed, 4, 4))
	}
	if f.Find("OTHER", scramble(t, 50, 4, 4)); len(f.queue) != maxQueuedEach+1 {
		t.Errorf("%d boards are queued", len(f.queue))
	}
}

func TestSoloPlayersHaveSharesOfTheirOwnAndWaitBehindRooms(t *testing.T) {
	f := newFinder(t)
	f.working = true // so that no worker empties the queues
	address := func(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(n)}) }
	for seed := range 50 {
		f.FindSolo(address(0), scramble(t, seed, 3, 3))
	}
	if len(f.soloQueue) != maxQueuedEach {
		t.Errorf("one address has %d boards queued", len(f.soloQueue))
	}
	for seed := range 2 * maxQueued {
		f.FindSolo(address(seed), scramble(t, seed, 3, 3))
	}
	fresh, askedSolo := scramble(t, 1, 3, 4), scramble(t, 3, 3, 3)
	f.Find("ROOM", fresh)
	f.Find("ROOM", askedSolo)
	for i, want := range []puzzle.Board{fresh, askedSolo, scramble(t, 0, 3, 3)} {
		if got, _ := f.next(); got != want {
			t.Errorf("board %d is %v, want %v", i, got, want)
		}
	}
}

func TestABoardInBothQueuesIsSearchedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, board := newFinder(t), parse(t, "4 1 2/7 5 3/0 8 6")
		f.working = true
		f.FindSolo(netip.IPv6Loopback(), board)
		f.Find("ROOM", board)
		f.serve(newSearcher(""))
		if got := f.FindSolo(netip.IPv6Loopback(), board); got != (Answer{Found, "DDLLUU"}) || len(f.settled) != 1 {
			t.Errorf("got %v, after %d searches", got, len(f.settled))
		}
	})
}

func TestAFloodIsBoundedAndStillAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFinder(t)
		var boards []puzzle.Board
		for seed := range maxAnswers + 3*maxQueued {
			boards = append(boards, scramble(t, seed, 3, 3))
		}
		for batch := range slices.Chunk(boards, 2*maxQueued) {
			for _, board := range batch {
				f.Find(board.String(), board)
			}
			for _, board := range batch {
				if after, _ := board.Play(poll(f, board).Letters); !after.IsSolved() {
					t.Fatalf("%v was not solved", board)
				}
			}
		}
		f.Close()
		if len(f.answers) != maxAnswers {
			t.Errorf("%d answers are kept, want %d", len(f.answers), maxAnswers)
		}
	})
}

func TestABoardOverBudgetIsGivenUpOnce(t *testing.T) {
	f := newFinder(t)
	f.budget = 0
	hard := parse(t, "0 3 2 1/8 7 6 5/4 11 10 9")
	if got := f.Find("ROOM", hard); got.State != Searching {
		t.Errorf("at first: got %v", got)
	}
	if got := poll(f, hard); got != (Answer{State: None}) {
		t.Errorf("got %v", got)
	}
	if got := f.Find("ROOM", hard); got.State != None {
		t.Errorf("asked again: got %v", got)
	}
}

func TestBuildingTablesIsNotChargedAndWorkIsFollowedByRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, gaveUp := newSearcher(""), false
		s.left, s.resumed, s.giveUp = time.Millisecond, time.Now(), func() { gaveUp = true }
		for _, percent := range []int{50, 100} {
			s.solver.Progress(percent)
			time.Sleep(3 * time.Millisecond)
			start := time.Now()
			s.solver.Yield()
			if rest := time.Since(start); rest != 6*time.Millisecond || gaveUp != (percent == 100) {
				t.Errorf("at %d%%: rested %v; gave up: %v", percent, rest, gaveUp)
			}
		}
	})
}

func TestCloseEndsASearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if the worker is left behind
		f := newFinder(t)
		hardest := parse(t, "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")
		f.Find("ROOM", hardest)
		for len(f.queue) > 0 {
			runtime.Gosched()
		}
		f.Close()
		for _, board := range []puzzle.Board{hardest, scramble(t, 1, 3, 3)} {
			if got := f.Find("ROOM", board); got.State != None {
				t.Errorf("%v: got %v", board, got)
			}
		}
	})
}

// BenchmarkLateness measures, on one processor, how late a goroutine wakes from a
// short sleep: alone, and while a Finder builds its tables and solves 4x4 boards.
func BenchmarkLateness(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, boards := range []int{0, maxQueued} {
		b.Run("boards="+strconv.Itoa(boards), func(b *testing.B) {
			f := newFinder(b)
			for seed := range boards {
				f.Find("ROOM", scramble(b, seed, 4, 4))
			}
			var late []time.Duration
			for b.Loop() {
				const nap = 5 * time.Millisecond
				start := time.Now()
				time.Sleep(nap)
				late = append(late, time.Since(start)-nap)
			}
			slices.Sort(late)
			b.ReportMetric(late[len(late)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(late[len(late)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
