package replica_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

var (
	seeds     = flag.Uint64("seeds", 60, "how many simulations to run")
	firstSeed = flag.Uint64("seed", 1, "the first simulation's seed")
)

const rounds = 3

// TestSimulation races clients on several replicas over a log that delays, drops, repeats and loses
// its tail, or everything. In every other run instances also die, and in every third
// the rounds are open. For a long run, pass -seeds 100000.
func TestSimulation(t *testing.T) {
	rebuilds, gaps := 0, 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		s := newSimulation(t, seed)
		s.run()
		rebuilds, gaps = rebuilds+s.rebuilds, gaps+s.gaps
	}
	if rebuilds == 0 || gaps == 0 {
		t.Errorf("the faults led to %d rebuilds and %d repaired gaps", rebuilds, gaps)
	}
}

type simulation struct {
	t    testing.TB
	seed uint64
	*rand.Rand
	now     int64
	faults  bool
	crashes bool

	stored  stored
	backups []stored // what a replica of the log that lags might hold
	late    []func()
	keep    time.Duration // as the log was last told

	nodes          []*node
	clients        []*simClient
	names          uint64
	rebuilds, gaps int
}

// A node is an instance, cut down to what the replica needs around it.
type node struct {
	sim     *simulation
	name    string
	replica *replica.Replica
	inbox   []room.Entry
	heard   []roomlog.Batch
	busy    bool
	broken  bool

	// What its viewers have seen since their last snapshot.
	moves    map[int]int
	finishes map[int]bool
}

type simClient struct {
	name     string
	node     *node
	conn     uint64
	welcomed bool
	seed     string
	solution string
	played   int // on its own board
	sent     int
}

func newSimulation(t testing.TB, seed uint64) *simulation {
	s := &simulation{t: t, seed: seed, Rand: rand.New(rand.NewPCG(seed, 0)), now: 1e12, crashes: seed%2 == 0}
	const settings = `{"width":3,"height":2,"countdownSeconds":1,"limitSeconds":7200,"winBy":"moves","openSeconds":%d}`
	r, _ := room.New("ROOM", fmt.Appendf(nil, settings, map[bool]int{true: 86400}[seed%3 == 0]), s.now)
	s.must(replica.Create(t.Context(), s.options("", nil), r, replica.Secrets{}))
	for range 3 {
		s.nodes = append(s.nodes, s.boot())
	}
	for i := range 4 {
		c := &simClient{name: fmt.Sprint("Racer ", i)}
		s.clients = append(s.clients, c)
		s.connect(c)
	}
	return s
}

func (s *simulation) fail(format string, args ...any) {
	s.t.Helper()
	s.t.Fatalf("with -seed %d -seeds 1: %s", s.seed, fmt.Sprintf(format, args...))
}

func (s *simulation) must(err error) {
	if err != nil {
		s.fail("%v", err)
	}
}

func (s *simulation) chance(percent int) bool { return s.faults && s.IntN(100) < percent }

func (s *simulation) options(writer string, sink replica.Sink) replica.Options {
	return replica.Options{
		Log: faultyLog{sim: s}, Clock: faultyLog{sim: s}, Code: "ROOM", Writer: writer, Sink: sink,
		Retention: replica.Retention{WithResults: time.Hour, WithoutResults: time.Hour},
	}
}

// boot returns nil if the room cannot be loaded now.
func (s *simulation) boot() *node {
	s.names++
	n := &node{sim: s, name: fmt.Sprint("node", s.names)}
	var err error
	n.replica, err = replica.Open(s.t.Context(), s.options(n.name, n))
	if err != nil {
		return nil
	}
	n.replica.KeepRecords(s.stored.records)
	n.snapshot()
	return n
}

func (s *simulation) connect(c *simClient) {
	s.names++
	c.node, c.conn, c.welcomed = s.nodes[s.IntN(len(s.nodes))], s.names, false
	c.hello()
}

