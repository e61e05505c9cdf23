package frontend

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/internal/words"
)

func getAsset(name string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, "/static/"+name, nil)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	http.StripPrefix("/static/", Assets()).ServeHTTP(w, r)
	return w
}

func renderPage(page Page) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	Render(w, httptest.NewRequest(http.MethodGet, "/", nil), http.StatusOK, page)
	return w
}

func TestAssetsHaveTheirMediaTypes(t *testing.T) {
	for name, want := range map[string]string{
		"js/page.js": "text/javascript", "css/base.css": "text/css", "icon.svg": "image/svg+xml",
		"words/en/home.js": "text/javascript",
	} {
		if got := getAsset(name, "Accept-Encoding", "gzip").Header().Get("Content-Type"); !strings.HasPrefix(got, want) {
			t.Errorf("%s is %q, want %s", name, got, want)
		}
	}
}

func TestAssetsAreCompressedOnlyForThoseWhoAccept(t *testing.T) {
	plain := getAsset("js/page.js").Body.String()
	packed, err := gzip.NewReader(getAsset("js/page.js", "Accept-Encoding", "br, GZIP;q=0.5").Body)
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(packed); err != nil || string(unpacked) != plain {
		t.Errorf("the compressed file differs from the plain one (error: %v)", err)
	}
	if getAsset("js/page.js", "Accept-Encoding", "gzip;q=0").Body.String() != plain {
		t.Error("a client that refuses gzip did not get the plain file")
	}
}

func TestAnUnchangedAssetIsNotSentAgain(t *testing.T) {
	tag := getAsset("js/page.js").Header().Get("ETag")
	if w := getAsset("js/page.js", "If-None-Match", tag); w.Code != http.StatusNotModified {
		t.Errorf("the same file got status %d", w.Code)
	}
	if w := getAsset("js/storage.js", "If-None-Match", tag); w.Code != http.StatusOK {
		t.Errorf("another file got status %d", w.Code)
	}
}

func TestOnlyFilesBelowStaticAreServed(t *testing.T) {
	for _, name := range []string{"", "js", "js/", "nothing.js", "../templates/home.html"} {
		if w := getAsset(name); w.Code != http.StatusNotFound {
			t.Errorf("%q got status %d", name, w.Code)
		}
	}
}

func TestEveryPageWorksUnderAPrefixAndAStrictPolicy(t *testing.T) {
	inline := regexp.MustCompile(`<style|\sstyle=|\son[a-z]+=|<script(?: type="\w+")?>`)
	link := regexp.MustCompile(`(?:href|src|action)="([^"#][^"]*)"`)
	for name := range pages() {
		w := renderPage(Page{Name: name, Root: "../../", Code: "7KXP4M", Round: 1})
		if w.Code != http.StatusOK {
			t.Fatalf("%s: status %d: %s", name, w.Code, w.Body)
		}
		if found := inline.FindString(w.Body.String()); found != "" {
			t.Errorf("%s has inline code: %s", name, found)
		}
		for _, match := range link.FindAllStringSubmatch(w.Body.String(), -1) {
			target, relative := strings.CutPrefix(match[1], "../../")
			if file, static := strings.CutPrefix(target, "static/"); !relative || static && getAsset(file).Code != http.StatusOK {
				t.Errorf("%s links to %s", name, match[1])
			}
		}
	}
}

func TestAPageIsInTheReadersLanguageAndLoadsItsTextsFirst(t *testing.T) {
	tags := map[string]string{"": "en", "tlh, *;q=0.1": "en"}
	for _, language := range words.All() {
		tags["tlh, "+language.Tag()+";q=0.8"] = language.Tag()
	}
	for accepted, tag := range tags {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
		r.Header.Set("Accept-Language", accepted)
		Render(w, r, http.StatusOK, Page{Name: "home", Root: "./"})
		head, _, _ := strings.Cut(w.Body.String(), `<script type="module"`)
		for _, want := range []string{`<html lang="` + tag + `"`, `<script defer src="./static/words/` + tag + `/home.js">`} {
			if !strings.Contains(head, want) {
				t.Errorf("for %q, %s is not before the module", accepted, want)
			}
		}
		if vary := w.Header().Values("Vary"); !slices.Contains(vary, "Accept-Language") || !slices.Contains(vary, "Cookie") {
			t.Errorf("Vary is %q", vary)
		}
	}
}

