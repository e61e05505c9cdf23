package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// CloseFinal is the close code that tells a client not to reconnect.
const CloseFinal = 4000

// Encode returns the JSON of a value whose type always has one.
func Encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("wire: cannot encode %T: %v", v, err))
	}
	return data
}

// Frame makes a frame of one event.
func Frame(event []byte) []byte { return append(append([]byte{'['}, event...), ']') }

// Welcome gives a viewer a snapshot to start over from.
func Welcome(v room.Viewer, token string, snapshot room.Snapshot) []byte {
	return Encode(struct {
		Type  string        `json:"type"`
		You   int           `json:"you,omitempty"`
		Token string        `json:"token,omitempty"`
		Host  bool          `json:"host,omitempty"`
		Room  room.Snapshot `json:"room"`
	}{"welcome", v.Racer, token, v.Host, snapshot})
}

// Header replaces all of a viewer's snapshot but its racers and results.
func Header(h room.Header) []byte {
	return Encode(struct {
		Type string      `json:"type"`
		Room room.Header `json:"room"`
	}{"room", h})
}

// Racers adds, replaces and drops racers.
func Racers(count int, racers []room.Racer, gone []int) []byte {
	return Encode(struct {
		Type   string       `json:"type"`
		Count  int          `json:"racerCount"`
		Racers []room.Racer `json:"racers,omitempty"`
		Gone   []int        `json:"gone,omitempty"`
	}{"racers", count, racers, gone})
}

// ofRound begins the events that are about one round.
type ofRound struct {
	Type  string `json:"type"`
	Round int    `json:"round"`
}

// Countdown announces the round that the header is counting down to.
func Countdown(h room.Header) []byte {
	return Encode(struct {
		ofRound
		InMs int `json:"inMs"`
	}{ofRound{"countdown", h.Round}, h.InMs})
}

// Go releases the boards of the header's round. start is the viewer's own, if it has a head start.
func Go(h room.Header, start []int) []byte {
	tiles, scramble := h.Race.Scramble, []int(nil)
	if start != nil {
		tiles, scramble = start, tiles
	}
	return Encode(struct {
		ofRound
		Seed     string  `json:"seed"`
		Tiles    []int   `json:"tiles"`
		Scramble []int   `json:"scramble,omitempty"`
		Boards   [][]int `json:"boards,omitempty"`
	}{ofRound{"go", h.Round}, h.Race.Seed, tiles, scramble, h.Race.Boards})
}

// Ghosts gives a racer the runs that race beside its own.
func Ghosts(round int, ghosts []room.Ghost) []byte {
	return Encode(struct {
		ofRound
		Ghosts []room.Ghost `json:"ghosts"`
	}{ofRound{"ghosts", round}, ghosts})
}

// Solved announces a BoardSolved event.
func Solved(round int, e room.Event) []byte {
	return Encode(struct {
		ofRound
		Racer  int `json:"racer"`
		Boards int `json:"boards"`
		Ms     int `json:"ms"`
		Moves  int `json:"moves"`
	}{ofRound{"solved", round}, e.Racer, e.Boards, e.Ms, e.N})
}

// Hint answers a Hinted event.
func Hint(round int, e room.Event) []byte {
	return Encode(struct {
		ofRound
		N        int       `json:"n"`
		Hint     rows.Step `json:"hint"`
		FromHost bool      `json:"fromHost,omitempty"`
	}{ofRound{"hint", round}, e.N, rows.Hint(*e.Board), e.FromHost})
}

// Finish announces a Finished event.
func Finish(round int, e room.Event) []byte {
	return Encode(struct {
		ofRound
		Racer int `json:"racer"`
		Ms    int `json:"ms"`
		Moves int `json:"moves"`
		Place int `json:"place"`
	}{ofRound{"finish", round}, e.Racer, e.Ms, e.N, e.Place})
}

// Over gives a round's results.
func Over(round int, results []room.Result) []byte { return withResults("over", round, results) }

// Results replaces those that Over gave.
func Results(round int, results []room.Result) []byte { return withResults("results", round, results) }

