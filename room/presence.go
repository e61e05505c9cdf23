package room

import (
	"maps"
	"slices"
)

const (
	hostAwayMs = 30_000 // before racers may start a round themselves
	graceMs    = 30_000 // for racers to return after the server's own fault
	redialMs   = 5_000  // for a client to notice that the server is back
	maxHosts   = 64     // connections with the host's powers
)

// presence is who is connected, apart from what each seat's link says.
type presence struct {
	Hosts      []hostLink
	HostLeftAt int64
	HostAway   bool
	// Silent has the instances that seem dead, and since when. Their connections stay known, since
	// an instance that was only cut off still holds its racers' moves.
	Silent map[string]int64
	// GraceUntil is how long a round waits for absent racers after a fault of the server's.
	GraceUntil int64
}

type hostLink struct {
	Conn     uint64
	Instance string
}

// A link is a seat's current connection, or with Conn 0 what is known of its last one.
type link struct {
	Conn     uint64
	Instance string
	JoinedAt int64
	LeftAt   int64
	// ResumedAt is when a welcome that an outage held up could leave at last.
	ResumedAt int64
	// From DownFrom to DownUntil the racer had no server to come back to.
	DownFrom  int64
	DownUntil int64
	OpenedAt  int64 // as its hello gave it
}

func (r *Room) isSilent(instance string) bool {
	_, silent := r.presence.Silent[instance]
	return silent
}

func (r *Room) isConnected(s *seat) bool {
	return s.Level != "" || s.Link.Conn != 0 && !r.isSilent(s.Link.Instance)
}

// isHere also counts a racer who has only just dropped out, and is likely to be back.
func (r *Room) isHere(s *seat) bool {
	return r.isConnected(s) || !s.Left && r.now < max(s.Link.LeftAt+goneMs, s.Link.DownUntil+graceMs)
}

func (r *Room) isHost(conn uint64) bool {
	return slices.ContainsFunc(r.presence.Hosts, func(h hostLink) bool { return h.Conn == conn })
}

func (r *Room) hostIsConnected() bool {
	return slices.ContainsFunc(r.presence.Hosts, func(h hostLink) bool { return !r.isSilent(h.Instance) })
}

// hostAwayAt is when racers gain the right to start, as things stand.
func (r *Room) hostAwayAt() int64 {
	if r.settings.isClassroom() || r.hostIsConnected() {
		return Never
	}
	return r.presence.HostLeftAt + hostAwayMs
}

func (r *Room) updateHostAway() {
	if away := r.now >= r.hostAwayAt(); away != r.presence.HostAway {
		r.presence.HostAway = away
		r.announce(HeaderChanged)
	}
}

func (r *Room) connectHost(e *Entry) {
	hosts := r.presence.Hosts
	if r.isHost(e.Conn) {
		return
	}
	if len(hosts) >= maxHosts {
		i := max(0, slices.IndexFunc(hosts, func(h hostLink) bool { return r.isSilent(h.Instance) }))
		hosts = slices.Delete(hosts, i, i+1)
	}
	r.presence.Hosts = append(hosts, hostLink{e.Conn, e.Instance})
	r.updateHostAway()
	if s := r.byConn[e.Conn]; s != nil {
		r.announceSeat(s)
	}
}

// connect gives the seat to the entry's connection.
func (r *Room) connect(s *seat, e *Entry) {
	if s.Link.Conn == e.Conn {
		return
	}
	if r.isRunning(s) {
		s.Run.Reconnected, s.Run.Hurried = true, false
		s.Run.DowntimeMs += r.downtimeOwed(s, r.now)
	}
	r.turnAway(s, replaced())
	s.Left, s.Free = false, false
	s.Link = link{Conn: e.Conn, Instance: e.Instance, JoinedAt: r.now, OpenedAt: e.Hello.OpenedAt}
	r.byConn[e.Conn] = s
}

// downtimeOwed is how much of the round the server's downtime has cost a racer who returns at that time.
func (r *Room) downtimeOwed(s *seat, at int64) int {
	if s.Link.DownUntil == 0 {
		return 0
	}
	return int(max(0, min(at, s.Link.DownUntil+redialMs)-max(s.Link.DownFrom, r.race.goAt(s.Run))))
}

// turnAway ends the seat's connection, if it has one.
func (r *Room) turnAway(s *seat, why *Error) {
	if conn := s.Link.Conn; conn != 0 {
		r.forget(conn)
		r.emit(Event{Kind: Refused, Conn: conn, Err: why})
	}
}

// disconnect names its connection, so that it cancels only its own join.
func (r *Room) disconnect(e *Entry) *Error {
	s := r.byConn[e.Conn]
	r.forget(e.Conn)
	if s != nil {
		r.announceSeat(s)
	}
	return nil
}

func (r *Room) forget(conn uint64) {
	if s := r.byConn[conn]; s != nil {
		delete(r.byConn, conn)
		s.Link.Conn, s.Link.LeftAt = 0, r.now
	}
	if r.isHost(conn) {
		r.presence.Hosts = slices.DeleteFunc(r.presence.Hosts, func(h hostLink) bool { return h.Conn == conn })
		r.presence.HostLeftAt = max(r.presence.HostLeftAt, r.now)
	}
}

