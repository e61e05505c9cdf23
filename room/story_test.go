package room_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// TestStories runs the scripts in testdata/stories. After a change of rules, go test -rewrite puts the new
// transcripts in.
//
// A story begins "story" with any settings, as in "story limitSeconds=60"; boards are 3x3. Each line
// is "[at TIME] VERB [WHO] [ARGUMENTS]". TIME counts from the last go. The host, "Host", is connected
// from the start, as a spectator. Instances, "a" unless a line says on=b, let time pass when the
// room asks.
func TestStories(t *testing.T) { tellStories(t, "testdata/stories", true) }

// The first release's own stories, without stamps, as its entries have none. What they tell of rounds
// and results must never change.
func TestTheFirstReleasesStories(t *testing.T) { tellStories(t, "testdata/first-rules", false) }

func tellStories(t *testing.T, folder string, stamps bool) {
	datadriven.Walk(t, folder, func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			var settings []string
			for _, arg := range d.CmdArgs {
				settings = append(settings, arg.String())
			}
			s := newStory(t, settings, stamps)
			for line := range strings.Lines(d.Input) {
				s.tell(strings.Fields(line))
			}
			return s.out.String()
		})
	})
}

type story struct {
	t         *testing.T
	room      *room.Room
	now, goAt int64
	out       strings.Builder
	instances []string
	stamps    bool
	full      bool // the storage
	conns     map[string]uint64
	names     map[uint64]string
	homes     map[uint64]string // instances
	records   map[int]*room.Record
	options   map[string]string // of the line being told
}

func newStory(t *testing.T, settings []string, stamps bool) *story {
	s := &story{
		t: t, stamps: stamps, now: 1_700_000_000_000, instances: []string{"a"},
		conns: map[string]uint64{}, names: map[uint64]string{}, homes: map[uint64]string{},
		records: map[int]*room.Record{},
	}
	s.goAt = s.now
	var err error
	if s.room, err = room.New("ROOM", settingsJSON(append([]string{"width=3", "height=3"}, settings...)), s.now); err != nil {
		t.Fatal(err)
	}
	s.tell([]string{"host", "Host"})
	return s
}

// settingsJSON turns name=value words into a JSON object. A plan is its rounds' seeds: plan=x,,z, or
// rounds=JSON.
func settingsJSON(words []string) []byte {
	settings := map[string]any{}
	for _, word := range words {
		name, text, _ := strings.Cut(word, "=")
		var value any
		if json.Unmarshal([]byte(text), &value) != nil {
			value = text
		}
		switch name {
		case "rounds":
			name = "plan"
		case "plan":
			var plan []map[string]string
			for seed := range strings.SplitSeq(text, ",") {
				plan = append(plan, map[string]string{"seed": seed})
			}
			value = plan
		}
		settings[name] = value
	}
	data, _ := json.Marshal(settings)
	return data
}

func (s *story) printf(format string, args ...any) { fmt.Fprintf(&s.out, format+"\n", args...) }

func (s *story) ms(text string) int {
	d, err := time.ParseDuration(text)
	if err != nil {
		s.t.Fatal(err)
	}
	return int(d.Milliseconds())
}

func seconds(ms int) string { return fmt.Sprintf("%.3fs", float64(ms)/1000) }

func (s *story) tell(words []string) {
	if words[0] == "at" {
		s.passTime(s.goAt + int64(s.ms(words[1])))
		if words = words[2:]; len(words) == 0 {
			return
		}
	}
	verb, who := words[0], ""
	s.options = map[string]string{}
	var rest []string
	for _, word := range words[1:] {
		if name, value, ok := strings.Cut(word, "="); ok {
			s.options[name] = value
		} else if who == "" {
			who = word
		} else {
			rest = append(rest, word)
		}
	}
	switch verb {
	case "wait":
		s.passTime(s.now + int64(s.ms(who)))
	case "join", "host", "rejoin":
		s.join(verb, who, rest)
	case "drop":
		s.apply(room.Entry{Kind: room.Disconnect, Conn: s.conns[who]})
	case "start", "countdown":
		s.act(room.Start, cmp.Or(who, "Host"), room.Details{Seed: s.options["seed"], Chance: "chance"})
		if s.room.Phase() == room.Countdown && verb == "start" {
			s.passTime(s.now + int64(s.room.Header(room.Viewer{}, s.now).InMs))
		}
	case "homework":
		s.act(room.Start, cmp.Or(who, "Host"), room.Details{Chance: "chance", Settings: settingsJSON(slices.DeleteFunc(words[1:], func(w string) bool { return w == who }))})
	case "run": // begins one, and waits for its board
		s.act(room.Begin, who, room.Details{})
		viewer, _ := s.room.Viewer(s.conns[who])
		s.passTime(s.now + int64(s.room.Header(viewer, s.now).InMs))
	case "solve", "nearly", "move":
		s.move(verb, who, rest)
	case "set":
		s.act(room.Configure, "Host", room.Details{Settings: settingsJSON(words[1:])})
	case "roster":
		s.apply(room.Entry{Kind: room.SetRoster, Details: &room.Details{Roster: words[1:]}})
	case "full":
		s.full = true
	case "crash", "silent", "boot", "outage", "alive":
		s.fault(verb, who)
	case "show", "standings", "ranking", "clock", "plan", "results", "race", "class", "term", "round", "ghosts", "match":
		s.show(verb, who)
	default:
		s.command(room.Kind(verb), who, rest)
	}
	s.passTime(s.now)
}

