package room

import (
	"cmp"
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// erasures are the racers who are gone for good. The room forgets one at once, but its stored records
// have to be rewritten.
type erasures struct {
	Racers []int
	// Of Count erasures, the records no longer hold the first Scrubbed.
	Count, Scrubbed int
}

func (r *Room) erase(e *Entry) *Error {
	p, s := r.pupil(e.Pupil), r.seatWithID(e.Racer)
	removed := slices.IndexFunc(r.former, func(f formerSeat) bool { return f.ID == e.Racer && f.ID != 0 })
	var key string
	switch {
	case len(r.erasures.Racers) >= maxCorrections:
		return refuse(errcode.OverLimit, "refusal.limit.corrections")
	case p != nil:
		key = p.NameKey
	case e.Pupil != 0:
		return noPupil(e.Pupil)
	case s != nil:
		key = s.NameKey
	case removed >= 0:
		return r.eraseRacers([]int{e.Racer}, func(f formerSeat) bool { return f.ID == e.Racer })
	default:
		return noRacer(e.Racer)
	}
	var racers []int
	if s = r.seatCalled(key); s != nil {
		racers = append(racers, s.ID)
		if r.takeOffBench(s); !r.isBenched(s) {
			r.retire(s) // or a device that is asleep would bring the name back
			r.dropSeat(s, deviceLetGo())
		}
	}
	r.class = slices.DeleteFunc(r.class, func(p *pupil) bool { return p.NameKey == key })
	delete(r.listed, key)
	return r.eraseRacers(racers, func(f formerSeat) bool {
		return cmp.Or(f.NameKey, f.BannedName) == key || slices.Contains(racers, f.ID)
	})
}

// eraseRacers takes along the former seats that were the same person's.
func (r *Room) eraseRacers(racers []int, isSame func(formerSeat) bool) *Error {
	all := slices.Clone(racers)
	for _, f := range r.former {
		// A seat that is still there may have become another pupil's since.
		if isSame(f) && f.ID != 0 && r.seatWithID(f.ID) == nil && !slices.Contains(all, f.ID) {
			all = append(all, f.ID)
		}
	}
	r.former = slices.DeleteFunc(r.former, isSame)
	r.erasures.Racers, r.erasures.Count = append(r.erasures.Racers, all...), r.erasures.Count+1
	_, censor := r.Erasures()
	if r.last != nil {
		r.last, _ = censor(r.last)
	}
	if r.before != nil {
		r.before.last, _ = censor(r.before.last)
		for _, id := range all {
			delete(r.before.runs, id)
		}
	}
	r.namesVersion++
	r.findLeader()
	r.announce(HeaderChanged)
	r.announce(ResultsChanged)
	r.announce(Forgot)
	r.closeIfAllDone()
	return nil
}

// Erasures gives a number that is not 0 while stored records may still hold an erased racer, and what
// takes all such out of a record. A Scrubbed entry with that number says that this has been done. censor
// keeps to the room as it is at this call, and any goroutine may use it.
func (r *Room) Erasures() (pending int, censor func(*Record) (clean *Record, changed bool)) {
	if r.erasures.Count > r.erasures.Scrubbed {
		pending = r.erasures.Count
	}
	names, owner, withoutErased := map[int]string{}, r.Owners(), r.withoutErased()
	for s := range r.everySeat {
		names[s.ID] = s.Name
	}
	return pending, func(record *Record) (*Record, bool) {
		clean := withoutErased(record)
		// A classmate may have raced under the erased name by mistake.
		nameOf := func(result Result) string { return cmp.Or(names[owner(record.Round, result.Racer)], result.Name) }
		if slices.ContainsFunc(clean.Results, func(result Result) bool { return nameOf(result) != result.Name }) {
			clean = clean.renamed(nameOf)
		}
		return clean, clean != record
	}
}

// withoutErased returns what gives a record itself, or a copy if it has an erased racer.
func (r *Room) withoutErased() func(*Record) *Record {
	erased, owner := make(map[int]bool, len(r.erasures.Racers)), r.Owners()
	for _, id := range r.erasures.Racers {
		erased[id] = true
	}
	return func(record *Record) *Record {
		isErased := func(racer int) bool { return len(erased) > 0 && erased[owner(record.Round, racer)] }
		if !slices.ContainsFunc(record.Results, func(result Result) bool { return isErased(result.Racer) }) {
			return record
		}
		return record.without(isErased)
	}
}

func (r *Room) scrubbed(e *Entry) *Error {
	r.erasures.Scrubbed = max(r.erasures.Scrubbed, min(e.N, r.erasures.Count))
	return nil
}

// without leaves the others' places and points as they were, but drops the flags that name the racers.
func (rec *Record) without(isGone func(racer int) bool) *Record {
	clean, names := *rec, map[string]bool{}
	clean.Runs = slices.DeleteFunc(slices.Clone(rec.Runs), func(run Run) bool { return isGone(run.Racer) })
	clean.Results = slices.DeleteFunc(slices.Clone(rec.Results), func(result Result) bool {
		names[result.Name] = names[result.Name] || isGone(result.Racer)
		return isGone(result.Racer)
	})
	for i, result := range clean.Results {
		kept := &clean.Results[i]
		kept.Flags, kept.FlagPhrases = nil, nil
		for j, flag := range result.Flags {
			if names[result.namedInFlag(j)] {
				continue
			}
			if kept.Flags = append(kept.Flags, flag); j < len(result.FlagPhrases) {
				kept.FlagPhrases = append(kept.FlagPhrases, result.FlagPhrases[j])
			}
		}
	}
	return &clean
}

// namedInFlag is the other racer of whom a flag speaks, if any.
func (result Result) namedInFlag(i int) string {
	if i < len(result.FlagPhrases) {
		name, _ := result.FlagPhrases[i].Args["name"].(string)
		return name
	}
	if m := namedInFlag.FindStringSubmatch(result.Flags[i]); m != nil {
		return m[2]
	}
	return ""
}
