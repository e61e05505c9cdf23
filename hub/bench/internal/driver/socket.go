package driver

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"golang.org/x/sys/unix"
)

// WebSocket opcodes.
const (
	opMore   = 0
	opText   = 1
	opBinary = 2
	opClose  = 8
	opPing   = 9
	opPong   = 10
)

// dial connects the seat and asks for the upgrade. Connecting on loopback does not wait.
func (c *Crowd) dial(s *seat) error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("opening a socket: %w", err)
	}
	s.fd = fd
	port := c.ports[s.index%len(c.ports)]
	c.byFD[int32(fd)] = s
	// These are best efforts. Closing with a reset leaves no port waiting for the next trial.
	_ = unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1)
	_ = unix.SetsockoptLinger(fd, unix.SOL_SOCKET, unix.SO_LINGER, &unix.Linger{Onoff: 1})
	if s.stalls {
		// With loopback's own sizes the kernel would absorb megabytes, and the server notice nothing.
		_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF, 4096)
		_ = unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_MAXSEG, 1400)
	}
	if err := unix.Connect(fd, &unix.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		return fmt.Errorf("connecting: %w", err)
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return err
	}
	c.write(s, fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: c2xpZGVyYWNlIGJlbmNoIQ==\r\n%s\r\n", s.path, port, s.headers))
	return c.watch(s, unix.EPOLL_CTL_ADD)
}

func (c *Crowd) watch(s *seat, op int) error {
	return unix.EpollCtl(c.epoll, op, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(s.fd)})
}

func (c *Crowd) write(s *seat, data []byte) {
	if n, err := unix.Write(s.fd, data); err != nil {
		c.fail(s, "writing: %v", err)
	} else if n < len(data) {
		c.fail(s, "the server has stopped reading")
	}
}

// send writes one masked frame of less than 64 KiB.
func (c *Crowd) send(s *seat, opcode byte, payload []byte) {
	out := append(c.out[:0], 0x80|opcode)
	if len(payload) < 126 {
		out = append(out, 0x80|byte(len(payload)))
	} else {
		out = binary.BigEndian.AppendUint16(append(out, 0x80|126), uint16(len(payload)))
	}
	mask := [4]byte{0x5a, 0x17, 0xc3, 0x81} // not zeros, which some servers would skip
	out = append(out, mask[:]...)
	for i, b := range payload {
		out = append(out, b^mask[i%4])
	}
	c.out = out
	c.write(s, out)
}

// poll reads from the sockets that have something, waiting up to waitMs for the first. It reports
// whether more may be ready.
func (c *Crowd) poll(waitMs int) (more bool) {
	n, _ := unix.EpollWait(c.epoll, c.events, waitMs) // if interrupted, the next call catches up
	for _, event := range c.events[:max(n, 0)] {
		c.read(c.byFD[event.Fd])
	}
	return n == len(c.events)
}

func (c *Crowd) read(s *seat) {
	n, err := unix.Read(s.fd, c.in)
	if err == unix.EAGAIN || err == unix.EINTR {
		return
	}
	if n <= 0 {
		c.fail(s, "the server closed the connection")
		_ = c.watch(s, unix.EPOLL_CTL_DEL)
		return
	}
	c.readAt = c.now()
	c.tally.Bytes += n
	data := c.in[:n]
	if len(s.rest) > 0 {
		data = append(s.rest, data...)
	}
	if !s.upgraded {
		data = c.upgrade(s, data)
	}
	for s.upgraded {
		head, payload, rest, whole := cutFrame(data)
		if !whole {
			break
		}
		c.receive(s, head, payload)
		data = rest
	}
	s.rest = append(s.rest[:0], data...)
}

func (c *Crowd) upgrade(s *seat, data []byte) (rest []byte) {
	response, rest, whole := bytes.Cut(data, []byte("\r\n\r\n"))
	if !whole {
		return data
	}
	if !bytes.HasPrefix(response, []byte("HTTP/1.1 101")) {
		c.fail(s, "no upgrade: %.200q", data)
		return nil
	}
	s.upgraded = true
	c.protocol.greet(c, s)
	return rest
}

// cutFrame splits off a server's frame, if all of it is there.
func cutFrame(data []byte) (head byte, payload, rest []byte, whole bool) {
	if len(data) < 2 {
		return
	}
	start, size := 2, int(data[1])
	switch {
	case size == 126 && len(data) >= 4:
		start, size = 4, int(binary.BigEndian.Uint16(data[2:]))
	case size == 127 && len(data) >= 10:
		start, size = 10, int(binary.BigEndian.Uint64(data[2:]))
	}
	if len(data) < start+size {
		return
	}
	return data[0], data[start : start+size], data[start+size:], true
}

func (c *Crowd) receive(s *seat, head byte, payload []byte) {
	switch opcode, last := head&0x0f, head&0x80 != 0; {
	case opcode == opPing:
		c.send(s, opPong, payload)
	case opcode == opClose:
		c.fail(s, "the server closed the connection: %q", payload)
	case opcode == opPong:
	case !last:
		s.pieces = append(s.pieces, payload...)
	default:
		if opcode == opMore {
			payload, s.pieces = append(s.pieces, payload...), nil
		}
		c.tally.Frames++
		c.protocol.receive(c, s, payload)
	}
}
