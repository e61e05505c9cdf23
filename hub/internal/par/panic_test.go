package par

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/metrics"
)

func TestAPanicCostsOnlyItsBoard(t *testing.T) {
	var log strings.Builder
	f, s := New(nil, failure.NewRecorder(metrics.New("embedded"), slog.New(slog.NewTextHandler(&log, nil))), ""), newSearcher("")
	defer f.Close()
	board, yield := parse(t, "4 1 2/7 5 3/0 8 6"), s.solver.Yield

	s.solver.Yield = func() { panic("a mine") }
	if got := f.search(s, board); got != (Answer{State: None}) || !strings.Contains(log.String(), "a mine") {
		t.Errorf("got %v, and the log %q", got, log.String())
	}
	s.solver.Yield = yield
	if got := f.search(s, board); got != (Answer{Found, "DDLLUU"}) {
		t.Errorf("afterwards: got %v", got)
	}
}
