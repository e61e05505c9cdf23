package frontend

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/sliderace/sliderace/internal/words"
)

// cataloguePath is where, below static/, a language's texts are served.
func cataloguePath(language *words.Language) string {
	return "words/" + language.Tag() + ".js"
}

// catalogueScript hands a language's texts to js/words.js. It is a classic script, so that the texts
// are there before any module runs, and no module has to wait for them.
func catalogueScript(language *words.Language) []byte {
	texts := language.Texts()
	maps.DeleteFunc(texts, func(id, _ string) bool { return strings.HasPrefix(id, "export.") })
	catalogue, _ := json.Marshal(map[string]any{"language": language.Tag(), "texts": texts}) // Strings always encode.
	return fmt.Appendf(nil, "globalThis.catalogue = %s;\n", catalogue)
}
