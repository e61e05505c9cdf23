package report

import (
	"io"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// WriteJSON writes the object that docs/api.md describes, a round at a time.
func (r *Report) WriteJSON(w io.Writer) error {
	head := wire.Encode(struct {
		Code        string          `json:"code"`
		StandingsBy string          `json:"standingsBy"`
		Standings   []room.Standing `json:"standings"`
		Absent      []string        `json:"absent"`
		Missing     []int           `json:"missing,omitempty"`
		Rounds      []round         `json:"rounds"` // stays last
	}{r.Code, r.StandingsBy, append([]room.Standing{}, r.Standings...), r.class.neverJoined(), r.missing, []round{}})
	const end = "]}"
	if _, err := w.Write(head[:len(head)-len(end)]); err != nil {
		return err
	}
	var separator []byte
	if err := r.eachRound(func(round round) error {
		_, err := w.Write(append(separator, wire.Encode(round)...))
		separator = []byte(",")
		return err
	}); err != nil {
		return err
	}
	_, err := io.WriteString(w, end+"\n")
	return err
}
