package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
)

// tlsFlags say where the server's certificate comes from, if it has one.
type tlsFlags struct {
	Domain        string `env:"SLIDERACE_DOMAIN" placeholder:"NAME" group:"HTTPS" help:"Serve HTTPS at this name, on port 443, with a free certificate that renews itself. This accepts its issuer's terms."`
	ACMEDirectory string `env:"SLIDERACE_ACME_DIRECTORY" name:"acme-directory" placeholder:"URL" group:"HTTPS" help:"The issuer for --domain. The default is Let's Encrypt."`
	TLSCert       string `env:"SLIDERACE_TLS_CERT" name:"tls-cert" placeholder:"FILE" group:"HTTPS" help:"Serve HTTPS with this PEM certificate and its chain. It is read again when it changes."`
	TLSKey        string `env:"SLIDERACE_TLS_KEY" name:"tls-key" placeholder:"FILE" group:"HTTPS" help:"The certificate's private key."`
	HTTPAddr      string `env:"SLIDERACE_HTTP_ADDR" name:"http-addr" placeholder:"ADDR" group:"HTTPS" help:"Send plain HTTP at this address on to HTTPS. It is :80 with --domain and no --addr."`
}

func (f *tlsFlags) check() (err error) {
	switch {
	case (f.TLSCert == "") != (f.TLSKey == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case f.Domain != "" && f.TLSCert != "":
		return errors.New("--domain gets a certificate of its own: with --tls-cert, name the site in --public-url")
	case f.Domain == "" && f.ACMEDirectory != "":
		return errors.New("--acme-directory needs --domain")
	case f.Domain == "" && f.TLSCert == "" && f.HTTPAddr != "":
		return errors.New("--http-addr needs --domain or --tls-cert; without them, --addr serves plain HTTP")
	case f.Domain == "":
		return nil
	}
	given := f.Domain
	f.Domain, err = idna.Lookup.ToASCII(strings.TrimSuffix(given, "."))
	if _, notIP := netip.ParseAddr(f.Domain); err != nil || notIP == nil || !strings.Contains(f.Domain, ".") {
		return fmt.Errorf("--domain takes a public host name such as race.example.org, with no https:// or port, not %q", given)
	}
	return nil
}

// An https is what serves the site over TLS.
type https struct {
	config *tls.Config
	plain  http.Handler          // answers on the address for plain HTTP
	obtain func(context.Context) // gets the certificate before the first visitor needs it
}

// newHTTPS gives nil if the site is plain HTTP.
func (c *serveCmd) newHTTPS(logger *slog.Logger) (*https, error) {
	// HTTP/2 is left out, since the limits on connections and requests count on one request at a time.
	site := &https{config: &tls.Config{NextProtos: []string{"http/1.1"}}, plain: toHTTPS(c.PublicURL), obtain: func(context.Context) {}}
	switch {
	case c.TLSCert != "":
		files := &certificateFiles{cert: c.TLSCert, key: c.TLSKey, logger: logger}
		site.config.GetCertificate = files.get
		return site, files.load()
	case c.Domain == "":
		return nil, nil
	}
	dir, err := c.dir()
	dir = filepath.Join(dir, "certificates", url.QueryEscape(c.ACMEDirectory)) // so that a test issuer's are not served later
	issuer := &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(c.Domain),
		Cache: autocert.DirCache(dir), Client: &acme.Client{DirectoryURL: c.ACMEDirectory},
	}
	site.config.GetCertificate, site.config.NextProtos = issuer.GetCertificate, append(site.config.NextProtos, acme.ALPNProto)
	site.obtain = func(ctx context.Context) { watchCertificate(ctx, issuer, c.Domain, logger) }
	return site, err
}

// toHTTPS sends a request to the same path of the public URL, or else of its own host on port 443.
func toHTTPS(publicURL string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := r.Host
		if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
			host = host[:colon]
		}
		http.Redirect(w, r, cmp.Or(strings.TrimSuffix(publicURL, "/"), "https://"+host)+r.URL.RequestURI(), http.StatusTemporaryRedirect)
	})
}

// withoutHandshakes drops the line that anyone can cause by not speaking TLS.
type withoutHandshakes struct{ slog.Handler }

func (h withoutHandshakes) Handle(ctx context.Context, record slog.Record) error {
	if strings.HasPrefix(record.Message, "http: TLS handshake error") {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

// watchCertificate asks for the certificate now and then, as a browser would, because the library that
// renews it tells nobody of a failure.
func watchCertificate(ctx context.Context, issuer *autocert.Manager, domain string, logger *slog.Logger) {
	const every = 15 * time.Minute // Let's Encrypt allows five failures an hour
	hello := &tls.ClientHelloInfo{ServerName: domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	var known time.Time
	for ctx.Err() == nil {
		switch got, err := issuer.GetCertificate(hello); {
		case err != nil:
			logger.Error("there is no certificate: check that the domain leads to this machine, and that the internet can reach port 443", "domain", domain, "error", err)
		case time.Until(got.Leaf.NotAfter) < got.Leaf.NotAfter.Sub(got.Leaf.NotBefore)/5:
			logger.Error("the certificate could not be renewed yet", "domain", domain, "expires", got.Leaf.NotAfter)
		case !got.Leaf.NotAfter.Equal(known):
			known = got.Leaf.NotAfter
			logger.Info("the certificate is ready", "domain", domain, "expires", known)
		}
		select {
		case <-ctx.Done():
		case <-time.After(every):
		}
	}
}

// certificateFiles serves a pair of files, and the last good pair while they are half replaced.
type certificateFiles struct {
	cert, key string
	logger    *slog.Logger

	mu      sync.Mutex
	changed [2]time.Time
	loaded  *tls.Certificate
}

func (f *certificateFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed != f.changeTimes() {
		if err := f.load(); err != nil {
			f.logger.Warn("the certificate in use stays", "error", err)
		}
	}
	return f.loaded, nil
}

func (f *certificateFiles) load() error {
	f.changed = f.changeTimes()
	pair, err := tls.LoadX509KeyPair(f.cert, f.key)
	if err != nil {
		return fmt.Errorf("cannot use --tls-cert and --tls-key: %w", err)
	}
	f.loaded = &pair
	return nil
}

func (f *certificateFiles) changeTimes() (times [2]time.Time) {
	for i, name := range []string{f.cert, f.key} {
		if info, err := os.Stat(name); err == nil {
			times[i] = info.ModTime()
		}
	}
	return times
}
