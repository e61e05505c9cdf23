package main

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
)

// sendBufferBytes is what the kernel may hold for a client that does not read.
const sendBufferBytes = 128 << 10

// httpPerAddress goes with the flag for WebSockets, but is never less than with its default. A browser
// opens six connections for a page, and keeps them for a while beside its WebSocket.
func httpPerAddress(webSockets int) int { return 6 * max(webSockets, 5000) }

// httpConnections limits each address's connections that are not WebSockets: those that are sending
// a request, reading an answer or idle. The hub cannot, since it sees only whole requests.
type httpConnections struct {
	perAddress int
	proxies    []netip.Prefix // which speak for many addresses, and have no limit

	mu        sync.Mutex
	byAddress map[netip.Prefix]int
}

func newHTTPConnections(perAddress int, proxies []netip.Prefix) *httpConnections {
	return &httpConnections{perAddress: perAddress, proxies: proxies, byAddress: map[netip.Prefix]int{}}
}

// track is an [http.Server.ConnState].
func (c *httpConnections) track(conn net.Conn, state http.ConnState) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	tcp, ok := conn.(*net.TCPConn)
	switch {
	case !ok:
	case state == http.StateNew && c.add(tcp, +1):
		_ = tcp.SetWriteBuffer(sendBufferBytes) // a system that refuses keeps its own limit
	case state == http.StateNew:
		_, _ = io.WriteString(tcp, "HTTP/1.1 429 Too Many Requests\r\nRetry-After: 1\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
		_ = tcp.Close()
	case state == http.StateClosed, state == http.StateHijacked:
		c.add(tcp, -1)
	}
}

// add reports whether the connection's address is then within its limit.
func (c *httpConnections) add(conn *net.TCPConn, more int) bool {
	addr := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap().WithZone("")
	if slices.ContainsFunc(c.proxies, func(p netip.Prefix) bool { return p.Contains(addr) }) {
		return true
	}
	from := netip.PrefixFrom(addr, min(addr.BitLen(), 64)).Masked()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byAddress[from] += more; c.byAddress[from] == 0 {
		delete(c.byAddress, from)
	}
	return c.byAddress[from] <= c.perAddress
}
