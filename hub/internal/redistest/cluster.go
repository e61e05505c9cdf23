package redistest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

const slots = 16384

// A Cluster is three primaries that share the slots.
type Cluster struct {
	URL       string
	Primaries []*Server

	t     testing.TB
	nodes []*Server
	bus   map[*Server]string
}

// StartCluster starts a cluster, and returns once it serves. No node ever finds another failed by
// itself, so that a busy machine cannot start a failover.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	c := &Cluster{t: t, bus: map[*Server]string{}}
	for i := range 3 {
		node := c.startNode()
		node.Do("cluster", "addslotsrange", i*slots/3, (i+1)*slots/3-1)
		node.Do("cluster", "set-config-epoch", i+1)
		c.Primaries = append(c.Primaries, node)
	}
	for _, node := range c.Primaries {
		c.join(node)
	}
	for _, node := range c.Primaries {
		node.awaitReply("cluster_state:ok", "cluster", "info")
	}
	c.URL = c.Primaries[0].URL + "?addr=" + c.Primaries[1].Addr
	return c
}

func (c *Cluster) startNode() *Server {
	c.t.Helper()
	bus := port(FreeAddr(c.t))
	node := Start(c.t, "cluster-enabled yes", "cluster-port "+bus, "cluster-node-timeout 600000", "cluster-allow-replica-migration no")
	c.bus[node] = bus
	return node
}

func (c *Cluster) join(node *Server) {
	c.t.Helper()
	for _, other := range c.nodes {
		node.Do("cluster", "meet", "127.0.0.1", port(other.Addr), c.bus[other])
	}
	for _, other := range c.nodes {
		node.awaitReply(other.id(), "cluster", "nodes")
		other.awaitReply(node.id(), "cluster", "nodes")
	}
	c.nodes = append(c.nodes, node)
}

func (s *Server) id() string { return s.Ask("cluster", "myid") }

// Holder returns the primary that has a key that matches the pattern, and that key.
func (c *Cluster) Holder(pattern string) (*Server, string) {
	c.t.Helper()
	for _, node := range c.Primaries {
		if keys := node.Keys(pattern); len(keys) > 0 {
			return node, keys[0]
		}
	}
	c.t.Fatalf("no node has a key like %s", pattern)
	return nil, ""
}

// AddReplica starts a replica of a primary, and returns once it is in step.
func (c *Cluster) AddReplica(primary *Server) *Server {
	c.t.Helper()
	replica := c.startNode()
	c.join(replica)
	replica.awaitReply("cluster_state:ok", "cluster", "info")
	replica.Do("cluster", "replicate", primary.id())
	replica.awaitReply("master_link_status:up", "info", "replication")
	primary.awaitReplica()
	return replica
}

// Failover has a replica take over from its primary, which may be dead, frozen or running.
func (c *Cluster) Failover(primary, replica *Server) {
	c.t.Helper()
	replica.Do("cluster", "failover", "takeover")
	c.Primaries[slices.Index(c.Primaries, primary)] = replica
	for _, node := range c.Primaries {
		logtest.Eventually(c.t, "all know the new primary", func() bool {
			return !strings.Contains(node.Ask("cluster", "replicas", replica.id()), "not a master")
		})
	}
}

// MoveSlot moves the slot of a key that matches the pattern to another primary, one key at a time,
// and calls midway after each.
func (c *Cluster) MoveSlot(pattern string, midway func()) {
	c.t.Helper()
	from, key := c.Holder(pattern)
	to := c.Primaries[(slices.Index(c.Primaries, from)+1)%len(c.Primaries)]
	slot := from.Do("cluster", "keyslot", key)
	to.Do("cluster", "setslot", slot, "importing", from.id())
	from.Do("cluster", "setslot", slot, "migrating", to.id())
	for {
		keys, _ := from.Do("cluster", "getkeysinslot", slot, 1).([]any)
		if len(keys) == 0 {
			break
		}
		from.Do("migrate", "127.0.0.1", port(to.Addr), fmt.Sprint(keys[0]), 0, 30000)
		midway()
	}
	for _, node := range append([]*Server{to}, c.Primaries...) {
		node.Do("cluster", "setslot", slot, "node", to.id())
	}
}
