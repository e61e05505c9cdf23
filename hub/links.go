package hub

import (
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
)

// shareBase is the site's root, ending in a slash, for other devices; or "" if the address that the
// client used will do for them too.
func (h *Hub) shareBase(r *http.Request) string {
	switch {
	case h.public != nil:
		return h.public.String() + "/"
	case h.lan != nil && isLoopback(r.Host) && r.Header.Get("X-Forwarded-For")+r.Header.Get("X-Forwarded-Host") == "":
		return h.lan.String() + "/"
	}
	return ""
}

func (h *Hub) roomLink(r *http.Request, code string) string { return h.siteRoot(r) + "r/" + code }

// siteRoot is absolute, and ends in a slash.
func (h *Hub) siteRoot(r *http.Request) string {
	if base := h.shareBase(r); base != "" {
		return base
	}
	// The client alone sees this link, so it does no harm to believe its headers.
	link := url.URL{Scheme: "http", Host: r.Host, Path: path.Join("/", firstOf(r, "X-Forwarded-Prefix"), mountedAt(r))}
	if r.TLS != nil || firstOf(r, "X-Forwarded-Proto") == "https" {
		link.Scheme = "https"
	}
	if host := firstOf(r, "X-Forwarded-Host"); host != "" {
		link.Host = host
	}
	return strings.TrimSuffix(link.String(), "/") + "/"
}

func isLoopback(hostPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostPort}).Hostname())
	addr, _ := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || addr.IsLoopback() || addr.IsUnspecified()
}

func firstOf(r *http.Request, header string) string {
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}

// mountedAt is the prefix that the program around us has stripped.
func mountedAt(r *http.Request) string {
	asked, err := url.ParseRequestURI(r.RequestURI)
	if err != nil || !strings.HasSuffix(asked.Path, r.URL.Path) {
		return ""
	}
	return strings.TrimSuffix(asked.Path, r.URL.Path)
}

func lastSegment(r *http.Request) string { return url.PathEscape(path.Base(mountedAt(r) + r.URL.Path)) }

// rootFrom is the relative URL of the site's root from the page asked for.
func rootFrom(r *http.Request) string {
	if depth := strings.Count(r.URL.EscapedPath(), "/") - 1; depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// redirect keeps the target relative, since only the client knows the whole prefix.
func redirect(w http.ResponseWriter, relative string) {
	w.Header().Set("Location", relative)
	w.WriteHeader(http.StatusFound)
}
