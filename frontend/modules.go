package frontend

import (
	"path"
	"regexp"
	"slices"
)

var importLine = regexp.MustCompile(`(?m)^(?:(?:import|export) [^;(=]*?from |import )"(\.[^"]+)";`)

// modulesOf lists a page's main module, and then all that it imports. A page names them all at once,
// which spares the browser a round trip for each level of imports.
func modulesOf(page string) []string { return addModule(nil, "js/"+page+"/main.js") }

func addModule(modules []string, name string) []string {
	source, err := files.ReadFile("static/" + name)
	if err != nil || slices.Contains(modules, name) {
		return modules
	}
	modules = append(modules, name)
	for _, match := range importLine.FindAllSubmatch(source, -1) {
		modules = addModule(modules, path.Join(path.Dir(name), string(match[1])))
	}
	return modules
}
