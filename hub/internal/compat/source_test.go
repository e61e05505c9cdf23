package compat

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// inspect visits the product's code in one folder of the repository.
func inspect(t *testing.T, dir string, visit func(ast.Node)) {
	t.Helper()
	for _, path := range glob(t, filepath.Join(root, dir, "*.go")) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		must(t, err)
		for node := range ast.Preorder(file) {
			visit(node)
		}
	}
}

// text is the value of a string literal, or else empty.
func text(node ast.Node) (value string) {
	if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		value, _ = strconv.Unquote(literal.Value)
	}
	return value
}

// constant is the literal that a name is declared as.
func constant(t *testing.T, dir, name string) (value string) {
	t.Helper()
	inspect(t, dir, func(node ast.Node) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == name && len(spec.Values) == 1 {
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
				value = literal.Value
			}
		}
	})
	if value == "" {
		t.Fatalf("%s has no constant %s", dir, name)
	}
	return value
}
