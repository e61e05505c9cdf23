package compat

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

const surfaceFile = "testdata/surface.txt"

func TestNothingPublicDisappears(t *testing.T) {
	t.Parallel()
	present := slices.Concat(goSurface(t), commandSurface(t), loadReportSurface(t), routeSurface(t), errorSurface(), metricSurface(t),
		slices.Collect(maps.Keys(readDescriptions(t).parts())))
	slices.Sort(present)
	present = slices.Compact(present)
	requireRecorded(t, surfaceFile, func() map[string][]byte { return map[string][]byte{"": lines(present)} })

	promised := strings.Split(strings.TrimSpace(string(read(t, surfaceFile))), "\n")
	if gone := without(promised, present); len(gone) > 0 {
		t.Fatalf("these are promised for ever, and have gone or changed:\n%s", lines(gone))
	}
	switch added := without(present, promised); {
	case len(added) == 0:
	case *recording:
		must(t, os.WriteFile(surfaceFile, lines(present), 0o644))
	default:
		t.Errorf("these are new; to promise them for ever, %s\n%s", howToRecord, lines(added))
	}
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(others, line) })
}

func lines(list []string) []byte { return []byte(strings.Join(list, "\n") + "\n") }
