package hub

import (
	"errors"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/classlist"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

func (h *Hub) putRoster(w *response, r *http.Request, found *live.Room) error {
	entry, err := readRoster(w, r)
	if err == nil {
		err = found.SetRoster(r.Context(), entry)
	}
	if err == nil {
		writeJSON(w, http.StatusOK, map[string][]string{"names": entry.Roster})
	}
	return err
}

func (h *Hub) previewRoster(w *response, r *http.Request, _ *live.Room) error {
	entry, err := readRoster(w, r)
	if err == nil {
		writeJSON(w, http.StatusOK, map[string][]string{"names": entry.Roster})
	}
	return err
}

func (h *Hub) deleteRoster(w *response, r *http.Request, found *live.Room) error {
	err := found.SetRoster(r.Context(), live.RosterEntry(nil))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func readRoster(w *response, r *http.Request) (entry room.Entry, err error) {
	const namesBytes = 512 << 10 // at most, with their keys
	if err := w.Hold(namesBytes); err != nil {
		return entry, err
	}
	file, err := w.readBody(r, classlist.MaxBytes)
	if err != nil {
		return entry, err
	}
	// A byte of a list costs several times what one of a record does.
	err = w.Work(8*classlist.UnpackedBytes(file), func() error {
		names, err := classlist.Parse(file)
		entry = live.RosterEntry(names)
		return err
	})
	switch fault, ok := errors.AsType[*words.Error](err); {
	case ok && errors.Is(err, classlist.ErrTooBig):
		return entry, refusal.With(errcode.TooBig, fault.Phrase)
	case ok:
		return entry, refusal.With(errcode.BadRoster, fault.Phrase)
	}
	return entry, err
}
