package room_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

func field(t *testing.T, racers int, settings string) *simulation {
	s := simulate(t, 0, `{"width":3,"height":3,"depth":4,"kind":"classroom",`+settings+`}`)
	for id := 1; id <= racers; id++ {
		s.join(id)
	}
	return s
}

// playAtRandom plays a round in which some solve, often at the same time, some come near and some never
// move. The same seed gives each racer the same run.
func (s *simulation) playAtRandom(seed uint64) {
	s.apply(room.Entry{Kind: room.Start, Conn: hostConn, Details: &room.Details{Seed: fmt.Sprint(seed), Chance: "lot"}})
	s.passTime(s.room.Deadline("a"))
	board, err := puzzle.New(puzzle.Size{Width: 3, Height: 3}, s.header().Race.Scramble)
	must(s.t, err)
	// Duellists' moves are logged last, whenever they were made, since the round ends with them.
	goAt, duellists := s.now, []int{}
	for _, duel := range s.header().Duels {
		duellists = append(duellists, duel[:]...)
	}
	racers := s.room.Snapshot(room.Viewer{}, s.now, nil).Racers
	slices.SortStableFunc(racers, func(a, b room.Racer) int { return slices.Index(duellists, a.ID) - slices.Index(duellists, b.ID) })
	for _, racer := range racers {
		dice := rand.New(rand.NewPCG(seed, uint64(racer.ID)))
		if letters := solution(board, 0)[:[]int{0, 1, 3, 4, 4, 4}[dice.IntN(6)]]; letters != "" {
			s.now = goAt + 1000*(1+dice.Int64N(4))
			s.apply(room.Entry{Kind: room.Move, Conn: uint64(racer.ID), Round: s.room.Round(), Letters: letters})
		}
	}
	s.now = goAt + 5000
	if s.room.Phase() == room.Racing {
		s.apply(room.Entry{Kind: room.End, Conn: hostConn})
	}
}

func TestAnyFieldGivesExactlyOneChampion(t *testing.T) {
	t.Parallel()
	for racers := 2; racers <= 64; racers++ {
		s, dice := field(t, racers, fmt.Sprintf(`"knockout":true,"firstTo":%d`, racers%3)), rand.New(rand.NewPCG(uint64(racers), 0))
		for next := racers + 1; !s.header().Match.Over; {
			if s.playAtRandom(dice.Uint64()); s.room.Round() > 40 {
				t.Fatalf("a knockout of %d does not end", racers)
			}
			switch victim := 2 + dice.IntN(racers); dice.IntN(8) { // the first racer stays
			case 0:
				s.apply(room.Entry{Kind: room.Void, Conn: hostConn, Round: s.room.Round()})
			case 1:
				s.join(next)
				next++
			case 2:
				s.room.Apply(&room.Entry{Kind: room.Remove, At: s.now, Conn: hostConn, Details: &room.Details{Racer: victim}}, func(room.Event) {})
			case 3:
				s.room = reloaded(t, s.room)
			}
		}
		h, standings, losses := s.header(), s.room.Standings(), map[int]int{}
		for _, duel := range slices.Concat(h.Match.Bracket.Stages...) {
			if loser := duel.Racers[0] + duel.Racers[1] - duel.Winner; loser != 0 {
				losses[loser]++
			}
		}
		if len(losses) != racers-1 || slices.Max(slices.Collect(maps.Values(losses))) != 1 {
			t.Errorf("of %d racers, these lost: %v", racers, losses)
		}
		if h.Champion == 0 || h.Duels != nil || standings[0].Racer != h.Champion || len(standings) > 1 && standings[1].Place != 2 {
			t.Errorf("of %d racers, %d is champion, with the duels %v left and the standings %+v", racers, h.Champion, h.Duels, standings)
		}
	}
}

func TestAVoidGivesTheStandingsOfLeavingTheRoundOut(t *testing.T) {
	t.Parallel()
	for _, settings := range []string{`"teams":3`, `"firstTo":3`, `"standingsBy":"ao5"`, `"knockout":true`, `"knockout":true,"firstTo":2`} {
		compared := 0
		for seed := range uint64(12) {
			racers := 2 + int(seed)*3/2
			with, without, records := field(t, racers, settings), field(t, racers, settings), []*room.Record{nil}
			for ; len(records) <= 5 && !with.header().Match.Over; records = append(records, with.last) {
				with.playAtRandom(100*seed + uint64(len(records)))
			}
			struck := 1 + int(seed)%(len(records)-1)
			with.apply(room.Entry{Kind: room.Void, Conn: hostConn, Round: struck, Details: &room.Details{Record: records[struck]}})
			for round := range records {
				if round != 0 && round != struck && !without.header().Match.Over {
					without.playAtRandom(100*seed + uint64(round))
				}
			}
			if played := without.room.Round(); played == 0 || played != len(records)-2 {
				continue // without the round, the match has not begun, or was over before the others were played
			}
			compared++
			if got, want := with.verdict(), without.verdict(); got != want {
				t.Errorf("%s, seed %d: voiding round %d gives\n%s, and leaving it out\n%s", settings, seed, struck, got, want)
			}
		}
		if compared < 9 {
			t.Errorf("%s: only %d matches could be compared", settings, compared)
		}
	}
}

func (s *simulation) verdict() string {
	h := s.header()
	data, _ := json.Marshal([]any{h.Match, h.Champion, h.Duels, h.Teams, s.room.Standings()})
	return string(data)
}