// command is the host's, about who, unless a racer can give it or the line says by=.
func (s *story) command(kind room.Kind, who string, rest []string) {
	by, d := cmp.Or(s.options["by"], "Host"), room.Details{Racer: s.id(who), Name: strings.Join(rest, " "), Level: who}
	switch kind {
	case room.GiveUp, room.Hurry, room.Leave, room.Hint, room.Begin, room.Ready:
		by = who
	case room.Unban, room.AddPupil:
		d.Name = who
	case room.RenamePupil, room.Unlist, room.NewCard, room.Erase:
		d.Pupil = s.pupil(who).ID
	case room.NewLesson:
		d.Lesson, _ = strconv.Atoi(who)
	case room.AddTime, room.OpenFor:
		d.Seconds = s.ms(who) / 1000
	case room.React:
		by, d.Reaction = who, rest[0]
	case room.Void:
		round, _ := strconv.Atoi(who)
		s.apply(room.Entry{Kind: kind, Conn: s.conns[by], Round: round, Details: &room.Details{Record: s.records[round]}})
		return
	}
	s.act(kind, by, d)
}

func (s *story) act(kind room.Kind, by string, d room.Details) {
	e := room.Entry{Kind: kind, Conn: s.conns[by], Details: &d}
	e.N, _ = strconv.Atoi(s.options["n"])
	if kind == room.GiveUp || kind == room.Hurry || kind == room.Hint {
		e.Round = s.room.Round()
	}
	s.apply(e)
}

// id takes a number for itself, since a story cannot know a generated name.
func (s *story) id(name string) int {
	if id, err := strconv.Atoi(name); err == nil {
		return id
	}
	for _, racer := range s.room.Snapshot(room.Viewer{}, s.now, nil).Racers {
		if racer.Name == name {
			return racer.ID
		}
	}
	return 0
}

func (s *story) pupil(name string) room.Pupil {
	for _, p := range s.room.Pupils() {
		if p.Name == name {
			return p
		}
	}
	return room.Pupil{}
}

// join opens a connection. The key stands for a device, and a rejoin shows the token that it got.
// late= is how long its hello was held up. card= shows a pupil's card, and oldCard= the one before it.
// person= is a portal's word. name=- gives no name.
func (s *story) join(verb, who string, rest []string) {
	conn, instance := uint64(len(s.names)+1), cmp.Or(s.options["on"], "a")
	if !slices.Contains(s.instances, instance) {
		s.instances = append(s.instances, instance)
	}
	hello := room.Hello{
		Racer: verb != "host", Host: verb == "host" || slices.Contains(rest, "host"), Bot: slices.Contains(rest, "bot"),
		NewToken: cmp.Or(s.options["key"], who),
	}
	if verb == "rejoin" {
		hello.Token = hello.NewToken
	}
	if p := s.pupil(cmp.Or(s.options["card"], s.options["oldCard"])); p.ID != 0 {
		if hello.Pupil, hello.Card = p.ID, p.Card; s.options["oldCard"] != "" {
			hello.Card--
		}
	}
	hello.Person = s.options["person"]
	hello.OpenedAt = s.now - int64(s.ms(cmp.Or(s.options["late"], "0s")))
	s.conns[who], s.names[conn], s.homes[conn] = conn, who, instance
	s.apply(room.Entry{Kind: room.Join, Conn: conn, Details: &room.Details{
		Instance: instance, Hello: hello, Name: strings.Trim(cmp.Or(s.options["name"], who), "-"),
	}})
}

