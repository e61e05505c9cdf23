package compat

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

var recording = flag.Bool("record", false, "add to testdata what it lacks")

const howToRecord = "run: go test ./hub/internal/compat -record"

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "8") // replays mostly wait for countdowns
	m.Run()
}

// root is the repository's.
var root = filepath.Join("..", "..", "..")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

// requireRecorded fails if the path does not exist, unless -record lets record make its files: by
// their names within the path, or by "" for the path itself.
func requireRecorded(t *testing.T, path string, record func() map[string][]byte) {
	t.Helper()
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
		return
	}
	if !*recording {
		t.Fatalf("%s is missing; %s", path, howToRecord)
	}
	files := record()
	if t.Failed() {
		t.FailNow()
	}
	for name, data := range files {
		name = filepath.Join(path, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, data, 0o644))
	}
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	return paths
}
