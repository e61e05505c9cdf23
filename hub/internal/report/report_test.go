package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/sliderace/sliderace/hub/internal/report"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// lesson has a renamed racer (2), a latecomer (3), a removed pupil (4), a bot (5), a pupil who
// never came (Cy), and a voided round.
func lesson() report.Source {
	round := func(n int, winBy string, results ...room.Result) room.Record {
		return room.Record{
			Round: n, Seed: "=seed", Width: 3, Height: 3, LimitSeconds: 180, WinBy: winBy,
			StartedAt: time.Date(2026, 3, 2, 9, 15, 3, 0, time.UTC), Results: results,
		}
	}
	records := []room.Record{
		round(1, "time",
			room.Result{Racer: 5, Name: "Robo", Place: 1, Solved: true, Ms: 9000, Moves: 30, Bot: true},
			room.Result{Racer: 1, Name: "Zoë", Place: 2, Solved: true, Ms: 12345, Moves: 40, Points: 3, Flags: []string{"All the moves came at once."}},
			room.Result{Racer: 2, Name: "Bob", Place: 3, Moves: 7, Distance: 4, Reconnected: true},
			room.Result{Racer: 4, Name: "Dee", Place: 4, Distance: 12, GaveUp: true}),
		round(2, "time", room.Result{Racer: 1, Name: "Zoë", Place: 1, Solved: true, Ms: 5000, Moves: 20, Points: 1}),
		round(3, "moves",
			room.Result{Racer: 3, Name: "=1+1", Place: 1, Solved: true, Ms: 60000, Moves: 22, Points: 2},
			room.Result{Racer: 2, Name: "Robert", Place: 2, Solved: true, Ms: 30500, Moves: 50, Points: 1}),
	}
	standings := []room.Standing{
		{Racer: 1, Name: "Zoë", Place: 1, Points: 3, TotalMs: 192345},
		{Racer: 3, Name: "=1+1", Place: 2, Points: 2, TotalMs: 240000},
		{Racer: 2, Name: "Robert", Place: 3, Points: 1, TotalMs: 210500},
	}
	source := sourceOf(records, standings)
	source.Pupils = []room.Pupil{{Name: "Zoë", Racer: 1}, {Name: "Robert", Racer: 2}, {Name: "Cy"}, {Name: "Dee"}}
	source.Voided = []int{2}
	return source
}

func sourceOf(records []room.Record, standings []room.Standing) report.Source {
	return report.Source{
		Code: "7KXP4M", StandingsBy: "points", Standings: standings, Played: len(records),
		Term: standings, LessonStarts: []int{0}, Owner: func(_, racer int) int { return racer },
		PresentNames: func(record *room.Record) *room.Record {
			shown := *record
			shown.Results = slices.Clone(record.Results)
			for i, result := range shown.Results {
				if at := slices.IndexFunc(standings, func(s room.Standing) bool { return s.Racer == result.Racer }); at >= 0 {
					shown.Results[i].Name = standings[at].Name
				}
			}
			return &shown
		},
		Language: words.English(), Yield: func() error { return nil },
		Records: func(yield func(*room.Record, error) bool) {
			for i := 0; i < len(records) && yield(&records[i], nil); {
				i++
			}
		},
	}
}

func build(t *testing.T, source report.Source) *report.Report {
	t.Helper()
	r, err := report.New(source)
	must(t, err)
	return r
}

type results struct {
	Absent  []string
	Missing []int
	Rounds  []struct {
		Results []room.Result
		Absent  []string
	}
}

