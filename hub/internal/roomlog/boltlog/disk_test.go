//go:build linux || darwin

package boltlog

import (
	"strings"
	"syscall"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// The limit holds for the whole process, so this test must not be parallel.
func TestAFullDiskConfirmsNothingAndLosesNothing(t *testing.T) {
	l := open(t, t.TempDir())
	create(t, l, code)
	var limit syscall.Rlimit
	logtest.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	makeRoom := func() { logtest.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }
	defer makeRoom()
	logtest.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2 * growBy, Max: limit.Max}))

	big := strings.Repeat("x", 3*growBy)
	head := logtest.Append(t, l, code, start, "a", big)
	const want = "cannot write the data file"
	wantError(t, l.Sync(t.Context(), code), want)
	wantError(t, l.Ready(t.Context()), want)
	wantError(t, l.Create(t.Context(), "SECOND", nil, logtest.Keep), want)
	_, err := l.Append(t.Context(), code, head, [][]byte{nil}, logtest.Keep)
	wantError(t, err, want)
	logtest.WantRoom(t, l, code, lobby, "a", big)

	makeRoom()
	logtest.Eventually(t, "the log is ready", func() bool { return l.Ready(t.Context()) == nil })
	logtest.WantRoom(t, crash(t, l), code, lobby, "a", big)
}
