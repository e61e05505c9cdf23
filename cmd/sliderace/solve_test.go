package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSolveTakesABoardQuotedOrNot(t *testing.T) {
	for _, args := range [][]string{{"solve", "1 2 3/4 5 6/0 7 8"}, {"solve", "1,2,3,4,5,6,0,7,8"}, strings.Fields("solve 1 2 3 4 5 6 0 7 8")} {
		if got := runWithInput(t, "", args...); got != (outcome{out: "2 LL\n"}) {
			t.Errorf("%q: got %+v", args, got)
		}
	}
}

func TestSolveGivesItsReason(t *testing.T) {
	wantRefusal(t, "cannot be solved", "solve", "2 1/3 0")
	wantRefusal(t, "twice", "solve", "1 1/3 0")
	wantRefusal(t, "empty", "solve", "")
}

func TestSolveCarriesOnPastABadLine(t *testing.T) {
	input := "1 2/0 3\r\n\n2 1/3 0\n" + strings.Repeat("1 ", 9000) + "\n1 2/3 0\n1 2 3 4 5/6 7 8 0 9"
	got := runWithInput(t, input, "solve")
	complaints := strings.Split(got.err, "\n")
	if got.status != 1 || got.out != "1 L\n0\n1 L\n" || len(complaints) != 3 ||
		!strings.Contains(complaints[0], "line 3: the board cannot be solved") || !strings.Contains(complaints[1], "line 4: the line is too long") {
		t.Errorf("got %+v", got)
	}
}

func TestSolveNeedsNoCache(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "not a folder")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	got := runWithInput(t, "", "solve", "--cache", file, "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")
	if got != (outcome{out: "3 LLL\n"}) {
		t.Errorf("got %+v", got)
	}
}
