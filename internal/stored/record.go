package stored

import (
	"bytes"
	"slices"
	"time"
)

// A RecordV2 is a finished round.
type RecordV2 struct {
	Version      int        `json:"version"`
	Round        int        `json:"round"`
	Seed         string     `json:"seed"`
	Width        int        `json:"width"`
	Height       int        `json:"height"`
	Tiles        []int      `json:"tiles"`
	LimitSeconds int        `json:"limitSeconds"`
	WinBy        string     `json:"winBy"`
	StartedAt    time.Time  `json:"startedAt"`
	DurationMs   int        `json:"durationMs"`
	Results      []ResultV2 `json:"results"`

	// From version 2:
	Depth    int       `json:"depth,omitempty"`
	Rush     bool      `json:"rush,omitempty"`
	Boards   [][]int   `json:"boards,omitempty"`
	ClosedAt time.Time `json:"closedAt,omitzero"`
	Goal     int       `json:"goal,omitempty"`
	Together int       `json:"together,omitempty"`

	Runs []RunV2 `json:"runs,omitempty"` // stays last, for SplitRecord
}

// A ResultV2 is how one racer did.
type ResultV2 struct {
	Racer       int      `json:"racer"`
	Name        string   `json:"name"`
	Place       int      `json:"place"`
	Solved      bool     `json:"solved"`
	Ms          int      `json:"ms"`
	Moves       int      `json:"moves"`
	Points      int      `json:"points,omitempty"`
	Distance    int      `json:"distance,omitempty"`
	GaveUp      bool     `json:"gaveUp,omitempty"`
	Bot         bool     `json:"bot,omitempty"`
	ServerMs    int      `json:"serverMs,omitempty"`
	ClientMs    int      `json:"clientMs,omitempty"`
	Reconnected bool     `json:"reconnected,omitempty"`
	Outage      bool     `json:"outage,omitempty"`
	Flags       []string `json:"flags,omitempty"` // in English

	// From version 2:
	Home        int        `json:"home,omitempty"`
	FlagPhrases []PhraseV2 `json:"flagPhrases,omitempty"`
	Boards      *int       `json:"boards,omitempty"`
	Hints       int        `json:"hints,omitempty"`
	HeadStart   int        `json:"headStart,omitempty"`
	BegunAt     time.Time  `json:"begunAt,omitzero"`
	RunCount    int        `json:"runCount,omitempty"` // SplitRecord needs "runs" to be the record's alone
	Claimed     bool       `json:"claimed,omitempty"`
	Team        int        `json:"team,omitempty"`
	Opponent    int        `json:"opponent,omitempty"`
}

// A PhraseV2 is a text's id and arguments. An id that has been stored stays in the catalogues.
type PhraseV2 struct {
	ID   string         `json:"id"`
	Args map[string]any `json:"args,omitempty"`
}

// A RunV2 is one racer's moves. The API gives them in just this form.
type RunV2 struct {
	Racer   int     `json:"racer"`
	Letters string  `json:"letters"`
	At      []int32 `json:"at"`

	// From version 2:
	Tiles []int `json:"tiles,omitempty"`
}

// SplitRecord parts a record into a copy without its runs, and the runs' JSON if it has any. Runs
// can be a hundred times the rest, and this spares their decoding.
func SplitRecord(data []byte) (summary, runs []byte) {
	// No text within the record can look like this, since its quotes would be escaped.
	before, after, found := bytes.Cut(data, []byte(`,"runs":`))
	if !found {
		return data, nil
	}
	return slices.Concat(before, []byte("}")), bytes.TrimSuffix(after, []byte("}"))
}