func (c *simClient) hello() {
	c.node.submit(room.Entry{Kind: room.Join, Conn: c.conn, Details: &room.Details{
		Instance: c.node.name, Name: c.name, Hello: room.Hello{Racer: true, Host: true, NewToken: c.name},
	}})
}

func (s *simulation) publish(b roomlog.Batch) {
	for _, n := range s.nodes {
		if s.chance(15) {
			continue
		}
		n.heard = append(n.heard, b)
		if s.chance(5) {
			n.heard = append(n.heard, b)
		}
	}
}

// meanwhile lets the world move between two calls of one replica.
func (s *simulation) meanwhile() {
	if s.chance(10) {
		s.nodes[s.IntN(len(s.nodes))].step()
	}
	if len(s.late) > 0 && (s.chance(20) || !s.faults) {
		late := s.late[0]
		s.late = s.late[1:]
		late()
	}
}

func (s *simulation) disturb() {
	s.backups = append(s.backups[max(0, len(s.backups)-40):], s.stored.clone())
	switch n := s.IntN(200); {
	case n < 3:
		s.stored, s.backups = s.backups[s.IntN(len(s.backups))], nil
	case n < 4:
		s.stored, s.backups = stored{}, nil
	case n < 6 && s.crashes:
		if fresh := s.boot(); fresh != nil {
			i := s.IntN(len(s.nodes))
			dead := s.nodes[i]
			s.nodes[i] = fresh
			for _, c := range s.clients {
				if c.node == dead {
					s.connect(c)
				}
			}
		}
	}
}

func (s *simulation) run() {
	for step := 0; !s.isDone(); step++ {
		if step > 20_000 {
			s.fail("the race never ends: %s", state(s.nodes[0].replica))
		}
		s.now += 10
		if s.faults = step < 1500; s.faults {
			s.disturb()
		}
		s.clients[s.IntN(len(s.clients))].act(s)
		s.nodes[s.IntN(len(s.nodes))].step()
	}
	s.faults = false
	for range 3 + len(s.late) {
		for _, n := range s.nodes {
			n.step()
			s.must(n.replica.Exchange(s.t.Context()))
		}
	}
	s.check()
}

func (s *simulation) isDone() bool {
	for _, n := range s.nodes {
		if n.replica.Closed() < rounds {
			return false
		}
	}
	return true
}

func state(r *replica.Replica) []byte {
	data, _ := json.Marshal(r.Room())
	return data
}

func (s *simulation) check() {
	newcomer := s.boot()
	if newcomer == nil {
		s.fail("the log cannot be loaded")
	}
	for _, n := range s.nodes {
		if !bytes.Equal(state(n.replica), state(newcomer.replica)) {
			s.fail("%s holds\n%s\nand the log\n%s", n.name, state(n.replica), state(newcomer.replica))
		}
	}
	for round := 1; round <= rounds; round++ {
		var record room.Record
		if err := json.Unmarshal(s.stored.records[round], &record); err != nil {
			s.fail("round %d has no record: %v", round, err)
		}
		if s.seed%3 == 0 && (record.ClosedAt.IsZero() || len(record.Runs) == 0) {
			s.fail("round %d was not played as an open one", round)
		}
		board, _ := puzzle.New(puzzle.Size{Width: 3, Height: 2}, record.Tiles)
		for _, run := range record.Runs {
			if want := solve(board); run.Letters != want {
				s.fail("racer %d made the moves %s in round %d, and the record has %s", run.Racer, want, round, run.Letters)
			}
		}
	}
}

func solve(board puzzle.Board) string {
	letters, _ := bot.Play(board, bot.Beginner, 1)
	return letters
}

