package hub

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"slices"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

const (
	maxChallengeBytes = 256 << 10 // the longest run, with its times
	challengeSeconds  = 14 * 24 * 60 * 60
	// A friend has twice the sender's time, within these.
	minRunSeconds, maxRunSeconds = 600, 7200
)

// A challenge is a run that is sent to friends: the sender's own word, or a round of a Room.
type challenge struct {
	Name         string       `json:"name"`
	Seed         string       `json:"seed"`
	Width        int          `json:"width"`
	Height       int          `json:"height"`
	Style        puzzle.Style `json:"style"`
	Depth        int          `json:"depth"`
	Rush         bool         `json:"rush"`
	LimitSeconds int          `json:"limitSeconds"`
	Letters      string       `json:"letters"`
	At           []float64    `json:"at"`
	Hints        int          `json:"hints"`

	Room  string `json:"room"`
	Round int    `json:"round"`
	Token string `json:"token"`

	Language string `json:"language"`
}

func (h *Hub) createChallenge(w *response, r *http.Request) error {
	body, err := h.readCreation(w, r, maxChallengeBytes)
	if err != nil {
		return err
	}
	var sent challenge
	if err := w.Work(len(body), func() error { return sent.read(body) }); err != nil {
		return err
	}
	record := sent.claim()
	if sent.Room != "" {
		if record, err = h.racedRun(w, r, sent); err != nil {
			return err
		}
		sent.Style = styleOf(record)
	}
	seat := token.New()
	first := room.Entry{Kind: room.Challenge, Details: &room.Details{
		Name: record.Results[0].Name, Hello: room.Hello{NewToken: token.Hash(seat)}, Chance: token.Seed(), Record: record,
	}}
	first.Stamp()
	made, err := h.makeRoom(r, challengeSettings(record, sent.Style, sent.Language), &first)
	if err == nil {
		made.Token = seat
		writeJSON(w, http.StatusCreated, made)
	}
	return err
}

func (c *challenge) read(body []byte) error {
	if why := wire.Decode(body, c, "refusal.challenge.notJSON"); why != nil {
		return why
	}
	return nil
}

// claim is the record of a solve that the server did not see. The new room checks it.
func (c *challenge) claim() *room.Record {
	at := stored.Each(c.At, func(ms float64) int32 { return int32(math.Round(min(max(ms, -1), math.MaxInt32))) })
	return &room.Record{
		Seed: c.Seed, Width: c.Width, Height: c.Height, Depth: c.Depth, Rush: c.Rush, LimitSeconds: c.LimitSeconds, WinBy: "time",
		Results: []room.Result{{Name: c.Name, Hints: c.Hints, Claimed: true}}, Runs: []room.Run{{Letters: c.Letters, At: at}},
	}
}

// racedRun is the record of a finished round, with only the run of the seat whose token was sent.
func (h *Hub) racedRun(w *response, r *http.Request, sent challenge) (*room.Record, error) {
	client := h.clientOf(r, "")
	client.Room, _ = token.ParseCode(sent.Room)
	found, err := h.findRoom(r.Context(), client)
	if err != nil {
		return nil, err
	}
	defer found.Release()
	var isOwn func(racer int) bool
	var rename func(*room.Record) *room.Record
	why, err := live.Read(r.Context(), found, func(v *live.View) error {
		seat, owner := v.SeatOf(token.Hash(sent.Token)), v.Owners()
		isOwn, rename = func(racer int) bool { return owner(sent.Round, racer) == seat }, v.PresentNames()
		switch {
		case seat == 0:
			return refusal.New(errcode.NotHost, "refusal.challenge.noSeat")
		case !v.MayReplay(room.Viewer{}):
			return refusal.New(errcode.NotHost, "refusal.challenge.notShared")
		case sent.Round < 1 || sent.Round > v.Closed:
			return refusal.New(errcode.NoRound, "refusal.neverPlayed", "round", sent.Round)
		}
		return nil
	})
	if err = cmp.Or(err, why); err != nil {
		return nil, err
	}
	record, runs, err := readRound(r.Context(), w.Job, found, sent.Round)
	if err == nil && runs != nil {
		err = w.Work(len(runs), func() error { return json.Unmarshal(runs, &record.Runs) })
	}
	if err != nil {
		return nil, err
	}
	record = rename(record)
	record.Runs = slices.DeleteFunc(record.Runs, func(run room.Run) bool { return !isOwn(run.Racer) })
	record.Results = slices.DeleteFunc(record.Results, func(result room.Result) bool { return !isOwn(result.Racer) })
	if len(record.Runs) != 1 || len(record.Results) != 1 {
		return nil, refusal.New(errcode.BadMessage, "refusal.challenge.unsolved")
	}
	if record.Seed == "" { // a challenge that came from a head start
		record.Runs[0].Tiles = record.Tiles
	}
	return record, nil
}

// styleOf finds the style of a record's scramble, which it does not name.
func styleOf(record *room.Record) puzzle.Style {
	board, err := puzzle.Scramble(record.Seed, puzzle.Size{Width: record.Width, Height: record.Height}, puzzle.Swaps)
	if err == nil && record.Depth == 0 && !record.Rush && slices.Equal(board.Tiles(), record.Tiles) {
		return puzzle.Swaps
	}
	return puzzle.Uniform
}

// challengeSettings give friends the sender's board, and hints if the sender had any.
func challengeSettings(record *room.Record, style puzzle.Style, language string) []byte {
	limit := record.LimitSeconds
	if !record.Rush {
		tookMs := int(slices.Max(append([]int32{0}, record.Runs[0].At...)))
		limit = min(max(minRunSeconds, (2*tookMs/60_000+1)*60), maxRunSeconds)
	}
	return wire.Encode(map[string]any{
		"width": record.Width, "height": record.Height, "style": cmp.Or(style, puzzle.Uniform), "depth": record.Depth, "rush": record.Rush,
		"winBy": record.WinBy, "limitSeconds": limit, "openSeconds": challengeSeconds, "hints": record.Results[0].Hints > 0,
		"language": language,
	})
}
