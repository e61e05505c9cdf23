package hub

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/internal/errcode"
)

// ownOrigin is the site itself, in a Content-Security-Policy.
const ownOrigin = "'self'"

func securityHeaders(frameAncestors []string) map[string]string {
	headers := map[string]string{
		"Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; " +
			"form-action 'self'; frame-ancestors " + cmp.Or(strings.Join(frameAncestors, " "), "'none'"),
		"X-Content-Type-Options":       "nosniff",
		"Referrer-Policy":              "same-origin", // no-referrer would make browsers send "Origin: null"
		"Cross-Origin-Resource-Policy": "same-origin",
		"Permissions-Policy":           "camera=(), microphone=(), geolocation=()",
	}
	if len(frameAncestors) == 0 {
		headers["X-Frame-Options"] = "DENY"
	} else if len(frameAncestors) == 1 && frameAncestors[0] == ownOrigin {
		headers["X-Frame-Options"] = "SAMEORIGIN"
	}
	return headers
}

// guard is what every request passes first.
func (h *Hub) guard(next http.Handler) http.Handler {
	headers := securityHeaders(h.config.FrameAncestors)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer h.recoverRequest(w, r)
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		reads := r.Method == http.MethodGet || r.Method == http.MethodHead
		if (!reads || r.Header.Get("Upgrade") != "") && !h.isOwnOrigin(r) {
			h.refuse(w, r, refusal.New(errcode.BadOrigin, "refusal.request.origin"))
			return
		}
		h.stripPrefix(next).ServeHTTP(w, r)
	})
}

func (h *Hub) recoverRequest(w http.ResponseWriter, r *http.Request) {
	switch cause := recover(); cause {
	case nil:
	case http.ErrAbortHandler:
		panic(cause)
	default:
		h.failures.Panicked("a request", cause)
		h.refuse(w, r, failure.ErrPanic)
	}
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

// clientOf says whose shares a request uses: those of the room in its path, and of its address. With a
// purpose, such as "page", it has a share of its own at that address in place of the room's.
func (h *Hub) clientOf(r *http.Request, purpose string) limits.Client {
	client := limits.Client{Address: limits.ClientAddress(r, h.config.TrustedProxies)}
	if code, ok := token.ParseCode(r.PathValue("code")); purpose != "" {
		client.Room = purpose + " " + client.Address.String()
	} else if ok {
		client.Room = strings.Clone(code) // or a socket would keep its request alive
	}
	return client
}

func bearerToken(r *http.Request) string {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}
