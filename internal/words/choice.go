package words

import (
	"cmp"
	"net/http"
)

// The pages' script sets these cookies when somebody picks a language. A wall's has the wall's own path.
const (
	deviceCookie = "sliderace.language"
	wallCookie   = "sliderace.wall-language"
)

// OfPage gives the language of a request for a page: the one in its address, or else the one that was
// picked on the device, or else the browser's.
func OfPage(r *http.Request) *Language {
	return cmp.Or(fit(r.URL.Query().Get("lang")), picked(r, deviceCookie), Match(r.Header.Get("Accept-Language")))
}

// OfWall is as OfPage, but what was picked on this wall, and then its room's language, come before the device's.
func OfWall(r *http.Request, roomsTag string) *Language {
	return cmp.Or(fit(r.URL.Query().Get("lang")), picked(r, wallCookie), Find(roomsTag), OfPage(r))
}

func picked(r *http.Request, name string) *Language {
	cookie, err := r.Cookie(name)
	if err != nil {
		return nil
	}
	return Find(cookie.Value)
}
