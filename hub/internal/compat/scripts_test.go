package compat

import "github.com/sliderace/sliderace/hub/internal/hubtest"

func friendsRace(r *recorder) {
	created := r.create(`{"width":3,"height":3,"countdownSeconds":1}`)
	code, api := created.Code, "/api/rooms/"+created.Code
	r.hello("Ada", code, `"role":"racer","name":"Ada","hostToken":%q`, created.HostToken)
	r.get("Ada", "welcome")
	token := r.seat("Bob", code)
	r.get("Ada", "racers", `"Bob"`)
	r.hello("wall", code, `"role":"spectator","boards":4`)
	r.get("wall", "welcome")
	r.send("wall", `{"type":"follow","racers":[1]}`)
	r.send("wall", `{"type":"ping","t":12.5}`)
	r.get("wall", "pong")
	r.send("Bob", `{"type":"rename","name":"Robert"}`)
	r.get("Ada", "racers", `"Robert"`)
	r.ask(200, "GET "+api, "", "")

	r.send("Ada", `{"type":"start","seed":"first release"}`)
	r.get("Ada", "countdown")
	r.get("Bob", "room", `"phase":"racing"`)
	solution := hubtest.Solution(r.t, r.get("Bob", "go").Tiles)
	r.move("Bob", 1, 0, solution[:3], 0)
	r.get("wall", "moves")
	r.send("Bob", `{"type":"move","round":1,"n":3,"moves":"UUU"}`)
	r.refused("Bob", "illegal_move")
	r.send("Bob", `{"type":"move","round":1,"n":9,"moves":"U"}`)
	r.refused("Bob", "out_of_sync")
	r.get("Bob", "welcome")
	r.ask(200, "GET "+api, "", "")
	r.move("Ada", 1, 0, solution, 1)
	r.get("wall", "finish")

	r.hello("Bob's phone", code, `"role":"racer","token":%q`, token)
	r.get("Bob's phone", "welcome")
	r.dismissed("Bob", "replaced")
	r.send("Bob's phone", `{"type":"move","round":1,"n":0,"moves":%q}`, solution)
	r.get("Bob's phone", "moves")
	r.get("Bob's phone", "finish")
	r.get("Bob's phone", "racers", `"standing"`)
	r.get("wall", "over")

	r.ask(200, "GET "+api, "", "")
	r.ask(200, "GET "+api+"/rounds/1", "", "")
	r.loose = []string{"state"}
	r.ask(200, "GET "+api+"/rounds/1/par", "", "")
	r.loose = times
	for _, format := range []string{"", "?format=json", "?format=csv", "?format=xlsx"} {
		r.ask(200, "GET "+api+"/results"+format, created.HostToken, "")
	}
	for _, page := range []string{"", "/watch", "/host", "/replay/1", "/qr.svg"} {
		r.ask(200, "GET /r/"+code+page, "", "")
	}
	r.send("Bob's phone", `{"type":"leave"}`)
	r.dismissed("Bob's phone", "left")
	r.ask(204, "DELETE "+api, created.HostToken, "")
	r.dismissed("wall", "no_room")
}

