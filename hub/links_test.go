package hub_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

func TestARoomsLinkWorksFromOtherDevices(t *testing.T) {
	t.Parallel()
	lan := hubtest.Start(t, hub.Config{LANURL: "http://192.0.2.7:8080"})
	public := hubtest.Start(t, hub.Config{PublicURL: "https://school.example/race/"})
	for _, c := range []struct {
		site       *hubtest.Site
		path, want string
		headers    []string
	}{
		{lan, "", "http://192.0.2.7:8080", []string{"Host", "localhost:8080"}},
		{lan, "", "http://192.0.2.7:8080", []string{"Host", "[::1]:8080"}},
		{lan, "", "http://laptop.local:8080", []string{"Host", "laptop.local:8080"}},
		{lan, "", "https://proxy.example:8443/race", []string{
			"X-Forwarded-Host", "proxy.example:8443", "X-Forwarded-Proto", "https", "X-Forwarded-Prefix", "/race",
		}},
		{public, "", "https://school.example/race", nil},
		{public, "/race", "https://school.example/race", nil},
	} {
		var created client.CreatedRoom
		c.site.Ask("POST "+c.path+"/api/rooms", "", "", c.headers...).Into(&created)
		expect(t, "the link", created.URL, c.want+"/r/"+created.Code)

		qr := func(query string) string {
			return string(c.site.Ask("GET "+c.path+"/r/"+created.Code+"/qr.svg"+query, "", "", c.headers...).Body)
		}
		expect(t, "the QR code is the link's", qr("") == qr("?link="+created.URL) && strings.HasPrefix(qr(""), "<svg"), true)
	}
	expect(t, "the prefix alone leads to", public.Ask("GET /race", "", "").Header.Get("Location"), "./race/")
	expect(t, "a trailing slash leads to", lan.Ask("GET /r/CDFHJK/", "", "").Header.Get("Location"), "../../r/CDFHJK")
}

func TestAnotherProgramCanMountTheHubUnderAPrefix(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/games/race/", http.StripPrefix("/games/race", hubtest.Start(t, hub.Config{}).Hub))
	server := httptest.NewServer(mux)
	defer server.Close()

	created, err := client.Server{URL: server.URL + "/games/race", HTTPClient: server.Client()}.CreateRoom(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the link", created.URL, server.URL+"/games/race/r/"+created.Code)
	racer, err := client.Join(t.Context(), created.URL, client.Options{Name: "Ada"})
	if err != nil {
		t.Fatal(err)
	}
	racer.Close()
	page, err := server.Client().Get(created.URL + "/watch")
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if body, _ := io.ReadAll(page.Body); !strings.Contains(string(body), `"../../static/`) {
		t.Errorf("the page does not link to its files by a relative path: %s", body)
	}
}

func TestProbesAndMetricsRoutes(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{HideMetrics: true})
	expect(t, "hidden metrics", site.Ask("GET /metrics", "", "").Outcome(), "404")
	expect(t, "ready", site.Ask("GET /readyz", "", "").Outcome(), "200")
	if err := site.Hub.Shutdown(t.Context()); err != nil {
		t.Fatal(err)
	}
	expect(t, "ready after Shutdown", site.Ask("GET /readyz", "", "").Outcome(), "503 unavailable")
	expect(t, "a room after Shutdown", site.Ask("POST /api/rooms", "", "").Outcome(), "503 unavailable")
	expect(t, "alive after Shutdown", site.Ask("GET /healthz", "", "").Outcome(), "200")
}

func TestABadConfigIsRefused(t *testing.T) {
	for cause, config := range map[string]hub.Config{
		"data folder": {},
		"public URL":  {DataDir: t.TempDir(), PublicURL: "school.example/race"},
		"negative":    {DataDir: t.TempDir(), Limits: hub.Limits{Spectators: -1}},
	} {
		if _, err := hub.New(config); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gives %v", config, err)
		}
	}
}
