package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/sliderace/sliderace/hub"
)

// drainTimeout leaves a margin within the 10 s that container engines allow by default.
const drainTimeout = 7 * time.Second

type serveCmd struct {
	Addr           string   `env:"SLIDERACE_ADDR" default:":8080" help:"The address to listen on. With --domain, the default is :443."`
	PublicURL      string   `env:"SLIDERACE_PUBLIC_URL" placeholder:"URL" help:"Where people reach the server, with any path prefix. Links and QR codes use it."`
	MetricsAddr    string   `env:"SLIDERACE_METRICS_ADDR" placeholder:"ADDR" help:"Serve /metrics on this address, and not on the public one."`
	TrustedProxies []string `env:"SLIDERACE_TRUSTED_PROXIES" placeholder:"CIDR" help:"The proxies whose X-Forwarded-For header is believed."`
	FrameAncestors []string `env:"SLIDERACE_FRAME_ANCESTORS" placeholder:"ORIGIN" help:"Sites that may show the pages in a frame, such as https://course.example."`
	HostKey        string   `env:"SLIDERACE_HOST_KEY" placeholder:"KEY" help:"Let only those who know this key create rooms."`
	LogJSON        bool     `env:"SLIDERACE_LOG_JSON" help:"Write the log as JSON."`

	tlsFlags
	dataFlags
	redisFlags
	KeepResults longDuration `env:"SLIDERACE_KEEP_RESULTS" placeholder:"180d" group:"Storage" help:"How long a room with results or a class list is kept after its last use."`
	KeepEmpty   longDuration `env:"SLIDERACE_KEEP_EMPTY" placeholder:"24h" group:"Storage" help:"How long any other room is kept after its last use."`

	MaxConnections           int   `env:"SLIDERACE_MAX_CONNECTIONS" placeholder:"50000" group:"Limits" help:"Connections to this instance."`
	MaxConnectionsPerAddress int   `env:"SLIDERACE_MAX_CONNECTIONS_PER_ADDRESS" placeholder:"5000" group:"Limits" help:"Connections from one address, which may be a whole school."`
	RoomBurst                int   `env:"SLIDERACE_ROOM_BURST" placeholder:"100" group:"Limits" help:"Rooms that one address may create at once; then one a second."`
	MaxLiveRooms             int   `env:"SLIDERACE_MAX_LIVE_ROOMS" placeholder:"20000" group:"Limits" help:"Rooms in use on this instance."`
	MaxSpectators            int   `env:"SLIDERACE_MAX_SPECTATORS" placeholder:"5000" group:"Limits" help:"Spectators of one room on this instance."`
	MaxDataMB                int64 `env:"SLIDERACE_MAX_DATA_MB" name:"max-data-mb" placeholder:"8192" group:"Limits" help:"MiB in the data folder, past which no room is created."`
}

func (c *serveCmd) Run(ctx context.Context, con *console, line *kong.Context) error {
	if c.Domain != "" && !hasAddr(line) {
		c.Addr, c.HTTPAddr = httpsAddr, cmp.Or(c.HTTPAddr, ":80")
	}
	config, err := c.hubConfig(con)
	if err = cmp.Or(err, c.check()); err != nil {
		return err
	}
	secure, err := c.newHTTPS(config.Logger)
	if err != nil {
		return err
	}
	// The ports come first: a busy one must leave the data untouched.
	listeners := map[string]net.Listener{}
	for _, at := range [][2]string{{"--addr", c.Addr}, {"--metrics-addr", c.MetricsAddr}, {"--http-addr", c.HTTPAddr}} {
		if flag, addr := at[0], at[1]; addr != "" || flag == "--addr" {
			if listeners[flag], err = listenOn(flag, addr); err != nil {
				return err
			}
			defer listeners[flag].Close()
		}
	}
	local, lan := siteURLs(listeners["--addr"].Addr())
	if secure != nil { // a certificate is for a name, and not for those addresses
		local, lan = cmp.Or(c.PublicURL, httpsURL(local, c.Domain)), ""
	}
	config.LANURL = lan
	h, err := hub.New(config)
	if err != nil {
		return err
	}

	metrics := http.NewServeMux()
	metrics.Handle("GET /metrics", h.Metrics())
	handlers := map[string]http.Handler{"--addr": h, "--metrics-addr": metrics}
	if secure != nil {
		listeners["--addr"], handlers["--http-addr"] = tls.NewListener(listeners["--addr"], secure.config), secure.plain
		go secure.obtain(ctx)
	}
	failed := make(chan error, len(listeners))
	var servers []*http.Server
	for flag, listener := range listeners {
		server := newServer(handlers[flag], config.Logger)
		server.ConnState = newHTTPConnections(httpPerAddress(c.MaxConnectionsPerAddress), config.TrustedProxies).track
		servers = append(servers, server)
		go func() { failed <- server.Serve(listener) }()
	}
	c.greet(con, local, lan, config)

	select {
	case <-ctx.Done():
	case err = <-failed:
	}
	drain(h, servers, config.Logger)
	return err
}

