package frontend

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sliderace/sliderace/internal/words"
)

// An id is always one whole string in a script.
var quotedID = regexp.MustCompile(`"([a-z]\w*(?:\.\w+)+)"`)

// cataloguePath is where, below static/, a page's texts in a language are served.
func cataloguePath(page string, language *words.Language) string {
	return "words/" + language.Tag() + "/" + page + ".js"
}

// catalogueScript hands js/words.js the texts that a page's script names, and those that the server
// may send it as phrases. It is a classic script, so that the texts are there before any module runs,
// and no module has to wait for them.
func catalogueScript(page string, script []byte, language *words.Language) []byte {
	named := map[string]bool{}
	for _, match := range quotedID.FindAllSubmatch(script, -1) {
		named[string(match[1])] = true
	}
	texts := language.Texts()
	maps.DeleteFunc(texts, func(key, _ string) bool {
		id := words.ID(key)
		return !named[id] && !serverMaySay(page, id)
	})
	var languages [][2]string
	for _, each := range words.All() {
		languages = append(languages, [2]string{each.Tag(), each.Name()})
	}
	slices.SortFunc(languages, func(a, b [2]string) int { return strings.Compare(a[1], b[1]) })
	catalogue, _ := json.Marshal(map[string]any{"language": language.Tag(), "direction": language.Direction(), "languages": languages, "texts": texts}) // Strings always encode.
	return fmt.Appendf(nil, "globalThis.catalogue = %s;\n", catalogue)
}

func serverMaySay(page, id string) bool {
	section, _, _ := strings.Cut(id, ".")
	return section == "refusal" || section == "flag" || section == "classList" && page == "console"
}
