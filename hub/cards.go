package hub

import (
	"context"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

// cardInLink puts a card where a browser never sends it, so that it reaches no log.
const cardInLink = "#card="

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
	}
	list, link := make([]shown, len(cards)), h.roomLink(r, h.clientOf(r, "").Room)
	for i, card := range cards {
		half := len(card.Code) / 2
		list[i] = shown{card.ID, card.Name, card.Code[:half] + "-" + card.Code[half:], link + cardInLink + card.Code}
	}
	writeJSON(w, http.StatusOK, map[string][]shown{"cards": list})
	return nil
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