func (c *serveCmd) hubConfig(con *console) (config hub.Config, err error) {
	config = hub.Config{
		Redis: c.config(), PublicURL: c.PublicURL, HostKey: c.HostKey, FrameAncestors: c.FrameAncestors,
		HideMetrics: c.MetricsAddr != "",
		KeepResults: time.Duration(c.KeepResults), KeepEmpty: time.Duration(c.KeepEmpty),
		Limits: hub.Limits{
			Connections: c.MaxConnections, ConnectionsPerAddress: c.MaxConnectionsPerAddress, RoomBurst: c.RoomBurst,
			LiveRooms: c.MaxLiveRooms, Spectators: c.MaxSpectators, DataBytes: c.MaxDataMB << 20,
		},
		Logger: slog.New(slog.NewTextHandler(con.err, nil)),
	}
	if c.LogJSON {
		config.Logger = slog.New(slog.NewJSONHandler(con.err, nil))
	}
	for _, text := range c.TrustedProxies {
		prefix, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			prefix = netip.PrefixFrom(addr, addr.BitLen())
		} else if err != nil {
			return config, fmt.Errorf("--trusted-proxies takes addresses or ranges such as 10.0.0.0/8, not %q", text)
		}
		config.TrustedProxies = append(config.TrustedProxies, prefix)
	}
	if c.Redis == "" {
		config.DataDir, err = c.dir()
	}
	return config, err
}

func listenOn(flag, addr string) (net.Listener, error) {
	// The hub has its own heartbeat, and the server its idle timeout.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(context.Background(), "tcp", addr)
	if errors.Is(err, os.ErrPermission) {
		return nil, fmt.Errorf("this user may not listen on %s: give sliderace the capability CAP_NET_BIND_SERVICE, or choose another with %s", addr, flag)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another with %s, such as :8081", addr, failure.Err, flag)
	}
	return listener, err
}

func newServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(withoutHandshakes{logger.Handler()}, slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute,
		IdleTimeout: 2 * time.Minute,
	}
}

// greet speaks to a person, unless a program collects the log.
func (c *serveCmd) greet(con *console, local, lan string, config hub.Config) {
	kept, others := cmp.Or(config.DataDir, "Redis"), cmp.Or(c.PublicURL, lan)
	if c.LogJSON {
		config.Logger.Info("sliderace is ready", "version", buildVersion(), "url", cmp.Or(others, local), "storage", kept)
		return
	}
	con.printf("sliderace is ready: open %s\n", local)
	if others != "" && others != local {
		con.printf("Other devices: %s\n", others)
	}
	con.printf("Rooms are kept in %s\n", kept)
}

// drain keeps answering /readyz, with a no, until the hub has let its clients go. What it could not
// store they send again, so that is no reason to exit with a failure.
func drain(h *hub.Hub, servers []*http.Server, logger *slog.Logger) {
	ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	if err := h.Shutdown(ctx); err != nil {
		logger.Warn("the shutdown was not clean", "error", err)
	}
	// A browser's spare connection, which never sends a request, would hold Shutdown for seconds.
	ctx, cancel = context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, server := range servers {
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
}
