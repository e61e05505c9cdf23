package faults

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	_ "github.com/sliderace/sliderace/hub" // so that a change to the server makes cached results stale
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
	"github.com/sliderace/sliderace/room"
)

const patience = time.Minute

var (
	binary     string
	must       = logtest.Must
	eventually = logtest.Eventually
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them than there are cores can run at once.
	_ = flag.Set("test.parallel", "8")
	dir, err := os.MkdirTemp("", "sliderace")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "sliderace.exe")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "../../../cmd/sliderace").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("cannot build the server: %v\n%s", err, output))
	}
	m.Run()
}

func command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SLIDERACE_") })
	redistest.DieWithTest(cmd)
	return cmd
}

// wantLine runs a command, which must end with that status after one line that has the words.
func wantLine(t *testing.T, status int, words string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := command(ctx, args...)
	output, _ := cmd.CombinedOutput()
	text := string(output)
	if cmd.ProcessState.ExitCode() != status || strings.Count(text, "\n") != 1 || !strings.Contains(text, words) || strings.Contains(text, "secret") {
		t.Errorf("%q: %v after %q; want status %d after one line with %q", args, cmd.ProcessState, text, status, words)
	}
}

// An instance is one sliderace process.
type instance struct {
	t      testing.TB
	binary string
	addr   string
	url    string
	args   []string
	log    *os.File
	cmd    *exec.Cmd // nil unless it runs
}

func serve(t testing.TB, args ...string) *instance {
	t.Helper()
	return serveWith(t, binary, args...)
}

func serveWith(t testing.TB, binary string, args ...string) *instance {
	t.Helper()
	in := &instance{t: t, binary: binary, addr: redistest.FreeAddr(t), args: args}
	in.url = "http://" + in.addr
	var err error
	in.log, err = os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	t.Cleanup(func() {
		in.kill()
		_ = in.log.Close()
		if output, _ := os.ReadFile(in.log.Name()); t.Failed() || strings.Contains(string(output), "panic") {
			t.Errorf("%s said:\n%s", in.addr, output)
		}
	})
	in.start()
	return in
}

// serveEach starts one instance on each Redis URL.
func serveEach(t *testing.T, mode string, urls ...string) []*instance {
	t.Helper()
	var instances []*instance
	for _, url := range urls {
		instances = append(instances, serve(t, "--redis", url, "--redis-mode", mode))
	}
	return instances
}

func (in *instance) start() {
	in.t.Helper()
	in.launch()
	in.awaitStatus("/readyz", http.StatusOK)
}

func (in *instance) launch() {
	in.t.Helper()
	in.cmd = command(context.Background(), append([]string{"serve", "--addr", in.addr}, in.args...)...)
	in.cmd.Path = in.binary
	in.cmd.Stdout, in.cmd.Stderr = in.log, in.log
	must(in.t, in.cmd.Start())
}

func (in *instance) freeze() { redistest.Suspend(in.t, in.cmd.Process, true) }

func (in *instance) thaw() { redistest.Suspend(in.t, in.cmd.Process, false) }

func (in *instance) kill() {
	if in.cmd != nil {
		_ = in.cmd.Process.Kill()
		_ = in.cmd.Wait()
		in.cmd = nil
	}
}

// stop sends SIGTERM, calls meanwhile, and wants status 0.
func (in *instance) stop(meanwhile ...func()) {
	in.t.Helper()
	if runtime.GOOS == "windows" {
		in.t.Skip("this system has no SIGTERM")
	}
	must(in.t, in.cmd.Process.Signal(syscall.SIGTERM))
	for _, do := range meanwhile {
		do()
	}
	process := in.cmd.Process
	defer time.AfterFunc(patience, func() { _ = process.Kill() }).Stop()
	err := in.cmd.Wait()
	in.cmd = nil
	must(in.t, err)
}

// request returns status 0 if there is no answer.
func (in *instance) request(method, path, token string) (status int, body string) {
	in.t.Helper()
	request, err := http.NewRequestWithContext(in.t.Context(), method, in.url+path, nil)
	must(in.t, err)
	request.Close = true
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func (in *instance) awaitStatus(path string, want int) (body string) {
	in.t.Helper()
	eventually(in.t, fmt.Sprint(path, " answers ", want), func() bool {
		var status int
		status, body = in.request("GET", path, "")
		return status == want
	})
	return body
}

func (in *instance) snapshot(code string) (seen room.Snapshot) {
	in.t.Helper()
	must(in.t, json.Unmarshal([]byte(in.awaitStatus("/api/rooms/"+code, http.StatusOK)), &seen))
	return seen
}

// metric sums a counter or a gauge over the instances.
func metric(name string, instances ...*instance) (sum int) {
	for _, in := range instances {
		in.t.Helper()
		match := regexp.MustCompile(`(?m)^sliderace_` + name + ` (\d+)$`).FindStringSubmatch(in.awaitStatus("/metrics", http.StatusOK))
		if match == nil {
			in.t.Fatalf("there is no metric %s", name)
		}
		n, _ := strconv.Atoi(match[1])
		sum += n
	}
	return sum
}
