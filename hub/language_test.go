package hub_test

import (
	"bytes"
	"encoding/csv"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

func isFriendlyIn(tag, name string) bool {
	for n := range uint64(6000) {
		if words.Find(tag).FriendlyName(n) == name {
			return true
		}
	}
	return false
}

func TestNamesAreGivenInTheRoomsLanguageAndKept(t *testing.T) {
	hubtest.OnBothLogs(t, func(t *testing.T, start starter) {
		site := start(hub.Config{})
		created := site.CreateRoom(`"kind":"classroom","names":"generated","teams":2,"language":"es"`)
		site.Racer(created.Code, "")
		host := site.Host(created)
		host.Say(`{"type":"addBot","level":"expert"}`)
		host.Say(`{"type":"addBot","level":"expert"}`)
		host.Say(`{"type":"settings","settings":{"language":"zh-Hans"}}`)
		hubtest.Eventually(t, "the change", func() bool { return site.Snapshot(created.Code).Settings.Language == "zh-Hans" })
		site.Racer(created.Code, "")
		names := func() (all []string) {
			for _, racer := range site.Snapshot(created.Code).Racers {
				all = append(all, racer.Name)
			}
			return all
		}
		given, bot := names(), words.Find("es").BotName("expert")
		if len(given) != 4 || !isFriendlyIn("es", given[0]) || given[1] != bot || given[2] != bot+" 2" || !isFriendlyIn("zh-Hans", given[3]) {
			t.Fatalf("the names are %q", given)
		}
		site.Stop()
		site = start(hub.Config{})
		expect(t, "the names after a restart", strings.Join(names(), ","), strings.Join(given, ","))
		chinese := words.Find("zh-Hans")
		expect(t, "the teams", strings.Join(site.Snapshot(created.Code).TeamNames, ","), chinese.Team(1)+","+chinese.Team(2))
	})
}

func TestALanguageWithoutACatalogueIsRefusedByName(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	const cause = `"tlh"`
	if answer := site.Ask("POST /api/rooms", "", `{"language":"tlh"}`); answer.Status != 400 || !strings.Contains(string(answer.Body), "zh-Hans") {
		t.Errorf("creating a room gives %d %s", answer.Status, answer.Body)
	}
	created := site.CreateRoom(`"language":"de"`)
	host := site.Host(created)
	for _, kind := range []string{"settings", "start"} {
		host.Say(`{"type":%q,"settings":{"language":"tlh"}}`, kind)
		if message := host.Await("error").Message; kind == "settings" && !strings.Contains(message, cause) {
			t.Errorf("%s gives %q", kind, message)
		}
	}
	expect(t, "the language", site.Snapshot(created.Code).Settings.Language, "de")
}

func TestExportsAreEnglishUnlessAskedAndTheirTimesStayNumbers(t *testing.T) {
	c := openContest(t, `"kind":"classroom","teams":2,"depth":4,"language":"es"`, "Ada", "Bob", "Rude")
	c.play(1, 2)
	c.order(`{"type":"ban","racer":3}`, func(s room.Snapshot) bool { return len(s.Racers) == 2 })
	c.expectTable("Overall", "Name|Team", "Ada|Foxes", "Bob|Owls")
	spanish := words.Find("es")
	for _, l := range words.All() {
		lines, err := csv.NewReader(bytes.NewReader(c.export("format=csv&lang=" + l.Tag()).Body[len("\ufeff"):])).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		expect(t, "the CSV's team in "+l.Tag(), lines[1][slices.Index(lines[0], l.Text("export.heading.team"))], spanish.Team(1))
		expect(t, "the banned name in "+l.Tag(), lines[len(lines)-1][2], l.Text("flag.bannedName"))

		book, err := excelize.OpenReader(bytes.NewReader(c.export("format=xlsx&lang=" + l.Tag()).Body))
		if err != nil {
			t.Fatal(err)
		}
		defer book.Close()
		sheet := l.Text("export.round", "round", 1)
		rows, err := book.GetRows(sheet)
		if err != nil {
			t.Fatal(err)
		}
		cell, _ := excelize.CoordinatesToCellName(slices.Index(rows[3], l.Text("export.heading.time"))+1, 5)
		if kind, err := book.GetCellType(sheet, cell); err != nil || kind != excelize.CellTypeUnset {
			t.Errorf("in %s, the time's cell has the type %d, and not a number's: %v", l.Tag(), kind, err)
		}
		view, _ := book.GetSheetView(sheet, 0)
		expect(t, "right to left in "+l.Tag(), *view.RightToLeft, l.Tag() == "ar")
	}
}

func TestAPersonWhomThePortalHasNotNamedGetsANameInTheRoomsLanguage(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{Identify: func(*http.Request) (hub.Person, error) { return hub.Person{ID: "1", Name: "\u200b"}, nil }})
	created := site.CreateRoom(`"language":"zh-Hans"`)
	site.Join(created.Code, "racer")
	if name := site.Snapshot(created.Code).Racers[0].Name; !isFriendlyIn("zh-Hans", name) {
		t.Errorf("the name is %q", name)
	}
}
