package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// maxNameTries bounds the search for a free generated name. FriendlyName has more names than this,
// and a room has fewer taken or banned ones.
const maxNameTries = maxSeats + maxFormer + 1

func (r *Room) nameForNewcomer(e *Entry) (tidyName, *Error) {
	// Bots are on no class list, and a teacher rehearses with them. But anyone can claim to be one.
	if r.settings.Names == "generated" || r.settings.Names == "list" && e.Hello.Bot {
		return r.freeName(func(try int) string { return FriendlyName(e.Conn + uint64(try)) }), nil
	}
	name := e.name()
	if refusal := r.checkName(name, nil); refusal != nil || r.settings.Names != "list" {
		return name, refusal
	}
	if listed, ok := r.listed[name.key]; ok {
		return tidyName{text: listed, key: name.key}, nil
	}
	return name, refuse(errcode.BadName, "refusal.name.notListed", "name", name.text)
}

// freeName returns the first candidate that nobody has. Candidates are ASCII, which no change to
// Unicode's tables touches, so they need no stamp.
func (r *Room) freeName(candidate func(try int) string) tidyName {
	for try := range maxNameTries {
		if name := tidied(candidate(try)); r.checkName(name, nil) == nil {
			return name
		}
	}
	return tidied(candidate(maxNameTries))
}

// checkName checks that owner, who is nil for a newcomer, may have the name.
func (r *Room) checkName(name tidyName, owner *seat) *Error {
	_, listed := r.listed[name.key]
	switch other := r.byName[name.key]; {
	case name.tooLong:
		return refuseWith(errcode.BadName, errNameLong.Phrase)
	case name.text == "":
		return refuseWith(errcode.BadName, errNameEmpty.Phrase)
	case other != nil && other != owner:
		return refuse(errcode.NameTaken, "refusal.name.taken", "name", other.Name)
	// Whoever was banned under a name from the class list may have taken a classmate's.
	case !listed && slices.ContainsFunc(r.former, func(f formerSeat) bool { return f.BannedName == name.key }):
		return refuse(errcode.BadName, "refusal.name.banned")
	}
	return nil
}

func (r *Room) rename(e *Entry) *Error {
	own, s := r.byConn[e.Conn], r.byID[e.Racer]
	if e.Racer == 0 {
		s = own
	}
	switch {
	case r.isHost(e.Conn) && s == nil:
		return noRacer(e.Racer)
	case r.isHost(e.Conn):
	case s != own || r.settings.Names != "free":
		return notHost()
	case r.settings.isClassroom() && s.hasHistory():
		// The teacher must be able to trust the names on the results.
		return refuse(errcode.NotHost, "refusal.name.fixed")
	}
	name := e.name()
	if refusal := r.checkName(name, s); refusal != nil {
		return refusal
	}
	delete(r.byName, s.NameKey)
	s.Name, s.NameKey = name.text, name.key
	r.indexSeat(s)
	r.announceSeat(s)
	r.namesChanged(s, e)
	return nil
}

func (r *Room) setRoster(e *Entry) *Error {
	r.roster, r.rosterKeys = e.Roster, e.rosterKeys()
	r.indexRoster()
	r.announce(HeaderChanged)
	return nil
}

func (r *Room) indexRoster() {
	r.listed = make(map[string]string, len(r.roster))
	for i, name := range r.roster {
		r.listed[r.rosterKeys[i]] = name
	}
}

// FreeNames lists the names that a newcomer may pick, where names come from the class list. A seat
// that waits for a new device counts as free.
func (r *Room) FreeNames(now int64) []string {
	if r.settings.Names != "list" {
		return nil
	}
	free := slices.Clone(r.roster)[:0]
	for i, name := range r.roster {
		if s := r.byName[r.rosterKeys[i]]; s == nil || now < s.HandOverUntil {
			free = append(free, name)
		}
	}
	return free
}
