package replica_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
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

const (
	rounds     = 3
	players    = 4  // the clients who move
	bigRoom    = 65 // clients, of whom the others give up
	rushBoards = 3  // after which a player gives up
)

// settingOf has each feature, and its setting unless it comes with the racers.
var settingOf = map[string]string{
	"rush": `"rush":true`, "open": `"openSeconds":86400`, "head starts": `"headStarts":true`, "hints": `"hints":true`,
	"teams": `"teams":2`, "knockout": `"knockout":true`, "first to N": `"firstTo":2`, "hidden boards": `"hideBoards":true`,
	"fewest moves": `"winBy":"moves"`, "bots": "", "class lists": `"names":"list"`, "big rooms": "",
}

// shownBy says with which features a result was reached.
func shownBy(h room.Header, record *room.Record, r room.Result) map[string]bool {
	return map[string]bool{
		"rush": r.Boards != nil && *r.Boards == rushBoards, "open": !r.BegunAt.IsZero(), "head starts": r.HeadStart > 0, "hints": r.Hints > 0,
		"teams": r.Team != 0, "knockout": r.Opponent != 0, "first to N": h.Champion != 0 && h.Settings.FirstTo != 0,
		"hidden boards": h.Settings.HideBoards, "fewest moves": record.WinBy == "moves", "bots": r.Bot && r.Moves > 0,
		"class lists": h.Settings.Names == "list", "big rooms": len(record.Results) >= bigRoom,
	}
}

// draw gives four features at most. A big room is slow, so it is rare.
func draw(seed uint64) []string {
	names := slices.Sorted(maps.Keys(settingOf))
	rand.New(rand.NewPCG(seed, 1)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	names = slices.DeleteFunc(names, func(name string) bool { return name == "big rooms" || name == "knockout" && seed%30 == 5 })[:4]
	if slices.Contains(names, "rush") && (slices.Contains(names, "knockout") || slices.Contains(names, "teams")) { // a bot would be awaited for the whole limit
		names = slices.DeleteFunc(names, func(name string) bool { return name == "bots" })
	}
	if seed%30 == 5 {
		names[0] = "big rooms"
	}
	return names
}

// TestSimulation races clients on several replicas over a log that delays, drops, repeats and loses
// its tail, or everything. In every other run instances also die, and in every third
// the rounds are open. Each draws some other features. For a long run, pass -seeds 100000.
func TestSimulation(t *testing.T) {
	rebuilds, gaps, shown := 0, 0, map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		s := newSimulation(t, seed, draw(seed)...)
		s.run()
		maps.Copy(shown, s.shown)
		rebuilds, gaps = rebuilds+s.rebuilds, gaps+s.gaps
	}
	if rebuilds == 0 || gaps == 0 {
		t.Errorf("the faults led to %d rebuilds and %d repaired gaps", rebuilds, gaps)
	}
	for name := range settingOf {
		if !shown[name] && *seeds >= 60 {
			t.Errorf("no round was played with %s", name)
		}
	}
}

type simulation struct {
	t    testing.TB
	seed uint64
	*rand.Rand
	now        int64
	faults     bool
	crashes    bool
	has, shown map[string]bool // features
	seats      int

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
	round    int
	moves    map[int]int
	finishes map[int]bool
}

type simClient struct {
	name     string
	node     *node
	conn     uint64
	welcomed bool
	plays    bool
	deal     string // the seed and the board that it began on
	solution string
	played   int // on its own board
	sent     int
}

// newSimulation leaves out each feature that does not go with those before it.
func newSimulation(t testing.TB, seed uint64, features ...string) *simulation {
	s := &simulation{t: t, seed: seed, Rand: rand.New(rand.NewPCG(seed, 0)), now: 1e12, crashes: seed%2 == 0, has: map[string]bool{}, shown: map[string]bool{}}
	if seed%3 == 0 {
		features = append([]string{"open"}, features...)
	}
	settings := `{"width":3,"height":2,"countdownSeconds":1,"limitSeconds":7200`
	r, _ := room.New("ROOM", []byte(settings+"}"), s.now)
	for _, name := range features {
		more := strings.TrimSuffix(settings+","+settingOf[name], ",")
		if with, err := room.New("ROOM", []byte(more+"}"), s.now); err == nil {
			r, settings, s.has[name] = with, more, true
		}
	}
	for i := range map[bool]int{false: players, true: bigRoom}[s.has["big rooms"]] {
		s.clients = append(s.clients, &simClient{name: fmt.Sprint("Racer ", i), plays: i < players})
	}
	s.prepare(r)
	s.must(replica.Create(t.Context(), s.options("", nil), r, replica.Secrets{}))
	for range 3 {
		s.nodes = append(s.nodes, s.boot())
	}
	for _, c := range s.clients {
		s.connect(c)
	}
	return s
}

