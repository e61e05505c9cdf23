package redistest

import (
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// A Sentinel is a primary, its replica, and one sentinel that watches them.
type Sentinel struct {
	URL              string
	Primary, Replica *Server

	watcher *Server
}

// StartSentinel starts the three, and returns once a failover is possible. The sentinel never
// starts one by itself, so that a busy machine cannot.
func StartSentinel(t testing.TB, config ...string) *Sentinel {
	t.Helper()
	s := &Sentinel{Primary: Start(t, config...), Replica: Start(t, config...)}
	s.Replica.follow(s.Primary.Addr)
	s.watcher = StartWatcher(t, s.Primary.Addr)
	if password := s.Primary.client.Options().Password; password != "" {
		s.watcher.Do("sentinel", "set", "rooms", "auth-pass", password)
		s.watcher.Do("sentinel", "reset", "rooms")
	}
	s.watcher.awaitReply("master-link-status ok", "sentinel", "replicas", "rooms")
	s.URL = s.watcher.URL + "?master_name=rooms"
	return s
}

// StartWatcher starts a sentinel alone, which calls the primary at an address "rooms".
func StartWatcher(t testing.TB, primary string, config ...string) *Server {
	t.Helper()
	return start(t, []string{"--sentinel"}, append([]string{
		"sentinel monitor rooms 127.0.0.1 " + port(primary) + " 1",
		"sentinel down-after-milliseconds rooms 600000",
	}, config...))
}

func (s *Server) follow(addr string) {
	s.t.Helper()
	s.Do("config", "set", "masterauth", s.client.Options().Password)
	s.Do("replicaof", "127.0.0.1", port(addr))
	s.awaitReply("master_link_status:up", "info", "replication")
}

// StopReplication lets the replica catch up, and from then on keeps every write from it.
func (s *Sentinel) StopReplication() {
	s.Primary.t.Helper()
	s.Primary.awaitReplica()
	s.Primary.Do("acl", "setuser", "default", "-psync", "-sync")
	s.Primary.Do("client", "kill", "type", "replica")
}

// awaitReplica returns once the replica has all that was written so far.
func (s *Server) awaitReplica() {
	s.t.Helper()
	conn := s.client.Conn()
	defer conn.Close()
	logtest.Eventually(s.t, "the replica has caught up", func() bool {
		// WAIT counts from its own connection's last write.
		conn.Do(s.t.Context(), "eval", "redis.call('publish', 'catch up', '')", 0)
		return conn.Wait(s.t.Context(), 1, time.Second).Val() == 1
	})
}

// Failover has the sentinel promote the replica. The old primary may be dead, frozen or running.
func (s *Sentinel) Failover() {
	s.watcher.t.Helper()
	s.watcher.awaitReply("OK", "sentinel", "failover", "rooms")
	s.watcher.awaitReply(port(s.Replica.Addr), "sentinel", "get-master-addr-by-name", "rooms")
	s.Primary, s.Replica = s.Replica, s.Primary
}
