//go:build unix

package solve_test

import (
	"flag"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/solve"
)

var boardsPath = flag.String("boards", "", "a file of 4x4 boards for the benchmarks: a header, then id, board and shortest length, parted by tabs")

type knownBoard struct {
	board    puzzle.Board
	shortest int
}

func knownBoards(b *testing.B) []knownBoard {
	if *boardsPath == "" {
		b.Skip("needs -boards FILE; see docs/solver.md")
	}
	data, err := os.ReadFile(*boardsPath)
	if err != nil {
		b.Fatal(err)
	}
	var boards []knownBoard
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) != 3 {
			b.Fatalf("want three columns in %q", line)
		}
		shortest, err := strconv.Atoi(fields[2])
		if err != nil {
			b.Fatal(err)
		}
		boards = append(boards, knownBoard{parse(b, fields[1]), shortest})
	}
	return boards
}

func solveKnown(b *testing.B, solver *solve.Solver, known knownBoard) {
	if got := len(solution(b, solver, known.board)); got != known.shortest {
		b.Fatalf("%v: got %d moves, want %d", known.board, got, known.shortest)
	}
}

// BenchmarkColdCache builds and saves the tables, and solves every board.
func BenchmarkColdCache(b *testing.B) {
	boards := knownBoards(b)
	for b.Loop() {
		solver := &solve.Solver{CacheDir: b.TempDir()}
		for _, known := range boards {
			solveKnown(b, solver, known)
		}
	}
}

// BenchmarkAgainstManhattan compares processor times, with the tables built. The two
// solvers take turns, board by board, so that other load falls on both alike.
func BenchmarkAgainstManhattan(b *testing.B) {
	boards := knownBoards(b)
	solver := new(solve.Solver)
	solveKnown(b, solver, boards[0])
	var ours, theirs time.Duration
	for b.Loop() {
		for _, known := range boards {
			start := processorTime(b)
			solveKnown(b, solver, known)
			between := processorTime(b)
			if got := manhattanLength(known.board); got != known.shortest {
				b.Fatalf("%v: Manhattan IDA* got %d moves, want %d", known.board, got, known.shortest)
			}
			ours += between - start
			theirs += processorTime(b) - between
		}
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "tables-s")
	b.ReportMetric(theirs.Seconds()/float64(b.N), "manhattan-s")
	b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
}

func BenchmarkRowByRow10x10(b *testing.B) {
	moves, seed := 0, 0
	for b.Loop() {
		seed++
		moves += len(solution(b, new(solve.Solver), scramble(b, seed, puzzle.Size{Width: 10, Height: 10})))
	}
	b.ReportMetric(float64(moves)/float64(b.N), "moves/op")
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