func classroomLesson(r *recorder) {
	created := r.create(`{"kind":"classroom","names":"list","hideBoards":true,"countdownSeconds":1,"style":"swaps",` +
		`"standingsBy":"time","plan":[{"width":3,"height":3,"limitSeconds":300,"seed":"lesson"},{"width":4}]}`)
	code, api := created.Code, "/api/rooms/"+created.Code
	const list = "Last name,First name\nLovelace,Ada\nMartí,José\nYoung,Cy\nNoether,Emmy\n"
	r.ask(200, "POST "+api+"/roster/preview", created.HostToken, list)
	r.ask(200, "PUT "+api+"/roster", created.HostToken, list)
	r.host("teacher", created)
	r.seat("Ada Lovelace", code)
	r.seat("José Martí", code)
	r.ask(200, "GET "+api, "", "")
	r.send("teacher", `{"type":"addBot","level":"beginner"}`)
	r.get("Ada Lovelace", "racers", `"bot":true`)
	r.send("teacher", `{"type":"remove","racer":3}`)
	r.get("Ada Lovelace", "racers", `"gone"`)

	r.send("teacher", `{"type":"start","round":1}`)
	solution := hubtest.Solution(r.t, r.get("Ada Lovelace", "go").Tiles)
	r.seat("Cy Young", code)
	r.send("teacher", `{"type":"admit","racer":4}`)
	r.get("Cy Young", "racers", `"state":"racing"`)
	r.send("teacher", `{"type":"addTime","seconds":60}`)
	r.get("teacher", "room", `"limitSeconds":360`)
	r.move("Ada Lovelace", 1, 0, solution, 1)
	r.get("teacher", "finish")
	r.get("José Martí", "ranking", `"finished":1`)
	r.send("José Martí", `{"type":"giveUp","round":1}`)
	r.get("José Martí", "racers", `"gaveUp"`)
	r.send("teacher", `{"type":"end"}`)
	r.get("teacher", "over")
	r.ask(200, "GET "+api+"/results", created.HostToken, "")
	r.ask(403, "GET "+api+"/rounds/1", "", "")

	r.send("teacher", `{"type":"void","round":1}`)
	r.get("teacher", "room", `"voided"`)
	r.send("teacher", `{"type":"settings","settings":{"locked":true,"shareReplays":true,"seed":"next"}}`)
	r.get("teacher", "room", `"locked":true`)
	r.ask(200, "GET "+api+"/rounds/1", "", "")
	r.hello("Emmy", code, `"role":"racer","name":"Emmy Noether"`)
	r.refused("Emmy", "locked")
	r.send("teacher", `{"type":"handOver","racer":2}`)
	r.get("teacher", "racers", `"handOver"`)
	r.hello("José's tablet", code, `"role":"racer","name":"José Martí"`)
	r.get("José's tablet", "welcome")
	r.send("teacher", `{"type":"ban","racer":4}`)
	r.dismissed("Cy Young", "banned")
	r.send("teacher", `{"type":"remove","racer":2}`)
	r.dismissed("José's tablet", "removed")
	r.ask(204, "DELETE "+api+"/roster", created.HostToken, "")
	r.ask(200, "GET "+api+"/results", created.HostToken, "")
}

func refusals(r *recorder) {
	for _, path := range []string{"/", "/healthz", "/readyz", "/metrics"} {
		r.ask(200, "GET "+path, "", "")
	}
	created := r.create("")
	code, api := created.Code, "/api/rooms/"+created.Code
	r.ask(200, "GET "+api, "", "")
	r.ask(200, "GET "+api+"/results", created.HostToken, "")
	r.ask(400, "POST /api/rooms", "", `{"width":11}`)
	r.ask(400, "GET "+api+"/results?format=none", created.HostToken, "")
	r.ask(403, "GET "+api+"/results", "", "")
	r.ask(404, "GET "+api+"/rounds/1", "", "")
	r.ask(404, "GET /api/rooms/none", "", "")
	r.ask(404, "GET /api/none", "", "")
	r.ask(405, "DELETE /healthz", "", "")
	r.ask(422, "PUT "+api+"/roster", created.HostToken, "Ada\nada\n")
	r.ask(426, "GET /ws/"+code, "", "")

	r.hello("lost", "none", `"role":"spectator"`)
	r.dismissed("lost", "no_room")
	r.host("host", created)
	refuse := func(who, code, frame string) {
		r.send(who, "%s", frame)
		r.refused(who, code)
	}
	refuse("host", "no_racers", `{"type":"start"}`)
	refuse("host", "no_racer", `{"type":"remove","racer":7}`)
	refuse("host", "no_round", `{"type":"void","round":7}`)
	refuse("host", "bad_settings", `{"type":"settings","settings":{"height":1}}`)
	refuse("host", "not_racer", `{"type":"move","round":1,"n":0,"moves":"U"}`)
	r.seat("Ada", code)
	refuse("Ada", "not_host", `{"type":"end"}`)
	refuse("Ada", "not_racing", `{"type":"move","round":1,"n":0,"moves":"U"}`)
	refuse("Ada", "bad_message", `{"type":"move","round":1,"n":0,"moves":"X"}`)
	r.hello("twin", code, `"role":"racer","name":"ADA"`)
	r.refused("twin", "name_taken")
	refuse("twin", "bad_name", `{"type":"hello","role":"racer","name":" "}`)
	r.send("twin", `{"type":"hello","role":"racer","name":"Robot","bot":true}`)
	r.get("twin", "welcome")
	r.seat("Ada", code) // the same key again
	r.send("host", `{"type":"start"}`)
	refuse("host", "wrong_phase", `{"type":"start"}`)
}

