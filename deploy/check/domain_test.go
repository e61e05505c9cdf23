package check

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

const domain = "race.school.example"

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never so:", what)
		}
	}
}

var lastPort = 10000 + rand.IntN(9000)

// freeAddr is below the ports that the system hands out by itself, so that it stays free.
func freeAddr() *net.TCPAddr {
	for {
		lastPort++
		addr := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: lastPort}
		if listener, err := net.ListenTCP("tcp", addr); err == nil && listener.Close() == nil {
			return addr
		}
	}
}

// startDNS gives the address of a name server for which every name is this machine.
func startDNS(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		_ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, r *dns.Msg) {
			reply := new(dns.Msg).SetReply(r)
			if q := r.Question[0]; q.Qtype == dns.TypeA {
				reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: q.Name, Rrtype: q.Qtype, Class: q.Qclass}, A: net.IPv4(127, 0, 0, 1)}}
			}
			_ = w.WriteMsg(reply)
		}))
	}()
	return listener.Addr().String()
}

// A site is a server with --domain, and the Pebble that issues its certificates.
type site struct {
	t             *testing.T
	binary, dir   string
	secure, plain *net.TCPAddr
	issuer        *httptest.Server
	roots         *x509.CertPool
}

func newSite(t *testing.T, binary string, validity time.Duration, reachable bool) *site {
	s := &site{t: t, binary: binary, dir: t.TempDir(), secure: freeAddr(), plain: freeAddr(), roots: x509.NewCertPool()}
	port := s.secure.Port
	if !reachable {
		port = 0
	}
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	authority := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(validity.Seconds())}})
	front := wfe.New(quiet, store, va.New(quiet, 0, port, false, startDNS(t), store), authority, []string{"ca.example"}, false, false, 1, 1)
	s.issuer = httptest.NewTLSServer(front.Handler())
	t.Cleanup(s.issuer.Close)
	s.roots.AddCert(authority.GetRootCert(0).Cert)
	must(t, os.WriteFile(filepath.Join(s.dir, "issuer.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.issuer.Certificate().Raw}), 0o600))
	return s
}

func (s *site) command(name string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), s.binary, name)
	cmd.Env = []string{
		"SLIDERACE_DOMAIN=" + domain, "SLIDERACE_ACME_DIRECTORY=" + s.issuer.URL + wfe.DirectoryPath, "SLIDERACE_DATA=" + s.dir,
		"SLIDERACE_ADDR=" + s.secure.String(), "SLIDERACE_HTTP_ADDR=" + s.plain.String(), "SSL_CERT_FILE=" + filepath.Join(s.dir, "issuer.pem"),
	}
	return cmd
}

// serve returns once the server has logged the words.
func (s *site) serve(words string) (stop func()) {
	s.t.Helper()
	logged, err := os.Create(filepath.Join(s.dir, "log"))
	must(s.t, err)
	defer logged.Close()
	cmd := s.command("serve")
	cmd.Stderr = logged
	must(s.t, cmd.Start())
	var text []byte
	eventually(s.t, "the log speaks of the certificate", func() bool {
		text, _ = os.ReadFile(logged.Name())
		return bytes.Contains(text, []byte("certificate")) || bytes.HasPrefix(text, []byte("sliderace: "))
	})
	if !bytes.Contains(text, []byte(words)) {
		s.t.Fatalf("the log says %s", text)
	}
	return func() { must(s.t, cmp.Or(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait())) }
}

// ask makes a request as a browser would. Its clock stands at the certificate's start, since some last only seconds.
func (s *site) ask(method, url string, at *net.TCPAddr) (*http.Response, string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, url, nil)
	must(s.t, err)
	response, err := (&http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return net.DialTCP("tcp", nil, at) },
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
			leaf, chain := state.PeerCertificates[0], x509.NewCertPool()
			chain.AddCert(state.PeerCertificates[1])
			_, err := leaf.Verify(x509.VerifyOptions{DNSName: domain, Roots: s.roots, Intermediates: chain, CurrentTime: leaf.NotBefore})
			return err
		}},
	}).RoundTrip(request)
	must(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response, string(body)
}

func (s *site) serial() string {
	s.t.Helper()
	response, _ := s.ask("GET", "https://"+domain+"/", s.secure)
	return response.TLS.PeerCertificates[0].SerialNumber.String()
}

func TestDomain(t *testing.T) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	binary := filepath.Join(t.TempDir(), "sliderace")
	output(t, exec.Command("go", "build", "-C", "../..", "-buildvcs=false", "-o", binary, "./cmd/sliderace"))
	const ready, day = "the certificate is ready", 24 * time.Hour

	t.Run("gets a certificate, and keeps it over a restart", func(t *testing.T) {
		s := newSite(t, binary, day, true)
		stop := s.serve(ready)
		first := s.serial()
		if _, made := s.ask("POST", "https://"+domain+"/api/rooms", s.secure); !strings.Contains(made, `"url":"https://`+domain+"/r/") {
			t.Errorf("a new room is %s", made)
		}
		if sent, _ := s.ask("GET", "http://"+domain+"/r/ABCDEF?lang=de", s.plain); sent.Header.Get("Location") != "https://"+domain+"/r/ABCDEF?lang=de" {
			t.Errorf("plain HTTP leads to %q", sent.Header.Get("Location"))
		}
		output(t, s.command("health"))
		stop()
		s.issuer.Close()
		defer s.serve(ready)()
		if s.serial() != first {
			t.Error("the certificate changed")
		}
	})
	t.Run("renews it", func(t *testing.T) {
		s := newSite(t, binary, 20*time.Second, true)
		defer s.serve("certificate")()
		first := s.serial()
		eventually(t, "there is a new certificate", func() bool { return s.serial() != first })
	})
	t.Run("says why there is none", func(t *testing.T) {
		newSite(t, binary, day, false).serve("check that the domain leads to this machine")()
	})
}
