package room_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// A monkey makes entries that are often sensible and often not.
type monkey struct {
	*rand.Rand
	room    *room.Room
	now     int64
	records map[int]*room.Record
	has     map[string]bool // features
	more    []room.Kind
	begun   map[int]bool // the racers who have had the board of the open round
}

func pick[T any](m *monkey, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *monkey) entry() room.Entry {
	m.now += pick[int64](m, 0, 1, 50, 50, 400, 400, 3000)
	conn := uint64(1 + m.IntN(4))
	for other := uint64(1); other <= 4 && m.begun != nil; other++ { // few runs are on at once, so they get more turns
		if v, _ := m.room.Viewer(other); m.room.Ghosts(v.Racer) != nil && m.IntN(2) == 0 {
			conn = other
		}
	}
	e := room.Entry{At: m.now - pick[int64](m, 0, 0, 0, 700), Conn: conn, Round: m.room.Round() - pick(m, 0, 0, 0, 0, 1)}
	viewer, _ := m.room.Viewer(conn)
	if racer, _ := m.room.Racer(viewer.Racer, viewer); racer.Tiles != nil && m.IntN(3) > 0 && (m.begun == nil || racer.State == room.StillRacing || m.IntN(9) == 0) {
		e.Kind, e.N, e.RTT = room.Move, racer.Moves-pick(m, 0, 0, 0, 0, 1, -1), m.IntN(900)
		e.Letters = pick(m, "U", "D", "L", "R", "LU", "RD")
		if board, _ := puzzle.New(puzzle.Size{Width: 2, Height: len(racer.Tiles) / 2}, racer.Tiles); m.IntN(2) == 0 && !board.IsSolved() {
			letters := solution(board, 0)
			e.Letters = letters[:min(len(letters), 3*len(racer.Tiles)-9)]
		}
		for range e.Letters {
			e.Times = append(e.Times, m.IntN(10_000))
		}
		return e
	}
	e.Kind = pick(m, room.Join, room.Join, room.Join, room.Join, room.TimePassed, room.TimePassed, room.TimePassed, room.TimePassed, room.Start,
		room.Start, room.Start, room.Disconnect, room.Configure, pick(m, room.GiveUp, room.Rename, room.Leave, room.End,
			room.AddTime, room.Admit, room.Void, room.Remove, room.Ban, room.HandOver, room.AddBot, room.Silent, room.Outage, room.Alive, room.Hurry, room.Unban,
			room.Hint, room.Hint, room.SendHint), pick(m, m.more...))
	if m.begun != nil && m.IntN(3) == 0 {
		e.Kind = pick(m, room.Begin, room.TimePassed)
	}
	e.Details = &room.Details{
		Instance: pick(m, "a", "b"), Racer: m.IntN(8), Name: fmt.Sprint("Racer ", m.IntN(pick(m, 6, 99))), Pupil: m.IntN(5),
		Roster: []string{"Racer 1", "Racer 2", "Racer 2", "Racer 3"}[m.IntN(2):], Level: "expert",
		Chance: fmt.Sprint("secret-", m.now), Seconds: m.IntN(5), Since: m.now - 2000, Until: m.now, Record: m.records[e.Round],
		Hello: room.Hello{Racer: true, Host: conn == 1, NewToken: fmt.Sprint(conn, m.IntN(2), m.now/30_000)},
		Settings: settingsJSON([]string{pick(m, "hideBoards=true", "hideBoards=false", "winBy=moves", "finishSeconds=2",
			"plan=,,", "pauseSeconds=1", "standingsBy=time", "width=1", "hints=true", "depth=3", "depth=0")}),
	}
	if e.Kind == room.Start {
		e.Settings = nil
	}
	if e.Kind == room.Join && slices.Contains(m.more, room.NewLesson) {
		e.Hello.Pupil, e.Hello.Person, e.Hello.Token = pick(m, 0, 0, 1, 2), pick(m, "", "", "", "", "x", "y"), pick(m, "", e.Hello.NewToken)
	}
	if e.Kind.Permit(false, true) == nil && e.Kind.Permit(false, false) != nil && m.IntN(4) > 0 {
		e.Conn = 1 // the host's
	}
	if v, _ := m.room.Viewer(conn); e.Kind == room.Join && v != (room.Viewer{}) {
		e.Kind = room.TimePassed // a connection says hello once
	}
	if e.Kind == room.TimePassed {
		e.Since = m.now
	}
	for _, task := range m.room.BotTasks() {
		e.Kind, e.Round, e.Racer = room.Script, task.Round, task.Racer
		e.Letters, e.Times = task.Play(1)
	}
	e.Stamp()
	return e
}

