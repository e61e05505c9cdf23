package compat

import (
	"go/ast"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
)

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z][\w-]*)  +\S`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)(=?)(\S*).*?(?:\(\$(\w+)\)\.)?$`)
	// Where a flag has no default, its help shows a word in capitals.
	defaultValue = regexp.MustCompile(`[a-z\d]`)
)

// commands is shared by the tests, to build the program once.
var commands struct {
	sync.Mutex
	surface []string
}

// commandSurface lists the commands, flags, defaults and variables in the real program's help.
func commandSurface(t *testing.T) []string {
	commands.Lock()
	defer commands.Unlock()
	if commands.surface != nil {
		return commands.surface
	}
	dependOn(t, "cmd/sliderace")
	program := filepath.Join(t.TempDir(), "sliderace.exe")
	runGo(t, "build", "-ldflags=-s -w", "-buildvcs=false", "-o", program, "./cmd/sliderace")
	help := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, append(args, "--help")...)
		cmd.Env = append(os.Environ(), "COLUMNS=1000") // a line for each flag
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	var surface []string
	for _, match := range commandLine.FindAllStringSubmatch(help(), -1) {
		command := match[1]
		surface = append(surface, "command "+command)
		for _, match := range flagLine.FindAllStringSubmatch(help(command), -1) {
			short, long, takesValue, value, variable := match[1], match[2], match[3], match[4], match[5]
			surface = append(surface, strings.Join([]string{"flag", command, long + takesValue}, " "))
			if defaultValue.MatchString(value) {
				surface = append(surface, strings.Join([]string{"default", command, long, strings.Trim(value, `"`)}, " "))
			}
			if short != "" {
				surface = append(surface, strings.Join([]string{"flag", command, short}, " "))
			}
			if variable != "" {
				surface = append(surface, strings.Join([]string{"variable", command, variable, long}, " "))
			}
		}
	}
	commands.surface = surface
	return surface
}

// loadReportSurface lists the fields that load --json prints.
func loadReportSurface(t *testing.T) (surface []string) {
	inspect(t, "cmd/sliderace/internal/load", func(node ast.Node) {
		if field, ok := node.(*ast.Field); ok && field.Tag != nil {
			surface = append(surface, "output load --json "+jsonName(reflect.StructTag(text(field.Tag))))
		}
	})
	return surface
}
