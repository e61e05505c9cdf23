package hub

import (
	"errors"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/classlist"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/room"
)

func (h *Hub) putRoster(w http.ResponseWriter, r *http.Request, found *live.Room) error {
	names, err := h.readRoster(w, r)
	if err == nil {
		err = found.SetRoster(r.Context(), names)
	}
	if err == nil {
		writeJSON(w, http.StatusOK, map[string][]string{"names": names})
	}
	return err
}

func (h *Hub) previewRoster(w http.ResponseWriter, r *http.Request, _ *live.Room) error {
	names, err := h.readRoster(w, r)
	if err == nil {
		writeJSON(w, http.StatusOK, map[string][]string{"names": names})
	}
	return err
}

func (h *Hub) deleteRoster(w http.ResponseWriter, r *http.Request, found *live.Room) error {
	err := found.SetRoster(r.Context(), nil)
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (h *Hub) readRoster(w http.ResponseWriter, r *http.Request) ([]string, error) {
	file, err := readBody(w, r, classlist.MaxBytes)
	if err != nil {
		return nil, err
	}
	done, err := h.takeTurn(r.Context())
	if err != nil {
		return nil, err
	}
	defer done()
	names, err := classlist.Parse(file)
	switch {
	case errors.Is(err, classlist.ErrTooBig):
		return nil, room.Refuse("too_big", "%v", err)
	case err != nil:
		return nil, room.Refuse("bad_roster", "%v", err)
	}
	return names, nil
}
