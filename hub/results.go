package hub

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/report"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/room"
)

var resultFormats = map[string]struct {
	contentType string
	write       func(report.Report, io.Writer) error
}{
	"json": {"application/json", func(r report.Report, w io.Writer) error { return json.NewEncoder(w).Encode(r) }},
	"csv":  {"text/csv; charset=utf-8", report.Report.WriteCSV},
	"xlsx": {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", report.Report.WriteXLSX},
}

func (h *Hub) getResults(w http.ResponseWriter, r *http.Request, found *live.Room) error {
	name := cmp.Or(r.URL.Query().Get("format"), "json")
	format, ok := resultFormats[name]
	if !ok {
		return room.Refuse("bad_message", "The format must be json, csv or xlsx, not %.20q.", name)
	}
	results, err := buildReport(r.Context(), found)
	if err != nil {
		return err
	}
	done, err := h.takeTurn(r.Context())
	if err != nil {
		return err
	}
	var file bytes.Buffer
	func() {
		defer done()
		err = format.write(results, &file)
	}()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", format.contentType)
	if name != "json" {
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="sliderace-%s.%s"`, results.Code, name))
	}
	_, _ = file.WriteTo(w)
	return nil
}

func buildReport(ctx context.Context, found *live.Room) (report.Report, error) {
	type summary struct {
		room.Header
		standings []room.Standing
		closed    int
	}
	s, err := live.Read(ctx, found, func(v live.View) summary {
		return summary{v.Header(room.Viewer{Host: true}, v.Now), v.Standings(), v.Closed}
	})
	if err != nil {
		return report.Report{}, err
	}
	var records []room.Record
	for round := 1; round <= s.closed; round++ {
		record, err := found.Record(ctx, round)
		if errors.Is(err, roomlog.ErrNoRecord) {
			continue // lost with a Redis that no instance could restore it to
		}
		if err != nil {
			return report.Report{}, err
		}
		record.Runs = nil
		records = append(records, *record)
	}
	return report.Build(s.Code, s.Settings, records, s.standings, s.Host.Roster, s.Voided), nil
}
