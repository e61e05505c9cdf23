package redislog

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	single   = "single"
	sentinel = "sentinel"
	cluster  = "cluster"
)

// go-redis would print a line to standard error for each failed dial. Its logger is global, and
// setting it this early leaves the last word to a program that mounts the hub.
func init() { logging.Disable() }

// parseURL never quotes the URL in an error: in a malformed one, any part may be the password.
func parseURL(raw, mode string) (*redis.UniversalOptions, error) {
	u, err := url.Parse(raw)
	if err != nil || (u.Scheme != "redis" && u.Scheme != "rediss") || u.Hostname() == "" ||
		strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return nil, errors.New("the Redis URL must look like redis://user:password@host:6379/0, or rediss:// for TLS, with any of @ / ? # % in the password percent-encoded")
	}
	port := "6379"
	if mode == sentinel {
		port = "26379"
	}
	o := &redis.UniversalOptions{
		Addrs:    []string{net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), port))},
		Username: u.User.Username(),
	}
	o.Password, _ = u.User.Password()
	if o.DB, err = strconv.Atoi(cmp.Or(strings.Trim(u.Path, "/"), "0")); err != nil || o.DB < 0 {
		return nil, errors.New("the path of the Redis URL must be a database number")
	}
	if u.Scheme == "rediss" {
		o.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	if err := parseQuery(u.RawQuery, o); err != nil {
		return nil, err
	}
	return o, checkMode(mode, o)
}

func parseQuery(raw string, o *redis.UniversalOptions) error {
	query, err := url.ParseQuery(raw)
	o.Addrs = append(o.Addrs, query["addr"]...)
	query.Del("addr")
	for name, field := range map[string]*string{
		"master_name":       &o.MasterName,
		"sentinel_username": &o.SentinelUsername,
		"sentinel_password": &o.SentinelPassword,
	} {
		*field = query.Get(name)
		query.Del(name)
	}
	if err != nil || len(query) > 0 {
		return errors.New("the only options of the Redis URL are addr, master_name, sentinel_username and sentinel_password")
	}
	for _, addr := range o.Addrs {
		if host, port, err := net.SplitHostPort(addr); err != nil || host == "" || port == "" {
			return errors.New("each addr in the Redis URL must be host:port")
		}
	}
	return nil
}

func checkMode(mode string, o *redis.UniversalOptions) error {
	switch {
	case mode != single && mode != sentinel && mode != cluster:
		return fmt.Errorf("the Redis mode must be single, sentinel or cluster, not %q", mode)
	case mode == sentinel && o.MasterName == "":
		return errors.New("in sentinel mode, the Redis URL must end in ?master_name=NAME")
	case mode != sentinel && o.MasterName != "":
		return errors.New("the Redis URL has a master_name, so the Redis mode must be sentinel")
	case mode == single && len(o.Addrs) > 1:
		return errors.New("the Redis URL has several addresses, so the Redis mode must be sentinel or cluster")
	case mode == cluster && o.DB != 0:
		return errors.New("a Redis cluster has only database 0")
	}
	return nil
}

func trust(o *redis.UniversalOptions, caFile string) error {
	if caFile == "" {
		if o.TLSConfig != nil {
			// Left to the first handshake, reading them would count against its timeout.
			o.TLSConfig.RootCAs, _ = x509.SystemCertPool()
		}
		return nil
	}
	if o.TLSConfig == nil {
		return errors.New("a CA file needs a Redis URL that begins with rediss://")
	}
	pem, err := os.ReadFile(caFile)
	if err != nil {
		return fmt.Errorf("cannot read the CA file for Redis: %w", err)
	}
	o.TLSConfig.RootCAs = x509.NewCertPool()
	if !o.TLSConfig.RootCAs.AppendCertsFromPEM(pem) {
		return fmt.Errorf("the CA file %s holds no PEM certificate", caFile)
	}
	return nil
}

func newClient(mode string, o *redis.UniversalOptions) redis.UniversalClient {
	o.Protocol = 2
	o.DisableIdentity = true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	o.ContextTimeoutEnabled = true
	o.DialTimeout, o.ReadTimeout = 2*time.Second, callTimeout
	o.MaxRetries, o.DialerRetries = -1, 1 // callers retry, and know better for how long
	o.PoolSize = 16
	if o.TLSConfig != nil {
		o.Dialer = tlsDialer(o.TLSConfig, o.Addrs, o.DialTimeout)
	}
	switch mode {
	case sentinel:
		return redis.NewFailoverClient(o.Failover())
	case cluster:
		options := o.Cluster()
		options.DisableRoutingPolicies = true
		options.MaxRetryBackoff = 100 * time.Millisecond
		return redis.NewClusterClient(options)
	}
	return redis.NewClient(o.Simple())
}

// tlsDialer accepts a certificate for the address that it dials, or for a host of the URL. A cluster and
// sentinels may announce IP addresses for servers whose certificate has only the service's name.
func tlsDialer(config *tls.Config, named []string, timeout time.Duration) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, addr string) (conn net.Conn, err error) {
		dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: timeout}, Config: config}
		conn, err = dialer.DialContext(ctx, network, addr)
		wrong, isWrongName := errors.AsType[x509.HostnameError](err)
		for i := 0; isWrongName && i < len(named); i++ {
			if host, _, _ := net.SplitHostPort(named[i]); wrong.Certificate.VerifyHostname(host) == nil {
				dialer.Config = config.Clone()
				dialer.Config.ServerName = host
				return dialer.DialContext(ctx, network, addr)
			}
		}
		return conn, err
	}
}

// checkServer refuses a server that is too old, or not of the kind that the mode expects.
func checkServer(ctx context.Context, client redis.UniversalClient, mode string) error {
	hello, err := client.Do(ctx, "hello", 2).Slice()
	switch {
	case redis.HasErrorPrefix(err, "unknown command"):
		return errors.New("it is too old: sliderace needs Redis 7.0 or later")
	case redis.HasErrorPrefix(err, "This instance has cluster support disabled"):
		return errors.New("it is not a cluster, so the Redis mode must not be cluster")
	case redis.HasErrorPrefix(err, "NOAUTH"):
		return errors.New("it wants a password, as in redis://:password@host")
	case errors.Is(err, redis.Nil):
		return errors.New("the sentinels know no master of that name")
	case errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET):
		return fmt.Errorf("it hung up (%w); if it wants TLS, the URL must begin with rediss://", err)
	case err != nil:
		return err
	}
	about := map[any]string{}
	for i := 0; i+1 < len(hello); i += 2 {
		about[hello[i]], _ = hello[i+1].(string)
	}
	major, _, _ := strings.Cut(about["version"], ".")
	if n, _ := strconv.Atoi(major); n < 7 {
		return fmt.Errorf("it is version %q: sliderace needs Redis 7.0 or later", about["version"])
	}
	if kind := about["mode"]; kind != mode && (kind == cluster || kind == sentinel) {
		return fmt.Errorf("it is a %s, so the Redis mode must be %[1]s", kind)
	}
	return nil
}

// warnOfEviction says nothing to a user who may not run INFO.
func (l *Log) warnOfEviction(ctx context.Context) {
	memory := l.client.InfoMap(ctx, "memory").Val()["Memory"]
	if policy := memory["maxmemory_policy"]; policy != "" && policy != "noeviction" {
		l.logger.Warn("Redis may evict rooms and results: set its maxmemory-policy to noeviction", "policy", policy)
	}
}
