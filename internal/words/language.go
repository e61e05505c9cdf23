package words

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

//go:embed languages
var files embed.FS

// A Language is one catalogue. It is safe for concurrent use.
type Language struct {
	tag   language.Tag
	texts map[string]string // by id, with any plural suffix
}

// Tag is the language's BCP 47 name, such as "en".
func (l *Language) Tag() string { return l.tag.String() }

// Texts gives every text by its id and plural suffix: English ones where the language has none.
func (l *Language) Texts() map[string]string {
	texts := maps.Clone(English().texts)
	maps.Copy(texts, l.texts)
	return texts
}

// English is the language of programs and logs, and the one that has every text.
func English() *Language { return All()[0] }

// All lists the languages, English first.
var All = sync.OnceValue(func() []*Language {
	all := []*Language{load("en")}
	entries, _ := fs.ReadDir(files, "languages") // the folder is embedded
	for _, entry := range entries {
		if tag := strings.TrimSuffix(entry.Name(), ".json"); tag != "en" {
			all = append(all, load(tag))
		}
	}
	return all
})

var matcher = sync.OnceValue(func() language.Matcher {
	var tags []language.Tag
	for _, l := range All() {
		tags = append(tags, l.tag)
	}
	return language.NewMatcher(tags)
})

// Match gives the language that best fits a tag or an Accept-Language header, or else English.
func Match(wanted string) *Language {
	const longest = 256 // bytes: a client chooses the text, and matching costs more than its length
	_, index := language.MatchStrings(matcher(), wanted[:min(len(wanted), longest)])
	return All()[index]
}

func load(tag string) *Language {
	var tree map[string]any
	data, err := files.ReadFile("languages/" + tag + ".json")
	if err == nil {
		err = json.Unmarshal(data, &tree)
	}
	if err != nil {
		panic(fmt.Sprintf("words: the catalogue %s: %v", tag, err)) // the tests load every one
	}
	l := &Language{tag: language.MustParse(tag), texts: map[string]string{}}
	l.add("", tree)
	return l
}

// add flattens nested objects into ids with dots.
func (l *Language) add(prefix string, tree map[string]any) {
	for key, value := range tree {
		if branch, ok := value.(map[string]any); ok {
			l.add(prefix+key+".", branch)
		} else if text := value.(string); text != "" { // Weblate leaves an untranslated text empty
			l.texts[prefix+key] = text
		}
	}
}
