package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"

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

// event writes an object of the given type, from alternating names and values. A nil value is left out.
func event(kind string, fields ...any) []byte {
	var object bytes.Buffer
	values := json.NewEncoder(&object)
	object.WriteString(`{"type":"` + kind + `"`)
	for i := 0; i < len(fields); i += 2 {
		if fields[i+1] == nil {
			continue
		}
		object.WriteString(`,"` + fields[i].(string) + `":`)
		if err := values.Encode(fields[i+1]); err != nil {
			panic(fmt.Sprintf("wire: cannot encode %T: %v", fields[i+1], err))
		}
		object.Truncate(object.Len() - len("\n"))
	}
	object.WriteByte('}')
	return object.Bytes()
}

// unlessZero makes a field optional.
func unlessZero[T comparable](v T) any {
	if v == *new(T) {
		return nil
	}
	return v
}

func unlessEmpty[T any](list []T) any {
	if len(list) == 0 {
		return nil
	}
	return list
}

// Frame makes a frame of one event.
func Frame(event []byte) []byte { return append(append([]byte{'['}, event...), ']') }

// Welcome gives a viewer a snapshot to start over from.
func Welcome(v room.Viewer, token string, snapshot room.Snapshot) []byte {
	return event("welcome", "you", unlessZero(v.Racer), "token", unlessZero(token), "host", unlessZero(v.Host), "room", snapshot)
}

// Header replaces all of a viewer's snapshot but its racers and results.
func Header(h room.Header) []byte { return event("room", "room", h) }

// Racers adds, replaces and drops racers.
func Racers(count int, racers []room.Racer, gone []int) []byte {
	return event("racers", "racerCount", count, "racers", unlessEmpty(racers), "gone", unlessEmpty(gone))
}

// Countdown announces the round that the header is counting down to.
func Countdown(h room.Header) []byte { return event("countdown", "round", h.Round, "inMs", h.InMs) }

// Go releases the board of the header's round.
func Go(h room.Header) []byte {
	return event("go", "round", h.Round, "seed", h.Race.Seed, "tiles", h.Race.Scramble)
}

// Finish announces a Finished event.
func Finish(round int, e room.Event) []byte {
	return event("finish", "round", round, "racer", e.Racer, "ms", e.Ms, "moves", e.N, "place", e.Place)
}

// Over gives a round's results.
func Over(round int, results []room.Result) []byte {
	return event("over", "round", round, "results", append([]room.Result{}, results...))
}

// Error tells one viewer of a refusal.
func Error(refusal *room.Error) []byte {
	return event("error", "code", refusal.Code, "message", refusal.Message, "final", unlessZero(refusal.Final()))
}

// Pong answers a ping.
func Pong(t float64) []byte { return event("pong", "t", unlessZero(t)) }

// Storage says that the server has lost its storage, or has it back.
func Storage(ok bool) []byte {
	message := "The server is saving again."
	if !ok {
		message = "The server cannot save right now. Keep playing: your moves will count when it can."
	}
	return event("storage", "ok", ok, "message", message)
}

// The events below leave every tick, so they are written straight into a buffer.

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

// AppendRankingStart begins a ranking event, which its rows and EndOfList complete.
func AppendRankingStart(b []byte, racers, finished int) []byte {
	b = appendInt(append(b, `{"type":"ranking","racerCount":`...), racers)
	return append(appendInt(append(b, `,"finished":`...), finished), `,"ranking":[`...)
}

// RankingRow is one row of a ranking event.
func RankingRow(r room.Rank) []byte {
	b := []byte{'['}
	for _, n := range [...]int{r.Racer, r.Place, r.Moves, r.Distance} {
		b = append(appendInt(b, n), ',')
	}
	return append(append(b, Encode(r.Name)...), ']')
}

// EndOfList ends a moves or ranking event.
const EndOfList = "]}"

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }
