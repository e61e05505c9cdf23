package compat

import (
	"fmt"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/puzzle"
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

// challenges sends a solo rush to a friend, and then the same run on from that room.
func challenges(r *recorder) {
	r.loose = append([]string{"progress"}, times...)
	boards, err := puzzle.Rush("rush", puzzle.Size{Width: 3, Height: 3})
	must(r.t, err)
	created, token := r.createBy("POST /api/challenges", `{"name":"Ada","seed":"rush","width":3,"height":3,"style":"uniform","rush":true,`+
		`"limitSeconds":60,"hints":1,"language":"de",`+timedSolve(r, boards[0])+`}`)
	r.seat("Bob", created.Code)
	r.send("Bob", `{"type":"begin","round":1}`)
	r.get("Bob", "ghosts")
	r.host("host", created)
	r.send("host", `{"type":"end"}`)
	r.get("Bob", "over")
	r.createBy("POST /api/challenges", fmt.Sprintf(`{"room":%q,"round":1,"token":%q}`, created.Code, token))
}

// timedSolve gives a challenge's letters, a second apart.
func timedSolve(r *recorder, board puzzle.Board) string {
	letters, at := hubtest.Solution(r.t, board.Tiles()), []int{}
	for i := range letters {
		at = append(at, 1000*(i+1))
	}
	return hubtest.Member("letters", letters) + "," + hubtest.Member("at", at)
}

// An overdue round is an open one that is past its deadline, and waits only for the run that is on.
type overdue struct {
	client.CreatedRoom
	who, token, solution string
}

func beginHomework(r *recorder) overdue {
	c := overdue{who: "Max", CreatedRoom: r.create(`{"kind":"classroom","width":3,"height":3,"depth":6,"countdownSeconds":1,"openSeconds":3600}`)}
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

func beginChallenge(r *recorder) overdue {
	board, err := puzzle.ScrambleDepth("dare", puzzle.Size{Width: 3, Height: 3}, 6)
	must(r.t, err)
	c := overdue{who: "Pia"}
	// Ron is slower than Pia can be, whenever the store is opened.
	c.CreatedRoom, _ = r.createBy("POST /api/challenges", fmt.Sprintf(`{"name":"Ron","seed":"dare","width":3,"height":3,"depth":6,"letters":%q,"at":[1,2,3,4,5,200000]}`,
		hubtest.Solution(r.t, board.Tiles())))
	r.host("Ron", c.CreatedRoom)
	c.token = r.seat(c.who, c.Code)
	r.send(c.who, `{"type":"begin","round":1}`)
	c.solution = hubtest.Solution(r.t, r.get(c.who, "go").Tiles)
	r.send("Ron", `{"type":"openFor","seconds":0}`)
	r.get(c.who, "room", `"leftMs":0`)
	return c
}

func (c overdue) carryOn(r *recorder) {
	r.loose = append([]string{"clientMs", "progress"}, times...)
	r.hello(c.who, c.Code, `"role":"racer","token":%q`, c.token)
	r.get(c.who, "welcome", `"phase":"racing"`)
	r.get(c.who, "ghosts")
	r.move(c.who, 1, 0, c.solution, 100_000)
	r.get(c.who, "over")
	r.ask(200, "GET /api/rooms/"+c.Code+"/rounds/1", c.HostToken, "")
}
