package words

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/unicode/bidi"
)

//go:embed languages
var files embed.FS

// A Language is one catalogue. It is safe for concurrent use.
type Language struct {
	tag   language.Tag
	texts map[string]string // by id, with any plural suffix

	nameParts nameParts
}

// Tag is the language's BCP 47 name, such as "en".
func (l *Language) Tag() string { return l.tag.String() }

// Name is what the language calls itself.
func (l *Language) Name() string { return l.Text("language.name") }

// Direction is "rtl" or "ltr", as in HTML.
func (l *Language) Direction() string {
	if first, _ := bidi.LookupString(l.Name()); first.Class() == bidi.R || first.Class() == bidi.AL {
		return "rtl"
	}
	return "ltr"
}

// DecimalSeparator goes with the digits of the tiles, which are the same in every language.
func (l *Language) DecimalSeparator() string {
	latinDigits, _ := l.tag.SetTypeForKey("nu", "latn") // the key and the type are well formed
	return strings.Trim(message.NewPrinter(latinDigits).Sprintf("%.1f", 0.5), "05")
}

// Texts gives every text by its id and plural suffix: English ones for the ids that the language lacks.
func (l *Language) Texts() map[string]string {
	has := map[string]bool{}
	for key := range l.texts {
		has[ID(key)] = true
	}
	texts := maps.Clone(English().texts)
	maps.DeleteFunc(texts, func(key, _ string) bool { return has[ID(key)] })
	maps.Copy(texts, l.texts)
	return texts
}

// ID is a text's key without its plural suffix.
func ID(key string) string {
	id, _, _ := strings.Cut(key, "_")
	return id
}

// English is the language of programs and logs, and the one that has every text.
// It is loaded alone, since every command needs it at start-up.
var English = sync.OnceValue(func() *Language { return load("en") })

// All lists the languages, English first.
var All = sync.OnceValue(func() []*Language {
	all := []*Language{English()}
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

// Find gives the language with exactly this tag, or nil.
func Find(tag string) *Language {
	if i := slices.IndexFunc(All(), func(l *Language) bool { return l.Tag() == tag }); i >= 0 {
		return All()[i]
	}
	return nil
}

// Match gives the language that best fits a tag or an Accept-Language header, or else English.
func Match(wanted string) *Language { return cmp.Or(fit(wanted), English()) }

const longestWish = 256 // bytes: a client chooses the text, and matching costs more than its length

// fit gives nil if no language fits.
func fit(wanted string) *Language {
	// One tag that the library does not know would spoil the whole list.
	wishes := slices.DeleteFunc(strings.Split(wanted[:min(len(wanted), longestWish)], ","), func(wish string) bool {
		_, _, err := language.ParseAcceptLanguage(wish)
		return err != nil
	})
	tags, _, err := language.ParseAcceptLanguage(strings.Join(wishes, ","))
	if err != nil || len(tags) == 0 {
		return nil
	}
	if _, index, confidence := matcher().Match(tags...); confidence != language.No {
		return All()[index]
	}
	return nil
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
	l.nameParts = l.readNameParts()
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
