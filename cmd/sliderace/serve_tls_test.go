package main

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func noError(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// selfSigned gives a certificate and its key in PEM, and a client that trusts no other.
func selfSigned(t *testing.T) (cert, key []byte, client *http.Client) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	noError(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, err = x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	noError(t, err, keyErr)
	cert, key = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cert)
	return cert, key, &http.Client{Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots}}}
}

func TestASchoolsOwnCertificateServesARoomAndCanBeReplaced(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	certFile, keyFile := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	cert, key, client := selfSigned(t)
	noError(t, os.WriteFile(certFile, cert, 0o600), os.WriteFile(keyFile, key, 0o600))

	ctx, stop := context.WithCancel(t.Context())
	greeting, out := io.Pipe()
	go func() {
		args := []string{"serve", "--addr", "127.0.0.1:0", "--data", dir, "--tls-cert", certFile, "--tls-key", keyFile}
		run(ctx, args, &console{out: out, err: t.Output()})
		_ = out.Close()
	}()
	defer func() {
		stop()
		_, _ = io.Copy(io.Discard, greeting)
	}()
	line, err := bufio.NewReader(greeting).ReadString('\n')
	noError(t, err)
	site := strings.TrimSuffix(strings.Fields(line)[4], "/")
	site = strings.Replace(site, "localhost", "127.0.0.1", 1)

	create := func(client *http.Client) (made struct{ Code, URL string }) {
		t.Helper()
		response, err := client.Post(site+"/api/rooms", "", nil)
		noError(t, err)
		noError(t, json.NewDecoder(response.Body).Decode(&made), response.Body.Close())
		return made
	}
	made := create(client)
	if made.URL != site+"/r/"+made.Code || !strings.HasPrefix(site, "https://") {
		t.Errorf("%s has a room at %s", site, made.URL)
	}
	socket, _, err := websocket.Dial(ctx, site+"/ws/"+made.Code, &websocket.DialOptions{HTTPClient: client})
	noError(t, err)
	noError(t, socket.Write(ctx, websocket.MessageText, []byte(`{"type":"hello","role":"racer","name":"Ada"}`)))
	if _, welcome, err := socket.Read(ctx); !strings.Contains(string(welcome), `"type":"welcome"`) {
		t.Errorf("got %s, %v", welcome, err)
	}
	noError(t, socket.CloseNow())

	cert, key, later := selfSigned(t)
	tomorrow := time.Now().Add(24 * time.Hour)
	noError(t, os.WriteFile(certFile, cert, 0o600), os.Chtimes(certFile, tomorrow, tomorrow))
	create(client) // the files do not match yet
	noError(t, os.WriteFile(keyFile, key, 0o600), os.Chtimes(keyFile, tomorrow, tomorrow))
	create(later)
}

func TestHTTPSFlagsThatCannotWorkAreRefused(t *testing.T) {
	for args, cause := range map[string]string{
		"--tls-cert a.pem":                                   "go together",
		"--tls-cert a.pem --tls-key b.pem":                   "a.pem",
		"--domain race.example --tls-cert a.pem --tls-key b": "--public-url",
		"--domain https://race.example":                      "no https://",
		"--domain race.example:443":                          "no https:// or port",
		"--domain 192.0.2.1":                                 "public host name",
		"--domain localhost":                                 "public host name",
		"--http-addr 127.0.0.1:0":                            "--http-addr needs",
	} {
		local := []string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir()}
		if strings.Contains(args, "--domain") {
			local = append(local, "--acme-directory", "https://127.0.0.1:0/")
		}
		wantRefusal(t, cause, append(local, strings.Fields(args)...)...)
	}
}
