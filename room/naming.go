package room

import (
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
