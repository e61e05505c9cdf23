package main

import (
	"context"
	"flag"
	"io"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // these tests mostly wait for countdowns
	m.Run()
}

// outcome is what a command line did.
type outcome struct {
	status   int
	out, err string
}

func runWithInput(t *testing.T, input string, args ...string) outcome {
	var out, err strings.Builder
	status := run(t.Context(), args, &console{in: strings.NewReader(input), out: &out, err: &err})
	return outcome{status, out.String(), err.String()}
}

// wantRefusal checks for status 1 and one line of error that holds cause.
func wantRefusal(t *testing.T, cause string, args ...string) {
	t.Helper()
	got := runWithInput(t, "", args...)
	if got.status != 1 || got.out != "" || strings.Count(got.err, "\n") != 1 || !strings.Contains(got.err, cause) {
		t.Errorf("%q: got %+v, want one line on %q", args, got, cause)
	}
}

func TestHelpRunsNothing(t *testing.T) {
	for want, args := range map[string][]string{"scramble": {"--help"}, "--seed": {"play", "-h"}, "row by row": {"solve", "--help"}} {
		got := runWithInput(t, "", args...)
		if got.status != 0 || got.err != "" || strings.Contains(got.out, "Bye") || !strings.Contains(got.out, want) {
			t.Errorf("%q: got %+v", args, got)
		}
	}
}

func TestAWrongCommandLineGetsOneLine(t *testing.T) {
	wantRefusal(t, "dance", "dance")
	wantRefusal(t, "--colour", "scramble", "--colour")
	wantRefusal(t, "--a  [2Jb", "scramble", "--a\n\x1b[2Jb")
}

func TestASignalEndsTheWaitForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, command := range []string{"play", "solve"} {
		silent, keyboard := io.Pipe()
		var stderr strings.Builder
		if status := run(ctx, []string{command}, &console{in: silent, out: io.Discard, err: &stderr}); status != 130 || stderr.Len() > 0 {
			t.Errorf("%s: got status %d, %q", command, status, stderr.String())
		}
		keyboard.Close()
	}
}
