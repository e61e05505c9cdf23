package socket

import (
	"crypto/tls"
	"encoding/binary"
	"errors"
	"math"
	"net"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sliderace/sliderace/hub/internal/limits"
)

const (
	// maxBacklogBytes ends a connection whose sender ignores its backlog. It holds the biggest frame.
	maxBacklogBytes = 16 << 20
	// freeBytes of backlog are every connection's own, whatever others hold.
	freeBytes = 16 << 10
	// kernelBytes is the send buffer, which the kernel would otherwise grow to megabytes.
	kernelBytes = 128 << 10
	// A connection must take drainChunkBytes in drainTimeout, or it has stopped reading.
	drainChunkBytes = 16 << 10
	drainTimeout    = 20 * time.Second
	maxPooledBytes  = 64 << 10
)

var writeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// An outbox is a connection whose Write never waits. Bytes go straight to the kernel while it has
// room, which is nearly always; the rest wait for a goroutine that lives only until they have left.
// So an idle connection has no writer goroutine, and a busy one costs no hand-over.
type outbox struct {
	net.Conn
	direct  direct
	tooSlow func()
	backlog atomic.Int64

	mu        sync.Mutex
	pending   *[]byte
	closeSent bool
	draining  bool
	failed    bool
	held      int // the bytes of pending, and of the buffer that is being drained
	account   limits.Account
}

func newOutbox(conn net.Conn, account limits.Account, tooSlow func()) *outbox {
	o := &outbox{Conn: conn, account: account, tooSlow: tooSlow}
	plain := conn
	if secure, ok := conn.(*tls.Conn); ok {
		plain = secure.NetConn()
	}
	if tcp, ok := plain.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(kernelBytes) // a system that refuses keeps its own limit
	}
	o.direct.init(conn)
	return o
}

func (o *outbox) Read(p []byte) (int, error) { return o.direct.read(p) }

// Write takes the library's frames, which are all control frames, and come whole.
func (o *outbox) Write(frame []byte) (int, error) {
	const closeFrame = 0x88
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.queue(frame) {
		return 0, net.ErrClosed
	}
	o.closeSent = o.closeSent || frame[0] == closeFrame
	o.flush()
	return len(frame), nil
}

// writeText frames a message itself (RFC 6455, 5.2). The library's locks for one write were 8% of a
// busy server's CPU.
func (o *outbox) writeText(text []byte) {
	const textFrame = 0x81
	header := append(make([]byte, 0, 10), textFrame)
	switch n := len(text); {
	case n < 126:
		header = append(header, byte(n))
	case n <= math.MaxUint16:
		header = binary.BigEndian.AppendUint16(append(header, 126), uint16(n))
	default:
		header = binary.BigEndian.AppendUint64(append(header, 127), uint64(n))
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closeSent || !o.queue(header) {
		return
	}
	if len(text) > freeBytes { // too big to copy for each viewer, unless it must be
		if o.flush(); !o.draining {
			text = text[o.direct.write(text):]
		}
	}
	if o.queue(text) {
		o.flush()
	}
}

func (o *outbox) queue(p []byte) bool {
	if o.failed || !o.hold(len(p)) {
		return false
	}
	if o.pending == nil {
		o.pending = writeBuffers.Get().(*[]byte)
	}
	*o.pending = append(*o.pending, p...)
	return true
}

// hold counts more bytes as waiting, or gives up on a connection that may not have them.
func (o *outbox) hold(more int) bool {
	held := o.held + more
	if more > 0 && held > freeBytes && (held > maxBacklogBytes || !o.account.Try(held)) {
		o.failed = true
		o.tooSlow()
		go o.Close() // closing TLS can wait for the network
		return false
	}
	o.held = held
	o.backlog.Add(int64(more))
	return true
}

// release frees a buffer, whether or not it has left.
func (o *outbox) release(buffer *[]byte) {
	if o.held -= len(*buffer); o.held > freeBytes {
		o.account.Set(o.held)
	} else {
		o.account.Set(0)
	}
	recycle(buffer)
}

func (o *outbox) flush() {
	if o.draining || o.pending == nil {
		return
	}
	buffer := o.pending
	o.pending = nil
	n := o.direct.write(*buffer)
	o.backlog.Add(int64(-n))
	if n == len(*buffer) {
		o.release(buffer)
		return
	}
	o.draining = true
	go o.drain(buffer, n)
}

func (o *outbox) drain(buffer *[]byte, from int) {
	var err error
	for buffer != nil {
		if err == nil {
			err = o.writeSlowly((*buffer)[from:])
		}
		o.mu.Lock()
		o.release(buffer)
		buffer, from, o.pending = o.pending, 0, nil
		o.draining, o.failed = buffer != nil, o.failed || err != nil
		o.mu.Unlock()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		o.tooSlow()
	}
	if err != nil {
		_ = o.Close()
	}
}

func (o *outbox) writeSlowly(data []byte) error {
	for chunk := range slices.Chunk(data, drainChunkBytes) {
		_ = o.SetWriteDeadline(time.Now().Add(drainTimeout))
		if _, err := o.Conn.Write(chunk); err != nil {
			return err
		}
		o.backlog.Add(int64(-len(chunk)))
	}
	return o.SetWriteDeadline(time.Time{})
}

func recycle(buffer *[]byte) {
	if cap(*buffer) <= maxPooledBytes {
		*buffer = (*buffer)[:0]
		writeBuffers.Put(buffer)
	}
}