func readJSON(t *testing.T, source report.Source) (r results) {
	t.Helper()
	var out bytes.Buffer
	must(t, build(t, source).WriteJSON(&out))
	must(t, json.Unmarshal(out.Bytes(), &r))
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func readCSV(t *testing.T, source report.Source) [][]string {
	t.Helper()
	var out bytes.Buffer
	must(t, build(t, source).WriteCSV(&out))
	text, marked := strings.CutPrefix(out.String(), "\ufeff")
	if !marked {
		t.Error("without a byte order mark Excel garbles accents")
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	return rows
}

func readXLSX(t *testing.T, source report.Source) *excelize.File {
	t.Helper()
	var out bytes.Buffer
	must(t, build(t, source).WriteXLSX(&out))
	book, err := excelize.OpenReader(&out)
	must(t, err)
	t.Cleanup(func() { must(t, book.Close()) })
	return book
}

func joined(rows [][]string, width int) []string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.TrimRight(strings.Join(row[:min(width, len(row))], "|"), "|"))
	}
	return lines
}

func TestEveryoneIsListedUnderTheirPresentName(t *testing.T) {
	r := readJSON(t, lesson())
	var names []string
	for _, result := range r.Rounds[0].Results {
		names = append(names, result.Name)
	}
	equal(t, "round 1", names, []string{"Robo", "Zoë", "Robert", "Dee"})
	equal(t, "absent from round 1", r.Rounds[0].Absent, []string{"=1+1", "Cy"})
	equal(t, "absent from round 3", r.Rounds[2].Absent, []string{"Zoë", "Cy", "Dee"})
	equal(t, "never joined", r.Absent, []string{"Cy"})
}

func TestAPupilWhoCameBackWasNotAbsentBefore(t *testing.T) {
	records := []room.Record{{Round: 1, Results: []room.Result{{Racer: 1, Name: "Ada"}, {Racer: 2, Name: "Bob"}}}}
	source := sourceOf(records, []room.Standing{{Racer: 3, Name: "Ada"}, {Racer: 2, Name: "Rob"}})
	source.Pupils = []room.Pupil{{Name: "Ada", Racer: 2}}
	r := readJSON(t, source)
	equal(t, "absent", r.Rounds[0].Absent, []string{})
	equal(t, "the caller's record", records[0].Results[1].Name, "Bob")
}

func TestAnEmptyRoomHasEmptyLists(t *testing.T) {
	r := sourceOf(nil, nil)
	r.StandingsBy = "time"
	var data strings.Builder
	must(t, build(t, r).WriteJSON(&data))
	equal(t, "JSON", data.String(), `{"code":"7KXP4M","standingsBy":"time","standings":[],"term":[],"lessons":[],"absent":[],"rounds":[]}`+"\n")
	equal(t, "CSV rows", len(readCSV(t, r)), 1)
	rule, err := readXLSX(t, r).GetCellValue("Overall", "A2")
	must(t, err)
	equal(t, "rule", strings.Split(rule, ".")[0], "Lowest total time wins; a tie goes to the most points")
}

func TestTheCSVIsOneTable(t *testing.T) {
	rows := readCSV(t, lesson())
	equal(t, "rows", joined(rows[:13], 10), []string{
		"Round|Place|Name|Result|Time (s)|Moves|Points|Steps from solved|Notes|Counts",
		"Overall|1|Zoë||192.345||3||Flagged in round 1.",
		"Overall|2|'=1+1||240.000||2",
		"Overall|3|Robert||210.500||1",
		"Overall||Cy|absent",
		"1|1|Robo|solved|9.000|30|0||A bot.|yes",
		"1|2|Zoë|solved|12.345|40|3||Flagged: All the moves came at once.|yes",
		"1|3|Robert|did not finish||7|0|4|Reconnected during the round.|yes",
		"1|4|Dee|gave up||0|0|12||yes",
		"1||'=1+1|absent||||||yes",
		"1||Cy|absent||||||yes",
		"2|1|Zoë|solved|5.000|20||||voided",
		"2||'=1+1|absent||||||voided",
	})
	equal(t, "about round 1", rows[5][10:13], []string{"3x3", "180", "'=seed"})
	equal(t, "rule", strings.Split(rows[1][13], ".")[0], "Most points wins; a tie goes to the lowest total time")
}

