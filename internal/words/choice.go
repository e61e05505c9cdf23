package words

import (
	"cmp"
	"net/http"

	"golang.org/x/text/language"
)

// The pages' script sets these cookies when somebody picks a language. A wall's has the wall's own path.
const (
	deviceCookie = "sliderace.language"
	wallCookie   = "sliderace.wall-language"
)

// OfPage gives the language of a request for a page: the one in its address, or else the one that was
// picked on the device, or else the browser's.
func OfPage(r *http.Request) *Language {
	return cmp.Or(inAddress(r), picked(r, deviceCookie), Match(r.Header.Get("Accept-Language")))
}

// OfWall gives the language in a wall's address, or else the one that was picked on that wall, or nil.
func OfWall(r *http.Request) *Language { return cmp.Or(inAddress(r), picked(r, wallCookie)) }

// inAddress takes "es-MX" for Spanish, but no other language that its readers might know.
func inAddress(r *http.Request) *Language {
	asked := r.URL.Query().Get("lang")
	base, _ := language.Make(asked[:min(len(asked), longestWish)]).Base()
	if found := fit(asked); found != nil {
		if own, _ := found.tag.Base(); own == base {
			return found
		}
	}
	return nil
}

func picked(r *http.Request, name string) *Language {
	cookie, err := r.Cookie(name)
	if err != nil {
		return nil
	}
	return Find(cookie.Value)
}
