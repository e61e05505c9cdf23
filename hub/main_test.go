package hub_test

import (
	"flag"
	"testing"

	"go.uber.org/goleak"
)

// Every test shuts its hubs down, so any goroutine that is left has leaked.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // these tests mostly wait for countdowns
	goleak.VerifyTestMain(m)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
