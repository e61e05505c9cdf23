package hub

import (
	"cmp"
	"context"
	"encoding/base64"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

const (
	// cardInLink puts a card where a browser never sends it, so that it reaches no log. For the same
	// reason its QR code has no address of its own.
	cardInLink = "#card="
	cardBytes  = 12 << 10 // with its QR code, in the list and in the answer
)

func (h *Hub) getCards(w *response, r *http.Request, found *live.Room) error {
	cards, err := found.Cards(r.Context())
	if err != nil {
		return err
	}
	type shown struct {
		Pupil int    `json:"pupil"`
		Name  string `json:"name"`
		Card  string `json:"card"`
		URL   string `json:"url"`
		QR    string `json:"qr,omitempty"`
	}
	list, link, withQR := make([]shown, len(cards)), h.roomLink(r, h.clientOf(r, "").Room), r.URL.Query().Get("qr") == "true"
	if withQR && len(link) > maxLinkBytes {
		return refusal.New(errcode.BadMessage, "refusal.request.link")
	}
	if err := w.Hold(len(cards) * cardBytes); err != nil {
		return err
	}
	return w.Work(len(cards)*cardBytes, func() error {
		for i, card := range cards {
			half := len(card.Code) / 2
			list[i] = shown{Pupil: card.ID, Name: card.Name, Card: card.Code[:half] + "-" + card.Code[half:], URL: link + cardInLink + card.Code}
			if !withQR {
				continue
			}
			svg, err := drawQRCode(list[i].URL)
			if err = cmp.Or(err, w.Yield()); err != nil {
				return err
			}
			list[i].QR = "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
		}
		writeJSON(w, http.StatusOK, map[string][]shown{"cards": list})
		return nil
	})
}

// checkCard finds the pupil whose card a hello shows.
func (c *connection) checkCard(typed string) (holder room.Pupil, err error) {
	c.hub.addresses.GuessCard(c.client.Address, func() (wrong bool) {
		holder, err = c.room.FindCard(context.Background(), typed)
		return err == nil && holder.ID == 0
	})
	if err == nil && holder.ID == 0 {
		err = refusal.New(errcode.BadCard, "refusal.card.wrong")
	}
	return holder, err
}
