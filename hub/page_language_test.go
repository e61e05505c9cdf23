package hub_test

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/internal/words"
)

// inPage gives the attribute's value that follows a piece of markup.
func inPage(page hubtest.Answer, before string) string {
	found := regexp.MustCompile(regexp.QuoteMeta(before) + `"([^"]*)"`).FindSubmatch(page.Body)
	if found == nil {
		return ""
	}
	return html.UnescapeString(string(found[1]))
}

func TestTheAddressBeatsTheCookieWhichBeatsTheBrowser(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	room := "/r/" + site.CreateRoom().Code
	for _, c := range []struct{ query, cookie, accepted, want string }{
		{"", "", "", "en"},
		{"", "", "tlh, es-MX;q=0.8, en;q=0.5", "es"},
		{"", "sliderace.language=de", "es", "de"},
		{"", "sliderace.language=en", "es", "en"},
		{"", "sliderace.language=tlh", "es", "es"},
		{"?lang=ar", "sliderace.language=de", "es", "ar"},
		{"?lang=en", "sliderace.language=de", "es", "en"},
		{"?lang=zh-CN", "", "es", "zh-Hans"},
		{"?lang=tlh", "sliderace.language=de", "es", "de"},
		{"?lang=%22%3E", "", "es", "es"},
	} {
		for _, path := range []string{"/", "/learn", "/practice", "/nowhere", "/r/222222", room, room + "/host", room + "/watch", room + "/replay/1"} {
			page := site.Ask("GET "+path+c.query, "", "", "Cookie", c.cookie, "Accept-Language", c.accepted)
			said := []string{inPage(page, "<html lang="), page.Header.Get("Content-Language")}
			if !slices.Equal(said, []string{c.want, c.want}) || !strings.Contains(inPage(page, "<script defer src="), "/words/"+c.want+"/") {
				t.Errorf("%s with %+v is in %q", path, c, said)
			}
			if name := inPage(page, "data-suggested-name="); path == room && !isFriendlyIn(c.want, name) {
				t.Errorf("with %+v, the suggested name is %q", c, name)
			}
			vary, validators := page.Header.Values("Vary"), page.Header.Get("ETag")+page.Header.Get("Last-Modified")
			if !slices.Contains(vary, "Cookie") || !slices.Contains(vary, "Accept-Language") || page.Header.Get("Cache-Control") != "no-cache" || validators != "" {
				t.Errorf("a cache may keep %s in the wrong language: %v", path, page.Header)
			}
			expect(t, "the cookie that "+path+" sets", page.Header.Get("Set-Cookie"), "")
		}
	}
}

func TestATidiedAddressKeepsItsLanguage(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	for _, path := range []string{"/learn/", "/Practice", "/r/" + site.CreateRoom().Code + "/"} {
		if to := site.Ask("GET "+path+"?lang=de", "", "").Header.Get("Location"); !strings.HasSuffix(to, "?lang=de") {
			t.Errorf("%s leads to %q", path, to)
		}
	}
}

func TestALanguagesTextsDependOnTheirAddressAlone(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	tags := []string{`"none"`}
	for _, l := range words.All() {
		route := "GET /static/words/" + l.Tag() + "/room.js"
		plain := site.Ask(route, "", "", "If-None-Match", strings.Join(tags, ", "))
		if plain.Status != 200 || !strings.Contains(string(plain.Body), `"language":"`+l.Tag()+`"`) {
			t.Errorf("%s, after the other languages, gives %d %.40s", route, plain.Status, plain.Body)
		}
		tags = append(tags, plain.Header.Get("ETag"))
		again := site.Ask(route+"?lang=ar", "", "", "If-None-Match", plain.Header.Get("ETag"), "Cookie", "sliderace.language=de", "Accept-Language", "es")
		expect(t, route+" for another reader", again.Status, 304)
	}
}

func TestTheWallAndAPreviewAreInTheRoomsLanguage(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	room := "GET /r/" + site.CreateRoom(`"language":"es"`).Code
	// A page does not wait for a room that is slow to answer.
	for _, c := range []struct{ query, cookie, want string }{
		{"", "sliderace.language=de", "es"},
		{"", "sliderace.language=de; sliderace.wall-language=ar", "ar"},
		{"?lang=en", "sliderace.wall-language=ar", "en"},
	} {
		hubtest.Eventually(t, "the wall is in "+c.want, func() bool {
			return inPage(site.Ask(room+"/watch"+c.query, "", "", "Cookie", c.cookie), "<html lang=") == c.want
		})
	}
	var page hubtest.Answer
	preview := func(reader string) string {
		page = site.Ask(room, "", "", "Accept-Language", reader)
		return inPage(page, `"og:description" content=`) + inPage(page, `"og:image:alt" content=`)
	}
	hubtest.Eventually(t, "a German reader gets a Spanish one's preview", func() bool { return preview("es") == preview("de") })
	expect(t, "the page around it", inPage(page, "<html lang="), "de")
	expect(t, "its picture", inPage(page, `"og:image:alt" content=`), words.Find("es").Text("preview.picture"))
}

func TestTheAPIIsEnglishUnlessItsAddressAsks(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom(`"language":"de"`)
	for _, route := range []string{"GET /api/nowhere?", "GET /api/rooms/" + created.Code + "/results?format=csv&"} {
		english := string(site.Ask(route+"lang=en", created.HostToken, "").Body)
		unasked := site.Ask(route, created.HostToken, "", "Cookie", "sliderace.language=zh-Hans", "Accept-Language", "zh-Hans")
		expect(t, route, string(unasked.Body), english)
		if asked := string(site.Ask(route+"lang=zh-Hans", created.HostToken, "").Body); asked == english {
			t.Errorf("%s in Chinese is %s", route, asked)
		}
	}
}
