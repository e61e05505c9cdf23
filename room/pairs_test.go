package room_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

const bigRoom = 65 // racers

// A feature is one of the twelve that a host can ask for side by side.
type feature struct {
	name    string
	setting string // a member of the settings' JSON, unless it comes with the racers
	// tookEffect judges a trial, whatever else that had.
	tookEffect func(*trial) bool
}

var features = []feature{
	{"rush", `"rush":true`, func(tr *trial) bool { return tr.first.Rush && *tr.result(1).Boards == rushBoards }},
	{"open", `"openSeconds":3600`, func(tr *trial) bool { return tr.result(2).BegunAt.After(tr.result(1).BegunAt) }},
	{"head starts", `"headStarts":true`, func(tr *trial) bool { return tr.result(3).HeadStart > 0 && tr.result(1).HeadStart == 0 }},
	{"hints", `"hints":true`, func(tr *trial) bool { return tr.result(1).Hints == 1 }},
	{"teams", `"teams":2`, (*trial).teamsHaveTheirMeans},
	{"knockout", `"knockout":true`, func(tr *trial) bool { return tr.result(1).Opponent != 0 && tr.header().Champion == tr.winner() }},
	{"first to N", `"firstTo":2`, (*trial).championNeededTwoWins},
	{"hidden boards", `"hideBoards":true`, func(tr *trial) bool { return !tr.sawRival }},
	{"fewest moves", `"winBy":"moves"`, func(tr *trial) bool { return tr.winner() == 2 }},
	{"bots", "", func(tr *trial) bool {
		return slices.ContainsFunc(tr.first.Results, func(r room.Result) bool { return r.Bot && r.Moves > 0 })
	}},
	{"class lists", `"names":"list"`, func(tr *trial) bool { return tr.turnedStrangerAway && tr.room.Pupils()[0].Racer == tr.result(1).Racer }},
	{"big rooms", "", func(tr *trial) bool { return len(tr.first.Results) >= bigRoom && tr.result(bigRoom-1).Solved }},
}

// clashes has every pair that is refused, and the words in which that must name the two.
var clashes = map[[2]string]string{
	{"rush", "head starts"}:         "rush cannot be used with headStarts",
	{"rush", "fewest moves"}:        "rush cannot be used with winBy=moves",
	{"open", "head starts"}:         "openSeconds cannot be used with headStarts",
	{"open", "knockout"}:            "knockout cannot be used with openSeconds",
	{"head starts", "fewest moves"}: "headStarts cannot be used with winBy=moves",
	{"teams", "knockout"}:           "teams cannot be used with knockout",
	{"teams", "first to N"}:         "teams cannot be used with firstTo",
	{"knockout", "big rooms"}:       "knockout takes 64 racers at most, and 65 are here",
}

// The routes by which a feature can come to a room.
const (
	atCreation = "creation"
	bySettings = "settings"
	inPlan     = "plan"
	byStart    = "start's settings"
)

func (f feature) routes() []string {
	switch {
	case f.name == "rush":
		return []string{atCreation, bySettings, inPlan, byStart}
	case f.name == "open":
		return []string{atCreation, bySettings, byStart}
	case f.setting != "":
		return []string{atCreation, bySettings}
	}
	return []string{atCreation}
}

// Each pair is tried in both orders, with the second by every route.
func TestEachPairOfFeaturesWorksOrIsRefusedByName(t *testing.T) {
	t.Parallel()
	for i, a := range features {
		for j, b := range features {
			for _, route := range b.routes() {
				if i < j || i > j && route != atCreation {
					t.Run(fmt.Sprintf("%s, and %s by %s", a.name, b.name, route), func(t *testing.T) { tryOut(t, 0, "friends", route, a, b) })
				}
			}
		}
	}
}

