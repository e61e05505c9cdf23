package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/room"
)

// patience only bounds a test that has failed.
const patience = time.Minute

// testRoom is a room on a real hub that can be stopped and started, with its host watching.
type testRoom struct {
	client.CreatedRoom
	t    *testing.T
	dir  string
	hub  atomic.Pointer[hub.Hub]
	host *client.Client
}

func openTestRoom(t *testing.T, settings map[string]any) *testRoom {
	r := &testRoom{t: t, dir: t.TempDir()}
	r.startHub()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.hub.Load().ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	t.Cleanup(r.stopHub)
	settings["countdownSeconds"] = 1
	var err error
	r.CreatedRoom, err = client.Server{URL: server.URL}.CreateRoom(t.Context(), settings)
	r.must(err)
	r.host = r.join(client.Options{Spectator: true, HostToken: r.HostToken})
	return r
}

func (r *testRoom) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *testRoom) startHub() {
	h, err := hub.New(hub.Config{DataDir: r.dir, Logger: slog.New(slog.DiscardHandler)})
	r.must(err)
	r.hub.Store(h)
}

func (r *testRoom) stopHub() {
	r.must(r.hub.Load().Shutdown(context.Background()))
}

func (r *testRoom) join(options client.Options) *client.Client {
	c, err := client.Join(r.t.Context(), r.URL, options)
	r.must(err)
	r.t.Cleanup(c.Close)
	return c
}

func (r *testRoom) playAs(name string) []string {
	return []string{"play", "--cache", filepath.Join(r.dir, "cache"), "--name", name, r.URL}
}

// until waits for the host to see the condition hold.
func (r *testRoom) until(condition func(room.Snapshot) bool) room.Snapshot {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	if err := r.host.Wait(ctx, condition); err != nil {
		r.t.Fatalf("%v, with the room at %+v", err, r.host.Room())
	}
	return r.host.Room()
}

// terminal is a command that runs while a test types to it and reads from it.
type terminal struct {
	t         *testing.T
	keyboard  *io.PipeWriter
	interrupt context.CancelFunc
	ended     chan struct{}
	status    int
	wrote     chan struct{}

	mu     sync.Mutex
	screen string
	read   int
}

func startTerminal(t *testing.T, args ...string) *terminal {
	in, keyboard := io.Pipe()
	ctx, cancel := context.WithCancel(context.Background())
	s := &terminal{t: t, keyboard: keyboard, interrupt: cancel, ended: make(chan struct{}), wrote: make(chan struct{}, 1)}
	go func() {
		defer close(s.ended)
		defer in.Close()
		s.status = run(ctx, args, &console{in: in, out: s, err: s})
	}()
	t.Cleanup(func() { cancel(); <-s.ended })
	return s
}

func (s *terminal) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen += string(p)
	select {
	case s.wrote <- struct{}{}:
	default:
	}
	return len(p), nil
}

// expect waits for each text in turn, past those already expected.
func (s *terminal) expect(texts ...string) {
	s.t.Helper()
	for len(texts) > 0 {
		s.mu.Lock()
		screen := s.screen
		s.mu.Unlock()
		if i := strings.Index(screen[s.read:], texts[0]); i >= 0 {
			s.read, texts = s.read+i+len(texts[0]), texts[1:]
			continue
		}
		select {
		case <-s.wrote:
		case <-time.After(patience):
			s.t.Fatalf("no %q after byte %d of:\n%s", texts[0], s.read, screen)
		}
	}
}

func (s *terminal) enter(lines ...string) {
	if _, err := fmt.Fprintln(s.keyboard, strings.Join(lines, "\n")); err != nil {
		s.t.Fatal(err)
	}
}

func (s *terminal) expectExit(status int) {
	s.t.Helper()
	select {
	case <-s.ended:
		if s.status != status {
			s.t.Fatalf("exit %d, want %d, after:\n%s", s.status, status, s.screen)
		}
	case <-time.After(patience):
		s.t.Fatal("the command did not end")
	}
}
