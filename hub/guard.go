package hub

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/room"
)

var securityHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; " +
		"form-action 'self'; frame-ancestors 'none'",
	"X-Content-Type-Options":       "nosniff",
	"X-Frame-Options":              "DENY",
	"Referrer-Policy":              "same-origin", // no-referrer would make browsers send "Origin: null"
	"Cross-Origin-Resource-Policy": "same-origin",
	"Permissions-Policy":           "camera=(), microphone=(), geolocation=()",
}

// guard is what every request passes first.
func (h *Hub) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		reads := r.Method == http.MethodGet || r.Method == http.MethodHead
		if (!reads || r.Header.Get("Upgrade") != "") && !h.isOwnOrigin(r) {
			h.refuse(w, room.Refuse("bad_origin",
				"This request came from another site. If a proxy is in the way, give the server its --public-url."))
			return
		}
		h.stripPrefix(next).ServeHTTP(w, r)
	})
}

// isOwnOrigin keeps other sites from acting with a visitor's browser. A program sends no Origin.
// X-Forwarded-Host needs no trust here: a page cannot set it on a WebSocket, nor on another site's
// request without a preflight, which we never grant.
func (h *Hub) isOwnOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin, err := url.Parse(header)
	if err != nil || origin.Host == "" {
		return false
	}
	return strings.EqualFold(origin.Host, r.Host) || strings.EqualFold(origin.Host, firstOf(r, "X-Forwarded-Host")) ||
		h.public != nil && strings.EqualFold(origin.Host, h.public.Host)
}

// stripPrefix takes the public URL's path off a request, if a proxy has not done so.
func (h *Hub) stripPrefix(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case path == "": // mounted under a prefix, and asked for without its slash
			redirect(w, "./"+lastSegment(r)+"/")
		case h.public == nil || h.public.Path == "":
			next.ServeHTTP(w, r)
		case path == h.public.Path:
			redirect(w, "./"+lastSegment(r)+"/")
		case strings.HasPrefix(path, h.public.Path+"/"):
			http.StripPrefix(h.public.Path, next).ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (h *Hub) clientAddress(r *http.Request) netip.Addr {
	return limits.ClientAddress(r, h.config.TrustedProxies)
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