func TestOthersJoinAKnockoutPastItsLimitAndRaceAlong(t *testing.T) {
	s := field(t, 64, `"knockout":true`)
	s.apply(room.Entry{Kind: room.Start, Conn: hostConn, Details: &room.Details{Chance: "a"}})
	s.join(65)
	s.passTime(room.Never)
	if h := s.header(); len(h.Match.Bracket.Seeds) != 64 || len(h.Duels) != 16 || len(s.last.Results) != 65 {
		t.Errorf("%d are in the draw, %d duels are next, and %d have results", len(h.Match.Bracket.Seeds), len(h.Duels), len(s.last.Results))
	}
}

// A trial is a room with some features, played for a round or to its champion. Racer 1 is the quickest,
// and racer 2 makes the fewest moves.
type trial struct {
	*simulation
	people             int
	first              *room.Record
	sawRival           bool // racer 2, of racer 1's moves
	turnedStrangerAway bool
}

const rushBoards = 12 // which racer 1 solves, and no bot can in the time

// tryOut checks that just the chosen features take effect, unless two clash. The last comes by the
// route. It reports whether they could be played.
func tryOut(t *testing.T, seed uint64, kind, route string, chosen ...feature) (played bool) {
	has := func(name string) bool {
		return slices.ContainsFunc(chosen, func(f feature) bool { return f.name == name })
	}
	// A round with settings of its own is no part of the match.
	counts := func(name string) bool {
		return has(name) && (route != byStart || !slices.Contains([]string{"teams", "knockout", "first to N"}, name))
	}
	var reasons []string
	for pair, words := range clashes {
		isOfTheRound := slices.Contains(pair[:], chosen[len(chosen)-1].name) || pair[1] == "big rooms"
		if counts(pair[0]) && counts(pair[1]) || has(pair[0]) && has(pair[1]) && !isOfTheRound {
			reasons = append(reasons, words)
		}
	}
	if kind == "classroom" && has("head starts") {
		reasons = append(reasons, "headStarts cannot be used with kind=classroom")
	}
	tr, err := runTrial(t, seed, kind, route, chosen, has)
	if err != nil || reasons != nil {
		if err == nil || !slices.ContainsFunc(reasons, func(words string) bool { return strings.Contains(err.Error(), words) }) {
			t.Errorf("the refusal is %v, and should be one of %q", err, reasons)
		}
		return false
	}
	checkRecord(tr.first, t.Errorf)
	for _, f := range features {
		if took := f.tookEffect(tr); took != counts(f.name) {
			t.Errorf("%s took effect: %t, with the results %+v", f.name, took, tr.first.Results)
		}
	}
	return true
}

func runTrial(t *testing.T, seed uint64, kind, route string, chosen []feature, has func(string) bool) (*trial, error) {
	settings, last := fmt.Sprintf(`"kind":%q,"width":3,"height":2,"limitSeconds":10`, kind), chosen[len(chosen)-1]
	for i, f := range chosen {
		if f.setting != "" && (i < len(chosen)-1 || route == atCreation) {
			settings += "," + f.setting
		}
	}
	if _, err := room.New("ROOM", []byte("{"+settings+"}"), 0); err != nil {
		return nil, err
	}
	tr := &trial{simulation: simulate(t, seed, "{"+settings+"}")}
	tr.seat(has)
	if has("head starts") { // which go by an earlier round
		if err := tr.playRound(`{"openSeconds":0,"rush":false,"limitSeconds":10}`); err != nil {
			return nil, err
		}
	}
	var err error
	change, oneOff := "{"+last.setting+"}", ""
	switch route {
	case bySettings:
		err = tr.try(room.Entry{Kind: room.Configure, Conn: hostConn, Details: &room.Details{Settings: []byte(change)}})
	case inPlan:
		err = tr.try(room.Entry{Kind: room.Configure, Conn: hostConn, Details: &room.Details{Settings: []byte(`{"plan":[` + change + `]}`)}})
	case byStart:
		oneOff = change
	}
	for tr.first = nil; err == nil && (tr.first == nil || tr.awaitsChampion()); {
		err = tr.playRound(oneOff)
	}
	tr.turnedStrangerAway = tr.try(joining(999)) != nil
	return tr, err
}

