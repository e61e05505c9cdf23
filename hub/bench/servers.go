package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

// A server is one of those compared. A peer or the floor has a program or a script in peers/.
type server struct {
	key, title      string
	protocol        driver.Protocol
	program, script string
	// wrapper is a command to run it under.
	wrapper []string
	// spread puts every room's viewers on two instances.
	spread bool
}

func (s server) name() string { return s.key }

var (
	ours       = server{key: "ours", title: "sliderace", protocol: driver.Sliderace{}}
	oursRedis  = server{key: "redis", title: "sliderace with Redis", protocol: driver.Sliderace{}}
	floor      = server{key: "floor", title: "floor", protocol: driver.Floor{}, program: "floor"}
	centrifuge = server{key: "centrifuge", title: "centrifuge", protocol: driver.Centrifuge{}, program: "centrifuge"}
	peers      = []server{
		{key: "colyseus", title: "Colyseus", protocol: driver.Colyseus{}, script: "peers/colyseus.js"},
		centrifuge,
		{key: "socketio", title: "Socket.IO", protocol: driver.SocketIO{}, script: "peers/socketio.js"},
	}
	servers = append([]server{floor, ours, oursRedis}, peers...)
)

// A rig is a running server, its Redis if it has one, and the crowd on it.
type rig struct {
	main, second, redis *process
	data                string
	crowd               *driver.Crowd
	// emptyMemory is from before the crowd came, and joinCPU is what seating it took.
	emptyMemory float64
	joinCPU     time.Duration
}

func (r *rig) cpu() time.Duration { return r.main.cpu() + r.second.cpu() + r.redis.cpu() }
func (r *rig) memory() float64    { return r.main.memory() + r.second.memory() + r.redis.memory() }

func (r *rig) mappedFiles() float64 {
	return r.main.mappedFiles() + r.second.mappedFiles() + r.redis.mappedFiles()
}

func (r *rig) stop() {
	for _, p := range []*process{r.main, r.second, r.redis} {
		if p != nil {
			p.stop(syscall.SIGKILL)
		}
	}
	if r.crowd != nil {
		r.crowd.Close()
	}
	_ = os.RemoveAll(r.data) // it is in the scratch folder, which goes in the end
}

// setUp starts the server afresh and seats the load's crowd. Unless they idle, it starts a round.
func (b *bench) setUp(ctx context.Context, s server, l load) (_ *rig, err error) {
	r := new(rig)
	defer func() {
		if err != nil {
			r.stop()
		}
	}()
	if r.data, err = os.MkdirTemp(b.scratch, "data-"); err != nil {
		return nil, err
	}
	if s.key == oursRedis.key {
		if r.redis, err = startRedis(ctx, r.data); err != nil {
			return nil, err
		}
	}
	if r.main, err = b.startServer(ctx, s, l, r); err != nil {
		return nil, err
	}
	ports := []int{r.main.port}
	if s.spread {
		if r.second, err = b.startServer(ctx, s, l, r); err != nil {
			return nil, err
		}
		ports = append(ports, r.second.port)
	}
	r.emptyMemory = r.memory()
	emptyCPU := r.cpu()
	if r.crowd, err = driver.Connect(ctx, ports, s.protocol, l.Shape); err != nil {
		return nil, err
	}
	r.joinCPU = r.cpu() - emptyCPU
	// Every server gets a tick or two to finish telling of the joins.
	if err = r.crowd.Rest(ctx, 120*time.Millisecond); err == nil && l.Pace > 0 {
		err = r.crowd.StartRound(ctx)
	}
	return r, err
}

func (b *bench) startServer(ctx context.Context, s server, l load, r *rig) (*process, error) {
	env := []string{"NODE_ENV=production"}
	if l.Pace == 0 {
		env = append(env, "BENCH_IDLE=1")
	}
	var command []string
	switch {
	case s.script != "":
		command = []string{b.node, s.script, "PORT"}
	case s.program != "":
		command = []string{filepath.Join(b.scratch, s.program), "PORT"}
	default:
		command = []string{b.binary, "serve", "--addr", "127.0.0.1:PORT", "--data", r.data,
			"--room-burst", "100000", "--max-connections-per-address", "100000"}
		if r.redis != nil {
			command = append(command, "--redis", fmt.Sprintf("redis://127.0.0.1:%d", r.redis.port))
		}
	}
	ready := func(port int) bool {
		_, err := get(port, "/readyz")
		return err == nil
	}
	return startProcess(ctx, ready, env, append(s.wrapper[:len(s.wrapper):len(s.wrapper)], command...)...)
}

// startRedis has Redis write its log to disk each second, as the embedded log does.
func startRedis(ctx context.Context, dir string) (*process, error) {
	ready := func(port int) bool {
		_, err := redisCommands(port)
		return err == nil
	}
	return startProcess(ctx, ready, nil, "redis-server", "--bind", "127.0.0.1", "--port", "PORT", "--dir", dir,
		"--save", "", "--appendonly", "yes", "--appendfsync", "everysec")
}

// redisCommands asks Redis how many commands it has run, those in scripts included.
func redisCommands(port int) (float64, error) {
	conn, err := net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second))
	fmt.Fprint(conn, "INFO stats\r\n")
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		if count := find(lines.Text(), `total_commands_processed:(\d+)`); count != "" {
			return strconv.ParseFloat(count, 64)
		}
	}
	return 0, fmt.Errorf("no statistics from Redis on port %d", port)
}

var web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 5 * time.Second}

func get(port int, path string) (string, error) {
	response, err := web.Get(fmt.Sprintf("http://127.0.0.1:%d%s", port, path))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("GET %s: %s", path, response.Status)
	}
	text, err := io.ReadAll(response.Body)
	return string(text), err
}

// allocations asks sliderace how many heap objects it has made.
func allocations(port int) (float64, error) {
	metrics, err := get(port, "/metrics")
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(find(metrics, `(?m)^go_memstats_mallocs_total (\S+)`), 64)
}
