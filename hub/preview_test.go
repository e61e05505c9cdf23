package hub_test

import (
	"bytes"
	"fmt"
	"html"
	"image/png"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

const plainTitle = "Join a sliding puzzle race"

var previewTag = regexp.MustCompile(`<meta (?:property|name)="((?:og|twitter):[^"]+)" content="([^"]*)">`)

func previewOf(page []byte) map[string]string {
	tags := map[string]string{}
	for _, match := range previewTag.FindAllSubmatch(page, -1) {
		tags[string(match[1])] = html.UnescapeString(string(match[2]))
	}
	return tags
}

// awaitTitle asks again, since a room on a busy machine may be too slow for its page.
func awaitTitle(t *testing.T, site *hubtest.Site, code, title string) (page []byte) {
	t.Helper()
	hubtest.Eventually(t, "the preview says "+title, func() bool {
		page = site.Ask("GET /r/"+code, "", "").Body
		tags := previewOf(page)
		return tags["og:title"] == title && tags["twitter:title"] == title && tags["og:description"] != ""
	})
	return page
}

func TestALinkSaysWhatItsRoomIsAndStartsNothing(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	awaitTitle(t, site, site.CreateRoom(hubtest.Member("title", `7b "Maths" <i>`)).Code, `7b "Maths" <i>`)
	for kind, title := range map[string]string{"friends": "A sliding puzzle race is open", "classroom": "Sliding puzzle homework is open"} {
		created := site.CreateRoom(hubtest.Member("kind", kind), `"openSeconds":3600`)
		awaitTitle(t, site, created.Code, plainTitle)
		host := site.Host(created)
		host.Say(`{"type":"start"}`)
		awaitTitle(t, site, created.Code, title)
		if seen := site.Snapshot(created.Code); seen.RacerCount != 0 || seen.Round != 1 {
			t.Errorf("the room is now %+v", seen)
		}
		for _, page := range []string{"/host", "/watch"} {
			expect(t, "the tags of "+page, len(previewOf(site.Ask("GET /r/"+created.Code+page, "", "").Body)), 0)
		}
		host.Say(`{"type":"end"}`)
		awaitTitle(t, site, created.Code, plainTitle)
	}
}

func TestAChallengesLinkHasItsScoreAndNoNameOrSeed(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	const seed = "hush-hush"
	size := puzzle.Size{Width: 3, Height: 3}
	scramble, _ := puzzle.Scramble(seed, size, puzzle.Uniform)
	rush, _ := puzzle.Rush(seed, size)
	for title, run := range map[string]struct {
		board puzzle.Board
		ms    int
		more  string
	}{
		"Can you beat 42.1 s?":  {scramble, 42_190, ""},
		"Can you beat 1:05.0?":  {scramble, 65_010, ""},
		"Can you beat 1 board?": {rush[0], 5000, `,"rush":true,"limitSeconds":60`},
	} {
		letters := hubtest.Solution(t, run.board.Tiles())
		at := make([]int, len(letters))
		for i := range at {
			at[i] = run.ms * (i + 1) / len(at)
		}
		var created client.CreatedRoom
		body := fmt.Sprintf(`{"name":"Zebedee","seed":%q,"width":3,"height":3,"letters":%q,%s%s}`, seed, letters, hubtest.Member("at", at), run.more)
		site.Ask("POST /api/challenges", "", body).Into(&created)
		if page := string(awaitTitle(t, site, created.Code, title)); strings.Contains(page, "Zebedee") || strings.Contains(page, seed) {
			t.Errorf("%s: the page tells too much:\n%s", title, page)
		}
		seen := site.Snapshot(created.Code)
		expect(t, "the only racer is the sender", len(seen.Racers) == 1 && seen.Racers[0].State == room.Solved, true)
	}
}

func TestThePreviewsPictureIsFoundUnderAnyPrefix(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	public := hubtest.Start(t, hub.Config{PublicURL: "https://school.example/games/race"})
	for _, path := range []string{"/", "/r/" + public.CreateRoom().Code} {
		expect(t, "the picture of "+path, previewOf(public.Ask("GET /games/race"+path, "", "").Body)["og:image"], "https://school.example/games/race/static/preview.png")
	}
	proxied := site.Ask("GET /", "", "", "X-Forwarded-Proto", "https", "X-Forwarded-Host", "a.example", "X-Forwarded-Prefix", "/b")
	expect(t, "the picture behind a proxy", previewOf(proxied.Body)["twitter:image"], "https://a.example/b/static/preview.png")

	get := func(url string) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		http.StripPrefix("/mounted", site.Hub).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, url, nil))
		return answer
	}
	address := previewOf(get("/mounted/r/" + site.CreateRoom().Code).Body.Bytes())["og:image"]
	expect(t, "the picture in another program", address, "http://example.com/mounted/static/preview.png")
	picture := get(address)
	shape, err := png.DecodeConfig(bytes.NewReader(picture.Body.Bytes()))
	expect(t, "the picture", fmt.Sprint(shape.Width, shape.Height, err, picture.Body.Len() < 64<<10), "1200 630 <nil> true")
	expect(t, "its headers", picture.Header().Get("Content-Type")+" "+picture.Header().Get("Cross-Origin-Resource-Policy"), "image/png cross-origin")
}

func TestARoomsPageIsServedWhileRedisIsFrozen(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	site := hubtest.Start(t, hub.Config{Redis: hub.Redis{URL: redis.URL}})
	created := site.CreateRoom(`"title":"Friday"`)
	site.Host(created)
	awaitTitle(t, site, created.Code, "Friday")
	redis.Freeze()
	defer redis.Thaw()
	// The room waits two seconds for Redis, and would then give its own title.
	awaitTitle(t, site, created.Code, plainTitle)
}