// seat makes a field of four, or a big one, in which a bot takes the last person's place.
func (tr *trial) seat(has func(string) bool) {
	if tr.people = 4; has("big rooms") {
		tr.people = bigRoom
	}
	if has("class lists") {
		tr.apply(listing(tr.people))
	}
	if has("bots") {
		tr.people--
		defer tr.apply(room.Entry{Kind: room.AddBot, Conn: hostConn, Details: &room.Details{Level: "beginner"}})
	}
	for id := 1; id <= tr.people; id++ {
		tr.join(id)
	}
}

func (tr *trial) awaitsChampion() bool {
	h := tr.header()
	return h.Race.InMatch && h.Teams == nil && !h.Match.Over && h.Round < 8
}

func (tr *trial) playRound(settings string) error {
	if err := tr.startWith(settings); err != nil {
		return err
	}
	goAt := tr.now
	for id := 1; id <= tr.people && tr.room.Phase() == room.Racing; id++ {
		if h := tr.header(); h.Open != nil {
			if id == 2 { // by when the first run has left its ghost, even in a rush
				tr.passTime(tr.now + int64(h.Race.LimitSeconds)*1000)
			}
			tr.apply(room.Entry{Kind: room.Begin, Conn: uint64(id)})
			tr.passTime(tr.now + 3000)
			goAt = tr.now
		}
		tookMs, detours, boards := int64(9000), 1, 1
		if id <= 2 {
			tookMs, detours, boards = int64(id)*100, 2-id, rushBoards+1-id
		}
		if tr.passTime(goAt + tookMs); tr.room.Phase() == room.Racing {
			tr.playRun(id, detours, boards)
		}
	}
	if tr.passTime(room.Never); tr.first == nil {
		tr.first = tr.last
	}
	return nil
}

func (tr *trial) playRun(id, detours, boards int) {
	viewer := room.Viewer{Racer: id}
	if id == 1 {
		_ = tr.try(room.Entry{Kind: room.Hint, Conn: 1, Round: tr.room.Round()})
	}
	if rival, _ := tr.room.Racer(1, viewer); id == 2 && tr.first == nil {
		tr.sawRival = rival.Tiles != nil || slices.ContainsFunc(tr.room.Ghosts(id), func(g room.Ghost) bool { return g.Letters != "" })
	}
	own, _ := tr.room.Racer(id, viewer)
	row, letters := [][]int{own.Tiles}, ""
	if race := tr.room.Header(viewer, tr.now).Race; race.Rush {
		row = race.Boards[:boards]
	}
	for _, tiles := range row {
		board, err := puzzle.New(puzzle.Size{Width: 3, Height: 2}, tiles)
		must(tr.t, err)
		letters += solution(board, detours)
	}
	tr.apply(room.Entry{Kind: room.Move, Conn: uint64(id), Round: tr.room.Round(), Letters: letters})
}

func (tr *trial) result(racer int) room.Result {
	return tr.first.Results[slices.IndexFunc(tr.first.Results, func(r room.Result) bool { return r.Racer == racer })]
}

func (tr *trial) winner() int { return tr.first.Results[0].Racer }

func (tr *trial) teamsHaveTheirMeans() bool {
	teams := tr.header().Teams
	return teams != nil && !slices.ContainsFunc(teams, func(team room.Team) bool {
		var sum, members float64
		for _, r := range tr.first.Results {
			if r.Team != team.Team {
				continue
			}
			if members++; r.Boards != nil {
				sum += float64(*r.Boards)
			} else {
				sum += float64(r.Points)
			}
		}
		return sum == 0 || math.Abs(team.Score-sum/members) > 0.01
	})
}

// championNeededTwoWins holds in a knockout if the final did.
func (tr *trial) championNeededTwoWins() bool {
	h := tr.header()
	switch {
	case h.Champion != tr.winner():
		return false
	case h.Match.Bracket != nil:
		wins := h.Match.Bracket.Stages[h.Match.Bracket.Stage][0].Wins
		return max(wins[0], wins[1]) == 2
	}
	return h.Match.Rounds == 2
}
