package main

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

const httpsAddr = ":443"

// hasAddr reports whether --addr was chosen, and is not just its default.
func hasAddr(line *kong.Context) bool {
	return os.Getenv("SLIDERACE_ADDR") != "" || slices.ContainsFunc(line.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == "addr" })
}

// httpsURL is where to open a server with a certificate, given its URL without one.
func httpsURL(plain, domain string) string {
	if domain != "" {
		return "https://" + domain
	}
	return "https" + strings.TrimPrefix(plain, "http")
}

// siteURLs gives the address to open on this machine, and the one for other devices if the server
// listens where they can reach it.
func siteURLs(listening net.Addr) (local, lan string) {
	at, err := netip.ParseAddrPort(listening.String())
	if err != nil || !at.Addr().IsUnspecified() {
		return "http://" + listening.String(), ""
	}
	if addr := bestLANAddress(networkAddresses()); addr.IsValid() {
		lan = "http://" + netip.AddrPortFrom(addr, at.Port()).String()
	}
	return "http://localhost:" + strconv.Itoa(int(at.Port())), lan
}

// A networkAddress is an address of this machine, with the name of its interface.
type networkAddress struct {
	name string
	addr netip.Addr
}

func networkAddresses() []networkAddress {
	var found []networkAddress
	interfaces, _ := net.Interfaces() // without them, links keep the address that the browser used
	for _, network := range interfaces {
		if network.Flags&net.FlagRunning == 0 || network.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		addrs, _ := network.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				found = append(found, networkAddress{network.Name, prefix.Addr()})
			}
		}
	}
	return found
}

// bestLANAddress picks what a phone on the same network is likeliest to reach: a private IPv4 address
// on a real interface, not a container's or a virtual machine's.
func bestLANAddress(candidates []networkAddress) netip.Addr {
	var best netip.Addr
	bestScore := 0
	for _, c := range candidates {
		if !c.addr.IsGlobalUnicast() {
			continue
		}
		score := 1
		for weight, good := range map[int]bool{1: c.addr.IsPrivate(), 2: c.addr.Is4(), 4: !isVirtual(c.name)} {
			if good {
				score += weight
			}
		}
		if score > bestScore {
			best, bestScore = c.addr, score
		}
	}
	return best
}

func isVirtual(name string) bool {
	for _, prefix := range []string{"docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "cni", "podman", "lx", "tailscale", "zt"} {
		if strings.HasPrefix(strings.ToLower(name), prefix) {
			return true
		}
	}
	return false
}
