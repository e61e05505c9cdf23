package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

const maxFormer = 1000

// A formerSeat remembers a racer whom the host took out, so that a returning token learns why.
type formerSeat struct {
	Token      string
	BannedName string // the NameKey, after a ban

	// From rules2 on, it also has what past results are to show.
	ID      int
	Name    string
	NameKey string
	Person  string // its id in a portal, after a ban
	Hidden  bool   // the name was banned, and is shown nowhere
}

func (r *Room) checkFormer(hello Hello) *Error {
	holder := r.cardHolder(hello)
	for _, former := range slices.Backward(r.former) {
		switch {
		case former.Person != "" && former.Person == hello.Person:
			return banned()
		case former.Token == "":
		case hello.Person != "", holder != nil && holder.NameKey != former.BannedName: // the next child at that device
		case former.BannedName != "" && (former.Token == hello.Token || former.Token == hello.NewToken):
			return banned()
		case former.Token == hello.Token && !hello.isVouchedFor():
			return r.removed()
		}
	}
	return nil
}

func (r *Room) remove(s *seat, e *Entry) *Error {
	r.expel(s, e, formerSeat{Token: s.Token}, r.removed())
	if e.Rules >= rules2 && r.isPupil(s) {
		s.Removed = true
		r.putAside(s)
	}
	return nil
}

func (r *Room) ban(s *seat, e *Entry) *Error {
	// A name from the class list is a classmate's, and no insult.
	_, listed := r.listed[s.NameKey]
	hide := !listed && e.Rules >= rules2
	if hide {
		r.hideFormer(s.NameKey)
	}
	if listed && s.Earlier.Played && len(r.swaps) < maxCorrections {
		r.handBack(s, new(seat)) // the pupil's earlier lessons stay the pupil's
	}
	r.expel(s, e, formerSeat{Token: s.Token, BannedName: s.NameKey, Hidden: hide, Person: s.Person}, banned())
	return nil
}

// hideFormer hides a name where it stood on seats that were removed before.
func (r *Room) hideFormer(key string) {
	for i := range r.former {
		if former := &r.former[i]; former.NameKey == key && !former.Hidden {
			former.Hidden = true
			r.namesVersion++
			r.announce(ResultsChanged)
		}
	}
}

func (r *Room) expel(s *seat, e *Entry, former formerSeat, why *Error) {
	if e.Rules >= rules2 {
		former.ID, former.Name, former.NameKey = s.ID, s.Name, s.NameKey
	}
	if s.Token != "" || s.Free {
		r.former = append(r.former, former)
		r.former = r.former[max(0, len(r.former)-maxFormer):]
	}
	r.dropSeat(s, why)
	r.findLeader()
	r.namesChanged(s, e.Rules)
	if former.BannedName != "" {
		r.announce(HeaderChanged)
	}
	r.closeIfAllDone()
}

// unban lets the browser and the name back in. Past results keep the name hidden.
func (r *Room) unban(e *Entry) *Error {
	found := false
	for i := range r.former {
		if former := &r.former[i]; former.BannedName != "" && (former.BannedName == e.name().key || former.BannedName == e.Name) {
			if _, listed := r.listed[former.BannedName]; former.ID == 0 && !listed {
				former.Name, former.Hidden = former.BannedName, true // all that the first release kept
			}
			former.Token, former.BannedName, former.Person, found = "", "", "", true
		}
	}
	if !found {
		return refuse(errcode.NoRacer, "refusal.notBanned")
	}
	r.announce(HeaderChanged)
	return nil
}

// bannedNames are for the host. The first release kept only a name's key.
func (r *Room) bannedNames() (names []string) {
	for _, former := range r.former {
		if name := cmp.Or(former.Name, former.BannedName); former.BannedName != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *Room) removed() *Error {
	if r.settings.Locked {
		return refuse(errcode.Removed, "refusal.removedFromLocked")
	}
	return refuse(errcode.Removed, "refusal.removed")
}

func banned() *Error { return refuse(errcode.Banned, "refusal.banned") }
