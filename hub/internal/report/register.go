package report

import (
	"slices"

	"github.com/sliderace/sliderace/room"
)

// A register knows who was expected: everyone in the term, and then the pupils who never had a seat.
type register struct {
	term     []room.Standing
	position map[int]int // in the term, by racer
	pupils   []room.Pupil
	keys     map[string]string // a cache: the same names come in every round
}

func newRegister(term []room.Standing, pupils []room.Pupil) *register {
	r := &register{term: term, position: map[int]int{}, pupils: pupils, keys: map[string]string{}}
	for i, standing := range term {
		r.position[standing.Racer] = i
	}
	return r
}

func (r *register) unseated() []string {
	var names []string
	for _, p := range r.pupils {
		if p.Racer == 0 {
			names = append(names, p.Name)
		}
	}
	return names
}

// expected names the people of whom a round may say that they were absent.
func (r *register) expected() []string {
	var names []string
	for _, standing := range r.term {
		if !standing.Bot {
			names = append(names, standing.Name)
		}
	}
	return append(names, r.unseated()...)
}

// without leaves out of names those that look like one of the others. An id would not do, since a racer
// who comes back after a ban has two. It never returns nil, which JSON would show as null.
func (r *register) without(names, others []string) []string {
	keys := make(map[string]bool, len(others))
	for _, name := range others {
		keys[r.key(name)] = true
	}
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return keys[r.key(name)] })
}

func (r *register) key(name string) string {
	const maxCachedKeys = 5000
	key, ok := r.keys[name]
	if !ok {
		if len(r.keys) >= maxCachedKeys {
			clear(r.keys)
		}
		key = room.NameKey(name)
		r.keys[name] = key
	}
	return key
}