func placesInARound(r *recorder) {
	created := r.create(`{"width":3,"height":3,"countdownSeconds":1,"hideBoards":true}`)
	r.hello("Ada", created.Code, `"role":"racer","name":"Ada","hostToken":%q`, created.HostToken)
	r.get("Ada", "welcome")
	r.seat("Bob", created.Code)
	r.send("Ada", `{"type":"start","seed":"places"}`)
	solution := hubtest.Solution(r.t, r.get("Bob", "go").Tiles)
	r.move("Bob", 1, 0, solution, 0)
	r.get("Ada", "finish")
	r.get("Ada", "places")
	r.send("Bob", `{"type":"hurry","round":1}`)
	r.refused("Bob", "not_host")
}

func secondThoughts(r *recorder) {
	created := r.create(`{"width":3,"height":3,"countdownSeconds":1,"plan":[{"seed":"one"},{}]}`)
	r.host("host", created)
	r.seat("Rude", created.Code)
	r.send("host", `{"type":"start"}`)
	r.move("Rude", 1, 0, hubtest.Solution(r.t, r.get("Rude", "go").Tiles), 0)
	r.get("host", "room", `"endedBy":"done"`)
	r.get("host", "over")
	r.send("host", `{"type":"settings","settings":{"countdownSeconds":30}}`)
	r.send("host", `{"type":"start"}`)
	r.get("host", "countdown")
	r.send("host", `{"type":"end"}`)
	r.get("host", "results")
	r.send("host", `{"type":"ban","racer":1}`)
	r.get("host", "room", `"banned":["Rude"]`)
	r.get("host", "results", `"banned":true`)
	r.ask(200, "GET /api/rooms/"+created.Code+"/rounds/1", "", "")
	r.ask(200, "GET /api/rooms/"+created.Code+"/results", created.HostToken, "")
	r.send("host", `{"type":"unban","name":"Rude"}`)
	r.get("host", "room")
}

func rushWithHints(r *recorder) {
	r.ask(200, "GET /api/hint?board=1+5+2/4+0+8/7+6+3", "", "")
	r.ask(400, "GET /api/hint?board=1+2/3+0", "", "")
	r.ask(400, "POST /api/rooms", "", `{"rush":true,"depth":4}`)
	created := r.create(`{"width":3,"height":3,"countdownSeconds":1,"plan":[{"rush":true,"seed":"rush"},{"depth":6,"seed":"easy"}]}`)
	api := "GET /api/rooms/" + created.Code
	r.host("host", created)
	r.seat("Ada", created.Code)
	r.send("host", `{"type":"start"}`)
	boards := r.get("Ada", "go").Boards
	r.send("Ada", `{"type":"hint","round":1}`)
	r.refused("Ada", "no_hints")
	r.send("host", `{"type":"sendHint","racer":1}`)
	r.get("Ada", "hint")
	first := hubtest.Solution(r.t, boards[0])
	r.move("Ada", 1, 0, first, 0)
	r.move("Ada", 1, len(first), hubtest.Solution(r.t, boards[1]), 0)
	r.get("host", "solved", `"boards":2`)
	r.send("host", `{"type":"settings","settings":{"hints":true}}`)
	r.get("Ada", "room", `"hints":true`)
	r.send("Ada", `{"type":"hint","round":1}`)
	r.get("Ada", "hint")
	r.send("host", `{"type":"end"}`)
	r.get("Ada", "over")
	r.ask(200, api+"/rounds/1", "", "")
	r.ask(200, api+"/results", created.HostToken, "")
	r.send("host", `{"type":"start"}`)
	r.get("Ada", "go")
}

func twoLessons(r *recorder) {
	created := r.create(`{"kind":"classroom","title":"5b","names":"list","width":3,"height":3,"depth":4,"countdownSeconds":1}`)
	code, api := created.Code, "/api/rooms/"+created.Code
	r.ask(200, "PUT "+api+"/roster", created.HostToken, "Ada Lovelace\nSam Lee\nCy Young\n")
	r.host("teacher", created)
	for _, step := range [][2]string{
		{`{"type":"addPupil","name":"Sam Lee"}`, `"Sam Lee 2"`}, {`{"type":"renamePupil","pupil":4,"name":"Sam B. Lee"}`, `"Sam B. Lee"`},
		{`{"type":"unlist","pupil":3}`, `"pupils"`}, {`{"type":"newCard","pupil":1}`, `"pupils"`},
	} {
		r.send("teacher", "%s", step[0])
		r.get("teacher", "room", step[1])
	}
	r.loose = append([]string{"card", "url", "value"}, times...)
	r.ask(200, "GET "+api+"/cards", created.HostToken, "")
	r.hello("guesser", code, `"role":"racer","card":"3333-3333"`)
	r.refused("guesser", "bad_card")
	r.seat("Ada Lovelace", code)
	r.send("teacher", `{"type":"start","seed":"term"}`)
	r.move("Ada Lovelace", 1, 0, hubtest.Solution(r.t, r.get("Ada Lovelace", "go").Tiles), 0)
	r.get("teacher", "over")
	r.send("teacher", `{"type":"newLesson","lesson":2}`)
	r.dismissed("Ada Lovelace", "left")
	r.get("teacher", "room", `"lesson":2`)
	for _, path := range []string{"", "/results", "/results?lesson=present", "/term"} {
		r.ask(200, "GET "+api+path, created.HostToken, "")
	}
	r.send("teacher", `{"type":"erase","pupil":1}`)
	r.get("teacher", "room", `"namesVersion"`)
	r.ask(200, "GET "+api+"/results", created.HostToken, "")
	r.loose = []string{"hostToken"}
	r.ask(200, "POST "+api+"/host-token", created.HostToken, "")
	r.dismissed("teacher", "replaced")
}

