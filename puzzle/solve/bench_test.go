package solve_test

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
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

// BenchmarkAgainstManhattan compares search times, with the tables built. The two
// solvers take turns, board by board, so that other load falls on both alike.
func BenchmarkAgainstManhattan(b *testing.B) {
	boards := knownBoards(b)
	solver := new(solve.Solver)
	solveKnown(b, solver, boards[0])
	var ours, theirs time.Duration
	for b.Loop() {
		for _, known := range boards {
			start := time.Now()
			solveKnown(b, solver, known)
			between := time.Now()
			if got := manhattanLength(known.board); got != known.shortest {
				b.Fatalf("%v: Manhattan IDA* got %d moves, want %d", known.board, got, known.shortest)
			}
			ours += between.Sub(start)
			theirs += time.Since(between)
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

// manhattan is plain IDA* with the Manhattan distance, updated move by move from
// a table. It shares no code with the solver, so tests use it as a second opinion.
type manhattan struct {
	tiles      [16]uint8
	steps      [16][16]int8 // by tile, then cell
	neighbours [16][]uint8
}

func manhattanLength(board puzzle.Board) int {
	var m manhattan
	tiles, w := board.Tiles(), board.Size().Width
	for cell, tile := range tiles {
		m.tiles[cell] = uint8(tile)
		for other := range tiles {
			rows, columns := cell/w-other/w, cell%w-other%w
			steps := max(rows, -rows) + max(columns, -columns)
			m.steps[(other+1)%len(tiles)][cell] = int8(steps)
			if steps == 1 {
				m.neighbours[cell] = append(m.neighbours[cell], uint8(other))
			}
		}
	}
	blank, distance := uint8(slices.Index(tiles, 0)), board.Distance()
	limit := distance
	for !m.descend(blank, blank, distance, limit) {
		limit += 2
	}
	return limit
}

func (m *manhattan) descend(blank, previous uint8, distance, limit int) bool {
	if distance == 0 {
		return true
	}
	for _, cell := range m.neighbours[blank&15] {
		if cell == previous {
			continue
		}
		tile := m.tiles[cell&15]
		next := distance + int(m.steps[tile&15][blank&15]-m.steps[tile&15][cell&15])
		if next >= limit {
			continue
		}
		m.tiles[blank&15] = tile
		if m.descend(cell, blank, next, limit-1) {
			return true
		}
		m.tiles[cell&15] = tile
	}
	return false
}
