package report_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/report"
	"github.com/sliderace/sliderace/room"
)

// term has three lessons. Ada gets faster at one kind of race, which a harder race, a voided one and
// a head start must not hide. Bob misses the second lesson, and Cy never comes.
func term() report.Source {
	race := func(n, day, width int, results ...room.Result) room.Record {
		return room.Record{
			Round: n, Width: width, Height: 3, LimitSeconds: 100, WinBy: "time", Results: results,
			StartedAt: time.Date(2026, 3, day, 9, 0, 0, 0, time.UTC),
		}
	}
	ada := func(ms, headStart int) room.Result {
		return room.Result{Racer: 1, Name: "Ada", Place: 1, Solved: true, Ms: ms, Points: 2, HeadStart: headStart}
	}
	bob := room.Result{Racer: 2, Name: "Bob", Place: 2}
	source := sourceOf([]room.Record{
		race(1, 2, 3, ada(60000, 0), bob), race(2, 2, 3, ada(70000, 0), bob),
		race(3, 9, 3, ada(1000, 0)), race(4, 9, 3, ada(2000, 90)),
		race(5, 16, 3, ada(40000, 0), bob), race(6, 16, 4, ada(90000, 0), bob),
	}, []room.Standing{{Racer: 1, Name: "Ada", Place: 1, Points: 4}, {Racer: 2, Name: "Bob", Place: 2}})
	source.Term = []room.Standing{{Racer: 1, Name: "Ada", Place: 1, Points: 10, TotalMs: 262000}, {Racer: 2, Name: "Bob", Place: 2, TotalMs: 500000}}
	source.Title, source.LessonStarts, source.Voided = "=5b", []int{0, 2, 4}, []int{3}
	source.Pupils = []room.Pupil{{Name: "Ada", Racer: 1}, {Name: "Bob", Racer: 2}, {Name: "Cy"}}
	return source
}

func TestTheTermComparesOnlyLikeRounds(t *testing.T) {
	var out bytes.Buffer
	must(t, build(t, term()).WriteTerm(&out, 1))
	_, own, _ := strings.Cut(out.String(), `"pupils":`)
	equal(t, "Ada's term", own, `[{"racer":1,"name":"Ada","points":10,"totalMs":262000,`+
		`"lessons":[{"lesson":1,"points":4,"solved":2},{"lesson":2,"points":2,"solved":1},{"lesson":3,"points":4,"solved":2}],`+
		`"series":[{"kind":0,"values":[{"lesson":1,"value":60000},{"lesson":3,"value":40000}]},{"kind":1,"values":[{"lesson":3,"value":90000}]}],`+
		`"improvement":50}]}`+"\n")
}

// termOfRushes is the term in which Ada solves four boards in a minute, and has the given rush a lesson later.
func termOfRushes(t *testing.T, limitSeconds int, second room.Result) string {
	rush := func(n, limit int, result room.Result) room.Record {
		result.Racer, result.Name, result.Place = 1, "Ada", 1
		return room.Record{Round: n, Width: 3, Height: 3, Rush: true, LimitSeconds: limit, Results: []room.Result{result}}
	}
	standings := []room.Standing{{Racer: 1, Name: "Ada", Place: 1}}
	source := sourceOf([]room.Record{rush(1, 60, room.Result{Solved: true, Boards: new(4)}), rush(2, limitSeconds, second)}, standings)
	source.Term, source.LessonStarts = standings, []int{0, 1}
	var out bytes.Buffer
	must(t, build(t, source).WriteTerm(&out, 1))
	return out.String()
}

func TestTheTermComparesOnlyRushesOfOneLimit(t *testing.T) {
	for limit, want := range map[int]bool{60: true, 30: false, 90: false} {
		if got := termOfRushes(t, limit, room.Result{Solved: true, Boards: new(8)}); strings.Contains(got, `"improvement":100`) != want {
			t.Errorf("rushes of 60 and %d seconds give %s", limit, got)
		}
	}
}

func TestARushWithoutAMoveIsNoMeasureOfAPupil(t *testing.T) {
	for moves, want := range map[int]bool{0: false, 3: true} {
		if got := termOfRushes(t, 60, room.Result{Moves: moves, Boards: new(0)}); strings.Contains(got, `"improvement"`) != want {
			t.Errorf("a second rush of %d moves gives %s", moves, got)
		}
	}
}

func TestExportsHaveLessonsDatesAndATermSheet(t *testing.T) {
	book := readXLSX(t, term())
	equal(t, "the first sheets", book.GetSheetList()[:5], []string{"Overall", "Term", "Lesson 1, round 1", "Lesson 1, round 2", "Lesson 2, round 1 (void)"})
	rows, err := book.GetRows("Term")
	must(t, err)
	equal(t, "the title", rows[0][0], "=5b (room 7KXP4M): the whole term")
	equal(t, "the term", joined(rows[3:], 9), []string{
		"Place|Name|Points|Total time (s)|Lessons attended|Improvement (%)|Lesson 1 points, 2026-03-02|Lesson 2 points, 2026-03-09|Lesson 3 points, 2026-03-16",
		"1|Ada|10|262.000|3|50|4|2|4", "2|Bob|0|500.000|2||0|absent|0", "|Cy|0||0||absent|absent|absent",
	})
	rows, err = book.GetRows("Overall")
	must(t, err)
	equal(t, "the present lesson", joined(rows[4:5], 7), []string{"1|Ada|4|0.000|40.000|90.000"})

	var adas []string
	for _, row := range readCSV(t, term()) {
		if row[2] == "Ada" {
			adas = append(adas, row[0]+"|"+strings.Join(row[len(row)-3:], "|"))
		}
	}
	equal(t, "the CSV", adas[:5], []string{"Overall|3||'=5b", "Term|||'=5b", "1|1|2026-03-02|'=5b", "2|1|2026-03-02|'=5b", "3|2|2026-03-09|'=5b"})
}
