// Package hubtest starts real hubs for tests, and talks to them over real sockets. Every answer and
// frame that passes through it is checked against docs/openapi.yaml and docs/messages.schema.json.
package hubtest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

// Patience is how long a test waits for what must happen. It is long, for busy machines.
const Patience = 45 * time.Second

// A Site is one running hub.
type Site struct {
	T   testing.TB
	Hub *hub.Hub
	URL string

	server *httptest.Server
	mu     sync.Mutex
	log    bytes.Buffer
}

// Start runs a hub until the test ends. Without a DataDir or Redis it gets an empty folder.
func Start(t testing.TB, config hub.Config) *Site {
	t.Helper()
	s := &Site{T: t}
	if config.DataDir == "" && config.Redis.URL == "" {
		config.DataDir = t.TempDir()
	}
	config.Logger = slog.New(slog.NewTextHandler(logWriter{s}, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	if s.Hub, err = hub.New(config); err != nil {
		t.Fatal(err)
	}
	s.server = httptest.NewServer(s.Hub)
	s.URL = s.server.URL
	t.Cleanup(func() {
		s.Stop()
		if t.Failed() {
			t.Logf("the hub's log:\n%s", s.Log())
		}
	})
	return s
}

// OnBothLogs runs a test on the embedded log and on Redis. Each call of start gives a hub on the same
// storage, which on the embedded log needs the last one stopped.
func OnBothLogs(t *testing.T, test func(t *testing.T, start func(hub.Config) *Site)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		test(t, func(config hub.Config) *Site {
			config.DataDir = dir
			return Start(t, config)
		})
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		url := redistest.Start(t).URL
		test(t, func(config hub.Config) *Site {
			config.Redis.URL = url
			return Start(t, config)
		})
	})
}

// Stop shuts the hub down, as SIGTERM does.
func (s *Site) Stop() {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	if err := s.Hub.Shutdown(ctx); err != nil {
		s.T.Errorf("shutting down: %v", err)
	}
	s.server.Close()
}

type logWriter struct{ *Site }

func (w logWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(p)
}

// Log is all that the hub has logged.
func (s *Site) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

// An Answer is an HTTP response that has been read.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
	t      testing.TB
}

// Into decodes the body of an answer that must be a success.
func (a Answer) Into(v any) {
	a.t.Helper()
	if err := json.Unmarshal(a.Body, v); err != nil || a.Status >= 300 {
		a.t.Fatalf("got %d %s (%v)", a.Status, a.Body, err)
	}
}

// Outcome is the status, with the error code if there is one: "200" or "404 no_room".
func (a Answer) Outcome() string {
	var refusal room.Error
	if a.Status >= 400 {
		_ = json.Unmarshal(a.Body, &refusal) // a page has no code
	}
	return strings.TrimSpace(strconv.Itoa(a.Status) + " " + refusal.Code)
}

// Ask makes a request such as "GET /healthz", with a bearer token unless that is empty. headers are
// names and values in turn. It follows no redirect.
func (s *Site) Ask(route, token, body string, headers ...string) Answer {
	s.T.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.T.Fatal(err)
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := s.server.Client().Transport.RoundTrip(request)
	if err != nil {
		s.T.Fatal(err)
	}
	defer response.Body.Close()
	answer := Answer{Status: response.StatusCode, Header: response.Header, t: s.T}
	if answer.Body, err = io.ReadAll(response.Body); err != nil {
		s.T.Fatal(err)
	}
	if err := checkExchange(method, request.URL, body, answer); err != nil {
		s.T.Errorf("%s: %v", route, err)
	}
	return answer
}

// CreateRoom makes a 3x3 room with a countdown of a second. settings are more members of the JSON
// object, such as `"hideBoards":true`.
func (s *Site) CreateRoom(settings ...string) client.CreatedRoom {
	s.T.Helper()
	var created client.CreatedRoom
	members := append([]string{`"width":3,"height":3,"countdownSeconds":1`}, settings...)
	s.Ask("POST /api/rooms", "", "{"+strings.Join(members, ",")+"}").Into(&created)
	return created
}

// Snapshot reads a room as a spectator.
func (s *Site) Snapshot(code string) (snapshot room.Snapshot) {
	s.T.Helper()
	s.Ask("GET /api/rooms/"+code, "", "").Into(&snapshot)
	return snapshot
}

// Metric sums the series of a metric.
func (s *Site) Metric(name string) (sum float64) {
	s.T.Helper()
	recorder := httptest.NewRecorder()
	s.Hub.Metrics().ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/", nil))
	series := regexp.MustCompile(`(?m)^`+regexp.QuoteMeta(name)+`(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(recorder.Body.String(), -1)
	for _, match := range series {
		value, _ := strconv.ParseFloat(match[1], 64)
		sum += value
	}
	return sum
}

// Eventually waits for a condition.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(Patience); !holds(); <-poll.C {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Results are a room's, as the API gives them.
type Results struct {
	Title           string
	ExpiresAt       time.Time
	Standings, Term []room.Standing
	Absent          []string
	Missing         []int
	Rounds          []struct {
		room.Record
		Lesson int
		Absent []string
		Voided bool
	}
}
