// Package socket is the server's end of a WebSocket, made so that a room can write to thousands from
// one goroutine: sending and closing never wait. It also keeps the heartbeat.
package socket

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/limits"
)

const (
	// The library's buffers live as long as the connection, so they are small: a move frame fits the
	// first, and any control frame the second, which keeps it from being split by a Send.
	readBufferBytes  = 256
	writeBufferBytes = 128
	// A peer that is this far behind gets no answers, so that asking cannot make it a backlog.
	maxAnswerBacklog = 256 << 10
)

// The errors of Read that leave the connection open.
var (
	ErrTooBig = errors.New("the frame is too big")
	ErrBinary = errors.New("the frame is not text")
)

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// A Socket may be used from any goroutine, but only one may Read.
type Socket struct {
	ws    *websocket.Conn
	out   *outbox
	limit io.LimitedReader

	heard     atomic.Bool  // a frame has come since the last ping left
	controls  atomic.Int32 // pings and pongs, likewise
	rtt       atomic.Int32 // in ms
	measuring atomic.Bool
	reason    atomic.Pointer[string]

	mu        sync.Mutex
	heartbeat *time.Timer
	lastRTT   int32
}

// Accept upgrades the request, or answers it with an error. The caller has checked its origin. The
// socket outlives the request, so the handler can return and free its own memory. What the network
// will not take at once is held on the account, and a socket that is refused that is dropped.
func Accept(w http.ResponseWriter, r *http.Request, backlog limits.Account) (*Socket, error) {
	s := new(Socket)
	ws, err := websocket.Accept(hijacker{w, s, backlog}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPingReceived:     func(context.Context, []byte) bool { s.countControl(); return s.Backlog() <= maxAnswerBacklog },
		OnPongReceived:     func(context.Context, []byte) { s.countControl() },
	})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(-1) // Read has its own, which lets the caller say why
	s.ws = ws
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heartbeat = time.AfterFunc(pingEvery, func() { s.beat(context.Background()) })
	return s, nil
}

// hijacker gives the library our outbox in place of the bare connection.
type hijacker struct {
	http.ResponseWriter
	socket  *Socket
	backlog limits.Account
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	// The library keeps what its reader has buffered, and then reads from the connection.
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	reader := bufio.NewReaderSize(bytes.NewReader(bytes.Clone(early)), max(readBufferBytes, len(early)))
	_, _ = reader.Peek(len(early))
	s := h.socket // a closure over h would keep the request and its buffers alive
	s.out = newOutbox(conn, h.backlog, func() { s.noteCloseReason("slow") })
	return s.out, bufio.NewReadWriter(reader, bufio.NewWriterSize(s.out, writeBufferBytes)), nil
}

// Read waits for the next frame and passes it to handle, which must not keep it. After any error but
// ErrBinary it must not be called again.
func (s *Socket) Read(maxBytes int, handle func(frame []byte)) error {
	kind, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		if websocket.CloseStatus(err) != -1 {
			s.noteCloseReason("client")
		}
		return err
	}
	s.heard.Store(true)
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	buffer.Reset()
	s.limit = io.LimitedReader{R: reader, N: int64(maxBytes) + 1}
	switch _, err := buffer.ReadFrom(&s.limit); {
	case err != nil:
		return err
	case buffer.Len() > maxBytes:
		return ErrTooBig
	case kind != websocket.MessageText:
		return ErrBinary
	}
	handle(buffer.Bytes())
	return nil
}

// Discard reads until the connection ends.
func (s *Socket) Discard() {
	for {
		_, reader, err := s.ws.Reader(context.Background())
		if err != nil {
			return
		}
		_, _ = io.Copy(io.Discard, reader)
	}
}

// Send writes a frame, or queues what the network will not take now. It does not keep the frame. A
// failure shows in Read.
func (s *Socket) Send(frame []byte) { s.out.writeText(frame) }

// Answer is Send for a frame that the peer asked for, which one that is not reading goes without.
func (s *Socket) Answer(frame []byte) {
	if s.Backlog() <= maxAnswerBacklog {
		s.Send(frame)
	}
}

// Backlog is how many bytes wait for the network.
func (s *Socket) Backlog() int { return int(s.out.backlog.Load()) }

// Close begins the closing handshake, after which Read fails. The reason is one word, for the client
// and the metrics.
func (s *Socket) Close(code websocket.StatusCode, reason string) {
	if s.noteCloseReason(reason) {
		go s.ws.Close(code, reason)
	}
}

// CloseAndWait is Close for the goroutine that reads: it returns when the handshake is over.
func (s *Socket) CloseAndWait(code websocket.StatusCode, reason string) {
	s.noteCloseReason(reason)
	_ = s.ws.Close(code, reason)
}

// Drop ends the connection at once, with no handshake.
func (s *Socket) Drop(reason string) {
	s.noteCloseReason(reason)
	_ = s.out.Close()
}

// Release frees the socket once reading has ended, and says why the connection closed.
func (s *Socket) Release() (reason string) {
	s.Drop("lost")
	_ = s.ws.CloseNow()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heartbeat.Stop()
	s.heartbeat = nil
	return *s.reason.Load()
}

// noteCloseReason records why the connection ends, and reports whether this is the first reason.
func (s *Socket) noteCloseReason(reason string) bool { return s.reason.CompareAndSwap(nil, &reason) }
