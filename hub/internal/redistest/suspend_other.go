//go:build !unix

package redistest

import (
	"os"
	"testing"
)

// Suspend freezes a process, or thaws it.
func Suspend(t testing.TB, _ *os.Process, _ bool) { t.Skip("this system has no SIGSTOP") }
