package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A device comes to hold a seat by a portal's word, by a card, by its token, or by a name.

// ownSeat is the seat in the room to which a hello has a right, if there is one.
func (r *Room) ownSeat(e *Entry) *seat {
	hello := e.Hello
	switch {
	case hello.Person != "":
		if s := r.seatOfPerson(hello.Person); s != nil && !r.isBenched(s) {
			return s
		}
		return nil
	case hello.Pupil != 0:
		if p := r.cardHolder(hello); p != nil {
			return r.byName[p.NameKey]
		}
		return nil
	}
	byKey := r.byToken[hello.NewToken]
	if byKey != nil && byKey.Free && e.Name != "" && e.name().key != byKey.NameKey {
		byKey = nil // the same device, with the next child at it
	}
	return cmp.Or(r.byToken[hello.Token], byKey)
}

func (r *Room) seatOfPerson(id string) *seat {
	return r.findSeat(func(s *seat) bool { return s.Person == id })
}

func (r *Room) cardHolder(hello Hello) *pupil {
	if p := r.pupil(hello.Pupil); p != nil && p.Card == hello.Card {
		return p
	}
	return nil
}

// seatFor finds the seat that a hello opens, or makes one.
func (r *Room) seatFor(e *Entry) (*seat, *Error) {
	hello, s := e.Hello, r.ownSeat(e)
	if s != nil && s.Token != "" && (s.Token == hello.Token || s.Token == hello.NewToken) {
		if !hello.Again {
			s.HandOverUntil = 0 // its racer is back, so whoever asks for it now is someone else
		}
		return s, nil
	}
	refusal := r.checkFormer(hello)
	switch {
	case refusal != nil:
	case s != nil && hello.Again && s.Link.JoinedAt > e.At:
		refusal = replaced()
	case hello.Again && slices.Contains(r.retired, hello.NewToken):
		refusal = deviceLetGo()
	case s == nil:
		s, refusal = r.unheldSeat(e)
	}
	if refusal != nil {
		return nil, refusal
	}
	r.hold(s, e)
	return s, nil
}

// hold gives the seat to the hello's device, which lets go of any other.
func (r *Room) hold(s *seat, e *Entry) {
	hello := e.Hello
	if other := r.byToken[hello.NewToken]; other != nil && other != s {
		if other.isRacing() {
			other.Run.State = GaveUp
		}
		r.letGo(other, replaced())
	}
	if e.Rules >= rules2 && r.isPupil(s) {
		r.retire(s)
	}
	if r.openRoundIsOn() && s.Run != nil {
		// A run that is counting down may be withdrawn, and leave the seat with the one before.
		last := cmp.Or(s.Run.Replaces, s.Run)
		isOver := last.State != StillRacing || !last.Counting && r.now >= r.overdueFor(s, r.race.cutoff(last.GoAt))
		if last.Blind = isOver && !hello.isVouchedFor(); last.Blind && last.State == StillRacing {
			last.stop() // as the next TimePassed would
		}
	}
	delete(r.byToken, s.Token)
	s.Token, s.HandOverUntil, s.Person = hello.NewToken, 0, cmp.Or(s.Person, hello.Person)
	r.indexSeat(s)
}

// unheldSeat is one that waits for a device, or one from the bench, or else a new one.
func (r *Room) unheldSeat(e *Entry) (*seat, *Error) {
	hello := e.Hello
	switch s := r.byName[e.name().key]; {
	case hello.Pupil != 0 && r.cardHolder(hello) == nil:
		return nil, refuse(errcode.BadCard, "refusal.card.wrong")
	case hello.isVouchedFor():
	case hello.Token != "" && slices.Contains(r.retired, hello.Token):
		// Its name is that of whoever had the device last.
		return nil, deviceLetGo()
	case s != nil && r.isOffered(s, r.now):
		return s, nil
	}
	name, refusal := r.nameFor(e)
	if r.settings.Locked && !hello.Host && (!r.openRoundIsOn() || !r.nameIsInUse(name.key)) {
		return nil, refuse(errcode.Locked, "refusal.locked")
	}
	if refusal != nil {
		return nil, refusal
	}
	switch s := r.seatCalled(name.key); {
	case s == nil:
		return r.addSeat(&seat{Name: name.text, NameKey: name.key, Bot: hello.Bot})
	case r.isBenched(s):
		return r.addSeat(s)
	default:
		return s, nil // a portal has named someone who is here from before it
	}
}

func (h Hello) isVouchedFor() bool { return h.Person != "" || h.Pupil != 0 }

