package room

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/internal/words"
)

// A record keeps the names that its racers had. They are looked up again whenever it is shown, so that
// a rude one goes from everywhere at once.

// namesChanged follows a change to the name of a seat that past results may show, or its removal.
func (r *Room) namesChanged(s *seat, rules int) {
	if !s.hasResults() && s.Standing == 0 {
		return
	}
	if rules >= rules2 {
		r.namesVersion++
		r.announce(HeaderChanged)
	}
	r.announce(ResultsChanged)
}

// PresentNames returns what gives a copy of a record under the names that its racers have now, and
// without those who were erased. It keeps to the room as it is at this call, and any goroutine may use it.
func (r *Room) PresentNames() func(*Record) *Record {
	names := make(map[int]string, len(r.seats)+len(r.former)) // "" for one that is hidden
	hiddenKeys := map[string]bool{}
	for _, former := range r.former {
		_, listed := r.listed[former.BannedName]
		switch {
		case former.ID == 0 && former.BannedName != "" && !listed:
			hiddenKeys[former.BannedName] = true
		case former.ID == 0 && former.Hidden:
			hiddenKeys[former.Name] = true
		case former.Hidden:
			names[former.ID] = ""
		case former.ID != 0:
			names[former.ID] = former.Name
		}
	}
	persons := map[int]string{}
	for s := range r.everySeat {
		if names[s.ID] = s.Name; s.Person != "" {
			persons[s.ID] = s.Person
		}
	}
	withoutErased, owner := r.withoutErased(), r.Owners()
	return func(record *Record) *Record {
		shown := withoutErased(record).renamed(func(result Result) string {
			if name, known := names[owner(record.Round, result.Racer)]; known || len(hiddenKeys) > 0 && hiddenKeys[NameKey(result.Name)] {
				return name
			}
			return result.Name
		})
		for i := 0; i < len(shown.Results) && len(persons) > 0; i++ {
			shown.Results[i].Person = persons[owner(record.Round, shown.Results[i].Racer)]
		}
		return shown
	}
}

func (rec *Record) renamed(nameOf func(Result) string) *Record {
	shown := *rec
	shown.Results = slices.Clone(rec.Results)
	changed := map[string]string{}
	for i := range shown.Results {
		result := &shown.Results[i]
		name := nameOf(*result)
		if result.Banned = name == ""; result.Banned {
			name = words.English().Text("flag.bannedName")
		}
		if name != result.Name {
			changed[result.Name], result.Name = name, name
		}
	}
	for i := range shown.Results {
		if result := &shown.Results[i]; len(changed) > 0 && len(result.Flags) > 0 {
			result.renameInFlags(changed)
		}
	}
	return &shown
}

var namedInFlag = regexp.MustCompile(`^(\d+ of \d+ moves are the same as )(.*)('s, who finished earlier\.)$`)

func (result *Result) renameInFlags(changed map[string]string) {
	if result.FlagPhrases == nil { // the first release stored only these words
		result.Flags = stored.Each(result.Flags, func(flag string) string {
			if m := namedInFlag.FindStringSubmatch(flag); m != nil {
				return m[1] + cmp.Or(changed[m[2]], m[2]) + m[3]
			}
			return flag
		})
		return
	}
	result.FlagPhrases = stored.Each(result.FlagPhrases, func(p Phrase) Phrase {
		if name, _ := p.Args["name"].(string); changed[name] != "" {
			p.Args = maps.Clone(p.Args)
			p.Args["name"] = changed[name]
		}
		return p
	})
	result.Flags = stored.Each(result.FlagPhrases, words.English().Render)
}