func (c *simClient) act(s *simulation) {
	r := c.node.replica.Room()
	viewer, _ := r.Viewer(c.conn)
	if !c.welcomed {
		return
	}
	header := r.Header(viewer, s.now)
	own, _ := r.Racer(viewer.Racer, viewer)
	switch {
	case header.Open != nil && own.State == room.Waiting:
		c.node.submit(room.Entry{Kind: room.Begin, Conn: c.conn, Round: r.Round()})
	case header.Open != nil && !slices.ContainsFunc(r.Ranking(), func(rank room.Rank) bool { return rank.State != room.Solved }):
		c.node.submit(room.Entry{Kind: room.OpenFor, Conn: c.conn, Round: r.Round(), Details: new(room.Details)})
	case header.Phase == room.Racing:
		if c.seed != header.Race.Seed {
			board, _ := puzzle.New(puzzle.Size{Width: 3, Height: 2}, header.Race.Scramble)
			c.seed, c.solution, c.played, c.sent = header.Race.Seed, solve(board), 0, 0
		}
		c.played = min(c.played+1, len(c.solution))
		if c.sent < c.played {
			c.node.submit(room.Entry{Kind: room.Move, Conn: c.conn, Round: r.Round(), N: c.sent, Letters: c.solution[c.sent:c.played]})
			c.sent = c.played
		}
	case r.Phase() != room.Countdown && r.Round() < rounds && r.RacerCount() == len(s.clients):
		c.node.submit(room.Entry{Kind: room.Start, Conn: c.conn, Round: r.Round() + 1, Details: &room.Details{Chance: fmt.Sprint(s.now)}})
	}
}

// welcome is the client's part after a snapshot: it sends again what the server lacks.
func (c *simClient) welcome() {
	r := c.node.replica.Room()
	viewer, _ := r.Viewer(c.conn)
	racer, seated := r.Racer(viewer.Racer, viewer)
	if c.welcomed, c.sent = seated, racer.Moves; !seated {
		c.hello()
	}
	c.played = max(c.played, c.sent)
}

func (n *node) submit(e room.Entry) {
	e.At = n.sim.now
	e.Stamp()
	n.inbox = append(n.inbox, e)
}

func (n *node) step() {
	s := n.sim
	if n.busy {
		return
	}
	n.busy = true
	defer func() { n.busy = false }()
	for len(n.heard) > 0 && !s.chance(20) {
		_, err := n.replica.Hear(n.heard[0])
		s.must(err)
		n.heard = n.heard[1:]
	}
	if !n.broken {
		if s.now >= n.replica.Room().Deadline(n.name) {
			n.submit(room.Entry{Kind: room.TimePassed, Details: &room.Details{Instance: n.name}})
		}
		n.replica.Add(n.inbox)
		n.inbox = nil
	}
	if n.replica.Pending() || s.IntN(10) == 0 {
		err := n.replica.Exchange(s.t.Context())
		if n.broken = err != nil; replica.Fatal(err) {
			s.fail("%s gave up: %v", n.name, err)
		}
	}
}

func (n *node) snapshot() {
	n.moves, n.finishes = map[int]int{}, map[int]bool{}
	for _, racer := range n.replica.Room().Snapshot(room.Viewer{}, 0, nil).Racers {
		n.moves[racer.ID], n.finishes[racer.ID] = racer.Moves, racer.State == room.Solved
	}
}

func (n *node) Event(e room.Event, _ bool) {
	switch e.Kind {
	case room.CountingDown:
		n.snapshot()
	case room.Moved:
		if e.N != n.moves[e.Racer] {
			n.sim.fail("%s shows move %d of racer %d after %d", n.name, e.N, e.Racer, n.moves[e.Racer])
		}
		n.moves[e.Racer] += len(e.Letters)
	case room.Finished:
		if n.finishes[e.Racer] {
			n.sim.fail("%s shows racer %d finish twice without a snapshot between", n.name, e.Racer)
		}
		n.finishes[e.Racer] = true
	}
	for _, c := range n.sim.clients {
		if c.node == n && c.conn == e.Conn {
			c.welcome()
		}
	}
}

func (n *node) Rebuilt([]room.Event) {
	n.sim.rebuilds++
	n.snapshot()
	for _, c := range n.sim.clients {
		if c.node == n {
			c.welcome()
		}
	}
}

func (n *node) GapRepaired() { n.sim.gaps++ }