func TestTheWorkbookHasNumbersAndASheetARound(t *testing.T) {
	book := readXLSX(t, lesson())
	equal(t, "sheets", book.GetSheetList(), []string{"Overall", "Round 1", "Round 2 (voided)", "Round 3"})
	rows, err := book.GetRows("Overall")
	must(t, err)
	equal(t, "standings", joined(rows[3:], 8), []string{
		"Place|Name|Points|Total time (s)|Round 1 time (s)|Round 2 (voided) time (s)|Round 3 moves|Notes",
		"1|Zoë|3|192.345|12.345|5.000|absent|Flagged in round 1.",
		"2|=1+1|2|240.000|absent|absent|22",
		"3|Robert|1|210.500|did not finish|absent|50",
		"|Cy|||absent|absent|absent|Never joined.",
	})
	rows, err = book.GetRows("Round 3", excelize.Options{RawCellValue: true})
	must(t, err)
	equal(t, "rule", strings.Split(rows[1][0], ".")[0], "Fewest moves wins; a tie goes to the faster time")
	equal(t, "round 3", joined(rows[5:7], 8), []string{"2|Robert|solved|30.5|50|1", "|Zoë|absent"})
	if kind, err := book.GetCellType("Round 3", "D6"); err != nil || kind != excelize.CellTypeUnset {
		t.Errorf("a time has type %v, %v; a number has none", kind, err)
	}
}

func TestNoNameRunsAsAFormula(t *testing.T) {
	for name, inCSV := range map[string]string{
		"=A1": "'=A1", "+1": "'+1", "-1": "'-1", "@SUM(1)": "'@SUM(1)", "＝1": "'＝1", " =1": "' =1",
		"a;=1;+2": "a;'=1;'+2", `a;"=1`: `a;'"=1`, "Ann-Li": "Ann-Li", "<a>&amp;": "<a>&amp;", "_x003D_1": "_x003D_1",
	} {
		r := sourceOf(nil, []room.Standing{{Racer: 1, Name: name, Place: 1}})
		equal(t, "CSV, with no place before a round counts", readCSV(t, r)[1][1:3], []string{"", inCSV})
		book := readXLSX(t, r)
		value, err := book.GetCellValue("Overall", "B5")
		formula, formulaErr := book.GetCellFormula("Overall", "B5")
		must(t, errors.Join(err, formulaErr))
		equal(t, "value and formula", []string{value, formula}, []string{name, ""})
	}
}

func TestEveryFormatSaysWhichRoundIsLost(t *testing.T) {
	source := lesson()
	source.Played = 4
	const note = "The server's storage has lost the results of round 4. The standings still include it, unless it was voided."
	equal(t, "JSON", readJSON(t, source).Missing, []int{4})
	equal(t, "CSV", joined(readCSV(t, source), 9)[5], "4|||missing|||||"+note)
	said, err := readXLSX(t, source).GetCellValue("Overall", "A3")
	must(t, err)
	equal(t, "xlsx", said, note)
}

func TestARoundThatIsLostMidwayFailsTheExport(t *testing.T) {
	r := build(t, lesson())
	r.Records = sourceOf([]room.Record{{Round: 1}, {Round: 2}}, nil).Records
	for _, write := range []func(io.Writer) error{r.WriteJSON, r.WriteCSV, r.WriteXLSX} {
		if err := write(io.Discard); !errors.Is(err, roomlog.ErrUnavailable) {
			t.Errorf("got %v", err)
		}
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

func TestAFailedWriteIsReported(t *testing.T) {
	r := build(t, lesson())
	errs := []error{r.WriteJSON(&fullDisk{100}), r.WriteCSV(&fullDisk{100}), r.WriteXLSX(&fullDisk{100})}
	if slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, errFull) }) {
		t.Errorf("got %v", errs)
	}
}

