package check

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/moby/buildkit/frontend/dockerfile/instructions"
	"github.com/moby/buildkit/frontend/dockerfile/linter"
	"github.com/moby/buildkit/frontend/dockerfile/parser"
)

const drain = 10 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", name))
	must(t, err)
	return string(data)
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// last returns a stage's last instruction of one kind.
func last[T instructions.Command](t *testing.T, stage instructions.Stage) T {
	t.Helper()
	for i := len(stage.Commands) - 1; i >= 0; i-- {
		if command, ok := stage.Commands[i].(T); ok {
			return command
		}
	}
	var none T
	t.Fatalf("the stage from %s has no %T", stage.BaseName, none)
	return none
}

// TestImage runs the Dockerfile's commands natively, with a folder standing in for its root.
func TestImage(t *testing.T) {
	parsed, err := parser.Parse(strings.NewReader(read(t, "Dockerfile")))
	must(t, err)
	stages, _, err := instructions.Parse(parsed.AST, linter.New(&linter.Config{
		Warn: func(rule, _, _, message string, _ []parser.Range) { t.Errorf("%s: %s", rule, message) },
	}))
	must(t, err)
	root, image := t.TempDir(), stages[1]
	binary := filepath.Join(root, last[*instructions.EntrypointCommand](t, image).CmdLine[0])

	build := exec.Command("sh", "-c", strings.ReplaceAll(last[*instructions.RunCommand](t, stages[0]).CmdLine[0], "/out/", root+"/"))
	build.Dir = "../.."
	build.Env = append(build.Environ(), "VERSION=v1.2.3")
	output(t, build)

	t.Run("is static, versioned and not root", func(t *testing.T) {
		file, err := elf.Open(binary)
		must(t, err)
		defer file.Close()
		version := output(t, exec.Command(binary, "version"))
		user := last[*instructions.UserCommand](t, image).User
		if file.Section(".interp") != nil || !strings.Contains(version, "v1.2.3") || user != "65532:65532" {
			t.Errorf("loader %v, version %q, user %q", file.Section(".interp"), version, user)
		}
	})
	t.Run("serves, is healthy and stops cleanly", func(t *testing.T) { runImage(t, image, root, binary) })
	t.Run("knows every variable that the files set", func(t *testing.T) { checkVariables(t, binary) })
	t.Run("suits the systemd unit", func(t *testing.T) { checkUnit(t, binary) })
}

func runImage(t *testing.T, image instructions.Stage, root, binary string) {
	data := last[*instructions.EnvCommand](t, image).Env[0]
	env := []string{"SLIDERACE_ADDR=" + freeAddr().String(), data.Key + "=" + root + data.Value} // and no HOME
	healthy := func() bool {
		test := last[*instructions.HealthCheckCommand](t, image).Health.Test // CMD, the program, its arguments
		check := exec.Command(root+test[1], test[2:]...)
		check.Env = env
		return check.Run() == nil
	}

	server := exec.CommandContext(t.Context(), binary, last[*instructions.CmdCommand](t, image).CmdLine...)
	server.Env, server.Stderr = env, os.Stderr
	must(t, server.Start())
	eventually(t, "the health check passes", healthy)
	must(t, server.Process.Signal(syscall.SIGTERM))
	must(t, server.Wait())
	if healthy() {
		t.Error("the health check passes with no server")
	}
	if files, err := os.ReadDir(root + last[*instructions.VolumeCommand](t, image).Volumes[0]); len(files) == 0 {
		t.Errorf("nothing was stored in the volume: %v", err)
	}
}

// checkVariables catches a flag that was renamed: the server ignores variables that it doesn't know.
func checkVariables(t *testing.T, binary string) {
	variable := regexp.MustCompile(`SLIDERACE_[A-Z_]+`)
	known := map[string]bool{}
	for _, name := range variable.FindAllString(output(t, exec.Command(binary, "serve", "--help")), -1) {
		known[name] = true
	}
	for _, file := range []string{"Dockerfile", "compose.yaml", "kubernetes/kustomization.yaml", "systemd/sliderace.service", "../docs/deploying.md"} {
		for _, name := range variable.FindAllString(read(t, file), -1) {
			if !known[name] {
				t.Errorf("%s sets %s, which is not in --help", file, name)
			}
		}
	}
}

func checkUnit(t *testing.T, binary string) {
	unit := filepath.Join(t.TempDir(), "sliderace.service")
	text := strings.ReplaceAll(read(t, "systemd/sliderace.service"), "/usr/local/bin/sliderace", binary)
	must(t, os.WriteFile(unit, []byte(text), 0o644))
	// It only warns of a misspelt setting, and may warn of the machine's other units too.
	if out := output(t, exec.Command("systemd-analyze", "verify", unit)); strings.Contains(out, "sliderace.service") {
		t.Error(out)
	}
}
