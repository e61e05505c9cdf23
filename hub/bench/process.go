package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A process is a server that this program started, on a loopback port.
type process struct {
	cmd    *exec.Cmd
	port   int
	exited chan struct{}
	// startUp is how long it took to be ready.
	startUp time.Duration
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

// startProcess runs the command, in which PORT stands for a free port, until ready holds for that port.
func startProcess(ctx context.Context, ready func(port int) bool, env []string, command ...string) (*process, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	for i := range command {
		if prefix, found := strings.CutSuffix(command[i], "PORT"); found {
			command[i] = prefix + strconv.Itoa(port)
		}
	}
	var said bytes.Buffer
	p := &process{cmd: exec.Command(command[0], command[1:]...), port: port, exited: make(chan struct{})}
	// A user's own settings must not lead the server to their data or their Redis.
	p.cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SLIDERACE_") }), env...)
	p.cmd.Stdout, p.cmd.Stderr = &said, &said
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	began := time.Now()
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // it ends by our signal, or is reported below
		close(p.exited)
	}()
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	for !ready(port) {
		select {
		case <-time.After(time.Millisecond):
			continue
		case <-ctx.Done():
		case <-p.exited:
		}
		p.stop(syscall.SIGKILL)
		return nil, fmt.Errorf("%s did not start: %.1000s", filepath.Base(command[0]), &said)
	}
	p.startUp = time.Since(began)
	return p, nil
}

func (p *process) stop(signal syscall.Signal) {
	_ = p.cmd.Process.Signal(signal) // it may have ended already
	<-p.exited
}

// cpu is the user and system time of all its threads. schedstat has it in nanoseconds, where stat
// has hundredths of a second. A nil process has used none.
func (p *process) cpu() (total time.Duration) {
	if p == nil {
		return 0
	}
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid))
	for _, file := range files {
		var ran time.Duration
		text, _ := os.ReadFile(file) // a thread may just have ended
		_, _ = fmt.Sscan(string(text), &ran)
		total += ran
	}
	return total
}

// memory is its resident set, in bytes.
func (p *process) memory() float64 { return p.resident("VmRSS") }

// mappedFiles is the part of memory that is the kernel's cache of files: the program, and a mapped database.
func (p *process) mappedFiles() float64 { return p.resident("RssFile") }

func (p *process) resident(field string) float64 {
	if p == nil {
		return 0
	}
	kilobytes, _ := strconv.Atoi(findIn(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid), field+`:\s*(\d+)`))
	return float64(kilobytes) * 1024
}

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
