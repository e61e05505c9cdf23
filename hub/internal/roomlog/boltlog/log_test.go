package boltlog

import (
	"log/slog"
	"testing"

	"go.uber.org/goleak"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t testing.TB, dir string) *Log {
	t.Helper()
	l, err := Open(Options{Dir: dir, Logger: slog.New(slog.DiscardHandler)})
	logtest.Must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func TestConformance(t *testing.T) {
	t.Parallel()
	logtest.Run(t, func(t *testing.T) logtest.Store {
		dir := t.TempDir()
		return func(t *testing.T) roomlog.Log { return open(t, dir) }
	})
}
