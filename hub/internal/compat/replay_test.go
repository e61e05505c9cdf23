package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

// A step is one line of a conversation: a request with its answer, or one thing that a socket does.
type step struct {
	Ask    string `json:"ask,omitempty"`
	Bearer string `json:"bearer,omitempty"`
	Body   string `json:"body,omitempty"`
	Status int    `json:"status,omitempty"`
	Media  string `json:"media,omitempty"`
	Answer any    `json:"answer,omitempty"`

	Who      string               `json:"who,omitempty"`
	Opens    string               `json:"opens,omitempty"`
	Sends    json.RawMessage      `json:"sends,omitempty"`
	Drops    bool                 `json:"drops,omitempty"`
	Gets     object               `json:"gets,omitempty"`
	ClosedBy websocket.StatusCode `json:"closedBy,omitempty"`
}

type object = map[string]any

func parseSteps(t *testing.T, conversation []byte) (steps []step) {
	t.Helper()
	for line := range bytes.Lines(conversation) {
		var s step
		must(t, json.Unmarshal(line, &s))
		steps = append(steps, s)
	}
	return steps
}

// A stage is a hub and the sockets that a conversation has opened to it.
type stage struct {
	t       *testing.T
	site    *hubtest.Site
	sockets map[string]*socket
}

type socket struct {
	*hubtest.Conn
	passed int // events
}

func newStage(t *testing.T, site *hubtest.Site) stage { return stage{t, site, map[string]*socket{}} }

func (s stage) dial(who, code string) { s.sockets[who] = &socket{Conn: s.site.Dial(code)} }

func (s stage) request(route, bearer, body string) (status int, media string, answer any) {
	s.t.Helper()
	got := s.site.Ask(route, bearer, body)
	if media, _, _ = mime.ParseMediaType(got.Header.Get("Content-Type")); media == "application/json" {
		must(s.t, json.Unmarshal(got.Body, &answer))
	}
	return got.Status, media, answer
}

// await passes over events up to one of the given type with which differ finds nothing wrong. How
// events are grouped into frames, and which others come between them, is not promised.
func (s stage) await(who string, kind any, differ func(event object) []string) (object, error) {
	socket, faults := s.sockets[who], ""
	poll := time.NewTicker(5 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(hubtest.Patience); time.Now().Before(deadline); <-poll.C {
		if len(socket.Events()) == socket.passed {
			continue
		}
		for _, event := range socket.rawEvents(s.t)[socket.passed:] {
			socket.passed++
			switch event["type"] {
			case kind:
				differences := differ(event)
				if differences == nil {
					return event, nil
				}
				faults += "\n" + strings.Join(differences, "; ")
			case "error":
				return nil, fmt.Errorf("%s got %v in place of %v%s", who, event, kind, faults)
			}
		}
	}
	return nil, fmt.Errorf("%s got no %v that fits%s", who, kind, faults)
}

func (s *socket) rawEvents(t *testing.T) (events []object) {
	for frames := json.NewDecoder(strings.NewReader(s.Transcript())); frames.More(); {
		var frame []object
		must(t, frames.Decode(&frame))
		events = append(events, frame...)
	}
	return events
}

// replay does what the conversation's clients did, and expects what they got.
func replay(t *testing.T, site *hubtest.Site, path string) {
	s, known := newStage(t, site), bindings{"<site>": site.URL}
	for i, recorded := range parseSteps(t, read(t, path)) {
		if err := s.repeat(recorded, known); err != nil {
			t.Fatalf("%s:%d: %v", path, i+1, err)
		}
	}
}

func (s stage) repeat(was step, known bindings) (err error) {
	switch {
	case was.Ask != "":
		status, media, answer := s.request(known.fill(was.Ask), known.fill(was.Bearer), known.fill(was.Body))
		if status != was.Status || media != was.Media {
			return fmt.Errorf("%s: got %d %s %v, want %d %s", was.Ask, status, media, answer, was.Status, was.Media)
		}
		if differences := known.compare("answer", was.Answer, answer); differences != nil {
			return fmt.Errorf("%s: %s", was.Ask, strings.Join(differences, "; "))
		}
	case was.Opens != "":
		s.dial(was.Who, known.fill(was.Opens))
	case was.Sends != nil:
		s.sockets[was.Who].SendRaw(websocket.MessageText, []byte(known.fill(string(was.Sends))))
	case was.Drops:
		s.sockets[was.Who].Drop()
	case was.Gets != nil:
		_, err = s.await(was.Who, was.Gets["type"], func(event object) []string { return known.compare("event", was.Gets, event) })
	default:
		if code := s.sockets[was.Who].AwaitClose(); code != was.ClosedBy {
			return fmt.Errorf("%s was closed by %d, want %d", was.Who, code, was.ClosedBy)
		}
	}
	return err
}
