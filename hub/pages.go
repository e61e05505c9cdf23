package hub

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/sliderace/sliderace/frontend"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/room"
)

func (h *Hub) page(r *http.Request, name string) frontend.Page {
	return frontend.Page{
		Name: name, Root: rootFrom(r), ShareBase: h.shareBase(r),
		SuggestedName: room.FriendlyName(token.Number()), NeedsHostKey: h.config.HostKey != "",
	}
}

func (h *Hub) homePage(w http.ResponseWriter, r *http.Request) {
	frontend.Render(w, r, http.StatusOK, h.page(r, "home"))
}

func (h *Hub) missingPage(w http.ResponseWriter, r *http.Request, status int, message string) {
	page := h.page(r, "missing")
	page.Message = message
	frontend.Render(w, r, status, page)
}

// roomPage serves the page even while the room cannot be loaded: a racer who reloads in an outage
// needs it to play on. It serves it to an address that guesses, too: only the socket sees who has a seat.
func (h *Hub) roomPage(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page := h.page(r, name)
		page.Code, _ = token.ParseCode(r.PathValue("code"))
		page.Round, _ = strconv.Atoi(r.PathValue("round"))
		found, err := h.findRoom(r.Context(), h.clientAddress(r), page.Code)
		if err == nil {
			found.Release()
		} else if refusal := live.Explain(err); refusal.Final() && !errors.Is(err, errGuessing) {
			h.missingPage(w, r, statusOf(refusal), refusal.Message)
			return
		}
		frontend.Render(w, r, http.StatusOK, page)
	}
}
