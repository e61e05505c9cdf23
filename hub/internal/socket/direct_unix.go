//go:build unix

package socket

import (
	"net"
	"syscall"
)

// A directWriter writes as much as the kernel takes without waiting.
type directWriter struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool // made once, so that a write allocates nothing
	data    []byte
	written int
}

// init leaves anything but a plain TCP connection, such as TLS, to the outbox's goroutine.
func (d *directWriter) init(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = tcp.SyscallConn()
	}
	d.attempt = func(fd uintptr) bool {
		n, _ := syscall.Write(int(fd), d.data) // the goroutine meets any lasting error again
		d.written = max(n, 0)
		return true
	}
}

func (d *directWriter) write(p []byte) int {
	if d.raw == nil {
		return 0
	}
	d.data, d.written = p, 0
	_ = d.raw.Write(d.attempt)
	d.data = nil
	return d.written
}