// isOffered holds for a seat in the room that its name alone takes. Homework is done on other devices
// than those of the lesson.
func (r *Room) isOffered(s *seat, now int64) bool {
	isFree := s.Free || r.openRoundIsOn() && r.isPupil(s) && !r.isConnected(s)
	return now < s.HandOverUntil || isFree && r.settings.Names != "cards"
}

// nameFor is the name of the seat that a hello gets, if it has none in the room.
func (r *Room) nameFor(e *Entry) (tidyName, *Error) {
	hello, name, names := e.Hello, e.name(), r.settings.Names
	switch {
	case hello.Person != "":
		return r.nameOfPerson(hello.Person, name)
	case hello.Pupil != 0:
		return r.cardHolder(hello).name(), nil
	// Bots are on no class list, and a teacher rehearses with them. But anyone can claim to be one.
	case hello.Bot && names != "free":
		return r.generatedName(e), nil
	case names == "cards":
		return name, refuse(errcode.BadCard, "refusal.card.needed")
	case names == "generated":
		return r.nameAmongGenerated(e)
	}
	p := r.listed[name.key]
	switch {
	case hello.Bot && r.nameIsInUse(name.key) && e.Rules >= rules2:
		return name, nameTaken(name.text)
	case p != nil && (names == "list" || e.Rules >= rules2):
		name = r.nextNamesake(p).name()
	}
	if refusal := r.checkName(name, nil); refusal != nil || p != nil || names != "list" {
		return name, refusal
	}
	return name, refuse(errcode.BadName, "refusal.name.notListed", "name", name.text)
}

// mayGenerateName holds for each hello to which nameFor would give a generated name.
func (r *Room) mayGenerateName(hello Hello) bool {
	isNewcomer := hello.Racer && !hello.isVouchedFor() && !r.HasSeat(hello.Token)
	return isNewcomer && (r.settings.Names == "generated" || hello.Bot && r.settings.Names != "free")
}

// nextNamesake passes over a pupil who is connected, and so is not the one who asks for the name.
func (r *Room) nextNamesake(first *pupil) *pupil {
	for n, p := 2, first; ; n++ {
		s, next := r.byName[p.NameKey], r.listed[withNumber(first.name(), n).key]
		if s == nil || !r.isConnected(s) || next == nil {
			return p
		}
		p = next
	}
}

func (p *pupil) name() tidyName { return tidyName{text: p.Name, key: p.NameKey} }

// nameAmongGenerated ignores the name that a newcomer gives, unless it may be meant for a seat.
func (r *Room) nameAmongGenerated(e *Entry) (tidyName, *Error) {
	name := e.name()
	switch s := r.seatCalled(name.key); {
	case name.text == "" || e.Rules < rules2:
	case s != nil && r.isBenched(s):
		return name, nil
	case slices.ContainsFunc(r.seats, func(s *seat) bool { return r.now < s.HandOverUntil }):
		return name, refuse(errcode.BadName, "refusal.name.notOffered", "name", name.text)
	}
	return r.generatedName(e), nil
}

// nameOfPerson is the one that the room already has for it, or else the portal's.
func (r *Room) nameOfPerson(id string, given tidyName) (tidyName, *Error) {
	if s := r.seatOfPerson(id); s != nil {
		return tidyName{text: s.Name, key: s.NameKey}, nil
	}
	if i := slices.IndexFunc(r.class, func(p *pupil) bool { return p.Person == id }); i >= 0 {
		return r.class[i].name(), nil
	}
	if refusal := given.check(); refusal != nil {
		return given, refusal
	}
	isAnothers := func(key string) bool {
		s, p := r.seatCalled(key), r.listed[key]
		return s != nil && (s.Person != "" || s.Bot) || p != nil && p.Person != ""
	}
	if isAnothers(given.key) {
		given = numbered(given, isAnothers)
	}
	switch p := r.listed[given.key]; {
	case p != nil:
		return p.name(), nil
	case r.settings.Names == "list" || r.settings.Names == "cards":
		return given, refuse(errcode.BadName, "refusal.name.notInClass", "name", given.text)
	}
	return given, nil
}

// FreeNames lists the names that a newcomer may pick: the class list's first, in its order.
func (r *Room) FreeNames(now int64) (free []string) {
	names := r.settings.Names
	isPicked := func(s *seat) bool {
		return r.isOffered(s, now) || r.isBenched(s) && names != "cards" && (!r.settings.Locked || r.openRoundIsOn())
	}
	for _, p := range r.class {
		if s := r.seatCalled(p.NameKey); s == nil && names == "list" || s != nil && isPicked(s) {
			free = append(free, p.Name)
		}
	}
	for s := range r.everySeat {
		if r.listed[s.NameKey] == nil && !s.Removed && isPicked(s) && (names != "list" || !r.isBenched(s)) {
			free = append(free, s.Name)
		}
	}
	return free
}
