package report

import (
	"io"
	"time"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// WriteJSON writes the object that docs/api.md describes, a round at a time.
func (r *Report) WriteJSON(w io.Writer) error {
	var term []room.Standing
	var expiresAt time.Time // left out of the whole results, which then change only with what is played
	if r.Lesson == 0 {
		term = append([]room.Standing{}, r.Term...)
	} else {
		expiresAt = r.ExpiresAt.UTC().Truncate(time.Second)
	}
	return writeListing(w, struct {
		Code        string          `json:"code"`
		Title       string          `json:"title,omitempty"`
		ExpiresAt   time.Time       `json:"expiresAt,omitzero"`
		StandingsBy string          `json:"standingsBy"`
		Standings   []room.Standing `json:"standings"`
		Term        []room.Standing `json:"term,omitzero"`
		Lessons     []lesson        `json:"lessons"`
		Absent      []string        `json:"absent"`
		Missing     []int           `json:"missing,omitempty"`
		Match
		Rounds []round `json:"rounds"` // stays last
	}{
		r.Code, r.Title, expiresAt, r.StandingsBy, append([]room.Standing{}, r.Standings...), term,
		r.lessons(), r.absent, r.missing, r.Match, []round{},
	}, func(add func(any) error) error {
		return r.eachRound(func(round round) error { return add(round) })
	})
}

// writeListing writes an object whose last field is an empty list, with the items that fill adds to that.
func writeListing(w io.Writer, object any, fill func(add func(any) error) error) error {
	const end = "]}"
	head := wire.Encode(object)
	if _, err := w.Write(head[:len(head)-len(end)]); err != nil {
		return err
	}
	var separator []byte
	if err := fill(func(item any) error {
		_, err := w.Write(append(separator, wire.Encode(item)...))
		separator = []byte(",")
		return err
	}); err != nil {
		return err
	}
	_, err := io.WriteString(w, end+"\n")
	return err
}
