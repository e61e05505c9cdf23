package socket

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/sliderace/sliderace/hub/internal/limits"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// connect returns both ends of a socket. The server's is read until the test ends.
func connect(t *testing.T, serve func(http.Handler) *httptest.Server) (s *Socket, peer *websocket.Conn, ended chan string) {
	return connectOn(t, serve, newBudget().Open(limits.Client{}))
}

func newBudget() *limits.Budget {
	return limits.NewBudget(limits.Shares{Room: 1 << 20, Address: 1 << 30, All: 1 << 30})
}

func connectOn(t *testing.T, serve func(http.Handler) *httptest.Server, account limits.Account) (s *Socket, peer *websocket.Conn, ended chan string) {
	accepted, ended := make(chan *Socket, 1), make(chan string, 1)
	server := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s, err := Accept(w, r, account)
		if err != nil {
			t.Error(err)
			return
		}
		accepted <- s
		s.Discard()
		ended <- s.Release()
		close(ended)
	}))
	peer, _, err := websocket.Dial(t.Context(), server.URL, &websocket.DialOptions{HTTPClient: server.Client()}) //nolint:bodyclose // the library does
	if err != nil {
		t.Fatal(err)
	}
	peer.SetReadLimit(-1)
	t.Cleanup(func() {
		_ = peer.CloseNow()
		<-ended
		server.Close()
	})
	return <-accepted, peer, ended
}

func TestSendNeverWaitsAndFramesArriveWholeAndInOrder(t *testing.T) {
	for name, serve := range map[string]func(http.Handler) *httptest.Server{"plain": httptest.NewServer, "TLS": httptest.NewTLSServer} {
		t.Run(name, func(t *testing.T) {
			s, peer, _ := connect(t, serve)
			frame := func(n int) []byte { return bytes.Repeat(fmt.Append(nil, n, " "), n%4000) }
			sent := 0
			for ; s.Backlog() < 1<<20; sent++ { // nobody reads yet
				s.Send(frame(sent))
			}
			for n := range sent {
				if _, got, err := peer.Read(t.Context()); err != nil || !bytes.Equal(got, frame(n)) {
					t.Fatalf("frame %d of %d is %.40q (%v)", n, sent, got, err)
				}
			}
		})
	}
}

func TestFramesOfEveryLengthArriveAmongPings(t *testing.T) {
	s, peer, _ := connect(t, httptest.NewServer)
	ctx, stopPinging := context.WithCancel(t.Context())
	var pinging sync.WaitGroup
	pinging.Go(func() {
		for ctx.Err() == nil && s.ping(t.Context()) {
			s.controls.Store(0)
		}
	})
	for _, length := range slices.Repeat([]int{0, 125, 126, freeBytes + 1, 65535, 65536}, 20) {
		frame := bytes.Repeat([]byte("x"), length)
		s.Send(frame)
		if _, got, err := peer.Read(t.Context()); err != nil || !bytes.Equal(got, frame) {
			t.Fatalf("of %d bytes, %d came (%v)", length, len(got), err)
		}
	}
	stopPinging()
	_ = peer.Close(websocket.StatusNormalClosure, "")
	pinging.Wait()
}

func TestNothingFollowsACloseFrame(t *testing.T) {
	conn, peer := net.Pipe() // which takes nothing until it is read
	defer peer.Close()
	out := newOutbox(conn, newBudget().Open(limits.Client{}), func() {})
	_, _ = out.Write([]byte{0x88, 0})
	if out.writeText([]byte("too late")); out.backlog.Load() != 2 {
		t.Errorf("%d bytes are queued", out.backlog.Load())
	}
}

func TestAPeerThatNeverReadsIsDropped(t *testing.T) {
	s, _, ended := connect(t, httptest.NewServer)
	for range 64 {
		s.Send(make([]byte, 1<<20))
	}
	if reason := <-ended; reason != "slow" {
		t.Errorf("the socket ended as %q", reason)
	}
}

