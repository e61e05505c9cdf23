package compat

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func expectSame(t *testing.T, document string, described, real []string) {
	t.Helper()
	if missing := without(real, described); len(missing) > 0 {
		t.Errorf("%s lacks %q", document, missing)
	}
	if stale := without(described, real); len(stale) > 0 {
		t.Errorf("%s has %q, and the server does not", document, stale)
	}
}

func TestOpenAPIListsExactlyTheAPIRoutes(t *testing.T) {
	t.Parallel()
	var document struct{ Paths map[string]map[string]any }
	must(t, yaml.Unmarshal(read(t, root, "docs", "openapi.yaml"), &document))
	var described, served []string
	for path, item := range document.Paths {
		for method := range item {
			if !slices.Contains([]string{"parameters", "summary", "description"}, method) {
				described = append(described, strings.ToUpper(method)+" "+path)
			}
		}
	}
	for route, isAPI := range servedRoutes(t) {
		if isAPI {
			served = append(served, route)
		}
	}
	expectSame(t, "openapi.yaml", described, served)
}

func TestTheSchemaListsExactlyTheErrorCodes(t *testing.T) {
	t.Parallel()
	expectSame(t, "messages.schema.json", definitions(t)["errorCode"].Enum, named("error", errorSurface(t)))
}

func TestTheOperatorsPageNamesEveryFlagOfServeAndEveryMetric(t *testing.T) {
	t.Parallel()
	page := string(read(t, root, "docs", "operating.md"))
	flags := without(named("flag serve", commandSurface(t)), []string{"--help", "-h"})
	if missing := without(flags, regexp.MustCompile(`--[\w-]+`).FindAllString(inCode(page), -1)); len(missing) > 0 {
		t.Errorf("operating.md lacks %q", missing)
	}
	metrics := named("metric", metricSurface(t))
	if missing := without(metrics, regexp.MustCompile(`sliderace_\w+`).FindAllString(page, -1)); len(missing) > 0 {
		t.Errorf("operating.md lacks %q", missing)
	}
}

// inCode keeps what a page has in backticks within a line.
func inCode(page string) string {
	return strings.Join(regexp.MustCompile("`[^`\n]+`").FindAllString(page, -1), " ")
}

// named gives the next word of each line of a surface that begins with the given ones.
func named(kind string, surface []string) (names []string) {
	for _, line := range surface {
		if rest, ok := strings.CutPrefix(line, kind+" "); ok {
			names = append(names, strings.TrimSuffix(strings.Fields(rest)[0], "="))
		}
	}
	return names
}
