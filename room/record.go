package room

import (
	"time"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/puzzle"
)

// replayVersion is the version of a Record's JSON.
const replayVersion = 1

// A Record is a finished round. It stands alone, so no later change of the rules can alter it. Its
// JSON form is what the API gives as a replay.
type Record struct {
	Version      int     `json:"version"`
	Round        int     `json:"round"`
	Seed         string  `json:"seed"`
	Width        int     `json:"width"`
	Height       int     `json:"height"`
	Tiles        []int   `json:"tiles"`
	LimitSeconds int     `json:"limitSeconds"`
	WinBy        string  `json:"winBy"`
	Depth        int     `json:"depth,omitempty"`
	Rush         bool    `json:"rush,omitempty"`
	Boards       [][]int `json:"boards,omitempty"` // a rush's, as far as anyone came
	// Together is how many boards were solved towards a rush's Goal.
	Goal       int       `json:"goal,omitempty"`
	Together   int       `json:"together,omitempty"`
	StartedAt  time.Time `json:"startedAt"`
	ClosedAt   time.Time `json:"closedAt,omitzero"` // only of an open round
	DurationMs int       `json:"durationMs"`
	Results    []Result  `json:"results"` // best first
	Runs       []Run     `json:"runs,omitempty"`
}

// A Result is how one racer did in one round.
type Result struct {
	Racer  int    `json:"racer"`
	Name   string `json:"name"`
	Place  int    `json:"place"`
	Solved bool   `json:"solved"` // in a rush, at least one board
	// Ms is the official time, of a rush's last solve, or 0 if the racer did not solve a board.
	Ms       int `json:"ms"`
	Moves    int `json:"moves"`
	Points   int `json:"points,omitempty"`
	Distance int `json:"distance,omitempty"`
	// Home is how many tiles of an unsolved board were, unless the first release began the round.
	Home int `json:"home,omitempty"`
	// Boards is how many the racer solved in a rush, and nil in any other round.
	Boards *int `json:"boards,omitempty"`
	Hints  int  `json:"hints,omitempty"`
	// HeadStart is the percentage of the taught method's moves that were made for the racer.
	HeadStart int `json:"headStart,omitempty"`
	// In an open round, the racer's clock started at BegunAt. Runs is set if it had more than one, and
	// Claimed if the server has only its word for the time.
	BegunAt time.Time `json:"begunAt,omitzero"`
	Runs    int       `json:"runs,omitempty"`
	Claimed bool      `json:"claimed,omitempty"`
	// Team is the one that it raced for, and Opponent the racer whom it met in a knockout.
	Team     int `json:"team,omitempty"`
	Opponent int `json:"opponent,omitempty"`
	// Banned says that Name stands in for one that the host has banned. It is never stored.
	Banned bool `json:"banned,omitempty"`
	// Person is the racer's id in a portal, for the host. It is never stored with a result.
	Person string `json:"person,omitempty"`
	GaveUp bool   `json:"gaveUp,omitempty"`
	Bot    bool   `json:"bot,omitempty"`
	// ServerMs and ClientMs are the two measures behind Ms.
	ServerMs    int  `json:"serverMs,omitempty"`
	ClientMs    int  `json:"clientMs,omitempty"`
	Reconnected bool `json:"reconnected,omitempty"`
	// Outage says that the server was down for part of this racer's round.
	Outage bool `json:"outage,omitempty"`
	// Flags are reasons for the host to look twice. They change nothing, and only the host sees them.
	// They are in English. FlagPhrases has the same for any language, unless the first release ended
	// the round.
	Flags       []string `json:"flags,omitempty"`
	FlagPhrases []Phrase `json:"flagPhrases,omitempty"`
}

// A Run is every move that one racer made, with its time in milliseconds since go.
type Run struct {
	Racer   int     `json:"racer"`
	Letters string  `json:"letters"`
	At      []int32 `json:"at"`
	// Tiles is the board that it began on, if that was not the round's.
	Tiles []int `json:"tiles,omitempty"`
}

func (r *Room) record() *Record {
	race, entrants := r.race, r.rankRound()
	record := &Record{
		Version: replayVersion, Round: r.round, Seed: race.Seed,
		Width: race.Size.Width, Height: race.Size.Height, Tiles: race.Boards[0].Tiles(),
		LimitSeconds: race.LimitSeconds, WinBy: race.WinBy, Depth: race.Depth, Rush: race.Rush,
		StartedAt:  time.UnixMilli(race.GoAt).UTC(),
		DurationMs: min(int(max(0, r.now-race.GoAt)), race.EndMs),
		Results:    r.results(entrants),
	}
	if race.isOpen() {
		record.ClosedAt, record.DurationMs = time.UnixMilli(min(r.now, race.Deadline)).UTC(), 0
	}
	if record.Goal = race.Goal; race.Goal != 0 {
		record.Together = r.boardsTogether()
	}
	flags := race.flag(entrants)
	for i, e := range entrants {
		run, result := e.Run, &record.Results[i]
		record.DurationMs = max(record.DurationMs, run.lastTime())
		result.Flags, result.FlagPhrases = stored.Each(flags[e.ID], words.English().Render), flags[e.ID]
		record.Runs = append(record.Runs, Run{e.ID, string(run.Letters), append([]int32{}, run.Times...), run.HeadStart.Board.Tiles()})
	}
	if race.Rush && len(entrants) > 0 {
		record.Boards = stored.Each(race.Boards[:min(entrants[0].Run.Boards+1, len(race.Boards))], puzzle.Board.Tiles)
	}
	return record
}

// results are those of the round as it stands, without flags.
func (r *Room) results(entrants []entrant) []Result {
	race, points, results := r.race, r.points(entrants), make([]Result, 0, len(entrants))
	for i, e := range entrants {
		run := e.Run
		result := Result{
			Racer: e.ID, Name: e.Name, Place: e.place, Solved: run.hasSolved(), Ms: run.Ms,
			Moves: len(run.Letters), Points: points[i], Hints: run.Hints, HeadStart: run.HeadStart.Percent,
			GaveUp: run.State == GaveUp, Bot: e.Bot, ServerMs: run.ServerMs, ClientMs: run.ClientMs,
			Reconnected: run.Reconnected, Outage: run.DowntimeMs > 0,
		}
		if !result.Solved {
			result.Distance = e.distance
		}
		if !result.Solved && race.Rules >= rules2 {
			result.Home = tilesHome(run.Board)
		}
		if race.Rush {
			result.Boards = new(run.Boards)
		}
		if race.isOpen() {
			result.BegunAt, result.Claimed = time.UnixMilli(run.GoAt).UTC(), run.Claimed
		}
		if run.Number > 1 {
			result.Runs = run.Number
		}
		if race.InMatch {
			result.Team, result.Opponent = e.Team, r.verdict.opponents[e.ID]
		}
		results = append(results, result)
	}
	return results
}

func (rec *Record) withoutRuns() *Record {
	short := *rec
	short.Runs = nil
	return &short
}