// move sends letters; "solve" sends a solution, or one for so many boards= of a rush, and "nearly" is
// one letter short. then= adds letters.
func (s *story) move(verb, who string, rest []string) {
	racer, _ := s.room.Racer(s.id(who), room.Viewer{Host: true})
	e := room.Entry{Kind: room.Move, Conn: s.conns[who], Round: s.room.Round(), N: racer.Moves, Letters: "U"}
	if n, ok := s.options["n"]; ok {
		e.N, _ = strconv.Atoi(n)
	}
	if board, err := puzzle.New(puzzle.Size{Width: 3, Height: 3}, racer.Tiles); err == nil && verb != "move" {
		way, _ := strconv.Atoi(cmp.Or(s.options["way"], strconv.Itoa(racer.ID)))
		e.Letters = solution(board, way)
		if verb == "nearly" {
			e.Letters = e.Letters[:len(e.Letters)-1]
		}
	} else if len(rest) > 0 {
		e.Letters = rest[0]
	}
	if race := s.room.Header(room.Viewer{Host: true}, s.now).Race; s.options["boards"] != "" {
		count, _ := strconv.Atoi(s.options["boards"])
		for _, tiles := range race.Boards[racer.Boards+1 : racer.Boards+count] {
			board, _ := puzzle.New(puzzle.Size{Width: 3, Height: 3}, tiles)
			e.Letters += strings.Join(rows.Solve(board, "UDLR"), "")
		}
	}
	e.Letters += s.options["then"]
	if claim, ok := s.options["claim"]; ok {
		e.Times = slices.Repeat([]int{s.ms(claim)}, len(e.Letters))
	}
	e.RTT = s.ms(cmp.Or(s.options["rtt"], "0s"))
	if stamp, ok := s.options["stamped"]; ok {
		e.At = s.goAt + int64(s.ms(stamp))
	}
	s.apply(e)
}

// solution is a shortest one, after way detours of two moves.
func solution(board puzzle.Board, way int) string {
	known, found := shortest.Load(board)
	if !found {
		known, _ = shortest.LoadOrStore(board, search(board))
	}
	letters := known.(string)
	if len(letters) < 2 {
		return letters
	}
	back := map[byte]string{'U': "D", 'D': "U", 'L': "R", 'R': "L"}[letters[0]]
	return strings.Repeat(letters[:1]+back, way) + letters
}

var shortest sync.Map // by board

func search(board puzzle.Board) string {
	ways := map[puzzle.Board]string{board: ""}
	for queue := []puzzle.Board{board}; ; queue = queue[1:] {
		letters := ways[queue[0]]
		if queue[0].IsSolved() {
			return letters
		}
		for _, letter := range []byte("UDLR") {
			if next := queue[0]; next.Move(letter) {
				if _, seen := ways[next]; !seen {
					ways[next] = letters + string(letter)
					queue = append(queue, next)
				}
			}
		}
	}
}

// fault tells of an instance: crash stops it, silent logs that, boot starts one, outage logs that
// it had lost the log, and alive that it runs.
func (s *story) fault(verb, instance string) {
	since := s.goAt + int64(s.ms(cmp.Or(s.options["since"], "0s")))
	switch verb {
	case "crash":
		s.instances = slices.DeleteFunc(s.instances, func(i string) bool { return i == instance })
	case "boot":
		s.instances = append(s.instances, instance)
	case "silent":
		until := s.goAt + int64(s.ms(cmp.Or(s.options["until"], s.options["since"])))
		s.apply(room.Entry{Kind: room.Silent, Details: &room.Details{Instance: instance, Since: since, Until: until}})
	case "alive":
		s.apply(room.Entry{Kind: room.Alive, Details: &room.Details{Instance: instance}})
	case "outage":
		s.apply(room.Entry{Kind: room.Outage, Details: &room.Details{Instance: instance, Since: since, Seconds: int(s.now-since) / 1000}})
	}
}

// passTime does what instances do, up to the given instant.
func (s *story) passTime(until int64) {
	for ticks := 0; ; ticks++ {
		if len(s.instances) > 0 {
			for _, task := range s.room.BotTasks() {
				letters, times := task.Play(1)
				s.apply(room.Entry{Kind: room.Script, Round: task.Round, Letters: letters, Times: times, Details: &room.Details{Racer: task.Racer}})
			}
		}
		due, by := room.Never, ""
		for _, instance := range s.instances {
			if at := s.room.Deadline(instance); at < due {
				due, by = at, instance
			}
		}
		if due > until {
			s.now = max(s.now, until)
			return
		}
		if ticks > 10_000 {
			s.t.Fatal("the room asks for entries that change nothing")
		}
		s.now = max(s.now, due)
		s.apply(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: by, Chance: "chance"}})
	}
}

// apply stores and loads the room each time, so that every story also tests its checkpoints.
func (s *story) apply(e room.Entry) {
	e.At = cmp.Or(e.At, s.now)
	if e.Details != nil {
		e.StoreFull = s.full
	}
	if s.stamps {
		e.Stamp()
	}
	s.room.Apply(&e, s.hear)
	s.room = reloaded(s.t, s.room)
}

func reloaded(t *testing.T, r *room.Room) *room.Room {
	loaded := new(room.Room)
	if err := json.Unmarshal(checkpoint(t, r), loaded); err != nil {
		t.Fatal(err)
	}
	return loaded
}

func checkpoint(t *testing.T, r *room.Room) []byte {
	data, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
