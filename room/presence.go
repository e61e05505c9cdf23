package room

import "slices"

const (
	hostAwayMs = 30_000 // before racers may start a round themselves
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
