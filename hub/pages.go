package hub

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/sliderace/sliderace/frontend"
	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// A pageFunc serves a page in its reader's language.
type pageFunc func(*response, *http.Request, *words.Language) error

// pageRoute does not use the room's shares, so that no flood in a room keeps its racers from reloading.
func (h *Hub) pageRoute(serve pageFunc) http.Handler {
	return h.api(h.asJob("page", func(w *response, r *http.Request) error { return serve(w, r, words.OfPage(r)) }))
}

func (h *Hub) page(r *http.Request, language *words.Language, name string) frontend.Page {
	return frontend.Page{
		Name: name, Root: rootFrom(r), ShareBase: h.shareBase(r), Language: language.Tag(),
		SuggestedName: language.FriendlyName(token.Number()), NeedsHostKey: h.config.HostKey != "",
	}
}

func render(w *response, r *http.Request, status int, page frontend.Page) error {
	return w.Work(0, func() error {
		frontend.Render(w, r, status, page)
		return nil
	})
}

func (h *Hub) homePage(w *response, r *http.Request, language *words.Language) error {
	page := h.page(r, language, "home")
	page.Preview = h.preview(r, language, homeInvitation())
	return render(w, r, http.StatusOK, page)
}

func (h *Hub) practicePage(w *response, r *http.Request, language *words.Language) error {
	return render(w, r, http.StatusOK, h.page(r, language, "practice"))
}

// learnPage is the one page that the site itself may frame: a room shows it over its lobby.
func (h *Hub) learnPage(w *response, r *http.Request, language *words.Language) error {
	for name, value := range securityHeaders(append([]string{ownOrigin}, h.config.FrameAncestors...)) {
		w.Header().Set(name, value)
	}
	return render(w, r, http.StatusOK, h.page(r, language, "learn"))
}

func (h *Hub) missingPage(w *response, r *http.Request, language *words.Language, why *room.Error) error {
	page := h.page(r, language, "missing")
	page.Message = refusal.In(language, why).Message
	return render(w, r, errcode.Status(why.Code), page)
}

// cleanRoomPath is the address of a room's page, from the site's root, without what a chat or a typist
// has added to it; or "" if nothing has been.
func cleanRoomPath(r *http.Request) string {
	parts := strings.Split(strings.TrimRightFunc(r.URL.Path, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsNumber(c) }), "/")
	if len(parts) < 3 || !strings.EqualFold(parts[1], "r") {
		return ""
	}
	code, ok := token.ParseCode(parts[2])
	clean := path.Join("r", code, strings.ToLower(path.Join(parts[3:]...)))
	// A code in small letters is served as it is.
	if !ok || r.URL.Path == "/"+strings.Replace(clean, code, strings.ToLower(code), 1) || r.URL.Path == "/"+clean {
		return ""
	}
	return (&url.URL{Path: clean, RawQuery: r.URL.RawQuery}).String()
}

// roomPage serves the page even while the room cannot be loaded: a racer who reloads in an outage
// needs it to play on. It serves it to an address that guesses, too: only the socket sees who has a seat.
func (h *Hub) roomPage(name string) http.Handler {
	return h.pageRoute(func(w *response, r *http.Request, language *words.Language) error {
		if clean := cleanRoomPath(r); clean != "" {
			redirect(w, rootFrom(r)+clean)
			return nil
		}
		says := plainInvitation()
		if found, err := h.findRoom(r.Context(), h.clientOf(r, "")); err == nil {
			if name == "room" || name == "wall" {
				says = invitationTo(r.Context(), found, language)
			}
			found.Release()
		} else if why := failure.Explain(err); why.Final() && !errors.Is(err, errGuessing) {
			return h.missingPage(w, r, language, why)
		}
		if name == "wall" { // its script makes up for a room that was too slow to name its language
			language = cmp.Or(words.OfWall(r), says.language, language)
		}
		page := h.page(r, language, name)
		page.Code, _ = token.ParseCode(r.PathValue("code"))
		page.Round, _ = strconv.Atoi(r.PathValue("round"))
		if name == "room" {
			page.Preview, page.SignsIn = h.preview(r, language, says), h.config.Identify != nil
		}
		return render(w, r, http.StatusOK, page)
	})
}
