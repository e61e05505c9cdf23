package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
)

const oldestNode = 22 // Colyseus needs it

func output(ctx context.Context, program string, args ...string) (string, error) {
	text, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, text)
	}
	return strings.TrimSpace(string(text)), nil
}

// build makes the servers' programs. It expects to be in hub/bench.
func (b *bench) build(ctx context.Context) error {
	if b.needsNode() {
		if err := b.installPackages(ctx); err != nil {
			return err
		}
	}
	if b.binary == "" {
		b.binary = filepath.Join(b.scratch, "sliderace")
		if _, err := output(ctx, "go", "build", "-C", "../..", "-o", b.binary, "./cmd/sliderace"); err != nil {
			return err
		}
	}
	_, err := output(ctx, "go", "build", "-o", b.scratch, "./peers/...")
	return err
}

func (b *bench) installPackages(ctx context.Context) error {
	var major int
	version, _ := output(ctx, b.node, "--version")
	if _, err := fmt.Sscanf(version, "v%d", &major); err != nil || major < oldestNode {
		return fmt.Errorf("the Node peers need Node %d or later, and %s --version gives %q: name another with -node, or leave them out with -servers",
			oldestNode, b.node, version)
	}
	if _, err := os.Stat("node_modules/.package-lock.json"); err == nil {
		return nil
	}
	_, err := output(ctx, "npm", "ci", "--no-audit", "--no-fund")
	return err
}

// describe notes what ran, and on what. It leaves out whatever it cannot learn.
func (b *bench) describe(ctx context.Context) {
	r := &b.results
	r.Date, r.Repeats, r.WarmUp, r.Span = time.Now().Format(time.DateOnly), b.repeats, b.warmUp.String(), b.span.String()
	var kilobytes float64
	_, _ = fmt.Sscan(findIn("/proc/meminfo", `MemTotal:\s*(\d+)`), &kilobytes)
	r.Hardware = fmt.Sprintf("%d cores of %s, %.0f GB, Linux %s", runtime.NumCPU(),
		findIn("/proc/cpuinfo", `model name\s*: (.*)`), kilobytes/1e6, findIn("/proc/sys/kernel/osrelease", `(\d+\.\d+)`))

	note := func(name, version string) {
		if version != "" {
			r.Versions = append(r.Versions, name+" "+version)
		}
	}
	ask := func(pattern, program string, args ...string) string {
		text, _ := output(ctx, program, args...)
		return find(text, pattern)
	}
	note("sliderace", ask(`^(?:sliderace )?(\S+)`, b.binary, "version"))
	note("Go", strings.TrimPrefix(runtime.Version(), "go"))
	note("Redis", ask(`v=(\S+)`, "redis-server", "--version"))
	note("coder/websocket", findIn("go.mod", `coder/websocket v(\S+)`))
	note("centrifuge", findIn("go.mod", `centrifugal/centrifuge v(\S+)`))
	if !b.needsNode() {
		return
	}
	note("Node", ask(`v(\S+)`, b.node, "--version"))
	for _, name := range []string{"@colyseus/core", "@colyseus/schema", "socket.io", "ws"} {
		var about struct{ Version string }
		if text, err := os.ReadFile(filepath.Join("node_modules", name, "package.json")); err == nil && json.Unmarshal(text, &about) == nil {
			note(name, about.Version)
		}
	}
}

// find gives the first group of the pattern's first match, or "".
func find(text, pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func findIn(file, pattern string) string {
	text, _ := os.ReadFile(file)
	return find(string(text), pattern)
}