// Each feature leads some logs, and chance adds others that go with it.
func TestAnyLogKeepsTheInvariants(t *testing.T) {
	for i, lead := range features {
		t.Run(lead.name, func(t *testing.T) {
			t.Parallel()
			checkLogs(t, uint64(100*i), lead)
		})
	}
}

func newMonkey(t *testing.T, seed uint64, lead feature) *monkey {
	m := &monkey{Rand: rand.New(rand.NewPCG(seed, 0)), now: 1e12, records: map[int]*room.Record{}, has: map[string]bool{}}
	settings := `"width":2,"height":2,"countdownSeconds":1,"limitSeconds":8`
	add := func(name, setting string) {
		with := settings
		if setting != "" {
			with += "," + strings.Replace(setting, "3600", "10", 1) // an open round's seconds
		}
		if name == "rush" || name == "head starts" {
			with += `,"height":3`
		}
		if r, err := room.New("ROOM", []byte("{"+with+"}"), m.now); err == nil {
			m.room, m.has[name], settings = r, true, with
		}
	}
	if add(lead.name, lead.setting); m.IntN(3) == 0 {
		add("classroom", `"kind":"classroom"`)
	}
	for _, i := range m.Perm(len(features))[:3] {
		if f := features[i]; f.name != "big rooms" && (f.name != "knockout" || !m.has["big rooms"]) { // a crowd is slow to check
			add(f.name, f.setting)
		}
	}
	t.Logf("seed %d has %v", seed, m.has)
	if m.more = []room.Kind{room.Start}; m.has["classroom"] || m.has["class lists"] {
		m.more = []room.Kind{room.NewLesson, room.SetRoster, room.AddPupil, room.RenamePupil, room.Rename, room.Rename, room.Unlist, room.NewCard, room.Erase, room.Leave}
	}
	if m.room.Header(room.Viewer{}, 0).Match != nil {
		m.more = append(m.more, pick(m, room.NewMatch, room.ShuffleTeams, room.BalanceTeams, room.Ready), room.Start)
	}
	if m.has["bots"] {
		m.more = append(m.more, room.AddBot)
	}
	if m.has["open"] {
		m.begun, m.more = map[int]bool{}, append(slices.Repeat([]room.Kind{room.Begin, room.Begin, room.Begin, room.Rerun}, len(m.more)), append(m.more, room.OpenFor)...)
	}
	m.prepare()
	return m
}

// prepare logs the class list, and a crowd that never moves.
func (m *monkey) prepare() {
	apply := func(e room.Entry) {
		e.At = m.now
		e.Stamp()
		m.room.Apply(&e, func(room.Event) {})
	}
	switch {
	case m.has["class lists"] && m.has["big rooms"]:
		apply(listing(10 + bigRoom))
	case m.has["class lists"]:
		apply(listing(5))
	}
	for id := 10; id < 10+bigRoom && m.has["big rooms"]; id++ {
		apply(joining(id))
	}
}

// shows reports whether a round that has just ended was played with the feature.
func (m *monkey) shows(name string, record *room.Record) bool {
	h := m.room.Header(room.Viewer{}, m.now)
	return slices.ContainsFunc(record.Results, func(r room.Result) bool {
		return map[string]bool{
			"rush": r.Boards != nil && *r.Boards > 1, "open": r.Solved && !r.BegunAt.IsZero(), "head starts": r.HeadStart > 0,
			"hints": r.Hints > 0, "teams": r.Solved && r.Team != 0, "knockout": r.Solved && r.Opponent != 0,
			"first to N": h.Champion != 0 && h.Settings.FirstTo != 0, "hidden boards": r.Moves > 0 && h.Settings.HideBoards,
			"fewest moves": r.Solved && record.WinBy == "moves", "bots": r.Bot && r.Moves > 0,
			"class lists": r.Solved && h.Settings.Names == "list", "big rooms": r.Solved && len(record.Results) >= bigRoom,
		}[name]
	})
}

