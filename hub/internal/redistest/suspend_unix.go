//go:build unix

package redistest

import (
	"os"
	"syscall"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// Suspend freezes a process, or thaws it.
func Suspend(t testing.TB, process *os.Process, on bool) {
	signal := syscall.SIGCONT
	if on {
		signal = syscall.SIGSTOP
	}
	logtest.Must(t, process.Signal(signal))
}
