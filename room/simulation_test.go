package room_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

const hostConn = 1000

// A simulation plays whole rounds on a clock of its own.
type simulation struct {
	t    *testing.T
	dice *rand.Rand
	room *room.Room
	now  int64
	last *room.Record
	hint *puzzle.Board // of the latest Hinted event
}

func simulate(t *testing.T, seed uint64, settings string) *simulation {
	s := &simulation{t: t, dice: rand.New(rand.NewPCG(seed, 0)), now: 1e12}
	var err error
	s.room, err = room.New("ROOM", []byte(settings), s.now)
	must(t, err)
	s.apply(room.Entry{Kind: room.Join, Conn: hostConn, Details: &room.Details{Instance: "a", Hello: room.Hello{Host: true}}})
	return s
}

func (s *simulation) apply(e room.Entry) {
	if err := s.try(e); err != nil {
		s.t.Fatalf("%s is refused: %v", e.Kind, err)
	}
}

func (s *simulation) try(e room.Entry) (refusal error) {
	e.At = s.now
	e.Stamp()
	s.room.Apply(&e, func(event room.Event) {
		switch event.Kind {
		case room.Refused:
			refusal = event.Err
		case room.Hinted:
			s.hint = event.Board
		case room.Over:
			s.last = event.Record
		}
	})
	return refusal
}

func joining(id int) room.Entry {
	return room.Entry{Kind: room.Join, Conn: uint64(id), Details: &room.Details{
		Instance: "a", Name: fmt.Sprint("Racer ", id), Hello: room.Hello{Racer: true, NewToken: fmt.Sprint(id)},
	}}
}

func (s *simulation) join(id int) { s.apply(joining(id)) }

// listing is a class list of the racers from 1 to last.
func listing(last int) room.Entry {
	e := room.Entry{Kind: room.SetRoster, Details: new(room.Details)}
	for id := 1; id <= last; id++ {
		e.Roster = append(e.Roster, joining(id).Name)
	}
	return e
}

func (s *simulation) header() room.Header { return s.room.Header(room.Viewer{}, s.now) }

// passTime goes on to the instant, or to the end of the round.
func (s *simulation) passTime(until int64) {
	for s.room.Phase() != room.Results && s.room.Deadline("a") <= until {
		s.now = max(s.now, s.room.Deadline("a"))
		s.apply(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: "a"}})
	}
	if s.room.Phase() != room.Results {
		s.now = until
	}
}

func (s *simulation) start() { must(s.t, s.startWith("")) }

// startWith goes on until a round is raced or open. It has settings of its own unless they are empty.
func (s *simulation) startWith(settings string) error {
	if err := s.try(room.Entry{Kind: room.Start, Conn: hostConn, Details: &room.Details{Chance: fmt.Sprint(s.dice.Uint64()), Settings: []byte(settings)}}); err != nil {
		return err
	}
	for _, task := range s.room.BotTasks() {
		letters, times := task.Play(s.dice.Uint64())
		s.apply(room.Entry{Kind: room.Script, Round: task.Round, Letters: letters, Times: times, Details: &room.Details{Racer: task.Racer}})
	}
	s.passTime(s.now + int64(s.header().InMs))
	return nil
}

func TestAnyFeaturesWorkTogetherUnlessTwoClash(t *testing.T) {
	t.Parallel()
	played := map[string]int{}
	for seed := range uint64(150) {
		dice, chosen, names := rand.New(rand.NewPCG(seed, 1)), []feature{}, []string{}
		for _, i := range dice.Perm(len(features))[:3+dice.IntN(4)] {
			chosen, names = append(chosen, features[i]), append(names, features[i].name)
		}
		routes := chosen[len(chosen)-1].routes()
		kind, route := []string{"friends", "classroom"}[dice.IntN(2)], routes[dice.IntN(len(routes))]
		t.Run(fmt.Sprintf("%s, %s by %s", kind, strings.Join(names, ", "), route), func(t *testing.T) {
			if tryOut(t, seed, kind, route, chosen...) {
				for _, name := range names {
					played[name]++
				}
			}
		})
	}
	for _, f := range features {
		if played[f.name] < 3 {
			t.Errorf("only %d rooms had %s", played[f.name], f.name)
		}
	}
}

