package report

import (
	"slices"

	"github.com/sliderace/sliderace/room"
)

// A register knows who was expected. Names are all that link a class list to the racers, so a pupil
// counts as a racer who has, or once raced under, a name that looks the same.
type register struct {
	standings []room.Standing
	position  map[int]int // in the standings, by racer
	roster    []string
	// Both by the key of a name on the class list: a racer with a seat has or had it; anyone raced under it.
	seated, raced map[string]bool
	keys          map[string]string // a cache: the same names come in every round
}

const maxCachedKeys = 5000

func newRegister(standings []room.Standing, roster []string) *register {
	r := &register{
		standings: standings, position: map[int]int{}, roster: roster,
		seated: map[string]bool{}, raced: map[string]bool{}, keys: map[string]string{},
	}
	for _, name := range roster {
		r.raced[r.key(name)] = false
	}
	for i, standing := range standings {
		r.position[standing.Racer] = i
		r.seated[r.key(standing.Name)] = true
	}
	return r
}

// note takes in a round's results. All are noted before any question is asked.
func (r *register) note(results []room.Result) {
	for _, result := range results {
		key := r.key(result.Name)
		if _, listed := r.raced[key]; listed {
			_, hasSeat := r.position[result.Racer]
			r.raced[key], r.seated[key] = true, r.seated[key] || hasSeat
		}
	}
}

// unseated lists the pupils who are none of the racers with a seat.
func (r *register) unseated() []string { return r.without(r.roster, r.seated) }

func (r *register) neverJoined() []string { return r.without(r.unseated(), r.raced) }

// absentFrom goes by name, since a pupil who was removed and came back has two racer numbers.
func (r *register) absentFrom(results []room.Result) []string {
	present := make(map[string]bool, len(results))
	for _, result := range results {
		present[r.key(result.Name)] = true
	}
	var expected []string
	for _, standing := range r.standings {
		if !standing.Bot {
			expected = append(expected, standing.Name)
		}
	}
	return r.without(append(expected, r.unseated()...), present)
}

// without never returns nil, which JSON would show as null.
func (r *register) without(names []string, keys map[string]bool) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return keys[r.key(name)] })
}

func (r *register) key(name string) string {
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
