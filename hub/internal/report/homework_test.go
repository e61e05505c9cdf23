package report_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/report"
	"github.com/sliderace/sliderace/room"
)

// homework has a lesson with homework, one that is only homework, and a third with both. Ada comes to
// class and skips the first homework. Bob does all of it, and never comes. Cy does nothing.
func homework() report.Source {
	day := func(n int) time.Time { return time.Date(2026, 3, n, 9, 0, 0, 0, time.UTC) }
	live := func(n, on int, results ...room.Result) room.Record {
		return room.Record{Round: n, Width: 3, Height: 3, LimitSeconds: 100, WinBy: "time", StartedAt: day(on), Results: results}
	}
	open := func(n, on int, results ...room.Result) room.Record {
		record := live(n, on, results...)
		record.ClosedAt = day(on + 6)
		for i := range results {
			results[i].BegunAt = day(on + 1)
		}
		return record
	}
	ada := func(ms int) room.Result {
		return room.Result{Racer: 1, Name: "Ada", Place: 1, Solved: true, Ms: ms, Points: 1}
	}
	bob := func(ms, runs int) room.Result {
		return room.Result{Racer: 2, Name: "Bob", Place: 1, Solved: true, Ms: ms, Points: 1, Runs: runs, Claimed: runs > 0}
	}
	source := sourceOf([]room.Record{
		live(1, 2, ada(60000)), open(2, 2, bob(40000, 0)),
		open(3, 9, ada(1000), bob(30000, 0)),
		live(4, 16, ada(60000)), open(5, 16, bob(20000, 2)),
	}, []room.Standing{{Racer: 1, Name: "Ada", Place: 1, Points: 1}, {Racer: 2, Name: "Bob", Place: 1, Points: 1}})
	source.Term = []room.Standing{{Racer: 1, Name: "Ada", Place: 1, Points: 3}, {Racer: 2, Name: "Bob", Place: 1, Points: 3}}
	source.Classroom, source.LessonStarts, source.HomeworkRounds = true, []int{0, 2, 3}, []int{2, 3, 5}
	source.Pupils = []room.Pupil{{Name: "Ada", Racer: 1}, {Name: "Bob", Racer: 2}, {Name: "Cy"}}
	return source
}

func TestHomeworkIsNotAttendanceAndIsComparedOnlyWithHomework(t *testing.T) {
	rows, err := readXLSX(t, homework()).GetRows("Term")
	must(t, err)
	equal(t, "the term", joined(rows[3:], 12), []string{
		"Place|Name|Points|Total time (s)|Lessons attended|Improvement (%)|Lesson 1 points, 2026-03-02|Lesson 3 points, 2026-03-16|" +
			"Homework done, of 3 set|Homework points, due 2026-03-08|Homework points, due 2026-03-15|Homework points, due 2026-03-22",
		"1|Ada|3|0.000|2|0|1|1|1|not done|1|not done",
		"1|Bob|3|0.000|0|100|absent|absent|3|1|1|1",
		"|Cy|0||0||absent|absent|0|not done|not done|not done",
	})

	var out bytes.Buffer
	must(t, build(t, homework()).WriteTerm(&out, 1))
	for _, part := range []string{
		`{"lesson":2,"firstRound":3,"startedAt":"2026-03-09T09:00:00Z","homeworkOnly":true}`,
		`"homework":[{"round":2,"lesson":1,"startedAt":"2026-03-02T09:00:00Z","closedAt":"2026-03-08T09:00:00Z"},`,
		`"lessons":[{"lesson":1,"points":1,"solved":1},{"lesson":3,"points":1,"solved":1}],"homework":[{"round":3,"points":1,"solved":1}]`,
	} {
		equal(t, part, strings.Contains(out.String(), part), true)
	}
}

func TestASeatTakenAtHomeIsNotComingToTheLesson(t *testing.T) {
	source := homework()
	equal(t, "the absent", readJSON(t, source).Absent, []string{"Bob", "Cy"})
	rows, err := readXLSX(t, source).GetRows("Overall")
	must(t, err)
	equal(t, "the lesson", joined(rows[5:], 7), []string{
		"1|Bob|1|0.000|absent|20.000|Did not come to this lesson.", "|Cy|||absent|not done|Did not come to this lesson.",
	})
	source.LessonStarts = []int{0, 2, 4}
	equal(t, "the absent from homework alone", readJSON(t, source).Absent, []string{})

	source = term()
	source.Standings, source.OpenNow = append(source.Standings, room.Standing{Racer: 3, Name: "Cy"}), true
	equal(t, "the absent while it is open", readJSON(t, source).Absent, []string{"Cy"})
}

func TestExportsMarkHomeworkAfterTheirOtherColumns(t *testing.T) {
	rows := readCSV(t, homework())
	equal(t, "the headings", rows[0], append(readCSV(t, term())[0][:14], "Lesson", "Date", "Set as", "Deadline (UTC)", "Begun (UTC)", "Runs"))
	var last []string
	for _, row := range rows {
		if row[0] == "4" && row[2] == "Ada" || row[0] == "5" {
			last = append(last, strings.Join(append([]string{row[2], row[3]}, row[16:]...), "|"))
		}
	}
	equal(t, "the last rounds", last, []string{
		"Ada|solved||||", "Bob|solved|Homework|2026-03-22 09:00|2026-03-17 09:00|2",
		"Ada|not done|Homework|2026-03-22 09:00||", "Cy|not done|Homework|2026-03-22 09:00||",
	})

	sheet, err := readXLSX(t, homework()).GetRows("Lesson 3, homework 1")
	must(t, err)
	equal(t, "the deadline", strings.HasSuffix(sheet[2][0], "could begin until 2026-03-22 09:00 UTC."), true)
	notes := sheet[4][len(sheet[4])-1]
	equal(t, notes, strings.Contains(notes, "This is run 2") && strings.Contains(notes, "own claim"), true)
}

func TestHomeworkTakesNoRoundsNumber(t *testing.T) {
	source := homework()
	source.LessonStarts, source.Voided = []int{0}, []int{3}
	equal(t, "the sheets", readXLSX(t, source).GetSheetList()[1:], []string{"Round 1", "Homework 1", "Homework 2 (voided)", "Round 2", "Homework 3"})
}

func TestAFlagPointsToItsRoundByTheNumberInTheSameFile(t *testing.T) {
	source := homework()
	for record := range source.Records {
		record.Results[0].Flags = []string{"Too quick."}
	}
	const csvNotes = 8
	overall := readCSV(t, source)[1:3]
	equal(t, "the CSV's notes", []string{overall[0][csvNotes], overall[1][csvNotes]},
		[]string{"Flagged in round 4.", "Did not come to this lesson. Flagged in round 5."})
	rows, err := readXLSX(t, source).GetRows("Overall")
	must(t, err)
	equal(t, "the workbook's", []string{rows[4][6], rows[5][6]},
		[]string{"Flagged in round 1.", "Did not come to this lesson. Flagged in homework 1."})
}
