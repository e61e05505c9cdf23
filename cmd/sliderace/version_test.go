package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestVersionNamesTheBuildAndPlatform(t *testing.T) {
	for _, word := range []string{"version", "--version"} {
		var out strings.Builder
		status := run(t.Context(), []string{word}, &console{out: &out, err: &out})
		if status != 0 || !regexp.MustCompile(`^sliderace \S+ \(go.+, \w+/\w+\)\n$`).MatchString(out.String()) {
			t.Errorf("%s: exit %d, %q", word, status, out.String())
		}
	}
}
