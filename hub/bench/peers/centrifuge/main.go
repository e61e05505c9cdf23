// Command centrifuge plays the benchmark's game on the centrifuge library. A small room is a
// channel; in a big one each racer has a channel, and is subscribed to those that it follows.
package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/centrifugal/centrifuge"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

// A move arrives as n (2 bytes), letter (1) and time (4), and is published with the racer (2) first.
const moveBytes = 7

type place struct{ room, seat, racers int }

type placeKey struct{}

// A room is its racers' boards. centrifuge calls for each client from a goroutine of its own.
type room struct {
	mu     sync.Mutex
	boards []*game.Board
}

var rooms sync.Map

// roomChannel carries the starts and ends of rounds.
func (p place) roomChannel() string { return fmt.Sprint(p.room) }

// channel carries the moves of the racer so many seats on.
func (p place) channel(offset int) string {
	if p.racers <= game.SmallRoom {
		return p.roomChannel()
	}
	return fmt.Sprint(p.room, ":", (p.seat+offset)%p.racers)
}

func main() {
	node, err := centrifuge.New(centrifuge.Config{})
	if err != nil {
		log.Fatal(err)
	}
	node.OnConnecting(admit)
	node.OnConnect(func(client *centrifuge.Client) { race(node, client) })
	if err := node.Run(); err != nil {
		log.Fatal(err)
	}
	http.HandleFunc("/readyz", func(http.ResponseWriter, *http.Request) {})
	http.Handle("/ws", centrifuge.NewWebsocketHandler(node, centrifuge.WebsocketConfig{
		ReadBufferSize:     512,
		UseWriteBufferPool: true,
		// Its documentation advises this for mostly idle connections, and only for those.
		ProcessCommandsOffReadLoop: os.Getenv("BENCH_IDLE") != "",
	}))
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], nil))
}

func admit(ctx context.Context, e centrifuge.ConnectEvent) (centrifuge.ConnectReply, error) {
	var p place
	if _, err := fmt.Sscan(string(e.Data), &p.room, &p.seat, &p.racers); err != nil {
		return centrifuge.ConnectReply{}, centrifuge.DisconnectBadRequest
	}
	channels := map[string]centrifuge.SubscribeOptions{p.roomChannel(): {}}
	for offset := range game.Followed {
		channels[p.channel(offset)] = centrifuge.SubscribeOptions{}
	}
	return centrifuge.ConnectReply{
		Context:            context.WithValue(ctx, placeKey{}, p),
		Credentials:        &centrifuge.Credentials{},
		Subscriptions:      channels,
		WriteDelay:         game.Delay,
		WriteWithTimer:     true,
		MaxMessagesInFrame: -1,
		ReplyWithoutQueue:  true,
		PingPongConfig:     &centrifuge.PingPongConfig{PingInterval: 20 * time.Second, PongTimeout: 15 * time.Second},
	}, nil
}

func race(node *centrifuge.Node, client *centrifuge.Client) {
	p := client.Context().Value(placeKey{}).(place)
	if p.seat >= p.racers {
		return
	}
	known, _ := rooms.LoadOrStore(p.room, new(room))
	r, own := known.(*room), p.channel(0)
	client.OnMessage(func(e centrifuge.MessageEvent) {
		channel, news := own, r.play(p, e.Data)
		if news == nil {
			client.Disconnect(centrifuge.DisconnectBadRequest)
			return
		}
		if len(e.Data) != moveBytes {
			channel = p.roomChannel()
		}
		if _, err := node.Publish(channel, news); err != nil {
			log.Print(err)
		}
	})
}

// play gives what to publish of a racer's message, or nil if it is wrong.
func (r *room) play(p place, message []byte) (news []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case string(message) == "start":
		r.boards = make([]*game.Board, p.racers)
		for seat := range r.boards {
			r.boards[seat] = game.NewBoard()
		}
		news, _ = json.Marshal(map[string]any{"go": r.boards[0].Tiles()}) // numbers always encode
	case string(message) == "end":
		news, _ = json.Marshal(map[string]any{"over": game.Results(r.boards)})
	case len(message) == moveBytes && r.boards[p.seat].Move(int(binary.LittleEndian.Uint16(message)), message[2]):
		news = append(binary.LittleEndian.AppendUint16(make([]byte, 0, 2+moveBytes), uint16(p.seat)), message...)
	}
	return news
}
