package hub

import (
	"context"
	"errors"
	"net/http"
	"net/netip"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

const maxSettingsBytes = 32 << 10

// A roomFunc serves a request about a room, which is live until it returns.
type roomFunc func(*response, *http.Request, *live.Room) error

var errGuessing = refusal.New(errcode.TooMany, "refusal.rate.codes")

// findRoom acquires a room by its client's code, and slows an address that guesses.
func (h *Hub) findRoom(ctx context.Context, client limits.Client) (found *live.Room, err error) {
	from, code := client.Address, client.Room
	if code == "" {
		return nil, roomlog.ErrNoRoom
	}
	if !h.addresses.GuessCode(ctx, from, code, func() bool {
		found, err = h.rooms.Acquire(ctx, code)
		return errors.Is(err, roomlog.ErrNoRoom)
	}) {
		return nil, errGuessing
	}
	if err == nil {
		h.addresses.Knows(from, code)
	}
	return found, err
}

// findOwnRoom is for a client whose address has guessed too much. A token of the room shows that this
// one is not guessing. Without one, the answer is the same whether or not the room exists.
func (h *Hub) findOwnRoom(ctx context.Context, client limits.Client, hello *wire.Message) (*live.Room, error) {
	if hello.Token == "" && hello.HostToken == "" {
		return nil, errGuessing
	}
	found, err := h.rooms.Acquire(ctx, client.Room)
	if err != nil {
		return nil, errGuessing
	}
	if !found.Recognises(ctx, hello) {
		found.Release()
		return nil, errGuessing
	}
	h.addresses.Knows(client.Address, client.Room)
	return found, nil
}

func (h *Hub) inRoom(serve roomFunc) apiFunc {
	return h.asJob("", func(w *response, r *http.Request) error {
		client := h.clientOf(r, "")
		found, err := h.findRoom(r.Context(), client)
		if errors.Is(err, errGuessing) {
			found, err = h.findOwnRoom(r.Context(), client, &wire.Message{HostToken: bearerToken(r)})
		}
		if err != nil {
			return err
		}
		defer found.Release()
		return serve(w, r, found)
	})
}

func (h *Hub) asHost(serve roomFunc) apiFunc {
	return h.inRoom(func(w *response, r *http.Request, found *live.Room) error {
		if !found.IsHost(r.Context(), bearerToken(r)) {
			return refusal.New(errcode.NotHost, "refusal.request.hostToken")
		}
		return serve(w, r, found)
	})
}

// A madeRoom answers a request for a new one.
type madeRoom struct {
	Code      string `json:"code"`
	HostToken string `json:"hostToken"`
	URL       string `json:"url"`
	Token     string `json:"token,omitempty"` // of a challenge's sender
}

func (h *Hub) createRoom(w *response, r *http.Request) error {
	settings, err := h.readCreation(w, r, maxSettingsBytes)
	if err != nil {
		return err
	}
	made, err := h.makeRoom(r, settings, nil)
	if err == nil {
		writeJSON(w, http.StatusCreated, made)
	}
	return err
}

// readCreation gives the body of a request for a room, if its sender may have another.
func (h *Hub) readCreation(w *response, r *http.Request, maxBytes int64) ([]byte, error) {
	from := h.clientOf(r, "").Address
	if err := h.checkHostKey(r, from); err != nil {
		return nil, err
	}
	body, err := w.readBody(r, maxBytes)
	switch {
	case err != nil:
		return nil, err
	case h.rooms.Draining():
		return nil, live.ErrShuttingDown
	case !h.addresses.MayCreate(from):
		return nil, refusal.New(errcode.RateLimited, "refusal.rate.rooms")
	}
	return body, nil
}

func (h *Hub) makeRoom(r *http.Request, settings []byte, first *room.Entry) (madeRoom, error) {
	code, hostToken, err := h.rooms.Create(r.Context(), settings, first)
	if err != nil {
		return madeRoom{}, err
	}
	h.addresses.Knows(h.clientOf(r, "").Address, code)
	return madeRoom{Code: code, HostToken: hostToken, URL: h.roomLink(r, code)}, nil
}

func (h *Hub) checkHostKey(r *http.Request, from netip.Addr) error {
	if h.config.HostKey == "" {
		return nil
	}
	shown, right := bearerToken(r), false
	if shown == "" {
		return refusal.New(errcode.BadHostKey, "refusal.request.noHostKey")
	}
	if !h.addresses.GuessKey(r.Context(), from, func() bool {
		right = token.Matches(shown, token.Hash(h.config.HostKey))
		return !right
	}) {
		return refusal.New(errcode.TooMany, "refusal.rate.hostKeys")
	}
	if !right {
		return refusal.New(errcode.BadHostKey, "refusal.request.wrongHostKey")
	}
	return nil
}

func (h *Hub) getSnapshot(w *response, r *http.Request, found *live.Room) error {
	snapshot, err := found.Snapshot(r.Context())
	if err == nil && len(snapshot) > chunkBytes {
		err = w.Hold(len(snapshot))
	}
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		_, err = w.Write(snapshot)
	}
	return err
}

func (h *Hub) deleteRoom(w *response, r *http.Request, found *live.Room) error {
	err := found.Delete(r.Context())
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (h *Hub) replaceHostToken(w *response, r *http.Request, found *live.Room) error {
	fresh, err := found.ReplaceHostToken(r.Context())
	if err == nil {
		writeJSON(w, http.StatusOK, map[string]string{"hostToken": fresh})
	}
	return err
}