func TestAPageGetsOnlyTheTextsThatItCanShow(t *testing.T) {
	for key, want := range map[string][]string{
		"connection.lost":        {"console", "replay", "room", "wall"},
		"connection.lostHosting": {"console"},
		"code.malformed":         {"home", "missing"},
		"refusal.locked":         pageNames(),
		"page.description":       nil, // only templates have it
	} {
		got := slices.DeleteFunc(pageNames(), func(page string) bool {
			return !strings.Contains(getAsset("words/en/"+page+".js").Body.String(), `"`+key+`":`)
		})
		if !slices.Equal(got, want) {
			t.Errorf("%s goes to %v, want %v", key, got, want)
		}
	}
	console := getAsset("words/en/console.js").Body.String()
	for key := range words.English().Texts() {
		section, _, _ := strings.Cut(key, ".")
		want, fixed := map[string]bool{"classList": true, "flag": true, "export": false}[section]
		if served := strings.Contains(console, `"`+key+`":`); fixed && served != want {
			t.Errorf("the console gets %s: %t", key, served)
		}
	}
}

func TestEveryModuleIsInSomePagesBundle(t *testing.T) {
	var found []string
	for _, page := range pageNames() {
		whole, err := newBundle(page)
		if err != nil {
			t.Errorf("%s: %v", page, err)
		}
		found = append(append(found, whole.modules...), bundlePath(page))
	}
	for name := range assets() {
		if strings.HasPrefix(name, "js/") && !slices.Contains(found, name) {
			t.Errorf("no page imports %s", name)
		}
	}
}

func TestScriptsAndStylesAreServedWithoutTheirComments(t *testing.T) {
	comment := regexp.MustCompile(`(?m)^\s*//|/\*[* ]`)
	for name := range assets() {
		source, _ := files.ReadFile("static/" + name) // none, if the server makes it
		if _, err := shrink(name, source); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if comment.Match(getAsset(name).Body.Bytes()) {
			t.Errorf("%s has a comment", name)
		}
	}
}

func TestAStyleSheetIsServedWithThoseThatItImports(t *testing.T) {
	for name := range assets() {
		if strings.HasSuffix(name, ".css") && strings.Contains(getAsset(name).Body.String(), "@import") {
			t.Errorf("%s still imports another", name)
		}
	}
	if !strings.Contains(getAsset("css/room-match.css").Body.String(), ".team-badge") {
		t.Error("room-match.css lacks what it imports")
	}
}

func TestShrinkingBringsNoNewerSyntaxIntoTheCheckForOldBrowsers(t *testing.T) {
	script := getAsset("browser-check.js").Body.String()
	if !strings.Contains(script, "old-browser") || regexp.MustCompile("=>|`|\\?[.?]|\\b(let|const)\\b").MatchString(script) {
		t.Errorf("it is served as %s", script)
	}
}

func TestAMessageStaysText(t *testing.T) {
	body := renderPage(Page{Name: "missing", Message: "No room <b>X</b>"}).Body.String()
	if !strings.Contains(body, "No room &lt;b&gt;X&lt;/b&gt;") {
		t.Errorf("the message is missing or not escaped:\n%s", body)
	}
}

func TestAnUnknownPageIsAnError(t *testing.T) {
	if w := renderPage(Page{Name: "nothing"}); w.Code != http.StatusInternalServerError {
		t.Errorf("status %d", w.Code)
	}
}
