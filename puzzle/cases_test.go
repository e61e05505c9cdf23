package puzzle_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
)

// sharedCases reads one list from the file that the JavaScript tests read too.
func sharedCases[Case any](t testing.TB, key string) []Case {
	t.Helper()
	data, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var lists map[string]json.RawMessage
	if err := json.Unmarshal(data, &lists); err != nil {
		t.Fatal(err)
	}
	var cases []Case
	if err := json.Unmarshal(lists[key], &cases); err != nil || len(cases) == 0 {
		t.Fatalf("no cases under %q: %v", key, err)
	}
	return cases
}

// The golden boards are promised for ever: if this fails, mend the code.
func TestScramblesNeverChange(t *testing.T) {
	for _, c := range sharedCases[struct{ Seed, Size, Style, Board string }](t, "scrambles") {
		size, err := puzzle.ParseSize(c.Size)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := puzzle.Scramble(c.Seed, size, puzzle.Style(c.Style)); err != nil || got.String() != c.Board {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestBoardsOfADepthNeverChange(t *testing.T) {
	for _, c := range sharedCases[struct {
		Seed  string
		Depth int
		Board puzzle.Board
	}](t, "depths") {
		if got, err := puzzle.ScrambleDepth(c.Seed, c.Board.Size(), c.Depth); err != nil || got != c.Board {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestRushesNeverChange(t *testing.T) {
	for _, c := range sharedCases[struct {
		Seed         string
		Count, Index int
		Board        puzzle.Board
	}](t, "rushes") {
		if got, err := puzzle.Rush(c.Seed, c.Board.Size()); err != nil || len(got) != c.Count || got[c.Index] != c.Board {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestSeedLengthCountsCodePoints(t *testing.T) {
	for _, c := range sharedCases[struct {
		Seed  string
		Valid bool
	}](t, "seeds") {
		if err := puzzle.CheckSeed(c.Seed); (err == nil) != c.Valid {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestSolvedSolvableAndDistance(t *testing.T) {
	for _, c := range sharedCases[struct {
		Board            puzzle.Board
		Solved, Solvable bool
		Distance         int
	}](t, "boards") {
		if b := c.Board; b.IsSolved() != c.Solved || b.IsSolvable() != c.Solvable || b.Distance() != c.Distance {
			t.Errorf("%+v: got %v, %v, %d", c, b.IsSolved(), b.IsSolvable(), b.Distance())
		}
	}
}

func TestPlayMakesAllMovesOrNone(t *testing.T) {
	for _, c := range sharedCases[struct {
		Board, After puzzle.Board
		Letters      string
	}](t, "moves") {
		want, possible := c.After, c.After != puzzle.Board{}
		if !possible {
			want = c.Board
		}
		if got, err := c.Board.Play(c.Letters); got != want || (err == nil) != possible {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestAClickSlidesEveryTileUpToTheBlank(t *testing.T) {
	for _, c := range sharedCases[struct {
		Board   puzzle.Board
		Tile    int
		Letters string
	}](t, "slides") {
		if got := c.Board.Slide(c.Tile); got != c.Letters {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestMovesAreShownWithCounts(t *testing.T) {
	for _, c := range sharedCases[struct{ Letters, Text string }](t, "notation") {
		letters, err := puzzle.ParseMoves(c.Text)
		if text := puzzle.FormatMoves(c.Letters); text != c.Text || letters != c.Letters || err != nil {
			t.Errorf("%+v: got %q, %q, %v", c, letters, text, err)
		}
	}
}

type typedMoves struct{ Text, Letters string }

func TestMovesAreReadAsTyped(t *testing.T) {
	for _, c := range sharedCases[typedMoves](t, "typedMoves") {
		if got, err := puzzle.ParseMoves(c.Text); got != c.Letters || (err != nil) != (c.Letters == "") {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

type typedBoard struct{ Text, Board, Error string }

func TestBoardsAreReadAsTyped(t *testing.T) {
	for _, c := range sharedCases[typedBoard](t, "typedBoards") {
		got, err := puzzle.Parse(c.Text)
		if got.String() != c.Board || (err != nil) != (c.Error != "") || err != nil && !strings.Contains(err.Error(), c.Error) {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}
