// Package report turns a room's finished rounds into what its host takes away: JSON, a CSV file
// and an xlsx workbook, which all say the same.
package report

import (
	"slices"
	"time"

	"github.com/sliderace/sliderace/room"
)

// A Report is a room's results. Its JSON form is part of the HTTP API.
type Report struct {
	Code        string          `json:"code"`
	StandingsBy string          `json:"standingsBy"`
	Rounds      []Round         `json:"rounds"`
	Standings   []room.Standing `json:"standings"`
	// Absent names the pupils on the class list who never joined.
	Absent []string `json:"absent"`
}

// A Round is one finished round, under the racers' present names.
type Round struct {
	Round        int           `json:"round"`
	Seed         string        `json:"seed"`
	Width        int           `json:"width"`
	Height       int           `json:"height"`
	Tiles        []int         `json:"tiles"`
	LimitSeconds int           `json:"limitSeconds"`
	WinBy        string        `json:"winBy"`
	StartedAt    time.Time     `json:"startedAt"`
	Results      []room.Result `json:"results"`
	// Absent names the racers, and then the pupils on the class list, who were not in the round.
	Absent []string `json:"absent"`
	Voided bool     `json:"voided,omitempty"`
}

// Build makes the report of a room, and changes none of its arguments. A racer who is not in the
// standings keeps the name that each record has.
func Build(code string, settings room.Settings, records []room.Record, standings []room.Standing, roster []string, voided []int) Report {
	class := newRegister(records, standings, roster)
	report := Report{
		Code:        code,
		StandingsBy: settings.StandingsBy,
		Rounds:      make([]Round, 0, len(records)),
		Standings:   append([]room.Standing{}, standings...),
		Absent:      class.neverJoined(),
	}
	for _, record := range records {
		results := class.renamed(record.Results)
		report.Rounds = append(report.Rounds, Round{
			Round: record.Round, Seed: record.Seed, Width: record.Width, Height: record.Height,
			Tiles: record.Tiles, LimitSeconds: record.LimitSeconds, WinBy: record.WinBy,
			StartedAt: record.StartedAt, Results: results, Absent: class.absentFrom(results),
			Voided: slices.Contains(voided, record.Round),
		})
	}
	return report
}
