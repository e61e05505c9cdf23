package socket

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxBacklogBytes ends a connection whose sender ignores its backlog. It holds the biggest frame.
	maxBacklogBytes = 16 << 20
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

	mu       sync.Mutex
	pending  *[]byte
	corks    int
	draining bool
}

func newOutbox(conn net.Conn, tooSlow func()) *outbox {
	o := &outbox{Conn: conn, tooSlow: tooSlow}
	o.direct.init(conn)
	return o
}

func (o *outbox) Read(p []byte) (int, error) { return o.direct.read(p) }

// cork holds bytes back until uncork, so that a frame leaves in one system call.
func (o *outbox) cork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corks++
}

func (o *outbox) uncork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corks--
	o.flush()
}

func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.backlog.Add(int64(len(p))) > maxBacklogBytes {
		o.giveUp()
		return 0, net.ErrClosed
	}
	if o.pending == nil {
		o.pending = writeBuffers.Get().(*[]byte)
	}
	*o.pending = append(*o.pending, p...)
	o.flush()
	return len(p), nil
}

func (o *outbox) flush() {
	if o.corks > 0 || o.draining || o.pending == nil {
		return
	}
	buffer := o.pending
	o.pending = nil
	n := o.direct.write(*buffer)
	o.backlog.Add(int64(-n))
	if n == len(*buffer) {
		recycle(buffer)
		return
	}
	o.draining = true
	go o.drain(buffer, n)
}

func (o *outbox) drain(buffer *[]byte, from int) {
	for buffer != nil {
		for rest := (*buffer)[from:]; len(rest) > 0; {
			_ = o.SetWriteDeadline(time.Now().Add(drainTimeout))
			n, err := o.Conn.Write(rest[:min(len(rest), drainChunkBytes)])
			if errors.Is(err, os.ErrDeadlineExceeded) {
				o.giveUp()
			}
			if err != nil {
				_ = o.Close()
				return
			}
			o.backlog.Add(int64(-n))
			rest = rest[n:]
		}
		recycle(buffer)
		_ = o.SetWriteDeadline(time.Time{})

		o.mu.Lock()
		buffer, from, o.pending = o.pending, 0, nil
		o.draining = buffer != nil
		o.mu.Unlock()
	}
}

func (o *outbox) giveUp() {
	o.tooSlow()
	go o.Close() // closing TLS can wait for the network
}

func recycle(buffer *[]byte) {
	if cap(*buffer) <= maxPooledBytes {
		*buffer = (*buffer)[:0]
		writeBuffers.Put(buffer)
	}
}
