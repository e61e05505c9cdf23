package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/puzzle/bot"
)

const (
	maxSeats   = 1000
	handOverMs = 10 * 60 * 1000
)

// A seat is one racer's place in the room. It outlives the racer's connections.
type seat struct {
	ID      int
	Name    string
	NameKey string
	Token   string // hashed
	Bot     bool
	Level   bot.Level // set for a bot that the server plays
	Link    link
	Person  string // its id in a portal

	HandOverUntil int64
	LateFor       int  // the round that was on when the seat was made
	Left          bool // the racer chose to, and has not come back
	Free          bool // its pupil has let go of it, and its name takes it
	Removed       bool // from this lesson, to the bench
	Played        bool // in this lesson
	Ready         bool // for the next round
	Team          int
	Run           *run // nil unless the racer is in the current or last round

	Points   int
	SavedMs  int // by finishing before the limits
	Standing int
	Earlier  earlier
	Paces    []pace // oldest first
}

func (r *Room) indexSeat(s *seat) {
	r.byID[s.ID] = s
	r.byName[s.NameKey] = s
	if s.Token != "" {
		r.byToken[s.Token] = s
	}
	if s.Link.Conn != 0 {
		r.byConn[s.Link.Conn] = s
	}
}

func (r *Room) join(e *Entry) *Error {
	if e.Hello.Host && r.hostToken != "" && e.Hello.HostToken != r.hostToken {
		return hostReplaced() // its instance had not heard yet
	}
	if e.Hello.Racer && (!e.Hello.Host || !r.settings.isClassroom()) {
		if s := r.ownSeat(e); s != nil && s.Link.isNewerThan(e.Hello) {
			return replaced()
		}
		s, refusal := r.seatFor(e)
		if refusal != nil {
			return refusal
		}
		if e.Hello.Again && s.Link.JoinedAt > e.At {
			return replaced()
		}
		r.connect(s, e)
		r.enterIfDue(s)
		r.announceSeat(s)
	}
	if e.Hello.Host {
		r.connectHost(e)
	}
	r.emit(Event{Kind: Joined, Conn: e.Conn})
	return nil
}

// enterIfDue lets a racer who is back into the round, unless the seat was made too late for it.
func (r *Room) enterIfDue(s *seat) {
	if s.Run == nil && r.roundIsOn() && s.LateFor != r.round && !r.race.isOpen() {
		r.enter(s)
	}
}

// isNewerThan holds for a hello that was held up until its client had given up and connected anew.
func (l link) isNewerThan(hello Hello) bool {
	return l.Conn != 0 && hello.OpenedAt != 0 && l.OpenedAt > hello.OpenedAt
}

// addSeat takes a new seat, or one from the bench.
func (r *Room) addSeat(s *seat) (*seat, *Error) {
	if len(r.seats) >= maxSeats {
		// Seats whose racers left before they ever raced must not keep a room full.
		unused := slices.IndexFunc(r.seats, func(s *seat) bool { return !s.hasHistory() && !r.isHere(s) })
		if unused < 0 {
			return nil, refuse(errcode.RoomFull, "refusal.limit.seats", "count", maxSeats)
		}
		r.takeOffBench(s)
		gone := r.seats[unused]
		r.dropSeat(gone, r.removed())
		r.putAside(gone)
	}
	if r.takeOffBench(s); s.ID == 0 {
		r.lastID++
		s.ID = r.lastID
	}
	if s.Removed = false; r.phase == Racing {
		s.LateFor = r.round
	}
	r.joinTeam(s)
	r.seats = append(r.seats, s)
	r.indexSeat(s)
	if r.rescoreSeats(s.Played); s.Played { // it is back with its points
		r.namesChanged(s, rules2)
	}
	return s, nil
}

func (s *seat) termPoints() int { return s.Earlier.Points + s.Points }

func (s *seat) hasHistory() bool { return s.Played || s.Run != nil }

// dropSeat takes the seat out of the room, and tells its connection why.
func (r *Room) dropSeat(s *seat, why *Error) {
	r.turnAway(s, why)
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	delete(r.byID, s.ID)
	delete(r.byToken, s.Token)
	delete(r.byName, s.NameKey)
	r.announceSeat(s)
	r.rescoreSeats(s.Standing != 0)
}

// leave keeps a seat that has results, so that nobody can take them off the teacher's sheet.
func (r *Room) leave(e *Entry) *Error {
	s, why := r.byConn[e.Conn], refuse(errcode.Left, "refusal.left")
	r.withdraw(s)
	if s.hasHistory() {
		r.turnAway(s, why)
		s.Left = e.Rules >= rules2
		s.Free = s.Left && r.isPupil(s)
		if s.isRacing() {
			s.Run.State = GaveUp
		}
		r.announceSeat(s)
	} else {
		r.dropSeat(s, why)
		r.putAside(s)
	}
	r.closeIfAllDone()
	return nil
}

func (r *Room) handOver(s *seat, _ *Entry) *Error {
	if s.Level != "" {
		return refuse(errcode.NoRacer, "refusal.botSeat")
	}
	s.HandOverUntil = r.now + handOverMs
	r.announceSeat(s)
	return nil
}

func replaced() *Error { return refuse(errcode.Replaced, "refusal.replaced") }
