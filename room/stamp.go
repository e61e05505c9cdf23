package room

import (
	"encoding/json"
	"errors"

	"github.com/sliderace/sliderace/internal/stored"
)

// An entry means for ever what it meant when it was written. So where a rule changes, the old one
// stays, for the entries and rounds with a lower number. Those of the first release have 0.
const (
	// rules2 differs wherever the code names it. Above all, a round ends no sooner than its clock says.
	rules2      = 2
	latestRules = rules2
)

// Stamp fixes what an entry means, before it is logged: it notes the rules of this release, and puts
// in all that depends on Unicode's tables or on the catalogues, which a later release may have changed.
// An entry without a stamp goes by the first release's rules. A move needs none: it goes by its round's.
func (e *Entry) Stamp() {
	if e.Details == nil || e.Rules != 0 {
		return
	}
	e.Rules, e.RosterKeys = latestRules, stored.Each(e.Roster, NameKey)
	var asked struct{ Language string }
	if len(e.Settings) > 0 && json.Unmarshal(e.Settings, &asked) == nil {
		e.UnknownLanguage = unknownLanguage(asked.Language)
	}
	if e.Name != "" {
		name := tidied(e.Name)
		e.Name, e.NameKey, e.NameTooLong = name.text, name.key, name.tooLong
	}
}

// A tidyName is what TidyName and NameKey make of a name. It has no text if it will not do.
type tidyName struct {
	text, key string
	tooLong   bool
}

func tidied(raw string) tidyName {
	text, err := TidyName(raw)
	return tidyName{text, NameKey(text), errors.Is(err, errNameLong)}
}

func (e *Entry) name() tidyName {
	if e.Rules < rules2 {
		return tidied(e.Name)
	}
	return tidyName{e.Name, e.NameKey, e.NameTooLong}
}

func (e *Entry) rosterKeys() []string {
	if e.Rules < rules2 || len(e.RosterKeys) != len(e.Roster) {
		return stored.Each(e.Roster, NameKey)
	}
	return e.RosterKeys
}

func (e *Entry) suggestedNames() (names []tidyName) {
	for i := range min(len(e.Suggested), len(e.SuggestedKeys)) {
		names = append(names, tidyName{text: e.Suggested[i], key: e.SuggestedKeys[i]})
	}
	return names
}
