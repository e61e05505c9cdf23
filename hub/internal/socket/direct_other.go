//go:build !linux

package socket

import "net"

// A direct has no short cut here: it writes nothing, which leaves every frame to the outbox's goroutine.
type direct struct{ conn net.Conn }

func (d *direct) init(conn net.Conn) { d.conn = conn }

func (d *direct) write([]byte) int { return 0 }

func (d *direct) read(p []byte) (int, error) { return d.conn.Read(p) }
