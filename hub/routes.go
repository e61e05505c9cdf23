package hub

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/sliderace/sliderace/frontend"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
)

// An apiFunc writes its answer, or returns why it cannot.
type apiFunc func(http.ResponseWriter, *http.Request) error

func (h *Hub) newRoutes() http.Handler {
	mux := http.NewServeMux()
	for pattern, serve := range map[string]apiFunc{
		"POST /api/rooms":                          h.asJob("create", h.createRoom),
		"POST /api/challenges":                     h.asJob("create", h.createChallenge),
		"GET /api/rooms/{code}":                    h.inRoom(h.getSnapshot),
		"DELETE /api/rooms/{code}":                 h.asHost(h.deleteRoom),
		"GET /api/rooms/{code}/results":            h.asHost(h.getResults),
		"PUT /api/rooms/{code}/roster":             h.asHost(h.putRoster),
		"POST /api/rooms/{code}/roster/preview":    h.asHost(h.previewRoster),
		"DELETE /api/rooms/{code}/roster":          h.asHost(h.deleteRoster),
		"GET /api/rooms/{code}/rounds/{round}":     h.inRoom(h.getRound),
		"GET /api/rooms/{code}/rounds/{round}/par": h.inRoom(h.getPar),
		"GET /api/rooms/{code}/cards":              h.asHost(h.getCards),
		"GET /api/rooms/{code}/term":               h.inRoom(h.getTerm),
		"POST /api/rooms/{code}/host-token":        h.asHost(h.replaceHostToken),
		"POST /api/par":                            h.asJob("par", h.postPar),
		"GET /api/hint":                            h.asJob("hint", h.getHint),
		"GET /r/{code}/qr.svg":                     h.asJob("qr", h.getQRCode),
		"GET /ws/{code}":                           h.upgrade,
		"GET /readyz":                              h.getReady,
		"GET /healthz":                             getHealth,
	} {
		mux.Handle(pattern, h.api(serve))
	}
	mux.Handle("GET /{$}", h.pageRoute(h.homePage))
	mux.Handle("GET /learn", h.pageRoute(h.learnPage))
	mux.Handle("GET /practice", h.pageRoute(h.practicePage))
	mux.Handle("GET /r/{code}", h.roomPage("room"))
	mux.Handle("GET /r/{code}/watch", h.roomPage("wall"))
	mux.Handle("GET /r/{code}/host", h.roomPage("console"))
	mux.Handle("GET /r/{code}/replay/{round}", h.roomPage("replay"))
	mux.Handle("GET /static/", http.StripPrefix("/static", frontend.Assets()))
	if !h.config.HideMetrics {
		mux.Handle("GET /metrics", h.api(h.asJob("metrics", h.getMetrics)))
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { h.noRoute(mux, w, r) })
	return h.guard(mux)
}

func (h *Hub) api(serve apiFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if err := serve(w, r); err != nil {
			h.refuse(w, r, err)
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
	path, query := r.URL.Path, (&url.URL{RawQuery: r.URL.RawQuery}).String()
	switch tidy := strings.ToLower(strings.TrimSuffix(path, "/")); {
	case len(allowed) > 0:
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		h.refuse(w, r, refusal.New(errcode.BadMethod, "refusal.request.method", "methods", strings.Join(allowed, ", ")))
	case strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/ws/"):
		h.refuse(w, r, refusal.New(errcode.NoRoute, "refusal.request.noRoute"))
	case cleanRoomPath(r) != "":
		redirect(w, rootFrom(r)+cleanRoomPath(r))
	case tidy == "/learn" || tidy == "/practice":
		redirect(w, rootFrom(r)+tidy[1:]+query)
	case strings.HasPrefix(path, "/r/") && len(path) > len("/r/") && strings.HasSuffix(path, "/"):
		redirect(w, rootFrom(r)+strings.Trim(r.URL.EscapedPath(), "/")+query)
	default:
		h.pageRoute(func(w *response, r *http.Request, language *words.Language) error {
			return h.missingPage(w, r, language, refusal.New(errcode.NoRoute, "refusal.request.noPage"))
		}).ServeHTTP(w, r)
	}
}

func (h *Hub) getMetrics(w *response, r *http.Request) error {
	return w.Work(0, func() error {
		h.Metrics().ServeHTTP(w, r)
		return nil
	})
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
			return refusal.New(errcode.Unavailable, "refusal.storage.redis")
		}
		return refusal.New(errcode.Unavailable, "refusal.storage.folder")
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "ready"})
	return nil
}
