// Package report turns a room's finished rounds into what its host takes away: JSON, a CSV file
// and an xlsx workbook, which all say the same. It has one round in memory at a time.
package report

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// A Source is a room's results.
type Source struct {
	Code, StandingsBy string
	Standings         []room.Standing
	Roster            []string
	Voided            []int
	// Played is how many rounds have finished, and Records gives those that can be had, in order. It is
	// read more than once.
	Played  int
	Records iter.Seq2[*room.Record, error]
	// PresentNames is the room's.
	PresentNames func(*room.Record) *room.Record
	Language     *words.Language
	// Yield is called between pieces of work, none of them long. An error ends the work.
	Yield func() error
}

// A Report is a Source that has been read once, for all that the standings need.
type Report struct {
	Source
	class    *register
	outlines []outline
	missing  []int           // the rounds that finished, and whose records are lost
	flagged  map[int][]int   // the rounds in which each racer has a flag
	extras   map[string]bool // the headings of those that any round fills
}

// An outline is what the standings show of a round.
type outline struct {
	round  int
	winBy  string // or "boards"
	voided bool
	scores []score // in the order of the standings
}

// A score is a solve's milliseconds or moves, or a rush's boards, whichever the round was won by, or one of these.
type score int32

const (
	wasAbsent score = -iota
	gaveUp
	didNotFinish
)

// A round is a finished one, under the racers' present names. Its JSON form is part of the HTTP API.
type round struct {
	Round        int           `json:"round"`
	Seed         string        `json:"seed"`
	Width        int           `json:"width"`
	Height       int           `json:"height"`
	Tiles        []int         `json:"tiles"`
	LimitSeconds int           `json:"limitSeconds"`
	WinBy        string        `json:"winBy"`
	Depth        int           `json:"depth,omitempty"`
	Rush         bool          `json:"rush,omitempty"`
	Boards       [][]int       `json:"boards,omitempty"`
	StartedAt    time.Time     `json:"startedAt"`
	Results      []room.Result `json:"results"`
	// Absent names the racers, and then the pupils on the class list, who were not in the round.
	Absent []string `json:"absent"`
	Voided bool     `json:"voided,omitempty"`
}

// New reads a source, and changes nothing in it.
func New(source Source) (*Report, error) {
	r := &Report{Source: source, class: newRegister(source.Standings, source.Roster), flagged: map[int][]int{}, extras: map[string]bool{}}
	for round := 1; round <= source.Played; round++ {
		r.missing = append(r.missing, round)
	}
	for record, err := range source.Records {
		if err = cmp.Or(err, source.Yield()); err != nil {
			return nil, err
		}
		r.missing = slices.DeleteFunc(r.missing, func(round int) bool { return round == record.Round })
		r.class.note(record.Results)
		for _, e := range extrasOf(record.Results) {
			r.extras[e.heading] = true
		}
		r.outlines = append(r.outlines, r.outline(record))
	}
	return r, nil
}

func (r *Report) outline(record *room.Record) outline {
	o := outline{record.Round, record.WinBy, slices.Contains(r.Voided, record.Round), make([]score, len(r.Standings))}
	if record.Rush {
		o.winBy = "boards"
	}
	for _, result := range record.Results {
		at, seated := r.class.position[result.Racer]
		if !seated {
			continue
		}
		if o.scores[at] = scoreOf(result, record.WinBy); len(result.Flags) > 0 {
			r.flagged[result.Racer] = append(r.flagged[result.Racer], record.Round)
		}
	}
	return o
}

func scoreOf(result room.Result, winBy string) score {
	switch {
	case result.Solved && result.Boards != nil:
		return score(*result.Boards)
	case result.Solved && winBy == "moves":
		return score(result.Moves)
	case result.Solved:
		return score(result.Ms)
	case result.GaveUp:
		return gaveUp
	}
	return didNotFinish
}

var errChanged = roomlog.Unavailable(errors.New("the log lost or gained a round during an export"))

// eachRound reads the source again.
func (r *Report) eachRound(visit func(round) error) error {
	left := r.outlines
	for record, err := range r.Records {
		if err = cmp.Or(err, r.Yield()); err != nil {
			return err
		}
		if len(left) == 0 || left[0].round != record.Round {
			return errChanged
		}
		results := append([]room.Result{}, r.PresentNames(record).Results...)
		present := slices.Clone(results)
		for i := range results {
			if results[i].Flags = r.flags(results[i]); results[i].Banned {
				present[i].Name = record.Results[i].Name // who may be back, and was not absent
				results[i].Name = r.text("flag.bannedName")
			}
		}
		if err := visit(round{
			Round: record.Round, Seed: record.Seed, Width: record.Width, Height: record.Height,
			Tiles: record.Tiles, LimitSeconds: record.LimitSeconds, WinBy: record.WinBy,
			Depth: record.Depth, Rush: record.Rush, Boards: record.Boards,
			StartedAt: record.StartedAt, Results: results, Absent: r.class.absentFrom(present), Voided: left[0].voided,
		}); err != nil {
			return err
		}
		left = left[1:]
	}
	if len(left) > 0 {
		return errChanged
	}
	return nil
}

// flags are in English where the first release stored them.
func (r *Report) flags(result room.Result) []string {
	if result.FlagPhrases == nil {
		return result.Flags
	}
	return stored.Each(result.FlagPhrases, r.Language.Render)
}
