package frontend

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sliderace/sliderace/internal/words"
)

// Page says which page to render, and what it must know of the server.
type Page struct {
	// Name is "home", "learn", "practice", "room", "wall", "console", "replay" or "missing".
	Name string
	// Root is the relative URL of the site's root from this page, such as "./" or "../../". Every
	// URL on the page is built from it, so the site works under any path prefix.
	Root string
	// Code is the room's code, on a room's pages.
	Code string
	// Round is the round that a replay shows.
	Round int
	// Language is the tag of the page's language. If it is empty, the request decides.
	Language string
	// ShareBase is the absolute URL of the site's root, ending in "/", that other devices should
	// use. If it is empty, the page uses its own location.
	ShareBase string
	// SuggestedName is offered to a racer who has not chosen a name yet.
	SuggestedName string
	// NeedsHostKey makes the home page ask for the host key before it creates a room.
	NeedsHostKey bool
	// SignsIn tells a room's page that a portal says who its racer is, so that it asks for no name.
	SignsIn bool
	// Message tells the reader of "missing" why there is no such room or page. It is shown as it is.
	Message string
	// Preview, unless it is nil, is what a chat shows for a link to the page.
	Preview *Preview
}

// A Preview becomes a page's Open Graph and Twitter tags.
type Preview struct {
	// Title and Description are shown as they are.
	Title, Description string
	// Picture says what the picture shows. If it is empty, that is said in the page's language.
	Picture string
	// SiteRoot is the absolute URL of the site's root, ending in "/", for the picture's address.
	SiteRoot string
}

// Render writes a page with the given status. Unless the page names its language, that is the one in the
// address's "lang", or else in the cookie that the pages' picker sets, or else the best fit for
// Accept-Language. A name that has no template gets status 500.
func Render(w http.ResponseWriter, r *http.Request, status int, page Page) {
	language := words.Find(page.Language)
	if language == nil {
		language = words.OfPage(r)
	}
	body, err := execute(page, language)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	header := w.Header()
	if acceptsGzip(r) {
		body = compress(body)
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Language", language.Tag())
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	header.Add("Vary", "Accept-Language")
	header.Add("Vary", "Cookie")
	w.WriteHeader(status)
	_, _ = w.Write(body) // The reader has gone.
}

func execute(page Page, language *words.Language) ([]byte, error) {
	parse, ok := pages()[page.Name][language]
	if !ok {
		return nil, fmt.Errorf("there is no page named %q", page.Name)
	}
	parsed, err := parse()
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	err = parsed.ExecuteTemplate(&body, "layout", page)
	return body.Bytes(), err
}

// translations has a page's template in each language, which is parsed when first asked for.
type translations map[*words.Language]func() (*template.Template, error)

// pages maps a page's name to its templates.
var pages = sync.OnceValue(func() map[string]translations {
	found := map[string]translations{}
	for _, name := range pageNames() {
		found[name] = translations{}
		for _, language := range words.All() {
			found[name][language] = sync.OnceValues(func() (*template.Template, error) { return parsePage(name, language) })
		}
	}
	return found
})

func pageNames() []string {
	names, _ := fs.Glob(files, "templates/*.html") // The pattern is well formed.
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".html")
	}
	return names
}

func parsePage(name string, language *words.Language) (*template.Template, error) {
	styles := slices.DeleteFunc(
		[]string{"css/base.css", "css/parts.css", "css/board.css", "css/" + name + ".css", "css/contrast.css"},
		func(style string) bool { return assets()[style] == nil },
	)
	return template.New(name).Funcs(template.FuncMap{
		"styles":    func() []string { return styles },
		"script":    func() string { return bundlePath(name) },
		"catalogue": func() string { return cataloguePath(name, language) },
		"language":  language.Tag,
		"direction": language.Direction,
		"t":         func(id string, args ...any) string { return language.RenderIsolated(words.Say(id, args...)) },
	}).ParseFS(files, "templates/parts/*.html", "templates/"+name+".html")
}
