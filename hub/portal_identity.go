package hub

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

const identifyTimeout = 5 * time.Second

var (
	errNotSignedIn = refusal.New(errcode.NotSignedIn, "refusal.notSignedIn")
	errPortalAway  = refusal.New(errcode.Unavailable, "refusal.portalAway")
)

// An identity is what a portal said of a socket's request: a person, or why there is none.
type identity struct {
	Person
	err error
}

// identify is nil without a portal. It runs before the upgrade, while the request is still the portal's
// to read, and so before it is known whether the socket is a racer's: a failure waits for the hello.
func (h *Hub) identify(r *http.Request, from netip.Addr) (who *identity) {
	switch {
	case h.config.Identify == nil:
		return nil
	case h.isFromPlainPage(r):
		return &identity{err: errNotSignedIn}
	case !h.addresses.Connect(from): // a call that waits counts as the connection that it is for
		return &identity{err: errPortalAway}
	}
	defer h.addresses.Disconnect(from)
	defer func() {
		if cause := recover(); cause != nil {
			h.failures.Panicked("the portal's Identify", cause)
			who = &identity{err: errPortalAway}
		}
	}()
	ctx, cancel := context.WithTimeout(r.Context(), identifyTimeout)
	defer cancel()
	person, err := h.config.Identify(r.WithContext(ctx))
	if err == nil && person.ID == "" {
		return &identity{err: errNotSignedIn}
	}
	if err == nil {
		err = checkID(person.ID)
	}
	if err != nil {
		h.failures.Note(identifyError{err})
		return &identity{err: errPortalAway}
	}
	// The id may be a slice of the request, which the socket would then keep alive.
	return &identity{Person: Person{strings.Clone(person.ID), fitName(person.Name)}}
}

// An identifyError hides its cause's type, so that it is logged whatever that is.
type identifyError struct{ cause error }

func (e identifyError) Error() string { return "the portal's Identify: " + e.cause.Error() }

// isFromPlainPage holds where a page from http://, which anyone on the network can forge, opens a socket
// to the same host under https://, and so sends its secure cookies. The guard compares only hosts.
func (h *Hub) isFromPlainPage(r *http.Request) bool {
	host, plain := strings.CutPrefix(r.Header.Get("Origin"), "http://")
	return plain && (r.TLS != nil || firstOf(r, "X-Forwarded-Proto") == "https" ||
		h.public != nil && h.public.Scheme == "https" && strings.EqualFold(host, h.public.Host))
}

// fitName makes a name that a room takes, since its owner cannot type another. One that is too long
// loses its end, and one of which nothing is left gives "".
func fitName(given string) string {
	const longest = 200 // code points that are worth trying
	runes := []rune(given)
	for n := min(len(runes), longest); n > 0; n-- {
		if name, err := room.TidyName(string(runes[:n])); err == nil {
			return name
		}
	}
	return ""
}

// nameIn gives a person whom the portal has not named a name in the room's language.
func (who *identity) nameIn(found *live.Room) {
	if who == nil || who.err != nil || who.Name != "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), identifyTimeout)
	defer cancel()
	tag, _ := live.Read(ctx, found, func(v *live.View) string { return v.Header(room.Viewer{}, v.Now).Settings.Language })
	who.Name = cmp.Or(words.Find(tag), words.English()).FriendlyName(token.Number())
}

// stamp puts the portal's word in place of whatever a racer's hello says of itself, and returns its id.
// A host whom the portal does not know keeps its powers, but gets no seat.
func (who *identity) stamp(hello *wire.Message, isHost bool) (id string, err error) {
	switch {
	case who == nil || hello.Role != "racer":
		return "", nil
	case who.err != nil && isHost:
		hello.Role = "spectator"
		return "", nil
	}
	hello.Name, hello.Card, hello.Bot = who.Name, "", false
	return who.ID, who.err
}
