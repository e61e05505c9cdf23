package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

// A recorder talks to a hub and writes the conversation down. A script must await what each action
// causes before it takes the next, or a replay could group the changes differently.
type recorder struct {
	stage
	lines bytes.Buffer
	// loose names the fields whose values differ each time, and unsteady those that may be absent too.
	loose, unsteady []string
	secrets         []string // values and their variables, in turn
	rooms           []client.CreatedRoom
}

// times are the fields that a clock decides.
var times = []string{"ms", "serverMs", "totalMs", "durationMs", "startedAt", "at", "inMs", "leftMs", "hostAwayInMs", "playedAt", "expiresAt",
	"closesAt", "closedAt", "begunAt", "elapsedMs", "times", "averageMs"}

func newRecorder(t *testing.T, site *hubtest.Site) *recorder {
	return &recorder{stage: newStage(t, site), secrets: []string{site.URL, "<site>"}}
}

// conversation has the rooms' codes and tokens as they are. withVariables suits any hub.
func (r *recorder) conversation() []byte { return r.lines.Bytes() }

func (r *recorder) withVariables() []byte {
	return []byte(strings.NewReplacer(r.secrets...).Replace(r.lines.String()))
}

func (r *recorder) noteSecret(kind, value string) {
	if value != "" && !slices.Contains(r.secrets, value) {
		r.secrets = append(r.secrets, value, fmt.Sprintf("<%s %d>", kind, len(r.secrets)/2))
	}
}

func (r *recorder) write(s step) {
	encoder := json.NewEncoder(&r.lines)
	encoder.SetEscapeHTML(false)
	must(r.t, encoder.Encode(s))
}

// blur copies a value without what a replay could not expect again. A message's wording is for
// people, and may get better; so may the phrases that it is made from.
func (r *recorder) blur(key string, value any, loose bool) any {
	loose = loose || key == "message" || slices.Contains(r.loose, key)
	switch value := value.(type) {
	case object:
		blurred := object{}
		for key, field := range value {
			if !slices.Contains(r.unsteady, key) && key != "phrase" && key != "flagPhrases" {
				blurred[key] = r.blur(key, field, false)
			}
		}
		return blurred
	case []any:
		blurred := make([]any, len(value))
		for i, element := range value {
			if key == "moves[]" && i == 3 {
				blurred[i] = r.blur("at", element, false)
			} else {
				blurred[i] = r.blur(key+"[]", element, loose)
			}
		}
		return blurred
	case float64:
		if loose {
			return anyNumber
		}
	case string:
		if loose {
			return anyText
		}
	}
	return value
}

func (r *recorder) convert(from, into any) {
	data, err := json.Marshal(from)
	must(r.t, err)
	must(r.t, json.Unmarshal(data, into))
}

// ask makes a request, whose answer must have the given status.
func (r *recorder) ask(want int, route, bearer, body string) any {
	r.t.Helper()
	status, media, answer := r.request(route, bearer, body)
	if status != want {
		r.t.Fatalf("%s: got %d %v, want %d", route, status, answer, want)
	}
	r.write(step{Ask: route, Bearer: bearer, Body: body, Status: status, Media: media, Answer: r.blur("", answer, false)})
	return answer
}

func (r *recorder) create(settings string) (created client.CreatedRoom) {
	r.t.Helper()
	created, _ = r.createBy("POST /api/rooms", settings)
	return created
}

// createBy also gives the token of a challenge's sender.
func (r *recorder) createBy(route, body string) (created client.CreatedRoom, token string) {
	r.t.Helper()
	answer := r.ask(201, route, "", body)
	r.convert(answer, &created)
	token, _ = answer.(object)["token"].(string)
	r.noteSecret("room", created.Code)
	r.noteSecret("hostToken", created.HostToken)
	r.noteSecret("token", token)
	r.rooms = append(r.rooms, created)
	return created, token
}

// hello opens a socket and says hello, with more members of that JSON object.
func (r *recorder) hello(who, code, members string, args ...any) {
	r.dial(who, code)
	r.write(step{Who: who, Opens: code})
	r.send(who, `{"type":"hello",`+members+`}`, args...)
}

// seat joins a racer under its own name, and returns its token.
func (r *recorder) seat(who, code string) string {
	r.t.Helper()
	r.hello(who, code, `"role":"racer","name":%q,"key":%q`, who, "the key of "+who)
	return r.get(who, "welcome").Token
}

func (r *recorder) host(who string, created client.CreatedRoom) {
	r.t.Helper()
	r.hello(who, created.Code, `"role":"spectator","hostToken":%q`, created.HostToken)
	r.get(who, "welcome")
}

func (r *recorder) send(who, format string, args ...any) {
	frame := fmt.Appendf(nil, format, args...)
	r.sockets[who].SendRaw(websocket.MessageText, frame)
	r.write(step{Who: who, Sends: frame})
}

func (r *recorder) drop(who string) {
	r.sockets[who].Drop()
	r.write(step{Who: who, Drops: true})
}

// get awaits an event whose JSON, with its keys in order, holds each of the texts.
func (r *recorder) get(who, kind string, texts ...string) (e client.Event) {
	r.t.Helper()
	event, err := r.await(who, kind, func(event object) (lacking []string) {
		data, _ := json.Marshal(event)
		for _, text := range texts {
			if !bytes.Contains(data, []byte(text)) {
				lacking = append(lacking, fmt.Sprintf("%s lacks %s", data, text))
			}
		}
		return lacking
	})
	must(r.t, err)
	r.convert(event, &e)
	if kind == "welcome" {
		r.sockets[who].Welcome = e
		r.noteSecret("token", e.Token)
	}
	r.write(step{Who: who, Gets: r.blur("", event, false).(object)})
	return e
}

func (r *recorder) refused(who, code string) {
	r.t.Helper()
	r.get(who, "error", `"code":"`+code+`"`)
}

func (r *recorder) dismissed(who, code string) {
	r.t.Helper()
	r.refused(who, code)
	r.write(step{Who: who, ClosedBy: r.sockets[who].AwaitClose()})
}

// move sends letters after n others, and awaits their acknowledgement. Unless from is 0, the racer
// claims to have played one a millisecond from then on.
func (r *recorder) move(who string, round, n int, letters string, from int) {
	r.t.Helper()
	frame := object{"type": "move", "round": round, "n": n, "moves": letters}
	if from != 0 {
		at := make([]int, len(letters))
		for i := range at {
			at[i] = from + i
		}
		frame["at"] = at
	}
	data, _ := json.Marshal(frame)
	r.send(who, "%s", data)
	r.get(who, "moves", fmt.Sprintf(`[%d,%d,%q,`, r.sockets[who].Welcome.You, n, letters))
}
