package hub

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sliderace/sliderace/hub/internal/classlist"
	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

func (h *Hub) putRoster(w *response, r *http.Request, found *live.Room) error {
	entry, _, err := readRoster(w, r)
	if err == nil {
		err = found.SetRoster(r.Context(), entry)
	}
	if err == nil {
		writeJSON(w, http.StatusOK, map[string][]string{"names": entry.Roster})
	}
	return err
}

func (h *Hub) previewRoster(w *response, r *http.Request, _ *live.Room) error {
	entry, table, err := readRoster(w, r)
	problem, refused := errors.AsType[*room.Error](err)
	switch {
	case err == nil:
		writeJSON(w, http.StatusOK, map[string]any{"names": entry.Roster, "table": table})
	case refused && table != nil && r.URL.Query().Get("partial") == "true":
		writeJSON(w, http.StatusOK, map[string]any{"problem": refusal.In(askedLanguage(r), problem), "table": table})
	default:
		return err
	}
	return nil
}

func (h *Hub) deleteRoster(w *response, r *http.Request, found *live.Room) error {
	err := found.SetRoster(r.Context(), live.RosterEntry(nil))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// readRoster has a table even for a list that it refuses, if the file could be read as one.
func readRoster(w *response, r *http.Request) (entry room.Entry, table *classlist.Table, err error) {
	const answerBytes = 768 << 10 // at most: the names, their keys and the table
	chosen, err := rosterChoices(r.URL.Query())
	if err != nil {
		return entry, nil, err
	}
	if err := w.Hold(answerBytes); err != nil {
		return entry, nil, err
	}
	file, err := w.readBody(r, classlist.MaxBytes)
	if err != nil {
		return entry, nil, err
	}
	// A byte of a list costs several times what one of a record does.
	err = w.Work(8*classlist.UnpackedBytes(file), func() (err error) {
		var names []string
		names, table, err = classlist.Read(file, chosen)
		entry = live.RosterEntry(names)
		return err
	})
	switch fault, ok := errors.AsType[*words.Error](err); {
	case ok && errors.Is(err, classlist.ErrTooBig):
		err = refusal.With(errcode.TooBig, fault.Phrase)
	case ok:
		err = refusal.With(errcode.BadRoster, fault.Phrase)
	}
	return entry, table, err
}

func rosterChoices(query url.Values) (chosen classlist.Choices, err error) {
	const mostParts, lastColumn, mostRows, lastRow = 8, 256, 5000, classlist.MaxBytes
	if label := query.Get("charset"); label != "" {
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return chosen, refusal.New(errcode.BadMessage, "classList.badCharset")
		}
		chosen.Charset, _ = htmlindex.Name(encoding) // whatever Get gives has a name
	}
	if chosen.Columns, err = numbersIn(query, "columns", mostParts, lastColumn); err != nil {
		return chosen, err
	}
	for i := range chosen.Columns {
		chosen.Columns[i]--
	}
	if chosen.Keep, err = numbersIn(query, "keep", mostRows, lastRow); err != nil {
		return chosen, err
	}
	chosen.Skip, err = numbersIn(query, "skip", mostRows, lastRow)
	return chosen, err
}

// numbersIn reads a parameter such as skip=1,2,30.
func numbersIn(query url.Values, parameter string, limit, most int) (numbers []int, err error) {
	for text := range strings.FieldsFuncSeq(strings.Join(query[parameter], ","), func(r rune) bool { return r == ',' }) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > most || len(numbers) == limit {
			return nil, refusal.New(errcode.BadMessage, "classList.badChoice", "parameter", parameter, "most", most, "limit", limit)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}
