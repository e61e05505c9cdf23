// Command floor is the least that a server on coder/websocket can do: it reads the racers' frames
// without looking at them, and each tick writes every viewer who is due one a ready-made frame of
// the size that sliderace would send. It also has a bare echo.
package main

import (
	"context"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/bench/internal/game"
)

type viewer struct {
	conn *websocket.Conn
	seat int
}

type room struct {
	mu      sync.Mutex
	viewers []viewer
	moved   []int // this tick's frames, by racer
	total   int
}

type floor struct {
	mu     sync.Mutex
	byName map[string]*room
	rooms  []*room

	// The rest belongs to the ticking goroutine.
	frames map[int][]byte // by the number of moves
	moved  []int
}

func main() {
	f := &floor{byName: make(map[string]*room), frames: make(map[int][]byte)}
	http.HandleFunc("/readyz", func(http.ResponseWriter, *http.Request) {})
	http.HandleFunc("/ws", f.join)
	http.HandleFunc("/echo", echo)
	go func() {
		for range time.Tick(game.Delay) {
			f.mu.Lock()
			rooms := f.rooms
			f.mu.Unlock()
			for _, r := range rooms {
				f.flush(r)
			}
		}
	}()
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], nil))
}

func (f *floor) join(w http.ResponseWriter, req *http.Request) {
	query := req.URL.Query()
	seat, _ := strconv.Atoi(query.Get("seat"))
	racers, _ := strconv.Atoi(query.Get("racers"))
	conn, err := websocket.Accept(w, req, nil)
	if err != nil {
		return
	}
	f.mu.Lock()
	r := f.byName[query.Get("room")]
	if r == nil {
		r = &room{moved: make([]int, racers)}
		f.byName[query.Get("room")], f.rooms = r, append(f.rooms, r)
	}
	f.mu.Unlock()
	r.mu.Lock()
	r.viewers = append(r.viewers, viewer{conn, seat})
	r.mu.Unlock()
	go r.read(conn, seat) // returning frees the handler's stack
}

func (r *room) read(conn *websocket.Conn, seat int) {
	defer func() { _ = conn.CloseNow() }()
	for {
		_, frame, err := conn.Reader(context.Background())
		if err != nil {
			return
		}
		if _, err := io.Copy(io.Discard, frame); err != nil {
			return
		}
		r.mu.Lock()
		r.moved[seat]++
		r.total++
		r.mu.Unlock()
	}
}

func (f *floor) flush(r *room) {
	r.mu.Lock()
	viewers, total := r.viewers, r.total
	f.moved = append(f.moved[:0], r.moved...)
	clear(r.moved)
	r.total = 0
	r.mu.Unlock()
	if total == 0 {
		return
	}
	for _, v := range viewers {
		moves := total
		if len(f.moved) > game.SmallRoom {
			moves = 0
			for i := range game.Followed {
				moves += f.moved[(v.seat+i)%len(f.moved)]
			}
		}
		if moves > 0 {
			_ = v.conn.Write(context.Background(), websocket.MessageText, f.frame(moves)) // its reader sees any failure
		}
	}
}

func (f *floor) frame(moves int) []byte {
	if f.frames[moves] == nil {
		const entry = `[12,12,"L",[2345]]`
		f.frames[moves] = []byte(`[{"type":"moves","round":1,"moves":[` + strings.Repeat(entry+",", moves-1) + entry + `]}]`)
	}
	return f.frames[moves]
}

func echo(w http.ResponseWriter, req *http.Request) {
	conn, err := websocket.Accept(w, req, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	for {
		kind, frame, err := conn.Read(context.Background())
		if err != nil || conn.Write(context.Background(), kind, frame) != nil {
			return
		}
	}
}
