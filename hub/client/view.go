package client

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// A view is the room as the server's events have shown it.
type view struct {
	welcomed bool
	you      int
	token    string
	header   room.Header
	headerAt time.Time
	racers   map[int]*racer
	results  []room.Result
	places   map[int]int // by racer, as the server last gave them
	tally    *room.Tally // of the round that is being raced
	own      own
}

type racer struct {
	room.Racer // without Tiles and Boards
	position
}

func (v *view) isRacing() bool {
	self := v.racers[v.you]
	return v.header.Phase == room.Racing && self != nil && self.State == room.StillRacing &&
		v.own.round == v.header.Round && !v.own.now.board.IsSolved() && !v.own.gaveUp
}

// takesMoves reports whether the racer's kept moves are those of a run that is on. In an open round,
// any others could land in its next run.
func (v *view) takesMoves() bool {
	return v.header.Phase == room.Racing && v.own.round == v.header.Round && (!v.isOpen() || v.self().State == room.StillRacing)
}

func (v *view) isOpen() bool { return v.header.Race != nil && v.header.Race.Open }

func (v *view) mayBegin() bool {
	open, self := v.openNow(), v.self()
	return open != nil && open.LeftMs > 0 && (self.State == room.Waiting || self.MayRerun)
}

// self is the zero Racer for a spectator.
func (v *view) self() room.Racer {
	if r := v.racers[v.you]; r != nil {
		return r.Racer
	}
	return room.Racer{}
}

func (v *view) openNow() *room.Open {
	if v.header.Open == nil {
		return nil
	}
	open := *v.header.Open
	open.LeftMs = max(0, open.LeftMs-time.Since(v.headerAt).Milliseconds())
	return &open
}

func (v *view) snapshot() room.Snapshot {
	s := room.Snapshot{Header: v.header, Racers: make([]room.Racer, 0, len(v.racers))}
	age := int(time.Since(v.headerAt).Milliseconds())
	s.InMs, s.LeftMs, s.HostAwayInMs = max(0, s.InMs-age), max(0, s.LeftMs-age), max(0, s.HostAwayInMs-age)
	s.Open = v.openNow()
	switch s.Phase {
	case room.Racing:
		if s.ElapsedMs += age; v.isOpen() && v.self().State != room.StillRacing {
			s.ElapsedMs, s.LeftMs = 0, 0 // no header follows a finish, so the last one may be of the run
		}
	case room.Results:
		s.Results = v.results
	}
	for _, id := range slices.Sorted(maps.Keys(v.racers)) {
		r := v.racers[id]
		shown := r.Racer
		if shown.Boards = r.solved; !r.isHidden() {
			shown.Tiles, shown.Distance = r.board.Tiles(), r.board.Distance()
		}
		s.Racers = append(s.Racers, shown)
	}
	return s
}

func (v *view) apply(e *Event) {
	switch e.Type {
	case "welcome":
		v.welcome(e)
	case "room":
		if e.Room != nil {
			if e.Room.Round != v.header.Round { // an open round has no countdown for all
				clear(v.places)
			}
			if e.Room.Round != v.header.Round || e.Room.Phase != room.Racing {
				v.tally = nil
			}
			v.header, v.headerAt = e.Room.Header, time.Now()
		}
	case "racers":
		v.header.RacerCount = e.RacerCount
		v.put(e.Racers)
		for _, id := range e.Gone {
			delete(v.racers, id)
		}
		if v.own.round != v.header.Round { // the host may have let us in
			v.resume()
		}
	case "go":
		v.release(e)
	case "moves":
		v.moved(e.Moves)
	case "countdown":
		if !v.isOpen() { // where it is the racer's own
			clear(v.places)
		}
	case "places":
		clear(v.places)
		for _, pair := range e.Places {
			v.places[pair[0]] = pair[1]
		}
	case "tally":
		v.tally = &room.Tally{Teams: e.Teams, Boards: e.BoardCount}
	case "ranking":
		v.header.RacerCount = e.RacerCount
		for _, rank := range e.Ranking {
			v.places[rank.Racer] = rank.Place
			if r := v.racers[rank.Racer]; r != nil && r.isHidden() {
				r.Moves, r.Distance, r.solved = rank.Moves, rank.Distance, rank.Boards
			}
		}
	case "finish":
		v.places[e.Racer] = e.Place
		if r := v.racers[e.Racer]; r != nil {
			r.State, r.Ms, r.Moves, r.Distance = room.Solved, e.Ms, e.MoveCount, 0
		}
	case "solved":
		if r := v.racers[e.Racer]; r != nil {
			if r.Ms = e.Ms; r.isHidden() {
				r.Moves, r.solved = e.MoveCount, e.BoardCount
			}
		}
	case "over", "results":
		v.setResults(e.Results)
	}
}

