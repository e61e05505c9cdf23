// Package redistest starts real Redis servers for tests, on free loopback ports, and a proxy that
// breaks connections on demand. Everything stops when the test ends.
//
// SLIDERACE_TEST_REDIS names the server program, by default redis-server. If it is missing, a test
// is skipped, or fails when SLIDERACE_TEST_STRICT is 1.
package redistest

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// A Server is one Redis process.
type Server struct {
	Addr string
	URL  string

	t       testing.TB
	program string
	dir     string
	args    []string
	client  *redis.Client
	cmd     *exec.Cmd
	exited  chan struct{}
}

// Start starts a single server that stores nothing on disk. Each of config is a line of
// redis.conf, and may undo that.
func Start(t testing.TB, config ...string) *Server {
	t.Helper()
	return start(t, nil, config)
}

func start(t testing.TB, args, config []string) *Server {
	t.Helper()
	s := &Server{Addr: FreeAddr(t), t: t, program: program(t), dir: t.TempDir()}
	s.URL = "redis://" + s.Addr
	lines := append([]string{
		"bind 127.0.0.1", "port " + port(s.Addr), "logfile redis.log",
		`save ""`, "repl-diskless-sync-delay 0",
	}, config...)
	logtest.Must(t, os.WriteFile(filepath.Join(s.dir, "redis.conf"), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	s.args = append([]string{"./redis.conf"}, args...)

	options := &redis.Options{Addr: s.Addr, Protocol: 2, DisableIdentity: true, DialerRetries: 1}
	for _, line := range config {
		if password, ok := strings.CutPrefix(line, "requirepass "); ok {
			options.Password = password
		}
	}
	s.client = redis.NewClient(options)
	t.Cleanup(func() {
		_ = s.client.Close()
		s.Kill()
	})
	s.Restart()
	return s
}

func program(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("SLIDERACE_TEST_REDIS"), "redis-server"))
	if err != nil && os.Getenv("SLIDERACE_TEST_STRICT") != "1" {
		t.Skipf("this test needs a Redis server: %v", err)
	}
	logtest.Must(t, err)
	return path
}

// Restart kills the server if it runs, and starts it again on the same port and folder.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	cmd, exited := exec.Command(s.program, s.args...), make(chan struct{})
	var output strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, &output, &output
	DieWithTest(cmd)
	logtest.Must(s.t, cmd.Start())
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	logtest.Eventually(s.t, "Redis answers", func() bool {
		select {
		case <-exited:
			log, _ := os.ReadFile(filepath.Join(s.dir, "redis.log"))
			s.t.Fatalf("Redis did not start:\n%s%s", &output, log)
		default:
		}
		conn, err := net.Dial("tcp", s.Addr)
		return err == nil && conn.Close() == nil && s.Ask("ping") == "PONG"
	})
}

// Kill ends the server as kill -9 does.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		<-s.exited
		s.cmd = nil
	}
}

// Freeze stops the process with SIGSTOP, until Thaw. Its connections stay open.
func (s *Server) Freeze() { Suspend(s.t, s.cmd.Process, true) }

// Thaw undoes Freeze.
func (s *Server) Thaw() { Suspend(s.t, s.cmd.Process, false) }

// Do runs a command, which must succeed.
func (s *Server) Do(args ...any) any {
	s.t.Helper()
	reply, err := s.client.Do(context.Background(), args...).Result()
	if err != nil {
		s.t.Fatalf("%v: %v", args, err)
	}
	return reply
}

// Ask runs a command, and returns its reply or its error as text.
func (s *Server) Ask(args ...any) string {
	reply, err := s.client.Do(context.Background(), args...).Result()
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(reply)
}

// Keys lists the keys that match a pattern.
func (s *Server) Keys(pattern string) []string {
	s.t.Helper()
	keys, err := s.client.Keys(context.Background(), pattern).Result()
	logtest.Must(s.t, err)
	return keys
}

// Dump returns a snapshot of every key, without compression, so that its bytes can be searched. A
// Restart does not load it.
func (s *Server) Dump() []byte {
	s.t.Helper()
	s.Do("config", "set", "rdbcompression", "no")
	s.Do("save")
	path := filepath.Join(s.dir, "dump.rdb")
	data, err := os.ReadFile(path)
	logtest.Must(s.t, cmp.Or(err, os.Remove(path)))
	return data
}

func (s *Server) awaitReply(want string, args ...any) {
	s.t.Helper()
	logtest.Eventually(s.t, fmt.Sprintf("%v says %s", args, want), func() bool { return strings.Contains(s.Ask(args...), want) })
}

// FreeAddr returns a loopback address for a process to listen on, which is the test's until it ends.
// The port is below those that systems hand out by themselves, so that no connection takes it while
// its process restarts. Listening on the odd port above it keeps other tests' processes off it.
func FreeAddr(t testing.TB) string {
	t.Helper()
	for range 100 {
		port := 20000 + 2*rand.IntN(6000)
		claim, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port+1))
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		// Listening to find out could leave the port taken, by a process that is forked meanwhile.
		addr := fmt.Sprint("127.0.0.1:", port)
		taken, err := net.Dial("tcp", addr)
		if err != nil {
			return addr
		}
		_ = taken.Close()
	}
	t.Fatal("no port is free")
	return ""
}

func port(addr string) string { return addr[strings.LastIndexByte(addr, ':')+1:] }
