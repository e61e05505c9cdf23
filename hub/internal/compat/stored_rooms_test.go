package compat

import (
	"fmt"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

// readAtRest reads all of a room, unless it has a round on, which the years would end.
func readAtRest(r *recorder, created client.CreatedRoom) {
	now := r.site.Snapshot(created.Code)
	if now.Phase == room.Countdown || now.Phase == room.Racing {
		return
	}
	paths := []string{"", "/results", "/term"}
	for round := 1; round <= now.Round; round++ {
		paths = append(paths, fmt.Sprint("/rounds/", round))
	}
	for _, path := range paths {
		r.ask(200, "GET /api/rooms/"+created.Code+path, created.HostToken, "")
	}
}

// A competition is a classroom whose plan is played to its end.
type competition struct {
	client.CreatedRoom
	adasToken string
}

func holdCompetition(r *recorder) competition {
	const ada, jose, cy = "Ada Lovelace", "José Martí", "Cy Young"
	c := competition{CreatedRoom: r.create(`{"kind":"classroom","names":"list","countdownSeconds":1,"limitSeconds":180,` +
		`"width":3,"height":3,"plan":[{"seed":"one"},{"seed":"two","width":2,"height":2},{"seed":"three","width":4,"height":4}]}`)}
	r.ask(200, "PUT /api/rooms/"+c.Code+"/roster", c.HostToken, "Ada Lovelace\nJosé Martí\nCy Young\nEmmy Noether\n")
	r.host("teacher", c.CreatedRoom)
	c.adasToken = r.seat(ada, c.Code)
	r.seat(jose, c.Code)
	r.seat(cy, c.Code)
	r.send("teacher", `{"type":"addBot","level":"expert"}`)
	for round := 1; round <= 3; round++ {
		r.send("teacher", `{"type":"start"}`)
		solution := hubtest.Solution(r.t, r.get("teacher", "go").Tiles)
		r.move(cy, round, 0, solution[:len(solution)/2], 0)
		r.move(ada, round, 0, solution, 1)
		if round == 1 {
			r.get("teacher", "finish", `"racer":4`)
		}
		if round == 3 {
			r.send(jose, `{"type":"giveUp","round":3}`)
			r.get(jose, "racers", `"gaveUp"`)
		} else {
			r.move(jose, round, 0, solution, 0)
		}
		r.send("teacher", `{"type":"end"}`)
		r.get("teacher", "over")
	}
	r.send("teacher", `{"type":"void","round":2}`)
	r.send("teacher", `{"type":"settings","settings":{"locked":true,"seed":"encore"}}`)
	r.get("teacher", "room", `"locked":true`)
	return c
}

func (c competition) read(r *recorder) {
	api := "GET /api/rooms/" + c.Code
	r.ask(200, api, "", "")
	r.ask(403, api+"/results", c.adasToken, "")
	r.ask(200, api+"/results", c.HostToken, "")
	for round := 1; round <= 3; round++ {
		r.ask(200, fmt.Sprint(api, "/rounds/", round), c.HostToken, "")
	}
}

func (c competition) carryOn(r *recorder) {
	r.loose = []string{"inMs"}
	r.host("teacher", c.CreatedRoom)
	r.hello("Ada", c.Code, `"role":"racer","token":%q`, c.adasToken)
	r.get("Ada", "welcome", `"you":1`)
	r.seat("Cy Young", c.Code) // by his key
	r.send("teacher", `{"type":"void","round":1}`)
	r.get("teacher", "room", `"voided":[2,1]`)
	r.ask(200, "GET /api/rooms/"+c.Code+"/results", c.HostToken, "")
	r.send("teacher", `{"type":"start"}`)
	r.get("Ada", "go", `"seed":"encore"`)
}

// A race is a friends' room in the middle of its first round. No checkpoint covers any of it, so it
// also holds most kinds of entry.
type race struct {
	client.CreatedRoom
	tokens   map[string]string
	solution string
}

// made is how many moves Ada and Bob have made when the server stops.
const made = 4

func beginRace(r *recorder) race {
	c := race{CreatedRoom: r.create(`{"width":3,"height":3,"countdownSeconds":1}`), tokens: map[string]string{}}
	r.host("host", c.CreatedRoom)
	for _, who := range []string{"Ada", "Bob", "Cy", "Dee", "Eve", "Flo"} {
		c.tokens[who] = r.seat(who, c.Code)
	}
	r.send("Dee", `{"type":"leave"}`)
	r.dismissed("Dee", "left")
	for _, frame := range []string{
		`{"type":"ban","racer":5}`, `{"type":"remove","racer":6}`, `{"type":"rename","racer":2,"name":"Robert"}`,
		`{"type":"addBot","level":"expert"}`, `{"type":"settings","settings":{"limitSeconds":120}}`,
		`{"type":"start","seed":"in progress"}`,
	} {
		r.send("host", "%s", frame)
	}
	c.solution = hubtest.Solution(r.t, r.get("host", "go").Tiles)
	r.seat("Gus", c.Code)
	r.send("host", `{"type":"admit","racer":8}`)
	r.send("host", `{"type":"addTime","seconds":60}`)
	r.get("host", "room", `"limitSeconds":180`)
	r.move("Ada", 1, 0, c.solution[:made], 1)
	r.move("Bob", 1, 0, c.solution[:made], 0)
	r.move("Cy", 1, 0, c.solution, 1)
	r.send("Gus", `{"type":"giveUp","round":1}`)
	// A bot that had moves left would make them as the years go by.
	r.get("host", "finish", `"racer":7`)
	return c
}

func (c race) read(r *recorder) { r.ask(200, "GET /api/rooms/"+c.Code, "", "") }

// carryOn works however long ago the limit passed: after a start-up an overdue round waits for its
// racers, the server's downtime is not held against them, and they claim times within the limit.
func (c race) carryOn(r *recorder) {
	r.hello("Eve", c.Code, `"role":"racer","name":"Eva","token":%q`, c.tokens["Eve"])
	r.dismissed("Eve", "banned")
	for _, who := range []string{"Ada", "Bob"} {
		r.hello(who, c.Code, `"role":"racer","token":%q`, c.tokens[who])
		r.get(who, "welcome", `"phase":"racing"`)
	}
	r.loose = append([]string{"clientMs"}, times...)
	r.unsteady = append(r.unsteady, "flags")
	r.move("Ada", 1, made, c.solution[made:], 100_000)
	r.move("Bob", 1, made, c.solution[made:], 110_000)
	r.get("Ada", "over")
	r.ask(200, "GET /api/rooms/"+c.Code+"/rounds/1", "", "")
	r.ask(200, "GET /api/rooms/"+c.Code+"/results", c.HostToken, "")
}

// A secondRound is a friends' room that has finished one round, and is in the middle of the next.
type secondRound struct {
	client.CreatedRoom
	who, token string
	rest       string // the letters that solve the racer's board
	made       int
}

// beginSecondRound leaves a racer, who was the slower one in the first round, with a hint and some moves.
func beginSecondRound(r *recorder, who, settings string) secondRound {
	c, host, rival := secondRound{CreatedRoom: r.create(settings), who: who}, who+"'s host", who+"'s rival"
	r.host(host, c.CreatedRoom)
	r.seat(rival, c.Code)
	c.token = r.seat(who, c.Code)
	r.send(host, `{"type":"start","seed":"first"}`)
	solution := hubtest.Solution(r.t, r.get(who, "go").Tiles)
	r.move(rival, 1, 0, solution, 0)
	r.get(who, "moves")
	r.move(who, 1, 0, solution[:1], 0)
	r.send(host, `{"type":"end"}`)
	r.get(who, "over")
	r.send(host, `{"type":"start","seed":"second"}`)
	released := r.get(who, "go")
	solution = hubtest.Solution(r.t, released.Tiles)
	if released.Boards != nil {
		r.move(who, 2, 0, solution, 0)
		c.made, solution = len(solution), hubtest.Solution(r.t, released.Boards[1])
	}
	r.move(who, 2, c.made, solution[:1], 0)
	c.made, c.rest = c.made+1, solution[1:]
	r.send(who, `{"type":"hint","round":2}`)
	r.get(who, "hint")
	return c
}

func (c secondRound) read(r *recorder) {
	r.ask(200, "GET /api/rooms/"+c.Code, "", "")
	r.ask(200, "GET /api/rooms/"+c.Code+"/rounds/1", "", "")
}

func (c secondRound) carryOn(r *recorder) {
	r.loose = append([]string{"clientMs"}, times...)
	r.hello(c.who, c.Code, `"role":"racer","token":%q,"hostToken":%q`, c.token, c.HostToken)
	r.get(c.who, "welcome", `"phase":"racing"`)
	r.move(c.who, 2, c.made, c.rest, 100_000)
	r.send(c.who, `{"type":"end"}`)
	r.get(c.who, "over")
	r.ask(200, "GET /api/rooms/"+c.Code+"/rounds/2", "", "")
}

// A secondLesson is a class whose pupils have been let go. Their printed cards must go on working.
type secondLesson struct {
	client.CreatedRoom
	card, oldToken string
}

func beginSecondLesson(r *recorder) secondLesson {
	c := secondLesson{CreatedRoom: r.create(`{"kind":"classroom","title":"5b","names":"list","width":3,"height":3,"depth":4,"countdownSeconds":1}`)}
	api := "/api/rooms/" + c.Code
	r.ask(200, "PUT "+api+"/roster", c.HostToken, "Jo March\nKim Park\nLee Ray\n")
	r.site.Ask("POST "+api+"/host-token", c.HostToken, "").Into(&c.CreatedRoom)
	r.host("Jo's teacher", c.CreatedRoom)
	c.oldToken = r.seat("Jo March", c.Code)
	r.send("Jo's teacher", `{"type":"start"}`)
	r.move("Jo March", 1, 0, hubtest.Solution(r.t, r.get("Jo March", "go").Tiles), 0)
	r.get("Jo's teacher", "over")
	r.send("Jo's teacher", `{"type":"newCard","pupil":1}`)
	r.send("Jo's teacher", `{"type":"newLesson"}`)
	r.get("Jo's teacher", "room", `"lesson":2`)
	var answer struct{ Cards []struct{ Card string } }
	r.site.Ask("GET "+api+"/cards", c.HostToken, "").Into(&answer)
	c.card = answer.Cards[0].Card
	return c
}

func (c secondLesson) read(r *recorder) {
	for _, path := range []string{"", "/results", "/term"} {
		r.ask(200, "GET /api/rooms/"+c.Code+path, c.HostToken, "")
	}
}

func (c secondLesson) carryOn(r *recorder) {
	r.hello("Jo's old tablet", c.Code, `"role":"racer","token":%q`, c.oldToken)
	r.dismissed("Jo's old tablet", "left")
	r.hello("Jo", c.Code, `"role":"racer","key":"a new tablet","card":%q`, c.card)
	r.get("Jo", "welcome", `"you":1`)
}
