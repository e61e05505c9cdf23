//go:build !unix

package socket

import "net"

// A directWriter takes nothing where a socket cannot be written without waiting, which leaves every
// frame to the outbox's goroutine.
type directWriter struct{}

func (directWriter) init(net.Conn) {}

func (directWriter) write([]byte) int { return 0 }
