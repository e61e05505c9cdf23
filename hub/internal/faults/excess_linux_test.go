package faults

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/room"
)

const excessFor = 6 * time.Second

// An excess is the most that one room's clients can ask within the limits. It returns when ctx ends.
type excess func(ctx context.Context, e *excessive)

// BenchmarkExcess measures what one room's excess costs the server and another room. Each delay is
// given as a share of what is allowed: twice its quiet time, plus 50 ms.
func BenchmarkExcess(b *testing.B) {
	for _, store := range []string{"embedded", "redis"} {
		var e excessive
		args, _ := forgeRooms(b, store, func(f forge) {
			e.lesson, e.long, e.wide = f.room(28, 3, 100), f.room(100, 1, 20_000), f.room(1000, 500, 2)
		})
		for _, c := range []struct {
			name string
			run  excess
		}{
			{"settings", changeSettings},
			{"previews", previewLists},
			{"unread-replays", leaveReplaysUnread},
			{"qr-codes", func(ctx context.Context, e *excessive) {
				e.crowd(ctx, 500, "GET", "/r/"+e.long.Code+"/qr.svg", "", nil)
			}},
			{"replays", func(ctx context.Context, e *excessive) {
				e.crowd(ctx, 50, "GET", "/api/rooms/"+e.long.Code+"/rounds/1", "", nil)
			}},
			{"workbooks", func(ctx context.Context, e *excessive) {
				e.crowd(ctx, 50, "GET", "/api/rooms/"+e.wide.Code+"/results?format=xlsx", e.wide.HostToken, nil)
			}},
		} {
			b.Run(store+"/"+c.name, func(b *testing.B) {
				e.B, e.in, e.outcomes = b, serve(b, args...), map[string]int{}
				e.measure(c.run)
			})
		}
	}
}

type excessive struct {
	*testing.B
	in                 *instance
	lesson, long, wide client.CreatedRoom

	mu       sync.Mutex
	outcomes map[string]int
}

func (e *excessive) measure(run excess) {
	move := e.bystander()
	export := func() {
		if status, body := e.in.request("GET", "/api/rooms/"+e.lesson.Code+"/results?format=xlsx", e.lesson.HostToken); status != http.StatusOK {
			e.Errorf("another room's export: %d %.200s", status, body)
		}
	}
	var quietMove, quietExport time.Duration
	for _, length := range []time.Duration{time.Second, 4 * time.Second} { // the first warms up
		quiet, cancel := context.WithTimeout(e.Context(), length)
		quietMove, quietExport = timeBoth(quiet, move, export)
		cancel()
	}

	before := e.in.memory()
	ctx, cancel := context.WithCancel(e.Context())
	var running sync.WaitGroup
	running.Go(func() {
		limit, stop := context.WithTimeout(ctx, excessFor)
		defer stop()
		run(limit, e)
		cancel()
	})
	peak := before
	running.Go(func() {
		for look := time.Tick(20 * time.Millisecond); ctx.Err() == nil; <-look {
			peak = max(peak, e.in.memory())
		}
	})
	busyMove, busyExport := timeBoth(ctx, move, export)
	running.Wait()

	e.ReportMetric(0, "ns/op")
	e.ReportMetric(float64(peak-before)/1e6, "MB-added")
	e.ReportMetric(float64(busyMove)/float64(2*quietMove+50*time.Millisecond), "move/allowed")
	e.ReportMetric(float64(busyExport)/float64(2*quietExport+50*time.Millisecond), "export/allowed")
	e.Logf("move %v, from %v; export %v, from %v; the excess got %v", busyMove, quietMove, busyExport, quietExport, e.outcomes)
}

// timeBoth does each again and again, and gives the times that 95 in 100 were within.
func timeBoth(ctx context.Context, first, second func()) (time.Duration, time.Duration) {
	var p95 [2]time.Duration
	var both sync.WaitGroup
	for i, do := range []func(){first, second} {
		both.Go(func() {
			var times []time.Duration
			for ; ctx.Err() == nil; time.Sleep(110 * time.Millisecond) { // which leaves a room quiet
				began := time.Now()
				do()
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			p95[i] = times[len(times)*95/100].Round(100 * time.Microsecond)
		})
	}
	both.Wait()
	return p95[0], p95[1]
}

// bystander starts a race in another room, and returns what makes a move and waits for its answer.
func (e *excessive) bystander() (move func()) {
	created, err := client.Server{URL: e.in.url}.CreateRoom(e.Context(), map[string]any{"width": 3, "height": 3, "countdownSeconds": 1})
	must(e, err)
	ada, err := client.Join(e.Context(), created.URL, client.Options{Name: "Ada", HostToken: created.HostToken})
	must(e, err)
	e.Cleanup(ada.Close)
	must(e, ada.Start("a"))
	must(e, ada.Wait(e.Context(), func(s room.Snapshot) bool { return s.Phase == room.Racing }))
	moves := 0
	return func() {
		moves += 2
		if err := cmp.Or(ada.Move("LR"), ada.Wait(e.Context(), func(s room.Snapshot) bool { return s.Racers[0].Moves == moves })); err != nil {
			e.Error(err)
		}
	}
}

// memory is the process's own, without the pages of the data file, which the kernel can take back.
func (in *instance) memory() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", in.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	var kilobytes int
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes << 10
}

