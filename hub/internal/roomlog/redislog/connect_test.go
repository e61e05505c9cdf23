package redislog

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// wantRefusal checks that Open fails in one line that has the words, and no part of a password.
func wantRefusal(t *testing.T, options Options, words string) {
	t.Helper()
	l, err := Open(t.Context(), options)
	if err == nil {
		_ = l.Close()
		t.Fatalf("%+v opened", options)
	}
	if text := err.Error(); !strings.Contains(text, words) || strings.Contains(text, "secret") || strings.Contains(text, "\n") {
		t.Errorf("%+v: got %q, want one line with %q and no password", options, text, words)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	t.Parallel()
	addr := redistest.FreeAddr(t)
	url := "redis://:secret@" + addr
	for _, c := range []struct {
		Options
		want string
	}{
		{Options{URL: addr}, "must look like"},
		{Options{URL: "http://:secret@" + addr}, "must look like"},
		{Options{URL: "redis://:secret"}, "must look like"},
		{Options{URL: "redis://:secret/x@" + addr}, "percent-encoded"},
		{Options{URL: "redis://:secret%zz@" + addr}, "percent-encoded"},
		{Options{URL: "redis://" + addr + "#secret@" + addr}, "percent-encoded"},
		{Options{URL: url + "/secret"}, "database number"},
		{Options{URL: url + "?secret=1"}, "only options"},
		{Options{URL: url + "?addr=secret", Mode: cluster}, "host:port"},
		{Options{URL: url + "?addr=" + addr}, "several addresses"},
		{Options{URL: url + "?master_name=rooms"}, "must be sentinel"},
		{Options{URL: url, Mode: sentinel}, "master_name"},
		{Options{URL: url + "/1", Mode: cluster}, "only database 0"},
		{Options{URL: url, Mode: "ring"}, `not "ring"`},
		{Options{URL: url, Prefix: "{a}"}, "must not contain"},
		{Options{URL: url, CAFile: "ca.pem"}, "rediss://"},
		{Options{URL: "rediss://" + addr, CAFile: "missing.pem"}, "cannot read the CA file"},
		{Options{URL: "rediss://" + addr, CAFile: "log.go"}, "no PEM certificate"},
		{Options{URL: url}, "refused"},
		{Options{URL: url, Mode: cluster}, "refused"},
		{Options{URL: url + "?master_name=rooms&sentinel_password=secret", Mode: sentinel}, "sentinels"},
	} {
		wantRefusal(t, c.Options, c.want)
	}
}

func TestTheWrongKindOfServerIsNamed(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t)
	watcher, _, _ := strings.Cut(group.URL, "?")
	wantRefusal(t, Options{URL: watcher}, "mode must be sentinel")
	wantRefusal(t, Options{URL: watcher + "?master_name=other", Mode: sentinel}, "master")
	wantRefusal(t, Options{URL: group.Replica.URL}, "READONLY")
	wantRefusal(t, Options{URL: group.Primary.URL, Mode: cluster}, "not a cluster")
	wantRefusal(t, Options{URL: redistest.StartCluster(t).Primaries[0].URL}, "mode must be cluster")
}

func TestAnOldServerIsRefused(t *testing.T) {
	t.Parallel()
	// Redis 5 has no HELLO.
	five := redistest.Start(t, `rename-command HELLO ""`, "requirepass secret")
	wantRefusal(t, Options{URL: "redis://:secret@" + five.Addr}, "needs Redis 7.0")

	proxy := redistest.StartProxy(t, redistest.Start(t).Addr)
	proxy.SetRule(func(toServer bool, data []byte) redistest.Verdict {
		if _, version, ok := bytes.Cut(data, []byte("version\r\n")); ok && !toServer {
			version[bytes.IndexByte(version, '\n')+1] = '6'
		}
		return redistest.Pass
	})
	wantRefusal(t, Options{URL: proxy.URL}, `version "6.`)
}

func TestNewerDataIsLeftAlone(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL})
	create(t, l, code)
	server.Do("hset", l.names.roomKeys(code)[0], "format", format+1)
	_, _, loadErr := l.Load(t.Context(), code)
	for _, err := range []error{loadErr, l.Restore(t.Context(), code, heavy, nil, logtest.Keep), l.Delete(t.Context(), code, logtest.Keep)} {
		wantError(t, err, roomlog.ErrNewer)
	}
	server.Do("set", "sliderace:{0}:format", format+1)
	wantRefusal(t, Options{URL: server.URL}, "from a newer sliderace")
	logtest.Eventually(t, "the older instance is not ready", func() bool { return l.Ready(t.Context()) != nil })
}

