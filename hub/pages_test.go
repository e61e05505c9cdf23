package hub_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

func TestALinkOrCodeWorksHoweverItIsTypedOrPasted(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	code := site.CreateRoom().Code
	cyrillic := strings.NewReplacer("C", "С", "H", "Н", "K", "К", "M", "М", "P", "Р", "T", "Т", "X", "Х").Replace(code)
	for _, typed := range []string{strings.ToLower(code), code + ".", "(" + code + ")", code[:3] + " - " + code[3:], width.Widen.String(code), cyrillic, "\u200e" + code} {
		expect(t, "the code of "+typed, site.Snapshot(url.PathEscape(typed)).Code, code)
	}
	for path, want := range map[string]string{
		"/r/%s.": "/r/%s", "/r/%s).": "/r/%s", "/R/%s": "/r/%s", "/r/%s/watch!?x=1": "/r/%s/watch?x=1",
		"/r/%s/Watch": "/r/%s/watch", "/r/%s/replay/1,": "/r/%s/replay/1", "/r/%s/": "/r/%s", "/r/%s": "/r/%s",
	} {
		response, err := http.Get(site.URL + fmt.Sprintf(path, code))
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		expect(t, "where "+path+" leads", fmt.Sprint(response.StatusCode, " ", response.Request.URL.RequestURI()), "200 "+fmt.Sprintf(want, code))
	}
}

func TestOnlyTheNamedSitesMayFrameThePages(t *testing.T) {
	t.Parallel()
	for want, sites := range map[string][]string{"'none' DENY": nil, "https://a.example https://*.b.example ": {"https://a.example", "https://*.b.example"}} {
		header := hubtest.Start(t, hub.Config{FrameAncestors: sites}).Ask("GET /", "", "").Header
		_, ancestors, _ := strings.Cut(header.Get("Content-Security-Policy"), "frame-ancestors ")
		expect(t, "the ancestors, and the older header", ancestors+" "+header.Get("X-Frame-Options"), want)
	}
	for _, site := range []string{"*", "course.example", "https://a.example; script-src *", "https://a.example/course"} {
		_, err := hub.New(hub.Config{DataDir: t.TempDir(), FrameAncestors: []string{site}})
		expect(t, "the error for "+site+" names it", err != nil && strings.Contains(err.Error(), site), true)
	}
}

func TestTheSiteItselfMayFrameLearnAndNoOtherPage(t *testing.T) {
	t.Parallel()
	framing := func(site *hubtest.Site, path string) string {
		header := site.Ask("GET "+path, "", "").Header
		_, ancestors, _ := strings.Cut(header.Get("Content-Security-Policy"), "frame-ancestors ")
		return ancestors + " " + header.Get("X-Frame-Options")
	}
	site := hubtest.Start(t, hub.Config{})
	expect(t, "who may frame Learn", framing(site, "/learn?in=room"), "'self' SAMEORIGIN")
	room := "/r/" + site.CreateRoom().Code
	for _, path := range []string{"/", room, room + "/host", room + "/watch", "/learn/more"} {
		expect(t, "who may frame "+path, framing(site, path), "'none' DENY")
	}
	course := hubtest.Start(t, hub.Config{FrameAncestors: []string{"https://a.example"}})
	expect(t, "who may frame Learn in a course", framing(course, "/learn"), "'self' https://a.example ")
}

func TestLearnAndPracticeAreFoundHoweverTheyAreTyped(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	for path, page := range map[string]string{"/learn": "/learn", "/learn/": "/learn", "/Learn": "/learn", "/practice": "/practice", "/Practice/": "/practice"} {
		response, err := http.Get(site.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		expect(t, "where "+path+" leads", fmt.Sprint(response.StatusCode, " ", response.Request.URL.Path), "200 "+page)
	}
}
