package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/cmd/sliderace/internal/load"
	"github.com/sliderace/sliderace/hub"
)

// smallLoad starts a hub, and gives the command line of a small test of it.
func smallLoad(t *testing.T, config hub.Config, more ...string) []string {
	config.DataDir, config.Logger = t.TempDir(), slog.New(slog.DiscardHandler)
	h, err := hub.New(config)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(h)
	t.Cleanup(func() {
		_ = h.Shutdown(context.Background())
		server.Close()
	})
	return append([]string{"load", server.URL + "/", "--rooms=1", "--racers=3", "--pace=16"}, more...)
}

func TestLoadReportsAsJSON(t *testing.T) {
	t.Parallel()
	got := runWithInput(t, "", smallLoad(t, hub.Config{HostKey: "open sesame"}, "--duration=250ms", "--json", "--host-key=open sesame")...)
	var report load.Report
	if err := json.Unmarshal([]byte(got.out), &report); err != nil || got.status != 0 || !report.Passed || report.Delivered != 12 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLoadFailsAtAServerLimit(t *testing.T) {
	t.Parallel()
	got := runWithInput(t, "", smallLoad(t, hub.Config{Limits: hub.Limits{ConnectionsPerAddress: 2}}, "--duration=250ms")...)
	if got.status != 1 || !strings.Contains(got.out, "8 delivered of 8 sent") || !strings.Contains(got.out, "server limit") {
		t.Errorf("got %+v", got)
	}
}

func TestLoadShowsProgressAndReportsWhenInterrupted(t *testing.T) {
	t.Parallel()
	screen := startTerminal(t, smallLoad(t, hub.Config{}, "--duration=1h")...)
	screen.expect("of 1h0m0s:", "moves sent")
	screen.interrupt()
	screen.expect("racers 3", "delivered of", "p99")
	if <-screen.ended; screen.status != 130 {
		t.Errorf("got status %d", screen.status)
	}
}

func TestLoadSaysWhyItCannotStart(t *testing.T) {
	args := smallLoad(t, hub.Config{HostKey: "open sesame"})
	if got := runWithInput(t, "", args...); got.status != 1 || got.out != "" || !strings.Contains(got.err, "--host-key") {
		t.Errorf("got %+v", got)
	}
	for flag, cause := range map[string]string{
		"--racers=1": "someone to reach", "--rooms=0": "--rooms", "--pace=NaN": "--pace", "--duration=2h": "--duration",
		"--duration=1ms": "too short", "ftp://127.0.0.1": "not a server's URL",
	} {
		wantRefusal(t, cause, "load", args[1], flag)
	}
}
