package compat

import (
	"fmt"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

// winRound has the first of two racers solve, and the other give up.
func winRound(r *recorder, host, winner, loser string, round int) {
	r.send(host, `{"type":"start","seed":"round %d"}`, round)
	r.move(winner, round, 0, hubtest.Solution(r.t, r.get(winner, "go", fmt.Sprintf(`"round":%d`, round)).Tiles), 0)
	r.send(loser, `{"type":"giveUp","round":%d}`, round)
	r.get(host, "over", fmt.Sprintf(`"round":%d`, round))
}

// matches plays for teams, and then a knockout that those standings seed.
func matches(r *recorder) {
	r.ask(400, "POST /api/rooms", "", `{"teams":2,"knockout":true}`)
	created := r.create(`{"width":3,"height":3,"depth":4,"countdownSeconds":1,"teams":2}`)
	api := "GET /api/rooms/" + created.Code
	r.host("host", created)
	r.seat("Ada", created.Code)
	r.seat("Bob", created.Code)
	r.send("Ada", `{"type":"ready","ready":true}`)
	r.get("host", "racers", `"ready":true`)
	r.send("Bob", `{"type":"react","reaction":"clap"}`)
	r.get("Ada", "reaction")
	r.send("host", `{"type":"shuffleTeams"}`)
	r.send("host", `{"type":"balanceTeams"}`)
	r.send("host", `{"type":"setTeam","racer":2,"team":2}`)
	winRound(r, "host", "Ada", "Bob", 1)
	r.get("Bob", "tally")
	r.ask(200, api+"/results", created.HostToken, "")
	r.send("host", `{"type":"settings","settings":{"teams":0,"knockout":true,"reactions":false}}`)
	winRound(r, "host", "Ada", "Bob", 2)
	r.ask(200, api, "", "")
	r.ask(200, api+"/results", created.HostToken, "")
	r.send("Bob", `{"type":"react","reaction":"clap"}`)
	r.refused("Bob", "no_reactions")
	r.send("host", `{"type":"newMatch"}`)
	r.get("host", "room", `"match":{"rounds":0}`)
}

func averageThenFirstTo(r *recorder) {
	created := r.create(`{"width":3,"height":3,"depth":4,"countdownSeconds":1,"standingsBy":"ao5"}`)
	r.host("host", created)
	r.seat("Ada", created.Code)
	r.seat("Bob", created.Code)
	lookAtMatch := func() {
		r.ask(200, "GET /api/rooms/"+created.Code, "", "")
		r.ask(200, "GET /api/rooms/"+created.Code+"/results", created.HostToken, "")
	}
	for round := 1; round <= 5; round++ {
		winRound(r, "host", "Ada", "Bob", round)
	}
	lookAtMatch()
	created = r.create(`{"width":3,"height":3,"depth":4,"countdownSeconds":1,"firstTo":1}`)
	r.host("host", created)
	r.seat("Cy", created.Code)
	r.seat("Dee", created.Code)
	winRound(r, "host", "Dee", "Cy", 1)
	lookAtMatch()
}

// A duel takes two rounds won, and has had one.
type duel struct{ client.CreatedRoom }

func beginDuel(r *recorder) duel {
	c := duel{r.create(`{"width":3,"height":3,"depth":4,"countdownSeconds":1}`)}
	r.host("referee", c.CreatedRoom)
	r.seat("Nat", c.Code)
	r.seat("Oz", c.Code)
	winRound(r, "referee", "Nat", "Oz", 1)
	r.send("referee", `{"type":"settings","settings":{"knockout":true,"firstTo":2}}`)
	winRound(r, "referee", "Oz", "Nat", 2)
	return c
}

func (c duel) carryOn(r *recorder) {
	r.loose = times
	r.host("referee", c.CreatedRoom)
	r.seat("Nat", c.Code)
	r.seat("Oz", c.Code)
	winRound(r, "referee", "Oz", "Nat", 3)
	r.ask(200, "GET /api/rooms/"+c.Code, "", "")
}
