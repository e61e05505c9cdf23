package driver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

// Sliderace speaks the protocol of docs/protocol.md. The first racer of a room is its host.
type Sliderace struct {
	// Settings are more members of a room's, each after a comma.
	Settings string
}

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: roomsAtOnce}, Timeout: patience}

func post(ctx context.Context, url, body string, answer any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := web.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= 300 {
		return fmt.Errorf("POST %s: %s: %.200q", url, response.Status, text)
	}
	return json.Unmarshal(text, answer)
}

func (p Sliderace) open(ctx context.Context, base string, r *room) error {
	var made struct{ Code, HostToken string }
	settings := fmt.Sprintf(`{"width":%d,"height":%[1]d,"countdownSeconds":1%s}`, game.Side, p.Settings)
	if err := post(ctx, base+"/api/rooms", settings, &made); err != nil {
		return err
	}
	r.hostToken = made.HostToken
	for _, s := range r.seats {
		s.path = "/ws/" + made.Code
	}
	return nil
}

func (Sliderace) greet(c *Crowd, s *seat) {
	hello := fmt.Sprintf(`{"type":"hello","role":"racer","name":"Racer %d"}`, s.index)
	switch {
	case s.index == 0:
		hello = fmt.Sprintf(`{"type":"hello","role":"racer","name":"Host","hostToken":%q}`, s.room.hostToken)
	case s.index >= s.room.racers:
		hello = `{"type":"hello","role":"spectator"}`
	}
	c.send(s, opText, []byte(hello))
}

func (Sliderace) start(c *Crowd, r *room) {
	if r.racers > game.SmallRoom {
		for i, s := range r.seats[:r.racers] {
			c.send(s, opText, fmt.Appendf(nil, `{"type":"follow","racers":[%d,%d]}`, r.seats[(i+1)%r.racers].id, r.seats[(i+2)%r.racers].id))
		}
	}
	c.send(r.seats[0], opText, []byte(`{"type":"start"}`))
}

func (Sliderace) end(c *Crowd, r *room) { c.send(r.seats[0], opText, []byte(`{"type":"end"}`)) }

func (Sliderace) appendMove(b []byte, s *seat, letter byte, atMs int) (byte, []byte) {
	b = appendInt(append(b, `{"type":"move","round":`...), s.room.round)
	b = appendInt(append(b, `,"n":`...), len(s.sent))
	b = append(append(b, `,"moves":"`...), letter)
	return opText, append(appendInt(append(b, `","at":[`...), atMs), "]}"...)
}

// receive finds events by their first field. That is safe since the driver chose every name.
func (Sliderace) receive(c *Crowd, s *seat, frame []byte) {
	for {
		var found bool
		if _, frame, found = bytes.Cut(frame, []byte(`{"type":"`)); !found {
			return
		}
		switch kind, _, _ := bytes.Cut(frame, []byte(`"`)); string(kind) {
		case "moves":
			frame = c.hearEntries(s, after(frame, `"moves":[`))
		case "welcome":
			c.welcome(s, frame)
		case "go":
			var event struct{ Tiles []int }
			if err := json.NewDecoder(io.MultiReader(strings.NewReader(`{"type":"`), bytes.NewReader(frame))).Decode(&event); err != nil {
				c.fail(s, "reading go: %v", err)
			}
			c.began(s, slices.Index(event.Tiles, 0))
		case "over":
			c.ended(s)
		case "room":
			if !s.asked && bytes.Contains(frame, []byte(`"open":{`)) {
				s.asked = true
				c.send(s, opText, fmt.Appendf(nil, `{"type":"begin","round":%d}`, s.room.round))
			}
		case "error":
			c.fail(s, "%.200s", frame)
		}
	}
}

func (c *Crowd) welcome(s *seat, event []byte) {
	if s.joined {
		c.Resyncs++
		return
	}
	s.id, _ = cutInt(after(event, `"you":`))
	c.joined(s)
}

// hearEntries reads entries like [3,0,"UL",[412,530]] to the end of their list.
func (c *Crowd) hearEntries(s *seat, list []byte) (rest []byte) {
	for len(list) > 0 && list[0] == '[' {
		var id, n int
		id, list = cutInt(list[1:])
		n, list = cutInt(after(list, ","))
		list = after(list, `"`)
		c.hear(s, id, n, n+bytes.IndexByte(list, '"'))
		list = bytes.TrimPrefix(after(list, "]]"), []byte(","))
	}
	return list
}

func after(data []byte, mark string) []byte {
	_, rest, _ := bytes.Cut(data, []byte(mark))
	return rest
}

func cutInt(data []byte) (n int, rest []byte) {
	for ; len(data) > 0 && data[0]-'0' <= 9; data = data[1:] {
		n = 10*n + int(data[0]-'0')
	}
	return n, data
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }
