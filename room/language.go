package room

import (
	"cmp"
	"fmt"

	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/internal/words"
)

// Catalogues change from release to release, so no rule reads one but for its English names, which
// never change. What an entry needs of the others is put into it before it is logged.

// suggestions is how many names a newcomer brings, in case some are taken.
const suggestions = 3

func (s Settings) language() *words.Language { return cmp.Or(words.Find(s.Language), words.English()) }

// unknownLanguage gives the tag, cut short, if there is no catalogue of it.
func unknownLanguage(tag string) string {
	if words.Find(tag) != nil {
		return ""
	}
	return fmt.Sprintf("%.40s", tag)
}

func badLanguage(tag string) *Error {
	return badChoice("language", tag, stored.Each(words.All(), (*words.Language).Tag))
}

// SuggestNames puts names in the room's language into an entry that may need one, before it is logged.
// An entry without them gets an English name.
func (r *Room) SuggestNames(e *Entry) {
	if e.Details == nil {
		return
	}
	var names []string
	switch language := r.settings.language(); {
	case language == words.English():
	case e.Kind == AddBot:
		names = []string{language.BotName(e.Level)}
	case e.Kind == Join && r.mayGenerateName(e.Hello):
		for try := range uint64(suggestions) {
			names = append(names, language.FriendlyName(e.Conn+try))
		}
	}
	e.Suggested, e.SuggestedKeys = names, stored.Each(names, NameKey)
}

func (s Settings) teamNames() (names []string) {
	for team := 1; team <= s.Teams && s.Language != ""; team++ {
		names = append(names, s.language().Team(team))
	}
	return names
}
