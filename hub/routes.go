package hub

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/sliderace/sliderace/frontend"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/room"
)

// An apiFunc writes its answer, or returns why it cannot.
type apiFunc func(http.ResponseWriter, *http.Request) error

func (h *Hub) newRoutes() http.Handler {
	mux := http.NewServeMux()
	for pattern, serve := range map[string]apiFunc{
		"POST /api/rooms":                          h.createRoom,
		"GET /api/rooms/{code}":                    h.inRoom(h.getSnapshot),
		"DELETE /api/rooms/{code}":                 h.asHost(h.deleteRoom),
		"GET /api/rooms/{code}/results":            h.asHost(h.getResults),
		"PUT /api/rooms/{code}/roster":             h.asHost(h.putRoster),
		"POST /api/rooms/{code}/roster/preview":    h.asHost(h.previewRoster),
		"DELETE /api/rooms/{code}/roster":          h.asHost(h.deleteRoster),
		"GET /api/rooms/{code}/rounds/{round}":     h.inRoom(h.getRound),
		"GET /api/rooms/{code}/rounds/{round}/par": h.inRoom(h.getPar),
		"GET /r/{code}/qr.svg":                     h.getQRCode,
		"GET /ws/{code}":                           h.upgrade,
		"GET /readyz":                              h.getReady,
		"GET /healthz":                             getHealth,
	} {
		mux.Handle(pattern, h.api(serve))
	}
	mux.HandleFunc("GET /{$}", h.homePage)
	mux.HandleFunc("GET /r/{code}", h.roomPage("room"))
	mux.HandleFunc("GET /r/{code}/watch", h.roomPage("wall"))
	mux.HandleFunc("GET /r/{code}/host", h.roomPage("console"))
	mux.HandleFunc("GET /r/{code}/replay/{round}", h.roomPage("replay"))
	mux.Handle("GET /static/", http.StripPrefix("/static", frontend.Assets()))
	if !h.config.HideMetrics {
		mux.Handle("GET /metrics", h.Metrics())
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { h.noRoute(mux, w, r) })
	return h.guard(mux)
}

func (h *Hub) api(serve apiFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if err := serve(w, r); err != nil {
			h.refuse(w, err)
		}
	}
}

// noRoute answers a program in JSON, and a person with a page.
func (h *Hub) noRoute(mux *http.ServeMux, w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL, Host: r.Host}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	path := r.URL.Path
	switch {
	case len(allowed) > 0:
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		h.refuse(w, room.Refuse("bad_method", "This route takes %s.", strings.Join(allowed, " or ")))
	case strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/ws/"):
		h.refuse(w, room.Refuse("no_route", "There is no such route."))
	case strings.HasPrefix(path, "/r/") && len(path) > len("/r/") && strings.HasSuffix(path, "/"):
		redirect(w, rootFrom(r)+strings.Trim(r.URL.EscapedPath(), "/"))
	default:
		h.missingPage(w, r, http.StatusNotFound, "There is no page at this address.")
	}
}

// statuses gives each error code its HTTP status. Any other code is the client's mistake.
var statuses = map[string]int{
	"bad_host_key": http.StatusUnauthorized,
	"not_host":     http.StatusForbidden,
	"bad_origin":   http.StatusForbidden,
	"no_room":      http.StatusNotFound,
	"no_round":     http.StatusNotFound,
	"no_route":     http.StatusNotFound,
	"bad_method":   http.StatusMethodNotAllowed,
	"too_big":      http.StatusRequestEntityTooLarge,
	"bad_roster":   http.StatusUnprocessableEntity,
	"no_upgrade":   http.StatusUpgradeRequired,
	"rate_limited": http.StatusTooManyRequests,
	"too_many":     http.StatusTooManyRequests,
	"unavailable":  http.StatusServiceUnavailable,
}

func statusOf(refusal *room.Error) int {
	if status, ok := statuses[refusal.Code]; ok {
		return status
	}
	return http.StatusBadRequest
}

func (h *Hub) refuse(w http.ResponseWriter, err error) {
	refusal := live.Explain(err)
	h.metrics.Refused(refusal, 0)
	switch status := statusOf(refusal); status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeJSON(w, statusOf(refusal), refusal)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

func readBody(w http.ResponseWriter, r *http.Request, maxBytes int64) ([]byte, error) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Minute))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBytes))
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return nil, room.Refuse("too_big", "That is too big: the most is %d KiB.", maxBytes>>10)
	}
	if err != nil {
		return nil, room.Refuse("bad_message", "The request broke off before its end.")
	}
	return body, nil
}

func getHealth(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, map[string]string{"status": "alive"})
	return nil
}

func (h *Hub) getReady(w http.ResponseWriter, r *http.Request) error {
	if h.rooms.Draining() {
		return live.ErrShuttingDown
	}
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	// The cause can name a host or a folder, so it is for the operator's log, where the back end puts it.
	if h.log.Ready(ctx) != nil {
		if h.log.Shared() {
			return room.Refuse("unavailable", "Redis is out of reach.")
		}
		return room.Refuse("unavailable", "The data folder cannot be written.")
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "ready"})
	return nil
}