func withResults(kind string, round int, results []room.Result) []byte {
	return Encode(struct {
		ofRound
		Results []room.Result `json:"results"`
	}{ofRound{kind, round}, append([]room.Result{}, results...)})
}

// Places gives the place of each racer who is in the round.
func Places(ranking []room.Rank) []byte {
	places := make([][2]int, 0, len(ranking))
	for _, rank := range ranking {
		if rank.Place != 0 {
			places = append(places, [2]int{rank.Racer, rank.Place})
		}
	}
	return Encode(struct {
		Type   string   `json:"type"`
		Places [][2]int `json:"places"`
	}{"places", places})
}

// Tally gives the teams' scores, or the boards towards a goal, while a round is raced.
func Tally(round int, tally *room.Tally) []byte {
	return Encode(struct {
		ofRound
		*room.Tally
	}{ofRound{"tally", round}, tally})
}

// Reaction announces a Reacted event.
func Reaction(e room.Event) []byte {
	return Encode(struct {
		Type     string `json:"type"`
		Reaction string `json:"reaction"`
		Racer    int    `json:"racer,omitempty"`
	}{"reaction", e.Reaction, e.Racer})
}

// Error tells one viewer of a refusal.
func Error(refusal *room.Error) []byte {
	return Encode(struct {
		Type string `json:"type"`
		*room.Error
		Final bool `json:"final,omitempty"`
	}{"error", refusal, refusal.Final()})
}

// Pong answers a ping.
func Pong(t float64) []byte {
	return Encode(struct {
		Type string  `json:"type"`
		T    float64 `json:"t,omitempty"`
	}{"pong", t})
}

// Storage says that the server has lost its storage, or has it back.
func Storage(ok bool) []byte {
	phrase := words.Say("refusal.storage.back")
	if !ok {
		phrase = words.Say("refusal.storage.keepPlaying")
	}
	return Encode(struct {
		Type    string       `json:"type"`
		OK      bool         `json:"ok"`
		Message string       `json:"message"`
		Phrase  words.Phrase `json:"phrase"`
	}{"storage", ok, words.English().Render(phrase), phrase})
}

// A RankingRow is one row of a ranking event. Many viewers' events share it.
type RankingRow = []byte

// Rank encodes a row.
func Rank(r room.Rank) RankingRow {
	row := []any{r.Racer, r.Place, r.Moves, r.Distance, r.Name}
	if r.Boards > 0 {
		row = append(row, r.Boards)
	}
	return Encode(row)
}

// Counts are of a whole room's racers.
type Counts struct {
	Racers    int `json:"racerCount"`
	Connected int `json:"connected"`
	Entrants  int `json:"entrants"`
	Racing    int `json:"racing"`
	Finished  int `json:"finished"`
}

// RankingStart begins a ranking event, for any number of viewers.
func RankingStart(counts Counts) []byte {
	return bytes.TrimSuffix(Encode(struct {
		Type string `json:"type"`
		Counts
		Rows [0]RankingRow `json:"ranking"`
	}{Type: "ranking", Counts: counts}), []byte(EndOfList))
}

// Ranking gives some of a ranking's rows. Each viewer in a big room has its own, so it only joins them.
func Ranking(start []byte, some []RankingRow) []byte {
	return slices.Concat(start, bytes.Join(some, []byte{','}), []byte(EndOfList))
}

// A moves event is put together for each viewer in each tick, so it is written straight into a buffer.

// AppendMovesStart begins a moves event, which its entries and EndOfList complete.
func AppendMovesStart(b []byte, round int) []byte {
	return append(appendInt(append(b, `{"type":"moves","round":`...), round), `,"moves":[`...)
}

// AppendMove writes a Moved event as an entry of a moves event.
func AppendMove(b []byte, e room.Event) []byte {
	b = append(appendInt(append(b, '['), e.Racer), ',')
	b = append(appendInt(b, e.N), ',', '"')
	b = append(append(b, e.Letters...), '"', ',', '[')
	for i, at := range e.Times {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendInt(b, at)
	}
	return append(b, ']', ']')
}

// EndOfList ends a moves event.
const EndOfList = "]}"

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }
