package compat

import (
	"fmt"
	"go/ast"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/internal/errcode"
)

var (
	routePattern = regexp.MustCompile(`^([A-Z]+) (/\S*)$`)
	wildcard     = regexp.MustCompile(`\{\w+\}`)
	metricType   = regexp.MustCompile(`(?m)^# TYPE (sliderace_\w+) (\w+)$`)
	metricSeries = regexp.MustCompile(`(?m)^(sliderace_\w+)\{(.*)\}`)
	label        = regexp.MustCompile(`(\w+)="`)
)

// servedRoutes says of each route whether it is for programs rather than browsers. A ServeMux cannot
// list its patterns, so they are found in the code, and each is then tried.
func servedRoutes(t *testing.T) (isAPI map[string]bool) {
	site, isAPI := hubtest.Start(t, hub.Config{}), map[string]bool{}
	inspect(t, "hub", func(node ast.Node) {
		match := routePattern.FindStringSubmatch(text(node))
		if match == nil {
			return
		}
		route, path := match[0], strings.TrimSuffix(wildcard.ReplaceAllString(match[2], "1"), "{$}")
		request, answer := httptest.NewRequest(match[1], path, http.NoBody), httptest.NewRecorder()
		site.Hub.ServeHTTP(answer, request)
		if request.Pattern == route {
			isAPI[route] = !strings.HasPrefix(answer.Header().Get("Content-Type"), "text/html") && path != "/static/"
		}
	})
	return isAPI
}

func routeSurface(t *testing.T) (surface []string) {
	for route := range servedRoutes(t) {
		surface = append(surface, "route "+route)
	}
	return surface
}

func errorSurface() (surface []string) {
	for _, code := range errcode.All() {
		surface = append(surface, "error "+code, fmt.Sprintf("refusal %s status %d, final %t", code, errcode.Status(code), errcode.Final(code)))
	}
	return surface
}

// metricSurface lists the metrics of a hub that has just started, with their types and labels.
func metricSurface(t *testing.T) (surface []string) {
	scraped := string(hubtest.Start(t, hub.Config{}).Ask("GET /metrics", "", "").Body)
	for _, match := range metricType.FindAllStringSubmatch(scraped, -1) {
		surface = append(surface, "metric "+match[1]+" "+match[2])
	}
	for _, series := range metricSeries.FindAllStringSubmatch(scraped, -1) {
		for _, name := range label.FindAllStringSubmatch(series[2], -1) {
			if !strings.HasSuffix(series[1], "_bucket") && !strings.HasSuffix(series[1], "_sum") {
				surface = append(surface, "label "+strings.TrimSuffix(series[1], "_count")+" "+name[1])
			}
		}
	}
	return surface
}
