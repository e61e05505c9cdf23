package room

import (
	"fmt"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/stored"
)

// A pupil is one line of the class list. Its seat, once it has one, is the one with the same NameKey:
// no two seats or pupils share one, and from rules2 on whatever renames either keeps them together.
type pupil struct {
	ID            int
	Name, NameKey string
	Card          int    // how often its card has been replaced
	Person        string // its id in a portal
}

// A Pupil is one line of the class list, as the host sees it.
type Pupil struct {
	ID   int    `json:"pupil"`
	Name string `json:"name"`
	// Racer is its seat's id, once it has had one.
	Racer int `json:"racer,omitempty"`
	// Card counts the cards that it has had before its present one.
	Card int `json:"-"`
}

// Pupils is the class list.
func (r *Room) Pupils() []Pupil {
	if len(r.class) == 0 {
		return nil
	}
	ids := make(map[string]int, len(r.seats)+len(r.bench))
	for s := range r.everySeat {
		ids[s.NameKey] = s.ID
	}
	return stored.Each(r.class, func(p *pupil) Pupil { return Pupil{p.ID, p.Name, ids[p.NameKey], p.Card} })
}

// HasClassList reports whether any pupil is listed.
func (r *Room) HasClassList() bool { return len(r.class) > 0 }

func (r *Room) indexClass() {
	r.listed = make(map[string]*pupil, len(r.class))
	for _, p := range r.class {
		r.listed[p.NameKey] = p
	}
}

func (r *Room) pupil(id int) *pupil {
	if i := slices.IndexFunc(r.class, func(p *pupil) bool { return p.ID == id }); i >= 0 {
		return r.class[i]
	}
	return nil
}

// setRoster replaces the list. A pupil whose name stays keeps its number and its card.
func (r *Room) setRoster(e *Entry) *Error {
	old, keys := r.listed, e.rosterKeys()
	taken := make(map[string]bool, len(keys))
	for _, key := range keys {
		taken[key] = true
	}
	r.class, r.listed = nil, make(map[string]*pupil, len(keys))
	for i, text := range e.Roster {
		name := tidyName{text: text, key: keys[i]}
		if r.listed[name.key] != nil {
			name = numbered(name, func(key string) bool { return taken[key] || r.listed[key] != nil })
		}
		p := r.list(name, old[name.key])
		if i < len(e.Persons) {
			p.Person = e.Persons[i]
		}
		delete(old, name.key)
	}
	r.announce(HeaderChanged)
	if len(old) > 0 && e.Rules >= rules2 {
		r.announce(Forgot)
	}
	return nil
}

// list puts a name at the end of the class list, as the pupil that it was before, if any.
func (r *Room) list(name tidyName, p *pupil) *pupil {
	if p == nil {
		r.lastPupil++
		p = &pupil{ID: r.lastPupil, NameKey: name.key}
	}
	p.Name, r.class, r.listed[name.key] = name.text, append(r.class, p), p
	return p
}

// numbered tells a name from its namesakes: the second Sam Lee is Sam Lee 2.
func numbered(name tidyName, isTaken func(key string) bool) tidyName {
	for n := 2; ; n++ {
		if next := withNumber(name, n); !isTaken(next.key) {
			return next
		}
	}
}

// withNumber shortens a name that would be too long to pick.
func withNumber(name tidyName, n int) tidyName {
	if letters, most := []rune(name.text), maxNameLength-len(fmt.Sprint(" ", n)); len(letters) > most {
		name = tidied(string(letters[:most]))
	}
	return tidyName{text: fmt.Sprint(name.text, " ", n), key: fmt.Sprint(name.key, " ", n)}
}

// addPupil takes a racer who has that name as the pupil, unless the list has the name already.
func (r *Room) addPupil(e *Entry) *Error {
	name := e.name()
	if refusal := name.check(); refusal != nil {
		return refusal
	}
	if len(r.class) >= maxSeats {
		return refuse(errcode.OverLimit, "refusal.limit.pupils", "count", maxSeats)
	}
	if r.listed[name.key] != nil {
		name = numbered(name, r.nameIsInUse)
	}
	r.list(name, nil)
	r.announce(HeaderChanged)
	return nil
}

func (r *Room) unlist(p *pupil, _ *Entry) *Error {
	r.class = slices.DeleteFunc(r.class, func(other *pupil) bool { return other == p })
	delete(r.listed, p.NameKey)
	r.announce(HeaderChanged)
	r.announce(Forgot)
	return nil
}

// newCard lets go of the pupil's device too, since whoever found the old card may have used it.
func (r *Room) newCard(p *pupil, _ *Entry) *Error {
	p.Card++
	if s := r.byName[p.NameKey]; s != nil && s.Level == "" {
		r.letGo(s, deviceLetGo())
	}
	r.announce(HeaderChanged)
	return nil
}

// aboutPupil finds the pupil that an entry names.
func aboutPupil(apply func(*Room, *pupil, *Entry) *Error) func(*Room, *Entry) *Error {
	return detailed(func(r *Room, e *Entry) *Error {
		p := r.pupil(e.Pupil)
		if p == nil {
			return noPupil(e.Pupil)
		}
		return apply(r, p, e)
	})
}

func noPupil(id int) *Error { return refuse(errcode.NoRacer, "refusal.noPupil", "pupil", id) }