var levels = []bot.Level{bot.Beginner, bot.Casual, bot.Skilled, bot.Expert}

// winsOfBots plays 40 rounds of 4x4, and counts the wins of each level.
func winsOfBots(t *testing.T, seed uint64, settings string) (wins [4]int) {
	s := simulate(t, seed, settings)
	for _, level := range levels {
		s.apply(room.Entry{Kind: room.AddBot, Conn: hostConn, Details: &room.Details{Level: string(level)}})
	}
	for range 40 {
		s.start()
		s.passTime(room.Never)
		wins[s.last.Results[0].Racer-1]++
	}
	return wins
}

func TestWithHeadStartsAnyBotCanWin(t *testing.T) {
	if wins := winsOfBots(t, 0, `{}`); wins[3] < 38 {
		t.Errorf("without head starts, the wins are %v", wins)
	}
	for seed := range uint64(5) {
		wins := winsOfBots(t, seed, `{"headStarts":true}`)
		t.Log("wins, from beginner to expert:", wins)
		if slices.Min(wins[:]) < 4 || slices.Max(wins[:]) > 18 {
			t.Errorf("seed %d: someone wins under 10%% or over 45%%", seed)
		}
	}
}

// A pupil plays at a bot's pace. One with a reach sees its way only on boards that are no further than
// that from home, and there plays as a bot does. On any other it slides tiles about, and now and then
// follows a hint, if it is one who asks.
type pupil struct {
	id    int
	level bot.Level
	reach int
	asks  bool

	plan   string
	at     []int64
	stuck  int // aimless moves since the last hint
	lastAt int64
}

func (s *simulation) think(p *pupil, size puzzle.Size) {
	racer, _ := s.room.Racer(p.id, room.Viewer{})
	board, err := puzzle.New(size, racer.Tiles)
	must(s.t, err)
	var times []int
	switch {
	case p.reach == 0 || board.Distance() <= p.reach:
		p.plan, times = bot.Play(board, p.level, s.dice.Uint64())
	case p.asks && p.stuck >= 3:
		s.apply(room.Entry{Kind: room.Hint, Conn: uint64(p.id), Round: s.room.Round()})
		p.plan, times = rows.Hint(*s.hint).Moves, []int{3000, 4000, 5000, 6000}
	default:
		for p.plan, times = "", []int{1000 + s.dice.IntN(2000)}; p.plan == ""; {
			if next, letter := board, "UDLR"[s.dice.IntN(4)]; next.Move(letter) {
				p.plan = string(letter)
			}
		}
		p.stuck++
	}
	p.at = p.at[:0]
	for _, ms := range times[:len(p.plan)] {
		p.at = append(p.at, s.now+int64(ms))
	}
}

// rush plays a round, and returns the longest that any pupil went without a move.
func (s *simulation) rush(class []*pupil) (idleMs int64) {
	s.start()
	race := s.room.Header(room.Viewer{}, s.now).Race
	size, end := puzzle.Size{Width: race.Width, Height: race.Height}, s.now+int64(race.LimitSeconds)*1000
	for _, p := range class {
		p.lastAt, p.stuck = s.now, 0
		s.think(p, size)
	}
	for {
		p := slices.MinFunc(class, func(a, b *pupil) int { return int(a.at[0] - b.at[0]) })
		if p.at[0] > end {
			break
		}
		s.passTime(p.at[0])
		racer, _ := s.room.Racer(p.id, room.Viewer{})
		s.apply(room.Entry{Kind: room.Move, Conn: uint64(p.id), Round: s.room.Round(), N: racer.Moves, Letters: p.plan[:1]})
		idleMs, p.lastAt = max(idleMs, s.now-p.lastAt), s.now
		if p.plan, p.at = p.plan[1:], p.at[1:]; p.plan == "" {
			s.think(p, size)
		}
	}
	s.passTime(room.Never)
	for _, p := range class {
		idleMs = max(idleMs, end-p.lastAt)
	}
	return idleMs
}

