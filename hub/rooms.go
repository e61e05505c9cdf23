package hub

import (
	"context"
	"errors"
	"net/http"
	"net/netip"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

const maxSettingsBytes = 32 << 10

// A roomFunc serves a request about a room, which is live until it returns.
type roomFunc func(http.ResponseWriter, *http.Request, *live.Room) error

var errGuessing = room.Refuse("too_many", "Too many wrong room codes came from your network. Wait a minute, then try again.")

// findRoom acquires a room by a code as someone typed it, and slows an address that guesses.
func (h *Hub) findRoom(ctx context.Context, from netip.Addr, typed string) (found *live.Room, err error) {
	code, ok := token.ParseCode(typed)
	if !ok {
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
func (h *Hub) findOwnRoom(ctx context.Context, from netip.Addr, typed string, hello *wire.Message) (*live.Room, error) {
	if hello.Token == "" && hello.HostToken == "" {
		return nil, errGuessing
	}
	code, _ := token.ParseCode(typed)
	found, err := h.rooms.Acquire(ctx, code)
	if err != nil {
		return nil, errGuessing
	}
	if !found.Recognises(ctx, hello) {
		found.Release()
		return nil, errGuessing
	}
	h.addresses.Knows(from, code)
	return found, nil
}

func (h *Hub) inRoom(serve roomFunc) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		from, code := h.clientAddress(r), r.PathValue("code")
		found, err := h.findRoom(r.Context(), from, code)
		if errors.Is(err, errGuessing) {
			found, err = h.findOwnRoom(r.Context(), from, code, &wire.Message{HostToken: bearerToken(r)})
		}
		if err != nil {
			return err
		}
		defer found.Release()
		return serve(w, r, found)
	}
}

func (h *Hub) asHost(serve roomFunc) apiFunc {
	return h.inRoom(func(w http.ResponseWriter, r *http.Request, found *live.Room) error {
		if !found.IsHost(bearerToken(r)) {
			return room.Refuse("not_host", "Only the host can do that: send this room's host token as the bearer token.")
		}
		return serve(w, r, found)
	})
}

func (h *Hub) createRoom(w http.ResponseWriter, r *http.Request) error {
	from := h.clientAddress(r)
	if err := h.checkHostKey(r, from); err != nil {
		return err
	}
	settings, err := readBody(w, r, maxSettingsBytes)
	if err != nil {
		return err
	}
	if h.rooms.Draining() {
		return live.ErrShuttingDown
	}
	if !h.addresses.MayCreate(from) {
		return room.Refuse("rate_limited", "Too many new rooms came from your network. Wait a few seconds, then try again.")
	}
	code, hostToken, err := h.rooms.Create(r.Context(), settings)
	if err != nil {
		return err
	}
	h.addresses.Knows(from, code)
	writeJSON(w, http.StatusCreated, map[string]string{"code": code, "hostToken": hostToken, "url": h.roomLink(r, code)})
	return nil
}

func (h *Hub) checkHostKey(r *http.Request, from netip.Addr) error {
	if h.config.HostKey == "" {
		return nil
	}
	shown, right := bearerToken(r), false
	if shown == "" {
		return room.Refuse("bad_host_key", "This server needs its host key to create a room.")
	}
	if !h.addresses.GuessKey(r.Context(), from, func() bool {
		right = token.Matches(shown, token.Hash(h.config.HostKey))
		return !right
	}) {
		return room.Refuse("too_many", "Too many wrong host keys came from your network. Wait a minute, then try again.")
	}
	if !right {
		return room.Refuse("bad_host_key", "That is not this server's host key.")
	}
	return nil
}

func (h *Hub) getSnapshot(w http.ResponseWriter, r *http.Request, found *live.Room) error {
	snapshot, err := live.Read(r.Context(), found, func(v live.View) room.Snapshot {
		snapshot := v.Snapshot(room.Viewer{}, v.Now, nil)
		snapshot.FreeNames = v.FreeNames(v.Now)
		return snapshot
	})
	if err == nil {
		writeJSON(w, http.StatusOK, snapshot)
	}
	return err
}

func (h *Hub) deleteRoom(w http.ResponseWriter, r *http.Request, found *live.Room) error {
	err := found.Delete(r.Context())
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// takeTurn waits for the one slot for heavy work, which leaves the other cores to the races.
func (h *Hub) takeTurn(ctx context.Context) (done func(), err error) {
	select {
	case h.heavy <- struct{}{}:
		return func() { <-h.heavy }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
