package compat

import (
	"fmt"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

// openRounds sets homework, and sends a challenge.
func openRounds(r *recorder) {
	r.loose = append([]string{"progress"}, times...)
	created := r.create(`{"kind":"classroom","countdownSeconds":1}`)
	r.host("host", created)
	r.send("host", `{"type":"start","seed":"homework","settings":{"openSeconds":3600,"width":3,"height":3,"depth":6}}`)
	r.get("host", "room", `"open"`)
	r.seat("Ada", created.Code)
	r.send("Ada", `{"type":"begin","round":1}`)
	r.get("Ada", "countdown")
	solution := hubtest.Solution(r.t, r.get("Ada", "go").Tiles)
	r.move("Ada", 1, 0, solution, 0)
	r.get("host", "finish")
	r.send("Ada", `{"type":"begin","round":1}`)
	r.refused("Ada", "not_racing")
	r.send("host", `{"type":"rerun","racer":1}`)
	r.get("Ada", "racers", `"mayRerun":true`)
	r.ask(200, "GET /api/rooms/"+created.Code, "", "")
	r.seat("Bob", created.Code)
	r.send("Bob", `{"type":"begin","round":1}`)
	r.get("Bob", "ghosts")
	r.send("host", `{"type":"openFor","round":1,"seconds":0}`)
	r.get("Bob", "room", `"leftMs":0`)
	r.send("Bob", `{"type":"giveUp","round":1}`)
	r.get("Bob", "over")
	r.ask(200, "GET /api/rooms/"+created.Code+"/results", created.HostToken, "")
	r.ask(400, "POST /api/challenges", "", `{"name":"Cy","seed":"homework","width":3,"height":3,"depth":6}`)
	r.loose = append([]string{"code", "url", "hostToken", "token"}, times...)
	r.ask(201, "POST /api/challenges", "", fmt.Sprintf(`{"name":"Cy","seed":"homework","width":3,"height":3,"depth":6,"letters":%q,"at":[1,2,3,4,5,6]}`, solution))
}

// A homework is past its deadline, and waits only for the run that is on.
type homework struct {
	client.CreatedRoom
	token, solution string
}

func beginHomework(r *recorder) homework {
	c := homework{CreatedRoom: r.create(`{"kind":"classroom","width":3,"height":3,"depth":6,"countdownSeconds":1,"openSeconds":3600}`)}
	r.host("Max's teacher", c.CreatedRoom)
	r.send("Max's teacher", `{"type":"start","seed":"homework"}`)
	r.get("Max's teacher", "room", `"open"`)
	for _, who := range []string{"Lou", "Max"} {
		c.token = r.seat(who, c.Code)
		r.send(who, `{"type":"begin","round":1}`)
		if c.solution = hubtest.Solution(r.t, r.get(who, "go").Tiles); who == "Lou" {
			r.move(who, 1, 0, c.solution, 0)
			r.get(who, "finish")
		}
	}
	r.send("Max's teacher", `{"type":"openFor","seconds":0}`)
	r.get("Max", "room", `"leftMs":0`)
	return c
}

func (c homework) carryOn(r *recorder) {
	r.loose = append([]string{"clientMs", "progress"}, times...)
	r.hello("Max", c.Code, `"role":"racer","token":%q`, c.token)
	r.get("Max", "welcome", `"phase":"racing"`)
	r.get("Max", "ghosts")
	r.move("Max", 1, 0, c.solution, 100_000)
	r.get("Max", "over")
	r.ask(200, "GET /api/rooms/"+c.Code+"/rounds/1", c.HostToken, "")
}