func (e *excessive) note(outcome string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.outcomes[outcome]++
}

// crowd makes so many requests at once. Each is made again, after the wait that a refusal asks for,
// until ctx ends; the last ones are let finish.
func (e *excessive) crowd(ctx context.Context, size int, method, path, token string, body []byte) {
	web := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: size, ExpectContinueTimeout: time.Minute}}
	defer web.CloseIdleConnections()
	var all sync.WaitGroup
	for range size {
		all.Go(func() {
			for ctx.Err() == nil {
				request, _ := http.NewRequest(method, e.in.url+path, bytes.NewReader(body))
				request.Header.Set("Authorization", "Bearer "+token)
				if body != nil {
					request.Header.Set("Expect", "100-continue") // or sending would take the cores that the server needs
				}
				response, err := web.Do(request)
				if err == nil {
					_, err = io.Copy(io.Discard, response.Body)
					_ = response.Body.Close()
				}
				if err != nil {
					e.note("broken")
					return
				}
				if e.note(response.Status); response.StatusCode == http.StatusTooManyRequests {
					time.Sleep(time.Second + rand.N(time.Second))
				}
			}
		})
	}
	all.Wait()
}

func previewLists(ctx context.Context, e *excessive) {
	list := []byte("Name,Remarks\n")
	for n := range 1000 {
		list = fmt.Appendf(list, "%s,%s\n", room.FriendlyName(uint64(n)), strings.Repeat("word ", 400))
	}
	e.crowd(ctx, 1000, "POST", "/api/rooms/"+e.long.Code+"/roster/preview", e.long.HostToken, list)
}

func leaveReplaysUnread(ctx context.Context, e *excessive) {
	for range 300 {
		conn, err := net.Dial("tcp", e.in.addr)
		if err != nil {
			e.Error(err)
			return
		}
		defer conn.Close()
		fmt.Fprintf(conn, "GET /api/rooms/%s/rounds/1 HTTP/1.1\r\nHost: a\r\n\r\n", e.long.Code)
	}
	<-ctx.Done()
}

// changeSettings has 40 hosts change a long plan as often as they may, before 1,000 who do not read.
func changeSettings(ctx context.Context, e *excessive) {
	plan := slices.Repeat([]any{map[string]int{"width": 10, "height": 10, "limitSeconds": 7200}}, 50)
	created, err := client.Server{URL: e.in.url}.CreateRoom(ctx, map[string]any{"plan": plan})
	var hosts []*websocket.Conn
	for n := 0; n < 1040 && err == nil; n++ {
		var ws *websocket.Conn
		if ws, _, err = websocket.Dial(e.Context(), e.in.url+"/ws/"+created.Code, nil); err != nil { //nolint:bodyclose // the library does
			break
		}
		defer func() { _ = ws.CloseNow() }()
		hello := `{"type":"hello","role":"spectator"}`
		if n >= 1000 {
			hosts, hello = append(hosts, ws), `{"type":"hello","role":"spectator","hostToken":"`+created.HostToken+`"}`
		}
		err = ws.Write(e.Context(), websocket.MessageText, []byte(hello))
	}
	if err != nil {
		e.Error(err)
	}
	for n := 0; ctx.Err() == nil; n++ {
		for _, host := range hosts {
			_ = host.Write(e.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"settings","settings":{"limitSeconds":%d}}`, n+1))
		}
		if n >= 90 {
			time.Sleep(50 * time.Millisecond)
		}
	}
}

// BenchmarkOpening measures how much longer a room takes to open for having played many rounds, with
// Redis on loopback and 10 ms away.
func BenchmarkOpening(b *testing.B) {
	rooms := map[int][]client.CreatedRoom{}
	_, server := forgeRooms(b, "redis", func(f forge) {
		for range 9 {
			for _, rounds := range []int{1, 40, 500} {
				rooms[rounds] = append(rooms[rounds], f.room(28, rounds, 100))
			}
		}
	})
	for _, distance := range []time.Duration{0, 10 * time.Millisecond} {
		b.Run(distance.String(), func(b *testing.B) {
			proxy := redistest.StartProxy(b, server.Addr)
			proxy.SetDelay(distance)
			in, times := serve(b, "--redis", proxy.URL), map[int][]time.Duration{}
			for i := range 9 {
				for rounds := range rooms {
					began := time.Now()
					if status, body := in.request("GET", "/api/rooms/"+rooms[rounds][i].Code, ""); status != http.StatusOK {
						b.Fatalf("%d rounds: %d %s", rounds, status, body)
					}
					times[rounds] = append(times[rounds], time.Since(began))
					time.Sleep(400 * time.Millisecond) // for its rounds to be copied
				}
			}
			median := func(rounds int) float64 { return slices.Sorted(slices.Values(times[rounds]))[4].Seconds() * 1e3 }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(1), "ms-for-1")
			b.ReportMetric(median(40)/median(1), "40/1")
			b.ReportMetric(median(500)/median(1), "500/1")
		})
	}
}
