package hub

import (
	"cmp"
	"fmt"
	"io"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/report"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

var resultFormats = map[string]struct {
	contentType string
	write       func(*report.Report, io.Writer) error
	cellBytes   int // the memory that it takes for each racer in each round
}{
	"json": {"application/json", (*report.Report).WriteJSON, 4},
	"csv":  {"text/csv; charset=utf-8", (*report.Report).WriteCSV, 4},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", (*report.Report).WriteXLSX, 64},
}

// What an export reads and writes for one racer in one round, and holds for each racer or pupil.
const resultBytes, racerBytes = 128, 2 << 10

func (h *Hub) getResults(w *response, r *http.Request, found *live.Room) error {
	name := cmp.Or(r.URL.Query().Get("format"), "json")
	format, ok := resultFormats[name]
	if !ok {
		return refusal.New(errcode.BadMessage, "refusal.request.format", "format", words.Quote(name, 20))
	}
	source, err := live.Read(r.Context(), found, func(v *live.View) report.Source {
		header := v.Header(room.Viewer{Host: true}, v.Now)
		return report.Source{
			Code: header.Code, StandingsBy: header.Settings.StandingsBy, Standings: v.Standings(),
			Roster: header.Host.Roster, Voided: header.Voided, Played: v.Closed, PresentNames: v.PresentNames(),
		}
	})
	if err != nil {
		return err
	}
	source.Records, source.Language, source.Yield = eachRound(r.Context(), w.Job, found, source.Played), askedLanguage(r), w.Yield
	people := len(source.Standings) + len(source.Roster)
	if err := w.Hold(people * (racerBytes + source.Played*format.cellBytes)); err != nil {
		return err
	}
	w.Header().Set("Content-Type", format.contentType)
	if name != "json" {
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="sliderace-%s.%s"`, source.Code, name))
	}
	return w.Work(people*(1+source.Played)*resultBytes, func() error {
		results, err := report.New(source)
		if err != nil {
			return err
		}
		return format.write(results, w)
	})
}
