package words

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	pluralSuffix = regexp.MustCompile(`(_ordinal)?_(zero|one|two|few|many|other)$`)
	// An id is always a whole string, in Go, in a script or in a template.
	quotedID = regexp.MustCompile(`"([a-z]\w*(?:\.\w+)+)"`)
)

// arguments gives the names of each text's arguments, by its id. A plural form may spell its count out.
func arguments(l *Language) map[string][]string {
	byID := map[string][]string{}
	for key, text := range l.texts {
		id := pluralSuffix.ReplaceAllString(key, "")
		names := byID[id]
		for _, mark := range placeholder.FindAllString(text, -1) {
			names = append(names, strings.Trim(mark, "{}"))
		}
		if id != key {
			names = append(names, "count")
		}
		slices.Sort(names)
		byID[id] = slices.Compact(names)
	}
	return byID
}

// eachSource visits the product's Go, scripts and templates.
func eachSource(t *testing.T, visit func(path string, source []byte)) {
	root := os.DirFS("../..")
	for _, top := range []string{"cmd", "hub", "room", "frontend", "internal"} {
		if err := fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			switch base := path.Base(name); {
			case err != nil:
				return err
			case entry.IsDir() && slices.Contains([]string{"node_modules", "test", "test-results", "testdata", "tools", "bench"}, base):
				return fs.SkipDir
			case slices.Contains([]string{".go", ".js", ".html"}, path.Ext(base)) && !strings.HasSuffix(base, "_test.go") && !strings.HasSuffix(base, ".config.js"):
				source, err := fs.ReadFile(root, name)
				visit(name, source)
				return err
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryIDInTheCodeHasWordsAndEveryTextIsUsed(t *testing.T) {
	known, used, sections := arguments(English()), map[string]bool{}, map[string]bool{}
	for id := range known {
		section, _, _ := strings.Cut(id, ".")
		sections[section] = true
	}
	eachSource(t, func(path string, source []byte) {
		for _, match := range quotedID.FindAllSubmatch(source, -1) {
			id := string(match[1])
			section, _, _ := strings.Cut(id, ".")
			if _, has := known[id]; !has && sections[section] {
				t.Errorf("%s uses %s, which en.json lacks", path, id)
			}
			used[id] = true
		}
	})
	for id := range known {
		if !used[id] {
			t.Errorf("nothing uses %s", id)
		}
	}
}

func TestGoPassesEachTextItsArgumentsAndWritesNoRefusalItself(t *testing.T) {
	known, calls := arguments(English()), 0
	literal := func(e ast.Expr) (text string) {
		if lit, ok := e.(*ast.BasicLit); ok {
			text, _ = strconv.Unquote(lit.Value)
		}
		return text
	}
	eachSource(t, func(name string, source []byte) {
		if path.Ext(name) != ".go" {
			return
		}
		if bytes.Contains(source, []byte("room.Refuse(")) || bytes.Count(source, []byte("Refuse(errcode.")) > 0 {
			t.Errorf("%s makes a refusal whose words are in no catalogue", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			at := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return len(known[literal(e)]) > 0 })
			if at < 0 {
				continue
			}
			var passed []string
			for i := at + 1; i < len(call.Args); i += 2 {
				passed = append(passed, literal(call.Args[i]))
			}
			slices.Sort(passed)
			if id := literal(call.Args[at]); !slices.Equal(passed, known[id]) {
				t.Errorf("%s passes %v to %s, which takes %v", name, passed, id, known[id])
			}
			calls++
		}
	})
	if calls < 40 {
		t.Errorf("only %d calls were found", calls)
	}
}