// prepare gives a new room its class list and its bot.
func (s *simulation) prepare(r *room.Room) {
	apply := func(kind room.Kind, details room.Details) {
		e := room.Entry{Kind: kind, At: s.now, Conn: 1 << 32, Details: &details}
		e.Stamp()
		r.Apply(&e, func(room.Event) {})
	}
	if s.has["class lists"] {
		var names []string
		for _, c := range s.clients {
			names = append(names, c.name)
		}
		apply(room.SetRoster, room.Details{Roster: names})
	}
	if s.has["bots"] {
		apply(room.Join, room.Details{Hello: room.Hello{Host: true}})
		apply(room.AddBot, room.Details{Level: "expert"})
		apply(room.Disconnect, room.Details{})
	}
	s.seats = r.RacerCount() + len(s.clients)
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
		Instance: c.node.name, Name: c.name, Hello: room.Hello{Racer: true, Host: c.plays, NewToken: c.name},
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
		s.clients[s.IntN(players)].act(s)
		if crowd := s.clients[players:]; len(crowd) > 0 {
			crowd[step%len(crowd)].act(s)
		}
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
		if s.has["open"] && (record.ClosedAt.IsZero() || len(record.Runs) == 0) {
			s.fail("round %d was not played as an open one", round)
		}
		s.checkRecord(&record, newcomer.replica.Room().Header(room.Viewer{}, s.now))
	}
}

func (s *simulation) checkRecord(record *room.Record, h room.Header) {
	for i, result := range record.Results {
		for name, isShown := range shownBy(h, record, result) {
			if isShown {
				s.shown[name] = true
			}
		}
		if !slices.ContainsFunc(s.clients[:players], func(c *simClient) bool { return c.name == result.Name }) {
			continue
		}
		run := record.Runs[i]
		want := solve(record.Tiles, run.Tiles, record.Boards)
		mayBeCutShort := s.has["knockout"] && result.Opponent == 0
		if run.Letters != want && (!mayBeCutShort || !strings.HasPrefix(want, run.Letters)) {
			s.fail("racer %d made the moves %s in round %d, and the record has %s", run.Racer, want, record.Round, run.Letters)
		}
	}
}

// solve gives a player's moves: for a rush's first boards, or else from its head start, or else for the scramble.
func solve(scramble, headStart []int, rush [][]int) (letters string) {
	row := [][]int{scramble}
	if rush != nil {
		row = rush[:min(len(rush), rushBoards)]
	} else if headStart != nil {
		row[0] = headStart
	}
	for _, tiles := range row {
		board, _ := puzzle.New(puzzle.Size{Width: 3, Height: 2}, tiles)
		more, _ := bot.Play(board, bot.Beginner, 1)
		letters += more
	}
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
	hasRunToCome := func(rank room.Rank) bool { return rank.State == room.Waiting || rank.State == room.StillRacing }
	switch {
	case header.Open != nil && own.State == room.Waiting:
		c.node.submit(room.Entry{Kind: room.Begin, Conn: c.conn, Round: r.Round()})
	case header.Phase == room.Racing && own.State == room.StillRacing:
		c.race(s, header.Race, own)
	case !c.plays:
	case header.Open != nil && !slices.ContainsFunc(r.Ranking(), hasRunToCome):
		c.node.submit(room.Entry{Kind: room.OpenFor, Conn: c.conn, Round: r.Round(), Details: new(room.Details)})
	case r.Phase() != room.Countdown && r.Phase() != room.Racing && r.Round() < rounds && r.RacerCount() == s.seats:
		c.node.submit(room.Entry{Kind: room.Start, Conn: c.conn, Round: r.Round() + 1, Details: &room.Details{Chance: fmt.Sprint(s.now)}})
	}
}

func (c *simClient) race(s *simulation, race *room.Race, own room.Racer) {
	e := room.Entry{Conn: c.conn, Round: c.node.replica.Room().Round()}
	if deal := fmt.Sprint(race.Seed, own.Start); c.deal != deal && c.plays {
		c.deal, c.solution, c.played, c.sent = deal, solve(race.Scramble, own.Start, race.Boards), 0, 0
	}
	switch {
	case own.Moves == len(c.solution):
		e.Kind = room.GiveUp
	case s.has["hints"] && s.IntN(10) == 0:
		e.Kind = room.Hint
	default:
		if c.played = min(c.played+1, len(c.solution)); c.sent >= c.played {
			return
		}
		e.Kind, e.N, e.Letters, c.sent = room.Move, c.sent, c.solution[c.sent:c.played], c.played
	}
	c.node.submit(e)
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
		for _, task := range n.replica.Room().BotTasks() {
			letters, times := task.Play(s.Uint64())
			n.submit(room.Entry{Kind: room.Script, Round: task.Round, Letters: letters, Times: times, Details: &room.Details{Racer: task.Racer}})
		}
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
	n.round, n.moves, n.finishes = n.replica.Room().Round(), map[int]int{}, map[int]bool{}
	for _, racer := range n.replica.Room().Snapshot(room.Viewer{}, 0, nil).Racers {
		n.moves[racer.ID], n.finishes[racer.ID] = racer.Moves, racer.State == room.Solved
	}
}

func (n *node) Event(e room.Event, _ bool) {
	switch e.Kind {
	case room.HeaderChanged:
		if n.round != n.replica.Room().Round() {
			n.snapshot()
		}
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
