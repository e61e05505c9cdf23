package hub_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

func TestWhoeverHasSolvedABoardCanAskForItsPar(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{HostKey: "only for rooms"})
	const board = `"width":3,"height":3,"tiles":[4,1,2,7,5,3,0,8,6]`
	for body, want := range map[string]string{
		`{` + board + `,"letters":"` + strings.Repeat("DU", 9997) + `DDLLUU"}`:                       "{found 6 DDLLUU}",
		`{"width":9,"height":2,"tiles":[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,0,17],"letters":"L"}`: "{none 0 }",
	} {
		var par struct {
			State   string
			Moves   int
			Letters string
		}
		hubtest.Eventually(t, "the search is over", func() bool {
			site.Ask("POST /api/par", "", body).Into(&par)
			return par.State != "searching"
		})
		expect(t, "par", fmt.Sprint(par), want)
	}
	for body, want := range map[string]string{
		`{` + board + `}`:                                          "400 bad_board",
		`{` + board + `,"letters":"DDLLU"}`:                        "400 bad_board",
		`{` + board + `,"letters":"DDLLUUU"}`:                      "400 bad_board",
		`{` + board + `,"letters":"é"}`:                            "400 bad_board",
		`{"width":2,"height":2,"tiles":[1,2,3,0],"letters":""}`:    "400 bad_board",
		`{"width":-2,"height":-2,"tiles":[1,2,0,3],"letters":"L"}`: "400 bad_board",
		`{"width":2,"height":2,"tiles":[1,1,0,3],"letters":"L"}`:   "400 bad_board",
		`null`:                "400 bad_board",
		`{"tiles":"1 2/0 3"}`: "400 bad_message",
		``:                    "400 bad_message",
		`{` + board + `,"letters":"` + strings.Repeat("DU", 17000) + `DDLLUU"}`: "413 too_big",
	} {
		expect(t, fmt.Sprintf("%.80s", body), site.Ask("POST /api/par", "", body).Outcome(), want)
	}
}

func TestAClassroomsSolutionIsTheHostsAlone(t *testing.T) {
	c := openContest(t, `"kind":"classroom","depth":4`, "Ada")
	c.play()
	for token, want := range map[string]int{c.created.HostToken: 4, c.racers[0].Welcome.Token: 0, "": 0} {
		var par struct {
			Moves   int
			Letters string
		}
		hubtest.Eventually(t, "par is found", func() bool {
			c.Ask("GET /api/rooms/"+c.created.Code+"/rounds/1/par", token, "").Into(&par)
			return par.Moves == 4
		})
		expect(t, "its letters", len(par.Letters), want)
	}
}
