package hub

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"rsc.io/qr"

	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/internal/errcode"
)

const maxLinkBytes = 300

// getQRCode does not look the room up, so it tells a guesser nothing.
func (h *Hub) getQRCode(w *response, r *http.Request) error {
	code, ok := token.ParseCode(r.PathValue("code"))
	if !ok {
		return roomlog.ErrNoRoom
	}
	link := r.URL.Query().Get("link")
	if link == "" {
		link = h.roomLink(r, code)
	}
	parsed, err := url.Parse(link)
	if err != nil || len(link) > maxLinkBytes || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		!strings.HasSuffix(link, "/r/"+code) {
		return refusal.New(errcode.BadMessage, "refusal.request.link")
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	return w.Work(0, func() error {
		svg, err := drawQRCode(link)
		if err == nil {
			_, err = w.Write(svg)
		}
		return err
	})
}

func drawQRCode(link string) ([]byte, error) {
	const margin = 4 // the quiet zone that scanners need
	picture, err := qr.Encode(link, qr.M)
	if err != nil {
		return nil, err
	}
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d %[1]d %d %[2]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M%[1]d %[1]dh%[2]dv%[2]dH%[1]dz"/><path d="`, -margin, picture.Size+2*margin)
	for y := range picture.Size {
		for x := 0; x < picture.Size; x++ {
			from := x
			for picture.Black(x, y) {
				x++
			}
			if x > from {
				svg = fmt.Appendf(svg, "M%d %dh%dv1H%[1]dz", from, y, x-from)
			}
		}
	}
	return append(svg, `"/></svg>`...), nil
}