func (v *view) setResults(results []room.Result) {
	v.results, v.places = results, map[int]int{}
	for _, result := range results {
		v.places[result.Racer] = result.Place
	}
}

func (v *view) ranking() []room.Rank {
	var ranking []room.Rank
	for _, r := range v.snapshot().Racers {
		ranking = append(ranking, room.Rank{
			Racer: r.ID, Name: r.Name, State: r.State, Place: v.places[r.ID], Moves: r.Moves, Distance: r.Distance, Connected: r.Connected,
			Boards: r.Boards,
		})
	}
	slices.SortStableFunc(ranking, func(a, b room.Rank) int {
		return cmp.Compare(cmp.Or(a.Place, math.MaxInt), cmp.Or(b.Place, math.MaxInt))
	})
	return ranking
}

func (v *view) welcome(e *Event) {
	if e.Room == nil {
		return
	}
	v.welcomed, v.you, v.token = true, e.You, e.Token
	v.header, v.headerAt = e.Room.Header, time.Now()
	v.tally = nil
	v.setResults(e.Room.Results)
	v.racers = make(map[int]*racer, len(e.Room.Racers))
	v.put(e.Room.Racers)
	v.resume()
}

func (v *view) put(racers []room.Racer) {
	for _, shown := range racers {
		r := &racer{Racer: shown, position: position{v.boardOf(shown.Tiles), shown.Boards}}
		r.Tiles = nil
		v.racers[r.ID] = r
		if r.ID == v.you && r.Runs != v.own.run {
			v.own = own{run: r.Runs}
		}
	}
}

func (v *view) boardOf(tiles []int) puzzle.Board {
	if race := v.header.Race; race != nil && tiles != nil {
		if board, err := puzzle.New(puzzle.Size{Width: race.Width, Height: race.Height}, tiles); err == nil {
			return board
		}
	}
	return puzzle.Board{}
}

// release leaves alone a racer who has moved, since go can follow a welcome from later in the round.
// A rival's head start comes in an event of its own.
func (v *view) release(e *Event) {
	scramble := e.Scramble
	if scramble == nil {
		scramble = e.Tiles
	}
	if v.header.Race != nil {
		race := *v.header.Race // snapshots that were handed out share the old one
		race.Seed, race.Scramble, race.Boards, v.header.Race = e.Seed, scramble, e.Boards, &race
	}
	first, shared := position{board: v.boardOf(e.Tiles)}, position{board: v.boardOf(scramble)}
	for id, r := range v.racers {
		switch {
		case r.State != room.StillRacing || r.Moves != 0:
		case id == v.you:
			r.position = first
		case v.isOpen(): // go is the racer's own
		case r.HeadStart == 0 && !v.header.BoardsHidden:
			r.position = shared
		case r.HeadStart == 0:
			r.Distance = shared.board.Distance()
		}
	}
	if v.own.round != e.Round {
		v.own = own{round: e.Round, run: v.self().Runs, base: first, now: first, rush: e.Boards, seed: e.Seed, goAt: time.Now()}
	}
}

func (v *view) moved(entries []Moves) {
	for _, m := range entries {
		if r := v.racers[m.Racer]; r != nil && m.N == r.Moves && v.header.Race != nil {
			if after, err := r.after(m.Letters, v.header.Race.Boards); err == nil {
				r.position = after
			}
			r.Moves += len(m.Letters)
		}
		if m.Racer == v.you {
			v.own.confirmed = m.N + len(m.Letters)
		}
	}
}

// resume lines the racer's own moves up with the server's, after a snapshot.
func (v *view) resume() {
	self, race := v.racers[v.you], v.header.Race
	if v.header.Phase != room.Racing || race == nil || self == nil || self.isHidden() {
		return
	}
	if o := &v.own; o.round != v.header.Round || o.seed != race.Seed {
		*o = own{round: v.header.Round, run: self.Runs, seed: race.Seed, rush: race.Boards, goAt: v.headerAt.Add(-time.Duration(v.header.ElapsedMs) * time.Millisecond)}
	}
	v.own.resume(self.Moves, self.position)
	v.own.giveUpSent = self.State != room.StillRacing
}
