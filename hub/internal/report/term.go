package report

import (
	"cmp"
	"io"
	"math"
	"slices"
	"time"

	"github.com/sliderace/sliderace/room"
)

// A kind is what rounds must share to be compared. The JSON forms in this file are part of the HTTP API.
type kind struct {
	Width        int    `json:"width"`
	Height       int    `json:"height"`
	LimitSeconds int    `json:"limitSeconds,omitempty"` // only a rush's matters
	Depth        int    `json:"depth,omitempty"`
	Rush         bool   `json:"rush,omitempty"`
	Open         bool   `json:"open,omitempty"`
	Measure      string `json:"measure"` // boards, ms or moves
}

func kindOf(record *room.Record) kind {
	k := kind{Width: record.Width, Height: record.Height, Depth: record.Depth, Rush: record.Rush, Open: !record.ClosedAt.IsZero(), Measure: "ms"}
	switch {
	case record.Rush:
		k.Measure, k.LimitSeconds = "boards", record.LimitSeconds
	case record.WinBy == "moves":
		k.Measure = "moves"
	}
	return k
}

// A lesson is one that has a round which counts.
type lesson struct {
	Lesson     int       `json:"lesson"`
	FirstRound int       `json:"firstRound"`
	StartedAt  time.Time `json:"startedAt"`
	// HomeworkOnly says that it had no live round, so that nobody came to it or missed it.
	HomeworkOnly bool `json:"homeworkOnly,omitempty"`
}

func (r *Report) lessons() []lesson {
	lessons := []lesson{}
	for _, o := range r.outlines {
		if o.voided {
			continue
		}
		its := lesson{o.lesson, r.LessonStarts[o.lesson-1] + 1, o.startedAt, o.kind.Open}
		switch last := len(lessons) - 1; {
		case last < 0 || lessons[last].Lesson != o.lesson:
			lessons = append(lessons, its)
		case lessons[last].HomeworkOnly && !o.kind.Open:
			lessons[last] = its
		}
	}
	return lessons
}

// A progress is one pupil's over the term.
type progress struct {
	Racer       int            `json:"racer,omitempty"`
	Name        string         `json:"name"`
	Place       int            `json:"place,omitempty"`
	Points      int            `json:"points"`
	TotalMs     int            `json:"totalMs"`
	Lessons     []attendance   `json:"lessons"`
	Homework    []homeworkDone `json:"homework,omitempty"`
	Series      []series       `json:"series"`
	Improvement *int           `json:"improvement,omitempty"`
}

type attendance struct {
	Lesson int `json:"lesson"`
	Points int `json:"points"`
	Solved int `json:"solved"`
}

// A series is a pupil's best in each lesson, at one kind of round.
type series struct {
	Kind   int     `json:"kind"`
	Values []value `json:"values"`
}

type value struct {
	Lesson int `json:"lesson"`
	Value  int `json:"value"`
}

func (r *Report) kinds() []kind {
	kinds := []kind{}
	for _, o := range r.outlines {
		if !o.voided && !slices.Contains(kinds, o.kind) {
			kinds = append(kinds, o.kind)
		}
	}
	return kinds
}

// progressOf is that of the racer at a position in the term.
func (r *Report) progressOf(at int, kinds []kind) progress {
	s := r.Term[at]
	p := progress{Racer: s.Racer, Name: s.Name, Place: s.Place, Points: s.Points, TotalMs: s.TotalMs, Lessons: []attendance{}}
	all := make([]series, len(kinds))
	for _, o := range r.outlines {
		c := o.cells[at]
		if o.voided || c.score == wasAbsent {
			continue
		}
		solved := max(0, int(c.score))
		if !o.kind.Rush {
			solved = min(solved, 1)
		}
		p.count(o, int(c.points), solved)
		if k := slices.Index(kinds, o.kind); !c.noMeasure && (solved > 0 || o.kind.Rush) {
			all[k].Kind = k
			all[k].add(value{o.lesson, max(0, int(c.score))}, o.kind)
		}
	}
	p.Series = slices.DeleteFunc(all, func(s series) bool { return len(s.Values) == 0 })
	slices.SortStableFunc(p.Series, func(a, b series) int { return cmp.Compare(len(b.Values), len(a.Values)) })
	if p.Improvement = improvement(p.Series, kinds); len(p.Lessons)+len(p.Homework) == 0 {
		p.Place = 0
	}
	return p
}

func (p *progress) count(o outline, points, solved int) {
	if o.kind.Open {
		p.Homework = append(p.Homework, homeworkDone{o.round, points, solved})
		return
	}
	if len(p.Lessons) == 0 || p.Lessons[len(p.Lessons)-1].Lesson != o.lesson {
		p.Lessons = append(p.Lessons, attendance{Lesson: o.lesson})
	}
	today := &p.Lessons[len(p.Lessons)-1]
	today.Points, today.Solved = today.Points+points, today.Solved+solved
}

func (s *series) add(v value, k kind) {
	switch last := len(s.Values) - 1; {
	case last < 0 || s.Values[last].Lesson != v.Lesson:
		s.Values = append(s.Values, v)
	case k.Rush == (v.Value > s.Values[last].Value):
		s.Values[last] = v
	}
}

// improvement is by how many percent the later half of each series is better than its earlier half: so
// many more boards, or so much faster. It is the geometric mean over the series that have two halves.
func improvement(all []series, kinds []kind) *int {
	logs, count := 0.0, 0
	for _, s := range all {
		half := len(s.Values) / 2
		if half == 0 {
			continue
		}
		gain := math.Log(mean(s.Values[len(s.Values)-half:]) / mean(s.Values[:half]))
		if !kinds[s.Kind].Rush {
			gain = -gain
		}
		logs, count = logs+gain, count+1
	}
	if count == 0 {
		return nil
	}
	return new(int(math.Round(100 * (math.Exp(logs/float64(count)) - 1))))
}

// mean is at least a half, so that a pupil who began with no board has something to be compared with.
func mean(values []value) float64 {
	sum := 0
	for _, v := range values {
		sum += v.Value
	}
	return max(float64(sum)/float64(len(values)), 0.5)
}

// everyProgress gives the term's racers, best first, and then the pupils who never had a seat.
func (r *Report) everyProgress(yield func(progress) bool) {
	kinds := r.kinds()
	for at := range r.Term {
		if !yield(r.progressOf(at, kinds)) {
			return
		}
	}
	for _, name := range r.class.unseated() {
		if !yield(progress{Name: name, Lessons: []attendance{}, Series: []series{}}) {
			return
		}
	}
}

// WriteTerm writes the object that docs/api.md describes, a pupil at a time. If only is not 0, it has
// that racer alone, without a place.
func (r *Report) WriteTerm(w io.Writer, only int) error {
	return writeListing(w, struct {
		Lessons  []lesson   `json:"lessons"`
		Homework []homework `json:"homework,omitempty"`
		Kinds    []kind     `json:"kinds"`
		Pupils   []progress `json:"pupils"` // stays last
	}{r.lessons(), r.homework(), r.kinds(), []progress{}}, func(add func(any) error) error {
		if at, known := r.class.position[only]; known {
			own := r.progressOf(at, r.kinds())
			own.Place = 0
			return add(own)
		}
		for p := range r.everyProgress {
			if only != 0 {
				break
			}
			if err := cmp.Or(r.Yield(), add(p)); err != nil {
				return err
			}
		}
		return nil
	})
}
