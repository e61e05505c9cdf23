//go:build unix

package redistest

import (
	"os"
	"syscall"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func suspend(t testing.TB, process *os.Process, on bool) {
	signal := syscall.SIGCONT
	if on {
		signal = syscall.SIGSTOP
	}
	logtest.Must(t, process.Signal(signal))
}
