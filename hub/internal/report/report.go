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
	Code, Title, StandingsBy string
	ExpiresAt                time.Time
	Standings, Term          []room.Standing
	Pupils                   []room.Pupil
	Voided, LessonStarts     []int
	HomeworkRounds           []int
	Classroom                bool
	Match                    Match
	OpenNow                  bool // whether an open round is on
	// Lesson, if not 0, is the only one to report.
	Lesson int
	// Played is how many rounds have finished, and Records gives those of the Span that can be had, in
	// order. It is read more than once.
	Played  int
	Records iter.Seq2[*room.Record, error]
	// PresentNames and Owner are the room's.
	PresentNames func(*room.Record) *room.Record
	Owner        func(round, racer int) int
	Language     *words.Language
	// TeamNames, from team 1 on, stand in for those of the Language.
	TeamNames []string
	// Yield is called between pieces of work, none of them long. An error ends the work.
	Yield func() error
}

// Span gives the first and the last round to report.
func (s Source) Span() (first, last int) {
	if s.Lesson == 0 {
		return 1, s.Played
	}
	return s.LessonStarts[s.Lesson-1] + 1, append(slices.Clone(s.LessonStarts), s.Played)[s.Lesson]
}

func (s Source) lessonOf(round int) int {
	lesson, _ := slices.BinarySearch(s.LessonStarts, round)
	return lesson
}

// numberOf counts a lesson's rounds from 1, and its homework apart, as the pages do.
func (s Source) numberOf(round int) (number int, homework bool) {
	before := s.LessonStarts[s.lessonOf(round)-1]
	first, _ := slices.BinarySearch(s.HomeworkRounds, before+1)
	at, homework := slices.BinarySearch(s.HomeworkRounds, round)
	if homework {
		return at - first + 1, true
	}
	return round - before - (at - first), false
}

// hasTerm holds where there is more to tell of than one lesson.
func (s Source) hasTerm() bool { return s.Lesson == 0 && len(s.LessonStarts) > 1 }

// A Report is a Source that has been read once, for all that the standings need.
type Report struct {
	Source
	class    *register
	outlines []outline
	absent   []string      // the listed pupils who have not come to the present lesson
	missing  []int         // the rounds that finished, and whose records are lost
	flagged  map[int][]int // the rounds in which each racer has a flag
	filled   fields        // has the optional headings that any round fills
}

// An outline is what the standings show of a round.
type outline struct {
	round, lesson int
	startedAt     time.Time
	closedAt      time.Time // of an open round
	kind          kind
	voided        bool
	cells         []cell // in the order of the term
}

// A cell is how one racer did in one round.
type cell struct {
	score  score
	points int16
	// noMeasure holds for a result that tells nothing of improvement: it had a head start, or the racer never moved.
	noMeasure bool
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
	Lesson       int           `json:"lesson"`
	Seed         string        `json:"seed"`
	Width        int           `json:"width"`
	Height       int           `json:"height"`
	Tiles        []int         `json:"tiles"`
	LimitSeconds int           `json:"limitSeconds"`
	WinBy        string        `json:"winBy"`
	Depth        int           `json:"depth,omitempty"`
	Rush         bool          `json:"rush,omitempty"`
	Boards       [][]int       `json:"boards,omitempty"`
	Goal         int           `json:"goal,omitempty"`
	Together     int           `json:"together,omitempty"`
	StartedAt    time.Time     `json:"startedAt"`
	ClosedAt     time.Time     `json:"closedAt,omitzero"`
	Results      []room.Result `json:"results"`
	// Absent names the racers, and then the pupils on the class list, who were not in the round.
	Absent []string `json:"absent"`
	Voided bool     `json:"voided,omitempty"`

	opponents map[int]any // their names
}

// New reads a source, and changes nothing in it.
func New(source Source) (*Report, error) {
	if source.Lesson != 0 && source.Lesson != len(source.LessonStarts) {
		source = source.withoutMatch()
	}
	r := &Report{Source: source, class: newRegister(source.Term, source.Pupils), flagged: map[int][]int{}, filled: fields{}}
	for round, last := source.Span(); round <= last; round++ {
		r.missing = append(r.missing, round)
	}
	var raced []string // in the present lesson's live rounds
	for record, err := range source.Records {
		if err = cmp.Or(err, source.Yield()); err != nil {
			return nil, err
		}
		r.missing = slices.DeleteFunc(r.missing, func(round int) bool { return round == record.Round })
		results, names := r.present(record)
		if r.lessonOf(record.Round) == len(r.LessonStarts) && record.ClosedAt.IsZero() {
			raced = append(raced, r.class.without(names, raced)...)
		}
		for _, result := range results {
			r.addOptional(r.filled, result, nil)
		}
		if record.Goal != 0 {
			r.filled["export.heading.goal"], r.filled["export.heading.together"] = record.Goal, record.Together
		}
		r.outlines = append(r.outlines, r.outline(record, results))
	}
	r.absent = r.absentToday(raced)
	return r, nil
}

// present gives a round's results under their racers' present ids and names, and the names of all who
// were in it.
func (r *Report) present(record *room.Record) (results []room.Result, names []string) {
	results = append(results, r.PresentNames(record).Results...)
	for i := range results {
		result, name := &results[i], results[i].Name
		if result.Banned { // who may be back, and was not absent
			name = record.Results[slices.IndexFunc(record.Results, func(was room.Result) bool { return was.Racer == result.Racer })].Name
			result.Name = r.text("flag.bannedName")
		}
		if result.Opponent != 0 {
			result.Opponent = r.Owner(record.Round, result.Opponent)
		}
		result.Racer, names = r.Owner(record.Round, result.Racer), append(names, name)
	}
	return results, names
}

func (r *Report) outline(record *room.Record, results []room.Result) outline {
	o := outline{
		round: record.Round, lesson: r.lessonOf(record.Round), startedAt: record.StartedAt, closedAt: record.ClosedAt, kind: kindOf(record),
		voided: slices.Contains(r.Voided, record.Round), cells: make([]cell, len(r.Term)),
	}
	for _, result := range results {
		at, known := r.class.position[result.Racer]
		if !known {
			continue
		}
		o.cells[at] = cell{scoreOf(result, record.WinBy), int16(result.Points), result.HeadStart > 0 || result.Moves == 0 && !result.Solved}
		if len(result.Flags) > 0 && o.lesson == len(r.LessonStarts) {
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
		results, names := r.present(record)
		for i := range results {
			results[i].Flags = r.flags(results[i])
		}
		if err := visit(round{
			Round: record.Round, Lesson: left[0].lesson, Seed: record.Seed, Width: record.Width, Height: record.Height,
			Tiles: record.Tiles, LimitSeconds: record.LimitSeconds, WinBy: record.WinBy,
			Depth: record.Depth, Rush: record.Rush, Boards: record.Boards, ClosedAt: record.ClosedAt,
			Goal: record.Goal, Together: record.Together, opponents: r.opponents(record, results),
			StartedAt: record.StartedAt, Results: append([]room.Result{}, results...), Absent: r.class.without(r.class.expected(), names), Voided: left[0].voided,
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
