package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestHealthFollowsReadiness(t *testing.T) {
	var ready atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/readyz" || !ready.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	t.Setenv("SLIDERACE_ADDR", strings.TrimPrefix(server.URL, "http://127.0.0.1"))

	check := func(wantStatus int, want string) {
		t.Helper()
		var out strings.Builder
		status := run(t.Context(), []string{"health"}, &console{out: &out, err: &out})
		if status != wantStatus || !strings.Contains(out.String(), want) {
			t.Errorf("exit %d, %q; want %d, %q", status, out.String(), wantStatus, want)
		}
	}
	check(1, "not ready: 503")
	ready.Store(true)
	check(0, "ready\n")
	server.Close()
	check(1, "does not answer")
}
