package redislog

import (
	"cmp"
	"crypto/rand"
	"flag"
	"log/slog"
	"testing"

	"go.uber.org/goleak"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them than there are cores can run at once.
	_ = flag.Set("test.parallel", "12")
	goleak.VerifyTestMain(m)
}

func open(t testing.TB, options Options) *Log {
	t.Helper()
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	l, err := Open(t.Context(), options)
	logtest.Must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

// The tests of one mode share their servers and a room code, so this also shows that prefixes keep
// deployments apart.
func TestConformance(t *testing.T) {
	t.Parallel()
	for mode, start := range map[string]func(*testing.T) string{
		single:   func(t *testing.T) string { return redistest.Start(t).URL },
		sentinel: func(t *testing.T) string { return redistest.StartSentinel(t).URL },
		cluster:  func(t *testing.T) string { return redistest.StartCluster(t).URL },
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			url := start(t)
			logtest.Run(t, func(*testing.T) logtest.Store {
				options := Options{URL: url, Mode: mode, Prefix: rand.Text()}
				return func(t *testing.T) roomlog.Log { return open(t, options) }
			})
		})
	}
}
