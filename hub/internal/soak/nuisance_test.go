package soak

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

func (m *match) dial(ctx context.Context, random *rand.Rand) (*websocket.Conn, error) {
	m.joins.Add(1)
	ws, _, err := websocket.Dial(ctx, m.anySite(random)+"/ws/"+m.Code, &websocket.DialOptions{HTTPClient: web}) //nolint:bodyclose // the library does
	return ws, err
}

// readUntil reads events up to one of the given type, or with none up to the close.
func readUntil(ctx context.Context, ws *websocket.Conn, kind string) (client.Event, error) {
	for {
		_, frame, err := ws.Read(ctx)
		var events []client.Event
		if err == nil && kind != "" {
			err = json.Unmarshal(frame, &events)
		}
		if err != nil {
			return client.Event{}, err
		}
		if i := slices.IndexFunc(events, func(e client.Event) bool { return e.Type == kind }); i >= 0 {
			return events[i], nil
		}
	}
}

// passBy opens sockets that each say one thing, or nothing, and vanish without reading the answer.
func (m *match) passBy(ctx context.Context, random *rand.Rand) error {
	for _, frame := range []string{
		"", `{"type":"hello","role":"spectator"}`, `{"type":"hello","role":"racer","name":"Racer 2"}`,
		strings.Repeat(" ", wire.MaxFrameBytes+1),
	} {
		ws, err := m.dial(ctx, random)
		if err != nil {
			return err
		}
		if frame != "" {
			err = ws.Write(ctx, websocket.MessageText, []byte(frame))
		}
		_ = ws.CloseNow()
		if err != nil {
			return err
		}
	}
	return nil
}

// A flooder has a seat in a round, and sends far too much, of which two moves count.
type flooder struct {
	*match
	ws        *websocket.Conn
	id, round int
}

func (m *match) seatFlooder(ctx context.Context, round int) (*flooder, error) {
	ws, err := m.dial(ctx, m.random)
	if err != nil {
		return nil, err
	}
	err = ws.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"type":"hello","role":"racer","name":"Flooder %d"}`, round))
	welcome, unwelcome := readUntil(ctx, ws, "welcome")
	return &flooder{m, ws, welcome.You, round}, errors.Join(err, unwelcome)
}

// flood goes on until the server cuts it off. The host then removes it, so that the round can end.
func (f *flooder) flood(ctx context.Context) error {
	defer func() { _ = f.ws.CloseNow() }()
	released, err := readUntil(ctx, f.ws, "go")
	if err != nil {
		return err
	}
	thereAndBack := "DU"
	if slices.Index(released.Tiles, 0) < len(released.Tiles)/boardHeight {
		thereAndBack = "UD"
	}
	move := func(n int, letters string) string {
		return fmt.Sprintf(`{"type":"move","round":%d,"n":%d,"moves":%q}`, f.round, n, letters)
	}
	frames := []string{move(0, thereAndBack), move(2, "UUU"), move(9, "L"), `{"type":"ping"}`, `{"type":"end"}`, `{"type":`}

	// It waits to see its moves count, since the host's removal could otherwise overtake them.
	if err := f.ws.Write(ctx, websocket.MessageText, []byte(frames[0])); err != nil {
		return err
	}
	if err := f.host.Wait(ctx, hasMoved(f.id)); err != nil {
		return err
	}
	f.moves.Add(int64(len(thereAndBack)))

	if err := f.sendUntilClosed(ctx, frames); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
		return fmt.Errorf("it was not cut off for flooding: %w", err)
	}
	f.floods.Add(1)
	return f.host.Send(map[string]any{"type": "remove", "racer": f.id})
}

func hasMoved(id int) func(room.Snapshot) bool {
	return func(s room.Snapshot) bool {
		return slices.ContainsFunc(s.Racers, func(r room.Racer) bool { return r.ID == id && r.Moves > 0 })
	}
}

// sendUntilClosed sends a hundred times the frames that are allowed.
func (f *flooder) sendUntilClosed(ctx context.Context, frames []string) error {
	closed := make(chan error, 1)
	go func() {
		_, err := readUntil(ctx, f.ws, "")
		closed <- err
	}()
	pace := time.NewTicker(10 * time.Millisecond)
	defer pace.Stop()
	for {
		select {
		case err := <-closed:
			return err
		case <-pace.C:
		}
		for i := range 100 {
			_ = f.ws.Write(ctx, websocket.MessageText, []byte(frames[i%len(frames)])) // a failure shows in the reading
		}
	}
}
