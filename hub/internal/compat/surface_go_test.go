package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func runGo(t *testing.T, args ...string) []byte {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = root, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
	}
	return out
}

// dependOn tells go test, which sees only the files that this process opens, to forget its cached
// result when the code in a folder changes.
func dependOn(t *testing.T, dir string) { inspect(t, dir, func(ast.Node) {}) }

// goSurface lists what other modules can use of each package that they can import.
func goSurface(t *testing.T) (surface []string) {
	module := strings.TrimSpace(string(runGo(t, "list", "-m"))) + "/"
	exports := map[string]string{}
	var public []string
	for listing := json.NewDecoder(bytes.NewReader(runGo(t, "list", "-export", "-json=ImportPath,Name,Export", "./..."))); listing.More(); {
		var p struct{ ImportPath, Name, Export string }
		must(t, listing.Decode(&p))
		exports[p.ImportPath] = p.Export
		if p.Name != "main" && !strings.Contains(p.ImportPath+"/", "/internal/") {
			public = append(public, p.ImportPath)
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range public {
		dir := strings.TrimPrefix(path, module)
		dependOn(t, filepath.FromSlash(dir))
		pkg, err := compiled.Import(path)
		must(t, err)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				for _, line := range describe(pkg.Scope().Lookup(name)) {
					surface = append(surface, "go "+dir+"."+name+strings.ReplaceAll(line, module, ""))
				}
			}
		}
	}
	return surface
}

// describe gives what follows an object's name, in a line for each thing that a program could rely on.
func describe(o types.Object) []string {
	switch o := o.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %s", spell(o.Type()), o.Val().ExactString())}
	case *types.Var:
		return []string{" var " + spell(o.Type())}
	case *types.Func:
		return []string{" " + spell(o.Type())}
	}
	var lines []string
	if fields, ok := o.Type().Underlying().(*types.Struct); ok {
		lines = append(lines, " type struct")
		for field := range fields.Fields() {
			if field.Exported() && field.Embedded() {
				lines = append(lines, " embeds "+spell(field.Type()))
			} else if field.Exported() {
				lines = append(lines, "."+field.Name()+" field "+spell(field.Type()))
			}
		}
	} else {
		// An interface is one line, since a further method breaks those who implement it.
		lines = append(lines, " type "+spell(o.Type().Underlying()))
	}
	if types.Comparable(o.Type()) {
		lines = append(lines, " is comparable")
	}
	ofValue := types.NewMethodSet(o.Type())
	for method := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
		if m := method.Obj(); m.Exported() && ofValue.Lookup(m.Pkg(), m.Name()) != nil {
			lines = append(lines, "."+m.Name()+" method "+spell(m.Type()))
		} else if m.Exported() {
			lines = append(lines, "."+m.Name()+" pointer method "+spell(m.Type()))
		}
	}
	return lines
}

// spell leaves out the names of parameters and results, which no caller can depend on.
func spell(t types.Type) string { return types.TypeString(unnamed(t), nil) }

func unnamed(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok || signature.TypeParams() != nil {
		return t
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for v := range tuple.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", unnamed(v.Type())))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic())
}