func checkLogs(t *testing.T, firstSeed uint64, lead feature) {
	rounds, solves, featured, seeds := 0, 0, 0, uint64(7)
	if lead.name == "big rooms" {
		seeds = 1
	}
	for seed := firstSeed; seed < firstSeed+seeds; seed++ {
		m := newMonkey(t, seed, lead)
		twin, after := reloaded(t, m.room), checkpoint(t, m.room)
		for step := range 300 {
			e, before := m.entry(), after
			fail := func(format string, args ...any) {
				t.Helper()
				t.Fatalf("seed %d, step %d, %s: %s", seed, step, e.Kind, fmt.Sprintf(format, args...))
			}
			var events []room.Event
			shown := m.room.Header(room.Viewer{}, e.At)
			m.room.Apply(&e, func(event room.Event) { events = append(events, event) })
			twin.Apply(viaJSON(t, e), func(room.Event) {})
			if step%7 == 0 {
				twin = reloaded(t, twin)
			}
			after = checkpoint(t, m.room)
			if step%7 == 6 && !bytes.Equal(after, checkpoint(t, twin)) {
				fail("a room that was stored and loaded differs from one that was not")
			}
			if step%7 == 0 && !reflect.DeepEqual(m.room.Snapshot(room.Viewer{}, e.At, nil), twin.Snapshot(room.Viewer{}, e.At, nil)) {
				fail("a room that was loaded shows something else")
			}
			if len(events) == 1 && events[0].Kind == room.Refused && !sameButForTime(before, after) {
				fail("a refusal (%s) changed the room", events[0].Err.Code)
			}
			if e.Kind == room.TimePassed && m.room.Deadline(e.Instance) <= e.At {
				fail("the room wants time to pass again at once")
			}
			for _, event := range events {
				if event.Kind == room.Go && m.begun != nil {
					m.begun[event.Racer] = true
				}
				if event.Kind == room.Over {
					clear(m.begun)
					if shown.Open != nil && shown.Open.LeftMs > 0 && !slices.Contains([]room.Kind{room.End, room.Void, room.OpenFor}, e.Kind) {
						fail("the round closed %d ms before its deadline", shown.Open.LeftMs)
					}
					m.records[event.Record.Round] = event.Record
					rounds++
					if by := m.room.Header(room.Viewer{}, e.At).Race.EndedBy; shown.LeftMs > 0 && by != "done" && by != "host" {
						fail("the round was ended by %q with %d ms on its clock", by, shown.LeftMs)
					}
					solves += checkRecord(event.Record, fail)
					if m.shows(lead.name, event.Record) {
						featured++
					}
				}
			}
			checkSecrets(m, fail)
			checkOpenSecrets(m, fail)
			checkTerm(m, fail)
		}
	}
	t.Logf("%d rounds, %d solves, and %d rounds that show the feature", rounds, solves, featured)
	if rounds < int(seeds) || solves < int(seeds) || featured == 0 {
		t.Error("that is too few")
	}
}

