package report

import (
	"slices"

	"github.com/sliderace/sliderace/room"
)

// A register knows who was expected. Names are all that link a class list to the racers, so a pupil
// counts as a racer who has, or once raced under, a name that looks the same.
type register struct {
	names    map[int]string // the present name of each racer with a seat
	expected []string       // those racers, bots apart, then the pupils who are none of them
	unseated []string       // just those pupils
	raced    map[string]bool
	keys     map[string]string // a cache: the same names come in every round
}

func newRegister(records []room.Record, standings []room.Standing, roster []string) *register {
	r := &register{names: map[int]string{}, raced: map[string]bool{}, keys: map[string]string{}}
	seated := map[string]bool{}
	for _, standing := range standings {
		r.names[standing.Racer] = standing.Name
		seated[r.key(standing.Name)] = true
		if !standing.Bot {
			r.expected = append(r.expected, standing.Name)
		}
	}
	for _, record := range records {
		for _, result := range record.Results {
			r.raced[r.key(result.Name)] = true
			if _, ok := r.names[result.Racer]; ok {
				seated[r.key(result.Name)] = true
			}
		}
	}
	r.unseated = r.without(roster, seated)
	r.expected = append(r.expected, r.unseated...)
	return r
}

func (r *register) neverJoined() []string { return r.without(r.unseated, r.raced) }

// absentFrom goes by name, since a pupil who was removed and came back has two racer numbers.
func (r *register) absentFrom(results []room.Result) []string {
	present := make(map[string]bool, len(results))
	for _, result := range results {
		present[r.key(result.Name)] = true
	}
	return r.without(r.expected, present)
}

func (r *register) renamed(results []room.Result) []room.Result {
	results = append([]room.Result{}, results...)
	for i, result := range results {
		if name, ok := r.names[result.Racer]; ok {
			results[i].Name = name
		}
	}
	return results
}

// without never returns nil, which JSON would show as null.
func (r *register) without(names []string, keys map[string]bool) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return keys[r.key(name)] })
}

func (r *register) key(name string) string {
	key, ok := r.keys[name]
	if !ok {
		key = room.NameKey(name)
		r.keys[name] = key
	}
	return key
}
