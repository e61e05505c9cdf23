package hub_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/classlist"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

func TestAnUnsureClassListIsShownAndTakenOnceChosen(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom(`"kind":"classroom","names":"list"`)
	roster := "/api/rooms/" + created.Code + "/roster"
	const list = "Rodzina;Dziecko\nB\xb9k;Micha\xb3\nNowak;Jan\nNowak;Jan\nLis;Ewa\n" // Windows-1250

	for _, route := range []string{"PUT " + roster, "POST " + roster + "/preview", "PUT " + roster + "?partial=true&columns=2,1&skip=1"} {
		expect(t, route, site.Ask(route, created.HostToken, list).Outcome(), "422 bad_roster")
	}
	for _, query := range []string{"charset=klingon", "columns=0", "columns=257", "keep=x", "skip=-1"} {
		expect(t, query, site.Ask("PUT "+roster+"?"+query, created.HostToken, list).Outcome(), "400 bad_message")
	}

	var answer struct {
		Names   []string
		Problem struct{ Code string }
		Table   classlist.Table
	}
	site.Ask("POST "+roster+"/preview?partial=true", created.HostToken, list).Into(&answer)
	expect(t, "the question", fmt.Sprint(answer.Problem.Code, answer.Names, answer.Table.Columns, answer.Table.ColumnsUnsure), "bad_roster[] [1 2] true")
	site.Ask("PUT "+roster+"?charset=windows-1250&columns=2,1&skip=1", created.HostToken, list).Into(&answer)
	expect(t, "the names", strings.Join(answer.Names, ","), "Michał Bąk,Jan Nowak,Jan Nowak,Ewa Lis")
}

func TestALongClassListIsTakenWholeThoughItsTableIsCut(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	created := site.CreateRoom()
	var list strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&list, "Wolfgang Amadeus Mo%c%c%czart\n", "abdefghkps"[i/100], "abdefghkps"[i/10%10], "abdefghkps"[i%10])
	}
	var answer struct {
		Names []string
		Table classlist.Table
	}
	site.Ask("POST /api/rooms/"+created.Code+"/roster/preview", created.HostToken, list.String()).Into(&answer)
	expect(t, "the names, and the rows", fmt.Sprint(len(answer.Names), len(answer.Table.Rows)+answer.Table.MoreRows, answer.Table.MoreRows > 0), "1000 1000 true")
}