func viaJSON(t *testing.T, e room.Entry) *room.Entry {
	data, _ := json.Marshal(e)
	decoded := new(room.Entry)
	if err := json.Unmarshal(data, decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func sameButForTime(a, b []byte) bool {
	var x, y map[string]json.RawMessage
	_, _ = json.Unmarshal(a, &x), json.Unmarshal(b, &y)
	x["LastAt"] = y["LastAt"]
	return fmt.Sprint(x) == fmt.Sprint(y)
}

// checkRecord replays every run, and returns how many solve the board.
func checkRecord(record *room.Record, fail func(string, ...any)) (solves int) {
	for i, result := range record.Results {
		run := record.Runs[i]
		end, boards := replay(record, run)
		switch {
		case end == puzzle.Board{} || boards > 0 != result.Solved || !result.Solved && end.Distance() != result.Distance,
			record.Rush && *result.Boards != boards, result.HeadStart > 0 != (run.Tiles != nil):
			fail("the run %q does not lead to the result %+v", run.Letters, result)
		case len(run.Letters) != result.Moves || len(run.At) != result.Moves || !slices.IsSorted(run.At):
			fail("the run %+v does not have one rising time for each of %d moves", run, result.Moves)
		case result.Ms > record.LimitSeconds*1000:
			fail("%+v is past the limit", result)
		case result.Solved && !result.Outage && result.Ms < result.ServerMs-500:
			fail("%+v gains more than half a second", result)
		case i > 0 && (result.Place < record.Results[i-1].Place || result.Solved && !record.Results[i-1].Solved):
			fail("%+v is out of order", record.Results)
		}
		if result.Solved {
			solves++
		}
	}
	return solves
}

// replay gives the board on which a run ends, or none if a move is impossible, and how many it solved.
func replay(record *room.Record, run room.Run) (end puzzle.Board, solved int) {
	size := puzzle.Size{Width: record.Width, Height: record.Height}
	if end, _ = puzzle.New(size, record.Tiles); run.Tiles != nil {
		end, _ = puzzle.New(size, run.Tiles)
	}
	for _, letter := range []byte(run.Letters) {
		if !end.Move(letter) {
			return puzzle.Board{}, 0
		}
		if end.IsSolved() {
			if solved++; solved < len(record.Boards) {
				end, _ = puzzle.New(size, record.Boards[solved])
			}
		}
	}
	return end, solved
}

// checkTerm works the term's points out again from the records.
func checkTerm(m *monkey, fail func(string, ...any)) {
	points, owner, voided := map[int]int{}, m.room.Owners(), m.room.Header(room.Viewer{}, m.now).Voided
	for round, record := range m.records {
		for _, result := range record.Results {
			if !slices.Contains(voided, round) {
				points[owner(round, result.Racer)] += result.Points
			}
		}
	}
	names := map[string]bool{}
	for _, row := range m.room.Term() {
		if row.Points != points[row.Racer] || names[row.Name] {
			fail("%+v should have %d points, and be in the term once", row, points[row.Racer])
		}
		names[row.Name] = true
	}
}

func checkSecrets(m *monkey, fail func(string, ...any)) {
	phase := m.room.Phase()
	for _, viewer := range []room.Viewer{{}, {Racer: 1}, {Host: true}} {
		snapshot := m.room.Snapshot(viewer, m.now, nil)
		var data []byte
		if phase == room.Countdown {
			data, _ = json.Marshal(snapshot)
		}
		if bytes.Contains(data, []byte("secret-")) || bytes.Contains(data, []byte("scramble")) ||
			bytes.Contains(data, []byte("tiles")) || bytes.Contains(data, []byte("distance")) ||
			bytes.Contains(data, []byte(`"boards"`)) || bytes.Contains(data, []byte(`"start"`)) {
			fail("the countdown tells of the board: %s", data)
		}
		for _, racer := range snapshot.Racers {
			if phase == room.Racing && snapshot.Settings.HideBoards && !viewer.Host && racer.ID != viewer.Racer && (racer.Tiles != nil || racer.Start != nil) {
				fail("%+v sees the hidden board of %d", viewer, racer.ID)
			}
		}
	}
}

func checkOpenSecrets(m *monkey, fail func(string, ...any)) {
	if m.room.OpenUntil() == 0 {
		return
	}
	for conn := range uint64(5) { // 0 is a spectator, and 1 the host, who races
		viewer, _ := m.room.Viewer(conn)
		if viewer.Host && viewer.Racer == 0 {
			continue
		}
		snapshot := m.room.Snapshot(viewer, m.now, nil)
		data, _ := json.Marshal([]any{snapshot, m.room.Ghosts(viewer.Racer)})
		if !m.begun[viewer.Racer] && tellsOfBoard.Match(data) {
			fail("%+v has not begun, and sees %s", viewer, data)
		}
		if slices.ContainsFunc(snapshot.Racers, func(r room.Racer) bool { return r.ID != viewer.Racer && r.Tiles != nil }) {
			fail("%+v sees another's board: %s", viewer, data)
		}
	}
	if slices.ContainsFunc(m.room.Ranking(), func(r room.Rank) bool { return r.Distance != 0 }) {
		fail("the ranking has distances")
	}
}

var tellsOfBoard = regexp.MustCompile(`secret-|scramble|tiles|distance|letters|progress|"boards":\[`)

func TestARoomSeatsAThousand(t *testing.T) {
	r, _ := room.New("ROOM", nil, 1e12)
	join := func(n int, at int64) (code string) {
		r.Apply(&room.Entry{Kind: room.Join, At: at, Conn: uint64(n), Details: &room.Details{
			Instance: "a", Name: fmt.Sprint("Racer ", n), Hello: room.Hello{Racer: true, NewToken: fmt.Sprint(n)},
		}}, func(e room.Event) {
			if e.Kind == room.Refused {
				code = e.Err.Code
			}
		})
		return code
	}
	for n := 1; n <= 1000; n++ {
		if code := join(n, 1e12); code != "" {
			t.Fatalf("racer %d got %s", n, code)
		}
	}
	r.Apply(&room.Entry{Kind: room.Disconnect, At: 1e12, Conn: 7}, func(room.Event) {})
	if code := join(1001, 1e12+1000); code != "room_full" {
		t.Errorf("racer 1001 got %q while racer 7 may only be reloading", code)
	}
	if code := join(1001, 1e12+60_000); code != "" || r.RacerCount() != 1000 {
		t.Errorf("racer 1001 got %q, not the seat that racer 7 left unused", code)
	}
}

func FuzzSettings(f *testing.F) {
	for _, seed := range []string{``, `null`, `[]`, `{"width":3}x`, `{"plan":[{"width":11}]}`, `{"plan":[null],"seed":null}`, `{"seed":"a"}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, settings []byte) {
		r, err := room.New("ROOM", settings, 1)
		if err != nil {
			return
		}
		if header, _ := json.Marshal(reloaded(t, r).Header(room.Viewer{}, 1)); bytes.Contains(header, []byte("seed")) {
			t.Errorf("a spectator sees a seed: %s", header)
		}
	})
}
