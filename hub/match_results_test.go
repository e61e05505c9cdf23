package hub_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

// A contest is a room whose racers are numbered from 1, in the order of their names.
type contest struct {
	*hubtest.Site
	t       *testing.T
	created client.CreatedRoom
	host    *hubtest.Conn
	racers  []*hubtest.Conn
}

func openContest(t *testing.T, settings string, names ...string) *contest {
	t.Parallel()
	c := &contest{Site: hubtest.Start(t, hub.Config{}), t: t}
	c.created = c.CreateRoom(settings)
	for _, name := range names {
		c.racers = append(c.racers, c.Racer(c.created.Code, name))
	}
	c.host = c.Host(c.created)
	return c
}

// play has some racers solve a board, each with more moves and later than the one before, and ends the round.
func (c *contest) play(solvers ...int) {
	c.host.Say(`{"type":"start"}`)
	start := c.host.Await("go")
	letters := hubtest.Solution(c.t, start.Tiles)
	wiggle := letters[:1] + map[byte]string{'U': "D", 'D': "U", 'L': "R", 'R': "L"}[letters[0]]
	for i, id := range solvers {
		c.racers[id-1].Move(start.Round, 0, strings.Repeat(wiggle, i)+letters)
		c.host.Await(map[bool]string{true: "solved", false: "finish"}[start.Boards != nil])
	}
	c.host.Say(`{"type":"end"}`)
	c.host.Await("over")
}

// order waits until the room has obeyed the host.
func (c *contest) order(message string, obeyed func(room.Snapshot) bool) {
	c.host.Say("%s", message)
	hubtest.Eventually(c.t, message, func() bool { return obeyed(c.Snapshot(c.created.Code)) })
}

func (c *contest) export(query string) hubtest.Answer {
	return c.Ask("GET /api/rooms/"+c.created.Code+"/results?"+query, c.created.HostToken, "")
}

