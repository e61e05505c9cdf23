package room

import "slices"

// maxNameTries bounds the search for a free generated name. FriendlyName has more names than this,
// and a room has fewer taken or banned ones.
const maxNameTries = maxSeats + maxFormer + 1

func (r *Room) nameForNewcomer(e *Entry) (string, *Error) {
	// Bots are on no class list, and a teacher rehearses with them. But anyone can claim to be one.
	if r.settings.Names == "generated" || r.settings.Names == "list" && e.Hello.Bot {
		return r.freeName(func(try int) string { return FriendlyName(e.Conn + uint64(try)) }), nil
	}
	name, refusal := r.checkName(e.Name, nil)
	if refusal != nil || r.settings.Names != "list" {
		return name, refusal
	}
	if listed, ok := r.listed[NameKey(name)]; ok {
		return listed, nil
	}
	return "", Refuse("bad_name", "The class list has no %s. Pick your name from the list.", name)
}

// freeName returns the first candidate that nobody has.
func (r *Room) freeName(candidate func(try int) string) string {
	for try := range maxNameTries {
		if name, refusal := r.checkName(candidate(try), nil); refusal == nil {
			return name
		}
	}
	return candidate(maxNameTries)
}

// checkName tidies a name and checks that owner, who is nil for a newcomer, may have it.
func (r *Room) checkName(raw string, owner *seat) (string, *Error) {
	name, err := TidyName(raw)
	if err != nil {
		return "", Refuse("bad_name", "%v", err)
	}
	key := NameKey(name)
	if other := r.byName[key]; other != nil && other != owner {
		return "", Refuse("name_taken", "Someone here is already called %s. Pick another name.", other.Name)
	}
	// Whoever was banned under a name from the class list may have taken a classmate's.
	_, listed := r.listed[key]
	if !listed && slices.ContainsFunc(r.former, func(f formerSeat) bool { return f.BannedName == key }) {
		return "", Refuse("bad_name", "The host has banned that name from this room.")
	}
	return name, nil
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
		return Refuse("not_host", "Once you have raced, only the host can change your name.")
	}
	name, refusal := r.checkName(e.Name, s)
	if refusal != nil {
		return refusal
	}
	delete(r.byName, NameKey(s.Name))
	s.Name = name
	r.indexSeat(s)
	r.announceSeat(s)
	return nil
}

func (r *Room) setRoster(e *Entry) *Error {
	r.roster = e.Roster
	r.indexRoster()
	r.announce(HeaderChanged)
	return nil
}

func (r *Room) indexRoster() {
	r.listed = make(map[string]string, len(r.roster))
	for _, name := range r.roster {
		r.listed[NameKey(name)] = name
	}
}

// FreeNames lists the names that a newcomer may pick, where names come from the class list. A seat
// that waits for a new device counts as free.
func (r *Room) FreeNames(now int64) []string {
	if r.settings.Names != "list" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.roster), func(name string) bool {
		s := r.byName[NameKey(name)]
		return s != nil && now >= s.HandOverUntil
	})
}
