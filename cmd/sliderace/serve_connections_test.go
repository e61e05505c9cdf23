package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

func TestAnAddressMayHoldOnlySoManyConnectionsThatSayNothing(t *testing.T) {
	for proxies, want := range map[string]int{"192.0.2.0/24": http.StatusTooManyRequests, "127.0.0.0/8": http.StatusNotFound} {
		limit := newHTTPConnections(6, []netip.Prefix{netip.MustParsePrefix(proxies)})
		closed := make(chan struct{}, 20)
		server := httptest.NewUnstartedServer(http.NotFoundHandler())
		server.Config.ConnState = func(conn net.Conn, state http.ConnState) {
			if limit.track(conn, state); state == http.StateClosed {
				closed <- struct{}{}
			}
		}
		server.Start()
		t.Cleanup(server.Close)
		dial := func() net.Conn {
			conn, err := net.Dial("tcp", server.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = conn.Close() })
			return conn
		}
		ask := func() int {
			conn := dial()
			fmt.Fprint(conn, "GET / HTTP/1.0\r\n\r\n")
			answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil {
				t.Fatal(err)
			}
			<-closed
			return answer.StatusCode
		}
		first := dial()
		for range 5 {
			dial()
		}
		if got := ask(); got != want {
			t.Errorf("behind the proxies %s, the seventh got %d", proxies, got)
		}
		_ = first.Close()
		<-closed
		if got := ask(); got != http.StatusNotFound {
			t.Errorf("after one had closed, the next got %d", got)
		}
	}
}
