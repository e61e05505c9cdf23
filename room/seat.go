package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/puzzle/bot"
)

const (
	maxSeats   = 1000
	maxFormer  = 1000
	handOverMs = 10 * 60 * 1000
)

// A seat is one racer's place in the room. It outlives the racer's connections.
type seat struct {
	ID    int
	Name  string
	Token string    `json:",omitempty"` // hashed
	Bot   bool      `json:",omitempty"`
	Level bot.Level `json:",omitempty"` // set for a bot that the server plays
	Link  link      `json:",omitzero"`

	HandOverUntil int64 `json:",omitempty"`
	LateFor       int   `json:",omitempty"` // the round that was on when the seat was made
	Played        bool  `json:",omitempty"`
	Run           *run  `json:",omitempty"` // nil unless the racer is in the current or last round

	Points   int `json:",omitempty"`
	SavedMs  int `json:",omitempty"` // by finishing before the limits
	Standing int `json:",omitempty"`
}

// A formerSeat remembers a racer whom the host took out, so that a returning token learns why.
type formerSeat struct {
	Token      string
	BannedName string `json:",omitempty"` // the NameKey, after a ban
}

func (r *Room) indexSeat(s *seat) {
	r.byID[s.ID] = s
	r.byName[NameKey(s.Name)] = s
	if s.Token != "" {
		r.byToken[s.Token] = s
	}
	if s.Link.Conn != 0 {
		r.byConn[s.Link.Conn] = s
	}
}

func (r *Room) join(e *Entry) *Error {
	if e.Hello.Racer && (!e.Hello.Host || !r.settings.isClassroom()) {
		s, refusal := r.seatFor(e)
		if refusal != nil {
			return refusal
		}
		if e.Hello.Again && s.Link.JoinedAt > e.At {
			return replaced()
		}
		r.connect(s, e)
		if s.Run == nil && r.roundIsOn() && s.LateFor != r.round {
			r.enter(s)
		}
		r.announceSeat(s)
	}
	if e.Hello.Host {
		r.connectHost(e)
	}
	r.emit(Event{Kind: Joined, Conn: e.Conn})
	return nil
}

// seatFor finds the seat that a hello opens, or makes one.
func (r *Room) seatFor(e *Entry) (*seat, *Error) {
	if s := cmp.Or(r.byToken[e.Hello.Token], r.byToken[e.Hello.NewToken]); s != nil {
		if !e.Hello.Again {
			s.HandOverUntil = 0 // its racer is back, so whoever asks for it now is someone else
		}
		return s, nil
	}
	if refusal := r.checkFormer(e.Hello); refusal != nil {
		return nil, refusal
	}
	if s := r.offeredSeat(e.Name); s != nil {
		delete(r.byToken, s.Token)
		s.Token, s.HandOverUntil = e.Hello.NewToken, 0
		r.indexSeat(s)
		return s, nil
	}
	if r.settings.Locked && !e.Hello.Host {
		return nil, Refuse("locked", "This room is locked. Ask the host to let you in.")
	}
	name, refusal := r.nameForNewcomer(e)
	if refusal != nil {
		return nil, refusal
	}
	return r.addSeat(&seat{Name: name, Token: e.Hello.NewToken, Bot: e.Hello.Bot})
}

func (r *Room) checkFormer(hello Hello) *Error {
	for _, former := range slices.Backward(r.former) {
		switch {
		case former.BannedName != "" && (former.Token == hello.Token || former.Token == hello.NewToken):
			return banned()
		case former.Token == hello.Token:
			return removed()
		}
	}
	return nil
}

func (r *Room) offeredSeat(name string) *seat {
	tidy, err := TidyName(name)
	if s := r.byName[NameKey(tidy)]; err == nil && s != nil && r.now < s.HandOverUntil {
		return s
	}
	return nil
}

func (r *Room) addSeat(s *seat) (*seat, *Error) {
	if len(r.seats) >= maxSeats {
		// Seats whose racers left before they ever raced must not keep a room full.
		unused := slices.IndexFunc(r.seats, func(s *seat) bool { return !s.hasHistory() && !r.isHere(s) })
		if unused < 0 {
			return nil, Refuse("room_full", "This room is full: it seats %d racers.", maxSeats)
		}
		r.dropSeat(r.seats[unused], removed())
	}
	r.lastID++
	s.ID = r.lastID
	if r.phase == Racing {
		s.LateFor = r.round
	}
	r.seats = append(r.seats, s)
	r.indexSeat(s)
	return s, nil
}

func (s *seat) hasHistory() bool { return s.Played || s.Run != nil }

// dropSeat takes the seat out of the room, and tells its connection why.
func (r *Room) dropSeat(s *seat, why *Error) {
	r.turnAway(s, why)
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	delete(r.byID, s.ID)
	delete(r.byToken, s.Token)
	delete(r.byName, NameKey(s.Name))
	r.announceSeat(s)
	if s.Standing != 0 {
		r.rankStandings()
		r.announce(RacersChanged)
	}
}

// leave keeps a seat that has results, so that nobody can take them off the teacher's sheet.
func (r *Room) leave(e *Entry) *Error {
	s, why := r.byConn[e.Conn], Refuse("left", "You have left the room.")
	if r.phase == Countdown {
		s.Run = nil
	}
	if s.hasHistory() {
		r.turnAway(s, why)
		if s.isRacing() {
			s.Run.State = GaveUp
		}
		r.announceSeat(s)
	} else {
		r.dropSeat(s, why)
	}
	r.closeIfAllDone()
	return nil
}

func (r *Room) remove(s *seat) *Error {
	r.expel(s, formerSeat{Token: s.Token}, removed())
	return nil
}

func (r *Room) ban(s *seat) *Error {
	r.expel(s, formerSeat{Token: s.Token, BannedName: NameKey(s.Name)}, banned())
	return nil
}

func (r *Room) expel(s *seat, former formerSeat, why *Error) {
	if s.Token != "" {
		r.former = append(r.former, former)
		r.former = r.former[max(0, len(r.former)-maxFormer):]
	}
	r.dropSeat(s, why)
	r.closeIfAllDone()
}

func (r *Room) handOver(s *seat) *Error {
	if s.Level != "" {
		return Refuse("no_racer", "A bot's seat cannot be handed over.")
	}
	s.HandOverUntil = r.now + handOverMs
	r.announceSeat(s)
	return nil
}

func replaced() *Error { return Refuse("replaced", "Your seat is now open in another tab or device.") }

func removed() *Error {
	return Refuse("removed", "The host took you out of the room. You may join again.")
}

func banned() *Error { return Refuse("banned", "The host has banned you from this room.") }
