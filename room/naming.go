package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
)

// maxNameTries bounds the search for a free generated name. FriendlyName has more names than this,
// and a room has fewer taken, benched or banned ones.
const maxNameTries = 2*maxSeats + maxFormer + 1

func (r *Room) generatedName(e *Entry) tidyName {
	return r.freeName(e, func(try int) tidyName { return tidied(FriendlyName(e.Conn + uint64(try))) })
}

func (r *Room) botName(e *Entry) tidyName {
	return r.freeName(e, numbering(tidied(words.English().BotName(e.Level))))
}

// numbering gives each of the names, and then each again with a 2, a 3 and so on.
func numbering(names ...tidyName) func(try int) tidyName {
	return func(try int) tidyName {
		if try < len(names) {
			return names[try]
		}
		return withNumber(names[try%len(names)], try/len(names)+1)
	}
}

// freeName returns the first name that nobody has, of those that the entry suggests or else of the
// candidates. These are ASCII, which no change to Unicode's tables touches, so they need no stamp.
func (r *Room) freeName(e *Entry, candidate func(try int) tidyName) tidyName {
	if names := e.suggestedNames(); len(names) > 0 {
		candidate = numbering(names...)
	}
	for try := range maxNameTries {
		if name := candidate(try); r.checkName(name, nil) == nil && r.seatCalled(name.key) == nil {
			return name
		}
	}
	return candidate(maxNameTries)
}

func (r *Room) nameIsInUse(key string) bool { return r.listed[key] != nil || r.seatCalled(key) != nil }

func (name tidyName) check() *Error {
	switch {
	case name.tooLong:
		return refuseWith(errcode.BadName, errNameLong.Phrase)
	case name.text == "":
		return refuseWith(errcode.BadName, errNameEmpty.Phrase)
	}
	return nil
}

// checkName checks that owner, who is nil for a newcomer, may have the name in the room.
func (r *Room) checkName(name tidyName, owner *seat) *Error {
	switch other := r.byName[name.key]; {
	case name.check() != nil:
		return name.check()
	case other != nil && other != owner:
		return nameTaken(other.Name)
	// Whoever was banned under a name from the class list may have taken a classmate's.
	case r.listed[name.key] == nil && slices.ContainsFunc(r.former, func(f formerSeat) bool { return f.BannedName == name.key }):
		return refuse(errcode.BadName, "refusal.name.banned")
	}
	return nil
}

func nameTaken(name string) *Error {
	return refuse(errcode.NameTaken, "refusal.name.taken", "name", name)
}

func (r *Room) rename(e *Entry) *Error {
	own, s, byHost := r.byConn[e.Conn], r.byID[e.Racer], r.isHost(e.Conn)
	if e.Racer == 0 {
		s = own
	}
	switch {
	case byHost && s == nil:
		return noRacer(e.Racer)
	case byHost:
	case s != own || r.settings.Names != "free" || s.Person != "":
		return notHost()
	case r.settings.isClassroom() && (s.hasHistory() || s.Earlier.Played):
		// The teacher must be able to trust the names on the results.
		return refuse(errcode.NotHost, "refusal.name.fixed")
	}
	name := e.name()
	if actual := r.byName[name.key]; byHost && s.Free && s.Person == "" && actual != nil && r.mayTakeOver(actual) && len(r.swaps) < maxCorrections {
		r.letGo(actual, deviceLetGo()) // its pupil takes the corrected seat by name, or by card
	}
	if refusal := r.checkName(name, s); refusal != nil {
		return refusal
	}
	switch p := r.listed[s.NameKey]; {
	case e.Rules < rules2:
	case name.key != s.NameKey && r.nameIsInUse(name.key):
		return r.correct(s, name, byHost)
	case p != nil && byHost:
		r.relist(p, name)
	}
	r.setName(s, name, e.Rules)
	return nil
}

// mayTakeOver holds for a listed pupil who may have raced under another name, and then found its own.
func (r *Room) mayTakeOver(actual *seat) bool {
	p := r.listed[actual.NameKey]
	return p != nil && p.Person == "" && actual.Person == "" && !actual.hasHistory() && !r.isHost(actual.Link.Conn)
}

// renamePupil changes only a name, so it never makes one pupil another.
func (r *Room) renamePupil(p *pupil, e *Entry) *Error {
	name, s := e.name(), r.seatCalled(p.NameKey)
	if refusal := r.checkName(name, s); refusal != nil {
		return refusal
	}
	if name.key != p.NameKey && r.nameIsInUse(name.key) {
		return nameTaken(name.text)
	}
	if r.relist(p, name); s != nil {
		r.setName(s, name, e.Rules)
	}
	return nil
}

func (r *Room) relist(p *pupil, name tidyName) {
	delete(r.listed, p.NameKey)
	p.Name, p.NameKey, r.listed[name.key] = name.text, name.key, p
	r.announce(HeaderChanged)
}

func (r *Room) setName(s *seat, name tidyName, rules int) {
	if r.isBenched(s) {
		s.Name, s.NameKey = name.text, name.key
	} else {
		delete(r.byName, s.NameKey)
		s.Name, s.NameKey = name.text, name.key
		r.indexSeat(s)
		r.announceSeat(s)
		if r.verdict.bracket != nil { // which has the names
			r.rescore()
		}
	}
	r.namesChanged(s, rules)
}

// correct makes a racer the pupil that it really is: one who is listed or benched, and has not come.
// It keeps its seat and this lesson's results, and exchanges its earlier lessons for that pupil's.
func (r *Room) correct(s *seat, name tidyName, byHost bool) *Error {
	actual, p := r.seatCalled(name.key), r.listed[name.key]
	switch {
	case s.Bot, actual != nil && (actual.hasHistory() || !byHost || s.Person != ""), p != nil && p.Person != "":
		return nameTaken(name.text)
	case len(r.swaps) >= maxCorrections:
		return refuse(errcode.OverLimit, "refusal.limit.corrections")
	case p != nil:
		name = p.name()
	}
	// A racer who is on no list has only had another name, and takes its earlier lessons along.
	if actual != nil || r.listed[s.NameKey] != nil {
		r.handBack(s, cmp.Or(actual, new(seat)))
	}
	r.setName(s, name, rules2)
	r.announce(HeaderChanged)
	return nil
}
