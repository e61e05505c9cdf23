package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestVersionNamesTheBuildAndPlatform(t *testing.T) {
	var out strings.Builder
	status := run(t.Context(), []string{"version"}, &console{out: &out, err: &out})
	if status != 0 || !regexp.MustCompile(`^sliderace \S+ \(go.+, \w+/\w+\)\n$`).MatchString(out.String()) {
		t.Errorf("exit %d, %q", status, out.String())
	}
}