// Instances lists those whose death the room would want to hear of, in a Silent entry: the ones
// that it believes to have connections, and the last ones of racers who are absent from a round.
func (r *Room) Instances() []string {
	var instances []string
	add := func(instance string) {
		if instance != "" && !slices.Contains(instances, instance) {
			instances = append(instances, instance)
		}
	}
	for _, s := range r.seats {
		if r.isConnected(s) || s.isRacing() {
			add(s.Link.Instance)
		}
	}
	for _, h := range r.presence.Hosts {
		if !r.isSilent(h.Instance) {
			add(h.Instance)
		}
	}
	return instances
}

func (r *Room) silent(e *Entry) *Error {
	p := &r.presence
	if slices.ContainsFunc(p.Hosts, func(h hostLink) bool { return h.Instance == e.Instance }) {
		p.HostLeftAt = max(p.HostLeftAt, e.Until)
	}
	r.forgetUnusedInstances()
	if !r.isSilent(e.Instance) {
		p.Silent[e.Instance] = e.Since
	}
	p.GraceUntil = max(p.GraceUntil, e.Until+graceMs)
	since := p.Silent[e.Instance]
	for _, s := range r.seats {
		if s.Link.Instance != e.Instance {
			continue
		}
		if s.Link.Conn != 0 {
			s.Link.LeftAt = since
		}
		if s.Run != nil && s.Run.Counting && s.Link.Conn != 0 {
			s.Run.GoAt = max(s.Run.GoAt, e.Until+redialMs)
		}
		// A racer who had long gone was not kept away by this.
		if s.isRacing() || since < s.Link.LeftAt+goneMs {
			s.Link.DownFrom, s.Link.DownUntil = since, max(s.Link.DownUntil, e.Until)
		}
	}
	// If there was no server at all, the first racer back must not get the board before the others.
	if back := e.Until + redialMs; r.phase == Countdown && e.Until > e.Since && back > r.race.GoAt {
		r.race.GoAt = back
		r.announce(HeaderChanged)
	}
	r.announce(RacersChanged)
	return nil
}

// forgetUnusedInstances keeps Silent from growing with every restart.
func (r *Room) forgetUnusedInstances() {
	kept := make(map[string]int64)
	maps.Copy(kept, r.presence.Silent)
	maps.DeleteFunc(kept, func(instance string, _ int64) bool {
		return !slices.ContainsFunc(r.seats, func(s *seat) bool { return s.Link.Instance == instance }) &&
			!slices.ContainsFunc(r.presence.Hosts, func(h hostLink) bool { return h.Instance == instance })
	})
	r.presence.Silent = kept
}

func (r *Room) alive(e *Entry) *Error {
	r.revive(e)
	r.updateHostAway()
	return nil
}

// revive takes back a Silent entry, since its instance has spoken. Its racers fare as if they had
// connected again, so a round that began meanwhile lets them in.
func (r *Room) revive(e *Entry) {
	if !r.isSilent(e.Instance) {
		return
	}
	delete(r.presence.Silent, e.Instance)
	for _, s := range r.seats {
		if s.Link.Instance != e.Instance || s.Link.Conn == 0 {
			continue
		}
		s.Link.LeftAt, s.Link.DownFrom, s.Link.DownUntil = 0, 0, 0
		if e.Rules >= rules2 {
			r.enterIfDue(s)
		}
	}
	r.announce(RacersChanged)
}

// outage credits the racers whose board or welcome was held up by it. The others lost nothing:
// their moves were stamped as they came.
func (r *Room) outage(e *Entry) *Error {
	r.revive(e)
	if e.Seconds > 0 {
		r.presence.GraceUntil = max(r.presence.GraceUntil, r.now+graceMs)
	}
	if r.phase != Racing {
		return nil
	}
	for _, s := range r.seats {
		if !r.isRunning(s) || s.Link.Instance != e.Instance {
			continue
		}
		if waitingSince := max(r.race.goAt(s.Run), s.Link.JoinedAt); waitingSince >= e.Since && waitingSince < r.now {
			s.Run.DowntimeMs += int(r.now - waitingSince)
			s.Link.ResumedAt = r.now
		}
	}
	return nil
}

// HasSeat reports whether a token, given as its hash, opens a seat.
func (r *Room) HasSeat(token string) bool { return r.SeatOf(token) != 0 }

// SeatOf is the id of the seat that a token, given as its hash, opens, or else 0.
func (r *Room) SeatOf(token string) int {
	if s := r.byToken[token]; s != nil {
		return s.ID
	}
	return 0
}

// Viewer says what a connection is to the room: the zero Viewer if it holds neither a seat nor the
// host's powers. token is the hash of its seat's token.
func (r *Room) Viewer(conn uint64) (v Viewer, token string) {
	if s := r.byConn[conn]; s != nil {
		v.Racer, token = s.ID, s.Token
	}
	v.Host = r.isHost(conn)
	return v, token
}