func everySetting(r *recorder) {
	r.ask(200, "GET /api/rooms/"+r.create("").Code, "", "")
	r.loose = append([]string{"teamNames"}, times...)
	created := r.create(`{"kind":"friends","width":3,"height":3,"style":"uniform","countdownSeconds":1,"limitSeconds":90,"finishSeconds":60,` +
		`"classic":true,"hideBoards":false,"locked":false,"winBy":"moves","standingsBy":"points","names":"free","title":"Friday","depth":4,` +
		`"rush":false,"hints":true,"headStarts":false,"openSeconds":0,"teams":2,"firstTo":0,"knockout":false,"goal":0,"reactions":false,` +
		`"language":"es","pauseSeconds":0,"shareReplays":true,"seed":"unused"}`)
	api := "GET /api/rooms/" + created.Code
	r.host("host", created)
	r.seat("Ada", created.Code)
	r.seat("Bob", created.Code)
	winRound(r, "host", "Ada", "Bob", 1)
	r.send("host", `{"type":"rename","racer":1,"name":"Augusta"}`)
	r.get("host", "results", `"Augusta"`)
	r.send("host", `{"type":"erase","racer":2}`)
	r.dismissed("Bob", "left")
	r.ask(200, api, "", "")
	r.loose = append(r.loose, "name")
	r.send("host", `{"type":"addBot","level":"casual"}`)
	r.get("host", "racers", `"bot":true`)
	r.ask(200, api+"/results?lang=es", created.HostToken, "")
	r.send("host", `{"type":"settings","settings":{"countdownSeconds":30}}`)
	r.send("host", `{"type":"start"}`)
	r.get("host", "countdown", `"round":2`)
	r.ask(200, api, "", "")
	for _, page := range []string{"/learn", "/practice?lang=ar", "/r/" + created.Code + "/qr.svg?link=" + created.URL} {
		r.ask(200, "GET "+page, "", "")
	}
	r.loose, r.unsteady = []string{"state"}, []string{"moves", "letters"}
	r.ask(200, "POST /api/par", "", `{"width":2,"height":2,"tiles":[1,2,0,3],"letters":"L"}`)
}

func aRivalDropsOut(r *recorder) {
	r.unsteady = []string{"flags"}
	created := r.create(`{"width":3,"height":3,"depth":4,"countdownSeconds":1,"hideBoards":true}`)
	r.host("host", created)
	r.seat("Ada", created.Code)
	r.seat("Bob", created.Code)
	r.send("host", `{"type":"start","seed":"closing"}`)
	solution := hubtest.Solution(r.t, r.get("Ada", "go").Tiles)
	r.move("Bob", 1, 0, solution[:1], 0)
	r.move("Ada", 1, 0, solution, 0)
	r.get("Bob", "ranking", `"finished":1`)
	r.get("host", "room", `"won":true`)
	r.drop("Bob")
	r.get("host", "room", `"reason":"away"`)
}

// headStarts ends at the go, since the board there depends on how long the first round took.
func headStarts(r *recorder) {
	created := r.create(`{"width":3,"height":3,"countdownSeconds":1,"headStarts":true}`)
	r.host("host", created)
	r.seat("Ada", created.Code)
	r.seat("Bob", created.Code)
	winRound(r, "host", "Ada", "Bob", 1)
	r.send("host", `{"type":"start","seed":"further on"}`)
	r.get("Ada", "go", `"round":2`)
	r.loose = []string{"tiles"}
	r.get("Bob", "go", `"scramble"`)
}
