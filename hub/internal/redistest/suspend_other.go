//go:build !unix

package redistest

import (
	"os"
	"testing"
)

func suspend(t testing.TB, _ *os.Process, _ bool) { t.Skip("this system has no SIGSTOP") }
