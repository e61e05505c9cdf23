package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"
)

// Config says how a Hub runs. It needs DataDir or Redis.URL; every other field has a default.
type Config struct {
	// DataDir is the folder of the embedded log, which one Hub has at a time. It is made if need be.
	// With or without Redis, it also keeps the solver's tables.
	DataDir string
	// Redis, if it has a URL, holds the log in DataDir's place, and lets many Hubs serve the same rooms.
	Redis Redis

	// PublicURL is where people reach the Hub, with any path prefix, such as
	// https://school.example/race. Without it, links are built from each request.
	PublicURL string
	// LANURL stands in for a request's own address in links, when that is localhost, which other
	// devices cannot reach.
	LANURL string
	// TrustedProxies are the addresses whose X-Forwarded-For header is believed.
	TrustedProxies []netip.Prefix
	// HostKey, if set, must be shown to create a room.
	HostKey string
	// FrameAncestors are the origins, such as https://course.example, that may show the pages in a frame.
	FrameAncestors []string
	// HideMetrics leaves /metrics out of the Hub's routes. [Hub.Metrics] still serves them.
	HideMetrics bool

	// Identify, if set, says who a request is from, and then only those whom it knows can race, each in
	// their own seat. It returns the zero Person for someone who is not signed in, and an error if it
	// cannot tell just now. It is called as each WebSocket opens, from many goroutines, and the request's
	// context gives it five seconds.
	Identify func(*http.Request) (Person, error)
	// OnRound, if set, is told of each finished round once that is stored: at least once, and in order
	// within a room. It is told again if the round is voided later. Until it returns nil, it is called
	// again for as long as the room is in use, and whenever it next is. No race waits for it. Its
	// context gives it 30 seconds. docs/portal.md has the whole guarantee.
	OnRound func(context.Context, FinishedRound) error

	// KeepResults is how long a room with results or a class list is kept after its last use: 180 days by default.
	KeepResults time.Duration
	// KeepEmpty is the same for other rooms: 24 hours by default.
	KeepEmpty time.Duration
	Limits    Limits

	// Logger is slog.Default() if nil. It is never given a token.
	Logger *slog.Logger
}

// Redis says how to reach Redis or Valkey, 7.0 or later. docs/redis.md has the details.
type Redis struct {
	// URL is redis://user:password@host:port/db, or rediss:// for TLS.
	URL string
	// Mode is "single", the default, "sentinel" or "cluster".
	Mode string
	// Prefix begins every key and channel, so that deployments can share a server. The default is
	// "sliderace".
	Prefix string
	// CAFile holds the certificates to trust for TLS, in place of the system's.
	CAFile string
}

// Limits are one instance's. A field that is 0 has the default that its comment gives.
type Limits struct {
	Connections           int   // 50,000
	ConnectionsPerAddress int   // 5,000
	RoomBurst             int   // 100 new rooms from one address, and then one a second
	LiveRooms             int   // 20,000 rooms in use at once
	Spectators            int   // 5,000 in one room
	DataBytes             int64 // 8 GiB in DataDir, past which no room is created
}

var framingOrigin = regexp.MustCompile(`^https?://(\*\.)?[A-Za-z0-9.-]+(:\d+)?/?$`)

// withDefaults fills in the config and checks it.
func (c Config) withDefaults() (Config, error) {
	l := &c.Limits
	switch {
	case c.DataDir == "" && c.Redis.URL == "":
		return c, errors.New("the hub needs a data folder or a Redis URL")
	case min(l.Connections, l.ConnectionsPerAddress, l.RoomBurst, l.LiveRooms, l.Spectators) < 0 || l.DataBytes < 0:
		return c, errors.New("a limit cannot be negative")
	case c.KeepResults < 0 || c.KeepEmpty < 0:
		return c, errors.New("the time to keep rooms cannot be negative")
	}
	for _, origin := range c.FrameAncestors {
		if !framingOrigin.MatchString(origin) {
			return c, fmt.Errorf("a frame ancestor must look like https://course.example or https://*.school.example, not %q", origin)
		}
	}
	l.Connections = cmp.Or(l.Connections, 50_000)
	l.ConnectionsPerAddress = cmp.Or(l.ConnectionsPerAddress, 5_000)
	l.RoomBurst = cmp.Or(l.RoomBurst, 100)
	l.LiveRooms = cmp.Or(l.LiveRooms, 20_000)
	l.Spectators = cmp.Or(l.Spectators, 5_000)
	l.DataBytes = cmp.Or(l.DataBytes, 8<<30)
	c.KeepResults = cmp.Or(c.KeepResults, 180*24*time.Hour)
	c.KeepEmpty = cmp.Or(c.KeepEmpty, 24*time.Hour)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	return c, nil
}

// parseSiteURL reads the address of the site's root, or returns nil for none.
func parseSiteURL(what, text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	site, err := url.Parse(text)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || site.Host == "" ||
		site.User != nil || site.RawQuery != "" || site.Fragment != "" {
		return nil, fmt.Errorf("the %s must look like https://school.example or http://10.0.0.5:8080/race", what)
	}
	site.Path, site.RawPath = strings.TrimRight(site.Path, "/"), ""
	return site, nil
}