func TestInAMixedClassAllScoreAndNobodyWaits(t *testing.T) {
	offer, err := os.ReadFile("testdata/first-offer.json") // the console's, which its own test checks
	must(t, err)
	for seed := range uint64(3) {
		s := simulate(t, seed, `{"kind":"classroom",`+string(offer[1:]))
		var class []*pupil
		for id := 1; id <= 28; id++ {
			p := &pupil{id: id, level: levels[id%4]}
			if id <= 14 {
				p.level, p.reach, p.asks = bot.Beginner, 2+id/2, id%2 == 0
			}
			class = append(class, p)
			s.join(id)
		}
		for !s.room.Header(room.Viewer{}, s.now).Final {
			idleMs := s.rush(class)
			best, worst := s.last.Results[0], s.last.Results[len(class)-1]
			t.Logf("round %d: %d to %d boards, idle for %d ms at most", s.last.Round, *worst.Boards, *best.Boards, idleMs)
			if worst.Points == 0 || idleMs >= 10_000 {
				t.Errorf("seed %d: the last result is %+v", seed, worst)
			}
		}
	}
}

// Each pupil does the homework at some hour of the week, and the room is loaded anew for each.
func TestHomeworkGivesEachTheTimeThatItTook(t *testing.T) {
	s, took := simulate(t, 1, `{"kind":"classroom"}`), map[int]int{}
	s.apply(room.Entry{Kind: room.Start, Conn: hostConn, Details: &room.Details{Chance: "a", Settings: []byte(`{"openSeconds":604800,"width":3,"height":3}`)}})
	deadline := s.now + 604_800_000
	for id := 1; id <= 28; id++ {
		s.room, s.now = reloaded(t, s.room), s.now+s.dice.Int64N(20_000_000)
		conn := uint64(id)
		s.join(id)
		s.apply(room.Entry{Kind: room.Begin, Conn: conn, Round: 1})
		s.passTime(s.now + 3000)
		if ghosts, want := s.room.Ghosts(id), min(len(took), 4); len(ghosts) != want || want > 0 && ghosts[0].Ms != slices.Min(slices.Collect(maps.Values(took))) {
			t.Fatalf("pupil %d has the ghosts %+v, after %v", id, ghosts, took)
		}
		board, err := puzzle.New(puzzle.Size{Width: 3, Height: 3}, s.room.Header(room.Viewer{Racer: id}, s.now).Race.Scramble)
		must(t, err)
		letters, times := bot.Play(board, levels[id%4], s.dice.Uint64())
		if id%7 == 0 { // its device dies
			letters = letters[:3]
		} else {
			took[id] = times[len(times)-1]
		}
		for goAt, n := s.now, 0; n < len(letters); n++ {
			s.passTime(goAt + int64(times[n]))
			s.apply(room.Entry{Kind: room.Move, Conn: conn, Round: 1, N: n, Letters: letters[n : n+1]})
		}
		s.apply(room.Entry{Kind: room.Disconnect, Conn: conn})
	}
	s.now = deadline + 86_400_000 // when someone next looks
	s.passTime(s.now)
	if len(s.last.Results) != 28 || s.last.ClosedAt.UnixMilli() != deadline {
		t.Fatalf("%d results, closed at %v", len(s.last.Results), s.last.ClosedAt)
	}
	for _, result := range s.last.Results {
		if result.Ms != took[result.Racer] {
			t.Errorf("%+v took %d ms", result, took[result.Racer])
		}
	}
	checkRecord(s.last, t.Errorf)
}

func TestADeadlineIsAnnouncedWhileARunIsOn(t *testing.T) {
	s := field(t, 1, `"openSeconds":20`)
	s.apply(room.Entry{Kind: room.Start, Conn: hostConn, Details: &room.Details{Chance: "a"}})
	s.apply(room.Entry{Kind: room.Begin, Conn: 1})
	deadline, told := s.header().Open.ClosesAt, false
	s.passTime(deadline - 1)
	s.room.Apply(&room.Entry{Kind: room.TimePassed, At: s.room.Deadline("a"), Details: &room.Details{Instance: "a"}}, func(e room.Event) {
		told = told || e.Kind == room.HeaderChanged && s.room.Phase() == room.Racing
	})
	if !told {
		t.Error("nobody is told")
	}
}
