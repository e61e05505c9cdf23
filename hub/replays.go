package hub

import (
	"net"
	"net/http"
	"strconv"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

// A roundAsked is what a request for a finished round may have of it.
type roundAsked struct {
	number    int
	viewer    room.Viewer
	mayReplay bool
	rename    func(*room.Record) *room.Record
	latest    *room.Race // if the room still shows this round
	// lessonStarts is nil until there is a second lesson.
	lessonStarts []int
}

func askRound(r *http.Request, found *live.Room) (roundAsked, error) {
	number, err := strconv.Atoi(r.PathValue("round"))
	if err != nil || number < 1 {
		return roundAsked{}, roomlog.ErrNoRecord
	}
	viewer := room.Viewer{Host: found.IsHost(r.Context(), bearerToken(r))}
	return live.Read(r.Context(), found, func(v *live.View) roundAsked {
		asked := roundAsked{number: number, viewer: viewer, mayReplay: v.MayReplay(viewer), rename: v.PresentNames()}
		if starts := v.LessonStarts(); len(starts) > 1 {
			asked.lessonStarts = starts
		}
		if v.Phase() == room.Results && v.Round() == number {
			asked.latest = v.Header(viewer, v.Now).Race
		}
		return asked
	})
}

func (h *Hub) getRound(w *response, r *http.Request, found *live.Room) error {
	asked, err := askRound(r, found)
	if err != nil {
		return err
	}
	if !asked.mayReplay {
		return refusal.New(errcode.NotHost, "refusal.request.replays")
	}
	record, runs, err := readRound(r.Context(), w.Job, found, asked.number)
	if err != nil {
		return err
	}
	var head []byte
	if err := w.Work(0, func() error {
		head = wire.Encode(struct {
			*room.Record
			LessonStarts []int `json:"lessonStarts,omitempty"`
		}{asked.rename(record).For(asked.viewer), asked.lessonStarts})
		return nil
	}); err != nil {
		return err
	}
	answer := net.Buffers{head}
	if runs != nil { // they go out as they are stored, in place of the object's last brace
		answer = net.Buffers{head[:len(head)-1], []byte(`,"runs":`), runs, []byte("}")}
	}
	w.Header().Set("Content-Type", "application/json")
	_, err = answer.WriteTo(w)
	return err
}
