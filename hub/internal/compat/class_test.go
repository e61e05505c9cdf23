package compat

import (
	"context"
	"fmt"
	"net/http"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

func classListChoices(r *recorder) {
	created := r.create(`{"kind":"classroom","names":"list"}`)
	roster := "/api/rooms/" + created.Code + "/roster"
	const list, choices = "Rodzina;Dziecko\nBak;Michal\nNowak;Jan\nNowak;Jan\nLis;Ewa\n", "?charset=windows-1250&columns=2,1&skip=1&keep=2"
	r.ask(200, "POST "+roster+"/preview?partial=true", created.HostToken, list)
	r.ask(200, "POST "+roster+"/preview"+choices, created.HostToken, list)
	r.ask(200, "PUT "+roster+choices, created.HostToken, list)
}

// termWithCards has two lessons of a rush with a goal, and then homework, which a pupil may do again.
func termWithCards(r *recorder) {
	r.loose = append([]string{"url", "qr", "value"}, times...)
	created := r.create(`{"kind":"classroom","names":"cards","width":3,"height":3,"countdownSeconds":1,"rush":true,"goal":2}`)
	api := "GET /api/rooms/" + created.Code
	r.ask(200, "PUT /api/rooms/"+created.Code+"/roster", created.HostToken, "Ada Lovelace\n")
	var sheet struct{ Cards []struct{ Card string } }
	r.convert(r.ask(200, api+"/cards?qr=true", created.HostToken, ""), &sheet)
	r.noteSecret("card", sheet.Cards[0].Card)
	arrive := func() (token string) {
		r.hello("Ada", created.Code, `"role":"racer","card":%q`, sheet.Cards[0].Card)
		return r.get("Ada", "welcome").Token
	}
	r.host("teacher", created)
	for lesson := 1; lesson <= 2; lesson++ {
		arrive()
		r.send("teacher", `{"type":"start","seed":"lesson %d"}`, lesson)
		made := 0
		for _, board := range r.get("Ada", "go").Boards[:lesson] {
			solution := hubtest.Solution(r.t, board)
			r.move("Ada", lesson, made, solution, 0)
			made += len(solution)
		}
		r.send("teacher", `{"type":"end"}`)
		r.get("teacher", "over")
		r.ask(200, api, "", "")
		r.send("teacher", `{"type":"newLesson"}`)
		r.dismissed("Ada", "left")
	}

	r.send("teacher", `{"type":"settings","settings":{"goal":0,"rush":false,"depth":4,"openSeconds":3600}}`)
	r.send("teacher", `{"type":"start","seed":"homework"}`)
	r.get("teacher", "room", `"open":true`)
	token := arrive()
	for run := 1; run <= 2; run++ {
		if run == 2 {
			r.send("teacher", `{"type":"rerun","racer":1,"round":3}`)
			r.get("Ada", "racers", `"mayRerun":true`)
		}
		r.send("Ada", `{"type":"begin","round":3}`)
		r.move("Ada", 3, 0, hubtest.Solution(r.t, r.get("Ada", "go").Tiles), 0)
	}
	r.send("teacher", `{"type":"end"}`)
	r.get("teacher", "over")
	for _, path := range []string{"/results", "/term", "/rounds/2"} {
		r.ask(200, api+path, created.HostToken, "")
	}
	r.ask(200, api+"/term", token, "")
}

// portal takes a socket for whoever its address names.
var portal = hub.Config{
	Identify: func(r *http.Request) (hub.Person, error) {
		if name := r.URL.Query().Get("as"); name != "" {
			return hub.Person{ID: "id of " + name, Name: name}, nil
		}
		return hub.Person{}, nil
	},
	OnRound: func(context.Context, hub.FinishedRound) error { return nil },
}

func signedInClass(r *recorder) {
	created := r.create(`{"kind":"classroom","width":3,"height":3,"depth":4,"countdownSeconds":1}`)
	r.hello("stranger", created.Code, `"role":"racer","name":"Eve"`)
	r.refused("stranger", "not_signed_in")
	for _, who := range []string{"Ada", "Bob"} {
		r.hello(who, fmt.Sprint(created.Code, "?as=", who), `"role":"racer"`)
		r.get(who, "welcome")
	}
	r.host("teacher", created)
	winRound(r, "teacher", "Ada", "Bob", 1)
	r.ask(200, "GET /api/rooms/"+created.Code+"/results", created.HostToken, "")
}