// expectTable checks some columns of a sheet, and of the CSV's section that is the same. It returns the sheet's rule.
func (c *contest) expectTable(sheet, headings string, want ...string) string {
	c.t.Helper()
	book, err := excelize.OpenReader(bytes.NewReader(c.export("format=xlsx").Body))
	if err != nil {
		c.t.Fatal(err)
	}
	defer book.Close()
	rows, err := book.GetRows(sheet)
	lines, csvErr := csv.NewReader(bytes.NewReader(c.export("format=csv").Body[len("\ufeff"):])).ReadAll()
	if err != nil || csvErr != nil {
		c.t.Fatal(err, csvErr)
	}
	lines = slices.DeleteFunc(lines, func(line []string) bool { return line[0] != "Round" && line[0] != strings.TrimPrefix(sheet, "Round ") })
	for format, table := range map[string][][]string{"xlsx": rows[3:], "CSV": lines} {
		var got []string
		for _, row := range table[1:] {
			var cells []string
			for heading := range strings.SplitSeq(headings, "|") {
				cells = append(cells, append(row, make([]string, len(table[0]))...)[slices.Index(table[0], heading)])
			}
			got = append(got, strings.Join(cells, "|"))
		}
		expect(c.t, sheet+" in the "+format, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	expect(c.t, "the CSV's rule", lines[1][slices.Index(lines[0], "Rule")], rows[1][0])
	return rows[1][0]
}

func expectStart(t *testing.T, text, start string) {
	t.Helper()
	if !strings.HasPrefix(text, start) {
		t.Errorf("%q does not begin with %q", text, start)
	}
}

func TestAKnockoutIsExportedUnderItsRacersPresentNames(t *testing.T) {
	c := openContest(t, `"kind":"classroom","winBy":"moves"`, "Ada", "Bob", "Cy", "Dee", "Eve")
	c.play(1, 2, 3, 4) // which seeds them
	c.host.Say(`{"type":"settings","settings":{"knockout":true}}`)
	c.play(4)
	c.play(2, 4)
	const duels = "Stage|Name|Rival|Winner|Draw number|Notes"
	c.expectTable("Bracket", duels,
		"Quarter-finals|Ada||Ada|1|A bye: straight through to the next stage.",
		"Quarter-finals|Dee|Eve|Dee|4|Won with a solve.",
		"Quarter-finals|Bob||Bob|2|A bye: straight through to the next stage.",
		"Quarter-finals|Cy||Cy|3|A bye: straight through to the next stage.",
		"Semi-finals|Ada|Dee|Dee|1|Won with a solve.",
		"Semi-finals|Bob|Cy|Bob|2|Won with a solve.",
		"Final|Dee|Bob||4|Not decided yet.")
	c.play(4)
	rule := c.expectTable("Overall", "Place|Name", "1|Dee", "2|Bob", "3|Ada", "3|Cy", "5|Eve")
	expectStart(t, rule, "A knockout:")

	c.host.Say(`{"type":"rename","racer":3,"name":"Cyril"}`)
	c.order(`{"type":"ban","racer":1}`, func(s room.Snapshot) bool { return s.RacerCount == 4 })
	c.order(`{"type":"erase","racer":5}`, func(s room.Snapshot) bool { return s.RacerCount == 3 })
	c.expectTable("Round 2", "Name|Rival", "Dee|Has left", "(banned)|", "Bob|", "Cyril|")
	c.expectTable("Round 3", "Name|Rival", "Bob|Cyril", "Dee|(banned)", "(banned)|Dee", "Cyril|Bob")
	expectStart(t, c.expectTable("Bracket", "Name|Rival", "Has left|", "Dee|Has left", "Bob|", "Cyril|", "Has left|Dee", "Bob|Cyril", "Dee|Bob"), "Dee is the champion.")
	var results struct {
		Champion int
		Match    room.Match
	}
	c.export("").Into(&results)
	expect(t, "the champion", results.Champion, 4)
	expect(t, "the final's winner", results.Match.Bracket.Stages[2][0].Winner, 4)
}

func TestTeamsAreExportedOnlyWithTheirOwnLesson(t *testing.T) {
	c := openContest(t, `"kind":"classroom","rush":true,"goal":5`, "Ada", "Bob", "Cy")
	c.play(1, 2)
	c.host.Say(`{"type":"newLesson"}`)
	c.order(`{"type":"settings","settings":{"goal":0,"teams":2}}`, func(s room.Snapshot) bool { return s.Teams != nil })
	for i, name := range []string{"Ada", "Bob", "Cy"} {
		c.racers[i] = c.Racer(c.created.Code, name)
	}
	c.play(1)
	c.expectTable("Teams", "Place|Team|Score|Members|Notes", "1|Foxes|0.5|2|On this team now: Ada · Cy.", "2|Owls|0|1|On this team now: Bob.")
	c.expectTable("Overall", "Name|Team", "Ada|Foxes", "Bob|Owls", "Cy|Foxes")
	today, before := string(c.export("lesson=2").Body), string(c.export("lesson=1").Body)
	if !strings.Contains(today, `"teams":[{"team":1,"place":1,`) || strings.Contains(before, `"team`) || strings.Contains(before, `"match"`) || !strings.Contains(before, `"goal":5,"together":2`) {
		t.Errorf("today is %s, and the lesson before %s", today, before)
	}
}

func TestTheStandingsSayWhatRanksThem(t *testing.T) {
	c := openContest(t, `"firstTo":2`, "Ada", "Bob", "Cy")
	c.play(2)
	expectStart(t, c.expectTable("Overall", "Name|Wins", "Bob|1", "Ada|0", "Cy|0"), "Most rounds won")
	c.order(`{"type":"settings","settings":{"firstTo":0,"standingsBy":"ao5"}}`, func(s room.Snapshot) bool { return s.Match.Rounds == 0 })
	expectStart(t, c.expectTable("Overall", "Name|ao5 (s)", "Bob|", "Ada|", "Cy|"), "Most points")
	for range 5 {
		c.play(3)
	}
	average := fmt.Sprintf("Cy|%.3f", float64(c.Snapshot(c.created.Code).Racers[2].AverageMs)/1000)
	expectStart(t, c.expectTable("Overall", "Name|ao5 (s)", average, "Bob|", "Ada|"), "Lowest ao5")
}
