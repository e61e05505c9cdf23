package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/alecthomas/kong"
)

// healthCmd is the health check of the container image, which has no other program in it.
type healthCmd struct {
	Addr    string `default:":8080" env:"SLIDERACE_ADDR" help:"The server's own --addr."`
	Domain  string `env:"SLIDERACE_DOMAIN" placeholder:"NAME" help:"The server's own --domain."`
	TLSCert string `env:"SLIDERACE_TLS_CERT" name:"tls-cert" placeholder:"FILE" help:"The server's own --tls-cert."`
}

func (healthCmd) Help() string {
	return "Asks the server's /readyz, and exits with 0 if it is able to serve."
}

func (c *healthCmd) Run(ctx context.Context, con *console, line *kong.Context) error {
	scheme := "http://"
	if c.Domain != "" || c.TLSCert != "" {
		scheme = "https://"
	}
	if c.Domain != "" && !hasAddr(line) {
		c.Addr = httpsAddr
	}
	host, port, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, scheme+net.JoinHostPort(host, port)+"/readyz", nil)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	// Its own transport ignores HTTP_PROXY. It sends no secret, so any certificate will do.
	client := http.Client{Timeout: 4 * time.Second, Transport: &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{ServerName: c.Domain, InsecureSkipVerify: true},
	}}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("the server does not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server is not ready: %s", response.Status)
	}
	con.printf("ready\n")
	return nil
}
