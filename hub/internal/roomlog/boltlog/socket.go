package boltlog

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	socketName = "backup.sock"
	// stallLimit ends a backup that makes no progress, since no page is reused while one runs.
	stallLimit = 30 * time.Second
)

// serveBackups sends a snapshot of the file to whoever connects to the socket, which takes the same
// rights as reading the file.
func (l *Log) serveBackups(dir string) (stop func()) {
	path := filepath.Join(dir, socketName)
	_ = os.Remove(path) // left by a crash, since we hold the lock
	listener, err := net.Listen("unix", path)
	if err != nil {
		l.logger.Warn("backups will need the server to be stopped; is the data folder's path too long for a socket?", "error", err)
		return func() {}
	}
	_ = os.Chmod(path, 0o600) // not every system has such rights
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() {
		for ctx.Err() == nil {
			if conn, err := listener.Accept(); err == nil {
				l.sendSnapshot(ctx, conn)
				continue
			}
			select { // out of file descriptors, most likely
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		_ = listener.Close()
		group.Wait()
	}
}

func (l *Log) sendSnapshot(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = l.flushAll(ctx) // with a failing disk, a backup of what is there matters all the more
	err := l.file.view(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(impatient{conn})
		return err
	})
	if err != nil {
		l.logger.Warn("a backup broke off", "error", err)
	}
}

// fetchSnapshot asks the server that has a data folder for a snapshot.
func fetchSnapshot(ctx context.Context, dir string, to io.Writer) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(dir, socketName))
	if err != nil {
		return fmt.Errorf("the server that has the data folder does not answer: %w", err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if _, err := io.Copy(to, impatient{conn}); err != nil {
		return fmt.Errorf("cannot copy the server's data: %w", err)
	}
	return nil
}

// An impatient connection fails after stallLimit without progress.
type impatient struct{ conn net.Conn }

func (i impatient) Read(p []byte) (int, error) {
	_ = i.conn.SetDeadline(time.Now().Add(stallLimit))
	return i.conn.Read(p)
}

func (i impatient) Write(p []byte) (int, error) {
	_ = i.conn.SetDeadline(time.Now().Add(stallLimit))
	return i.conn.Write(p)
}