func TestPasswords(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t, "requirepass secret/@#")
	addr := group.Primary.Addr
	wantRefusal(t, Options{URL: "redis://" + addr}, "wants a password")
	wantRefusal(t, Options{URL: "redis://:secret@" + addr}, "WRONGPASS")
	const login = "redis://:secret%2F%40%23@"
	wantWorking(t, Options{URL: login + addr + "/3"})
	wantWorking(t, Options{URL: strings.Replace(group.URL, "redis://", login, 1), Mode: sentinel})
}

func TestTheDocumentedACLUserIsEnough(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../../docs/redis.md")
	logtest.Must(t, err)
	_, line, _ := strings.Cut(string(page), "ACL SETUSER sliderace ")
	line, _, _ = strings.Cut(line, "\n")
	server := redistest.Start(t, "requirepass other",
		"user sliderace "+strings.Replace(line, "PASSWORD", "secret", 1),
		"user deaf on >secret ~* +@all resetchannels")
	wantRefusal(t, Options{URL: "redis://deaf:secret@" + server.Addr}, "cannot publish to the channels sliderace:*")
	server.Do("acl", "log", "reset")
	wantWorking(t, Options{URL: "redis://sliderace:secret@" + server.Addr + "/1"})
	if denied := server.Ask("acl", "log"); denied != "[]" {
		t.Errorf("Redis denied: %s", denied)
	}
}

// withTLS gives a free port, and the configuration of a server that has TLS on it.
func withTLS(t *testing.T, cert, key string) (port string, config []string) {
	_, port, _ = net.SplitHostPort(redistest.FreeAddr(t))
	return port, []string{"tls-port " + port, "tls-cert-file " + cert, "tls-key-file " + key, "tls-ca-cert-file " + cert, "tls-auth-clients no"}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := newCertificate(t, &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}})
	port, config := withTLS(t, cert, key)
	addr := "127.0.0.1:" + port
	redistest.Start(t, config...)
	wantWorking(t, Options{URL: "rediss://" + addr, CAFile: cert})
	wantRefusal(t, Options{URL: "rediss://" + addr}, "certificate")
	wantRefusal(t, Options{URL: "rediss://localhost:" + port, CAFile: cert}, "certificate")
	wantRefusal(t, Options{URL: "redis://" + addr}, "rediss://")
}

func TestTLSToServersThatAreAnnouncedByIPAddress(t *testing.T) {
	t.Parallel()
	cert, key := newCertificate(t, &x509.Certificate{DNSNames: []string{"localhost"}})

	port, config := withTLS(t, cert, key)
	_, bus, _ := net.SplitHostPort(redistest.FreeAddr(t))
	node := redistest.Start(t, append(config, "cluster-enabled yes", "tls-cluster yes", "cluster-port "+bus, "cluster-announce-ip 127.0.0.1")...)
	node.Do("cluster", "addslotsrange", 0, 16383)
	logtest.Eventually(t, "the cluster serves", func() bool { return strings.Contains(node.Ask("cluster", "info"), "cluster_state:ok") })
	wantWorking(t, Options{URL: "rediss://localhost:" + port, Mode: cluster, CAFile: cert})
	wantRefusal(t, Options{URL: "rediss://127.0.0.1:" + port, Mode: cluster, CAFile: cert}, "certificate")

	primary, config := withTLS(t, cert, key)
	redistest.Start(t, config...)
	port, config = withTLS(t, cert, key)
	redistest.StartWatcher(t, "127.0.0.1:"+primary, append(config, "tls-replication yes")...)
	wantWorking(t, Options{URL: "rediss://localhost:" + port + "?master_name=rooms", Mode: sentinel, CAFile: cert})
}

func newCertificate(t *testing.T, template *x509.Certificate) (certFile, keyFile string) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	logtest.Must(t, err)
	template.NotAfter = time.Now().Add(time.Hour)
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	logtest.Must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	logtest.Must(t, err)
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		logtest.Must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	return write("CERTIFICATE", certDER), write("PRIVATE KEY", keyDER)
}

func TestAnEvictionPolicyGetsAWarning(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	for policy, want := range map[string]bool{"noeviction": false, "volatile-lru": true} {
		server.Do("config", "set", "maxmemory-policy", policy)
		var output bytes.Buffer
		logtest.Must(t, open(t, Options{URL: server.URL, Logger: slog.New(slog.NewTextHandler(&output, nil))}).Close())
		if strings.Contains(output.String(), "policy="+policy) != want {
			t.Errorf("with %s, the log says %q", policy, &output)
		}
	}
}
