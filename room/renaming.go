package room

import (
	"cmp"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A new name is either only that, or the host's word that a racer is really another pupil.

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
			r.announce(HeaderChanged)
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

// handBack parts a seat from the pupil whose name it has. That name and its earlier lessons go to the
// seat to, which is new or on the bench, and s takes the earlier lessons that to had.
func (r *Room) handBack(s, to *seat) {
	if !s.Earlier.Played && !to.Earlier.Played {
		return
	}
	if r.takeOffBench(to); to.ID == 0 {
		r.lastID++
		to.ID = r.lastID
	}
	r.swaps = append(r.swaps, swap{s.ID, to.ID, r.roundsBefore()})
	to.Name, to.NameKey, to.Person = s.Name, s.NameKey, s.Person
	s.Earlier, to.Earlier, s.Paces, to.Paces = to.Earlier, s.Earlier, to.Paces, s.Paces
	r.putAside(to)
}
