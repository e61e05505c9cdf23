package hub

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/sliderace/sliderace/frontend"
	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

func (h *Hub) page(r *http.Request, name string) frontend.Page {
	return frontend.Page{
		Name: name, Root: rootFrom(r), ShareBase: h.shareBase(r),
		SuggestedName: room.FriendlyName(token.Number()), NeedsHostKey: h.config.HostKey != "",
	}
}

// pageRoute does not use the room's shares, so that no flood in a room keeps its racers from reloading.
func (h *Hub) pageRoute(serve jobFunc) http.Handler { return h.api(h.asJob("page", serve)) }

func render(w *response, r *http.Request, status int, page frontend.Page) error {
	return w.Work(0, func() error {
		frontend.Render(w, r, status, page)
		return nil
	})
}

func (h *Hub) homePage(w *response, r *http.Request) error {
	return render(w, r, http.StatusOK, h.page(r, "home"))
}

func (h *Hub) missingPage(w *response, r *http.Request, why *room.Error) error {
	page := h.page(r, "missing")
	page.Message = refusal.In(words.Match(r.Header.Get("Accept-Language")), why).Message
	return render(w, r, errcode.Status(why.Code), page)
}

// roomPage serves the page even while the room cannot be loaded: a racer who reloads in an outage
// needs it to play on. It serves it to an address that guesses, too: only the socket sees who has a seat.
func (h *Hub) roomPage(name string) http.Handler {
	return h.pageRoute(func(w *response, r *http.Request) error {
		page := h.page(r, name)
		page.Code, _ = token.ParseCode(r.PathValue("code"))
		page.Round, _ = strconv.Atoi(r.PathValue("round"))
		found, err := h.findRoom(r.Context(), h.clientOf(r, ""))
		if err == nil {
			found.Release()
		} else if why := failure.Explain(err); why.Final() && !errors.Is(err, errGuessing) {
			return h.missingPage(w, r, why)
		}
		return render(w, r, http.StatusOK, page)
	})
}