func TestPeersThatDoNotReadShareTheirRoomsBudget(t *testing.T) {
	budget, frame := newBudget(), make([]byte, 4<<20)
	inRoom := func(room string) (*Socket, *websocket.Conn, chan string) {
		s, peer, ended := connectOn(t, httptest.NewServer, budget.Open(limits.Client{Room: room}))
		s.Send(frame)
		return s, peer, ended
	}
	_, first, firstEnded := inRoom("A")
	if _, _, ended := inRoom("A"); <-ended != "slow" {
		t.Error("the second in a room was not dropped as slow")
	}
	wantFrame := func(who string, peer *websocket.Conn) {
		if _, got, err := peer.Read(t.Context()); len(got) != len(frame) {
			t.Errorf("%s got %d bytes, %v", who, len(got), err)
		}
	}
	_, elsewhere, _ := inRoom("B")
	wantFrame("a peer in another room", elsewhere)

	small, reader, _ := connectOn(t, httptest.NewServer, budget.Open(limits.Client{Room: "A"}))
	small.Send([]byte("a move"))
	if _, got, err := reader.Read(t.Context()); string(got) != "a move" {
		t.Errorf("a peer that reads got %q, %v", got, err)
	}

	_ = first.CloseNow()
	<-firstEnded
	probe := budget.Open(limits.Client{Room: "A"})
	logtest.Eventually(t, "the room has its share back", func() bool { return probe.Try(0) })
}

func TestTheFirstCloseGivesTheCodeAndTheReason(t *testing.T) {
	s, peer, ended := connect(t, httptest.NewServer)
	s.Send([]byte("last words"))
	s.Close(4000, "removed")
	s.Close(1012, "shutdown")
	_, frame, _ := peer.Read(t.Context())
	_, _, err := peer.Read(t.Context())
	if reason := <-ended; string(frame) != "last words" || websocket.CloseStatus(err) != 4000 || reason != "removed" {
		t.Errorf("the peer got %q and %v, and the socket ended as %q", frame, err, reason)
	}
}

func TestTheHeartbeatKeepsALivePeerAndDropsASilentOne(t *testing.T) {
	live, peer, _ := connect(t, httptest.NewServer)
	peer.CloseRead(t.Context()) // which answers pings
	live.beat(t.Context())
	if reason := live.reason.Load(); reason != nil {
		t.Errorf("a live socket ended as %q", *reason)
	}

	silent, _, ended := connect(t, httptest.NewServer)
	expired, cancel := context.WithTimeout(t.Context(), pingEvery/300)
	defer cancel()
	silent.beat(expired)
	if reason := <-ended; reason != "silent" {
		t.Errorf("a silent socket ended as %q", reason)
	}
}

func TestAFloodOfPingsIsCutOff(t *testing.T) {
	_, peer, ended := connect(t, httptest.NewServer)
	peer.CloseRead(t.Context())
	for range 2 * maxControlFrames {
		if peer.Ping(t.Context()) != nil {
			break
		}
	}
	_ = peer.CloseNow()
	if reason := <-ended; reason != "flood" {
		t.Errorf("the socket ended as %q", reason)
	}
}

func TestAnswersMakeNoBacklog(t *testing.T) {
	s, _, _ := connect(t, httptest.NewServer)
	answer := make([]byte, 1<<10)
	for range 12 << 10 {
		s.Answer(answer)
	}
	if backlog := s.Backlog(); backlog > maxAnswerBacklog+2*len(answer) {
		t.Errorf("%d bytes wait for a peer that does not read", backlog)
	}
}

// A request and its buffers would be more than half of what an idle connection holds.
func TestASocketDoesNotKeepItsRequestAlive(t *testing.T) {
	accepted, freed := make(chan *Socket, 1), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		runtime.AddCleanup(r, func(freed chan struct{}) { close(freed) }, freed)
		s, _ := Accept(w, r, newBudget().Open(limits.Client{}))
		accepted <- s
	}))
	defer server.Close()
	peer, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // the library does
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = peer.CloseNow() }()
	defer (<-accepted).Release()
	for giveUp := time.After(30 * time.Second); ; runtime.GC() {
		select {
		case <-freed:
			return
		case <-giveUp:
			t.Fatal("the request is still in memory")
		default:
		}
	}
}
