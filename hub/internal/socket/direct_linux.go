package socket

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A direct reads and writes a plain TCP connection with system calls that never wait, and so need not
// tell Go's scheduler. Each call that does tell it may wake the runtime's monitor thread, which costs
// much when frames are small and come one at a time: docs/performance.md has the figure. Go's poller
// still does the waiting.
type direct struct {
	conn       net.Conn
	raw        syscall.RawConn // nil for any other connection, such as TLS
	send, recv transfer
}

// A transfer is one direction's system call. Its attempt is made once, so that a call allocates nothing.
type transfer struct {
	attempt func(fd uintptr) (done bool)
	data    []byte
	n       int
	errno   syscall.Errno
}

func (t *transfer) call(trap, fd, flags uintptr) {
	for t.errno = unix.EINTR; t.errno == unix.EINTR; {
		var n uintptr
		n, _, t.errno = unix.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(t.data))), uintptr(len(t.data)), flags, 0, 0)
		t.n = max(int(n), 0)
	}
}

func (d *direct) init(conn net.Conn) {
	d.conn = conn
	if tcp, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = tcp.SyscallConn()
	}
	d.send.attempt = func(fd uintptr) bool {
		d.send.call(unix.SYS_SENDTO, fd, unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL)
		return true
	}
	d.recv.attempt = func(fd uintptr) bool {
		d.recv.call(unix.SYS_RECVFROM, fd, unix.MSG_DONTWAIT)
		return d.recv.errno != unix.EAGAIN
	}
}

// write writes as much as the kernel takes at once. The outbox's goroutine takes the rest, and meets
// any lasting error again.
func (d *direct) write(p []byte) int {
	if d.raw == nil {
		return 0
	}
	d.send.data, d.send.n = p, 0
	_ = d.raw.Write(d.send.attempt)
	d.send.data = nil
	return d.send.n
}

func (d *direct) read(p []byte) (int, error) {
	if d.raw == nil || len(p) == 0 {
		return d.conn.Read(p)
	}
	d.recv.data = p
	err := d.raw.Read(d.recv.attempt)
	d.recv.data = nil
	switch {
	case err != nil:
		return 0, err
	case d.recv.errno != 0:
		return 0, os.NewSyscallError("recvfrom", d.recv.errno)
	case d.recv.n == 0:
		return 0, io.EOF
	}
	return d.recv.n, nil
}