func TestARacerWhoIsBackAfterABanWasNotAbsent(t *testing.T) {
	records := []room.Record{{Round: 1, Results: []room.Result{{Racer: 1, Name: "Luna", Place: 1}}}}
	source := sourceOf(records, []room.Standing{{Racer: 2, Name: "Luna", Place: 1}, {Racer: 3, Name: "Cy", Place: 1}})
	source.PresentNames = func(record *room.Record) *room.Record {
		shown := *record
		shown.Results = []room.Result{{Racer: 1, Name: "(banned)", Banned: true, Place: 1}}
		return &shown
	}
	equal(t, "absent", readJSON(t, source).Rounds[0].Absent, []string{"Cy"})
}

func TestBoardsHintsAndHeadStartsGetColumnsWhereThereAreAny(t *testing.T) {
	source := sourceOf([]room.Record{
		{Round: 1, Width: 3, Height: 3, WinBy: "time", Rush: true, Results: []room.Result{
			{Racer: 1, Name: "Ada", Place: 1, Solved: true, Ms: 55000, Moves: 90, Points: 2, Boards: new(7), Hints: 2},
			{Racer: 2, Name: "Bob", Place: 2, Distance: 2, Boards: new(0)},
		}},
		{Round: 2, Width: 3, Height: 3, WinBy: "time", Depth: 14, Results: []room.Result{
			{Racer: 2, Name: "Bob", Place: 1, Solved: true, Ms: 9000, Moves: 8, Points: 1, HeadStart: 60},
		}},
	}, []room.Standing{{Racer: 1, Name: "Ada", Place: 1, Points: 2}, {Racer: 2, Name: "Bob", Place: 2, Points: 1}})

	var last []string
	for _, row := range readCSV(t, source) {
		last = append(last, strings.Join(row[14:], "|"))
	}
	equal(t, "the CSV's last columns", last, []string{"Boards|Hints|Head start (%)", "||", "||", "7|2|", "0||", "||60", "||"})
	equal(t, "the JSON's boards", *readJSON(t, source).Rounds[0].Results[1].Boards, 0)

	book := readXLSX(t, source)
	for sheet, want := range map[string][]string{
		"Overall": {"Place|Name|Points|Total time (s)|Round 1 boards", "1|Ada|2|0.000|7", "2|Bob|1|0.000|did not finish"},
		"Round 1": {"Place|Name|Result|Boards|Hints", "1|Ada|solved|7|2", "2|Bob|did not finish|0"},
		"Round 2": {"Place|Name|Result|Head start (%)|Time (s)", "1|Bob|solved|60|9.000", "|Ada|absent"},
	} {
		rows, err := book.GetRows(sheet)
		must(t, err)
		equal(t, sheet, joined(rows[3:], 5), want)
	}
}

func TestAnOpponentWhoNeverCameHasItsPresentName(t *testing.T) {
	source := sourceOf([]room.Record{{Round: 1, Results: []room.Result{{Racer: 1, Name: "Ada", Place: 1, Opponent: 7}}}},
		[]room.Standing{{Racer: 1, Name: "Ada", Place: 1}, {Racer: 7, Name: "=Bob", Place: 2}})
	source.Match.Champion = 1
	rows := readCSV(t, source)
	equal(t, "the last column", []string{rows[0][14], rows[3][14]}, []string{"Rival", "'=Bob"})
	equal(t, "the champion's notes", rows[1][8], "Champion.")
}

func TestSheetsHaveNamesThatExcelTakesInEveryLanguage(t *testing.T) {
	for _, language := range words.All() {
		source := lesson()
		source.Language, source.Voided, source.HomeworkRounds = language, []int{1, 2, 3}, []int{2, 3}
		source.LessonStarts = make([]int, 100_000) // so that some languages' names are too long
		results, err := report.New(source)
		if err == nil {
			err = results.WriteXLSX(io.Discard)
		}
		if err != nil {
			t.Errorf("in %s: %v", language.Tag(), err)
		}
		for _, id := range []string{"export.overall", "export.term", "team.title", "bracket.title"} {
			if _, err := excelize.NewFile().NewSheet(language.Text(id)); err != nil {
				t.Errorf("in %s, %s: %v", language.Tag(), id, err)
			}
		}
	}
}
