package hub

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/report"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

const jsonCellBytes = 8

var resultFormats = map[string]struct {
	contentType string
	write       func(*report.Report, io.Writer) error
	cellBytes   int // the memory that it takes for each racer in each round
}{
	"json": {"application/json", (*report.Report).WriteJSON, jsonCellBytes},
	"csv":  {"text/csv; charset=utf-8", (*report.Report).WriteCSV, jsonCellBytes},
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
	source, err := readSource(r, found)
	if err != nil {
		return err
	}
	if source.Lesson, err = askedLesson(r, len(source.LessonStarts)); err != nil {
		return err
	}
	if source.Lesson != 0 && source.Lesson != len(source.LessonStarts) && name != "json" {
		return refusal.New(errcode.BadMessage, "refusal.request.pastLesson") // it would stand under today's standings
	}
	w.Header().Set("Content-Type", format.contentType)
	if name != "json" {
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="sliderace-%s.%s"`, source.Code, name))
	}
	return writeReport(w, r, found, source, format.cellBytes, format.write)
}

// getTerm gives the host everyone's, and a pupil its own.
func (h *Hub) getTerm(w *response, r *http.Request, found *live.Room) error {
	only := 0
	if !found.IsHost(r.Context(), bearerToken(r)) {
		var err error
		if only, err = live.Read(r.Context(), found, func(v *live.View) int { return v.SeatOf(token.Hash(bearerToken(r))) }); only == 0 {
			return cmp.Or[error](err, refusal.New(errcode.NotHost, "refusal.request.termToken"))
		}
	}
	source, err := readSource(r, found)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	return writeReport(w, r, found, source, jsonCellBytes, func(results *report.Report, to io.Writer) error { return results.WriteTerm(to, only) })
}

// askedLesson is 0 for all of them.
func askedLesson(r *http.Request, present int) (int, error) {
	text := r.URL.Query().Get("lesson")
	switch lesson, _ := strconv.Atoi(text); {
	case text == "present":
		return present, nil
	case text == "" || lesson >= 1 && lesson <= present:
		return lesson, nil
	}
	return 0, refusal.New(errcode.BadMessage, "refusal.request.lesson", "lesson", words.Quote(text, 20), "last", present)
}

func readSource(r *http.Request, found *live.Room) (report.Source, error) {
	return live.Read(r.Context(), found, func(v *live.View) report.Source {
		header := v.Header(room.Viewer{}, v.Now)
		if !r.URL.Query().Has("lang") { // a program gets English; a teacher, the names that the class knows
			header.TeamNames = nil
		}
		return report.Source{
			Code: header.Code, Title: header.Settings.Title, StandingsBy: header.Settings.StandingsBy, ExpiresAt: v.ExpiresAt,
			Standings: v.Standings(), Term: v.Term(), Pupils: v.Pupils(), Voided: header.Voided, LessonStarts: v.LessonStarts(),
			HomeworkRounds: header.HomeworkRounds, TeamNames: header.TeamNames,
			Played: v.Closed, PresentNames: v.PresentNames(), Owner: v.Owners(), Classroom: header.Settings.Kind == "classroom",
			Match: report.Match{
				Progress: header.Match, Champion: header.Champion, Teams: header.Teams, Knockout: header.Settings.Knockout, FirstTo: header.Settings.FirstTo,
			},
			OpenNow: header.Open != nil,
		}
	})
}

func writeReport(w *response, r *http.Request, found *live.Room, source report.Source, cellBytes int, write func(*report.Report, io.Writer) error) error {
	first, last := source.Span()
	source.Records, source.Language, source.Yield = eachRound(r.Context(), w.Job, found, first, last), askedLanguage(r), w.Yield
	people, rounds := len(source.Term)+len(source.Pupils), last-first+1
	if err := w.Hold(people * (racerBytes + rounds*cellBytes)); err != nil {
		return err
	}
	return w.Work(people*(1+rounds)*resultBytes, func() error {
		results, err := report.New(source)
		if err != nil {
			return err
		}
		return write(results, w)
	})
}
