package limits

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ipv6Bits is the prefix that counts as one address: a subscriber has at least a /64 to choose from.
const ipv6Bits = 64

// ClientAddress says whose limits a request counts against. X-Forwarded-For is read from the right,
// and only for as long as it was written by one of the trusted proxies.
func ClientAddress(r *http.Request, trusted []netip.Prefix) netip.Addr {
	addr := parseAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		next := parseAddress(strings.TrimSpace(hop))
		if !next.IsValid() || !slices.ContainsFunc(trusted, func(p netip.Prefix) bool { return p.Contains(addr) }) {
			break
		}
		addr = next
	}
	if addr.Is6() {
		return netip.PrefixFrom(addr, ipv6Bits).Masked().Addr()
	}
	return addr
}

// parseAddress takes an address with or without a port.
func parseAddress(text string) netip.Addr {
	addr, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		addr = withPort.Addr()
	}
	return addr.Unmap().WithZone("")
}
