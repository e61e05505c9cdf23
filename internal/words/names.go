package words

import "strings"

// A nameParts is what a language makes friendly names of. docs/words.md has the format.
type nameParts struct {
	adjectives [][]string // each with a form for every gender
	animals    []animal
}

type animal struct {
	noun   string
	gender int
}

func (l *Language) readNameParts() (parts nameParts) {
	for adjective := range strings.FieldsSeq(l.texts["names.adjectives"]) {
		parts.adjectives = append(parts.adjectives, strings.Split(adjective, "/"))
	}
	for gender, group := range strings.Split(l.texts["names.animals"], "|") {
		for noun := range strings.FieldsSeq(group) {
			parts.animals = append(parts.animals, animal{noun, gender})
		}
	}
	return parts
}

// FriendlyName gives the nth of the language's names that are safe for a classroom, such as
// "Brave Otter". Counting up from any n gives all of them before one repeats.
func (l *Language) FriendlyName(n uint64) string {
	adjectives, animals := uint64(len(l.nameParts.adjectives)), uint64(len(l.nameParts.animals))
	if adjectives == 0 || animals == 0 {
		return English().FriendlyName(n)
	}
	// The lists' lengths share no factor, so the two remainders run through every pair. Strides
	// that share none with them either keep neighbours out of alphabetical order.
	forms, animal := l.nameParts.adjectives[n%adjectives*29%adjectives], l.nameParts.animals[n%animals*31%animals]
	return l.Text("names.pattern", "adjective", forms[min(animal.gender, len(forms)-1)], "animal", animal.noun)
}

var botNames = map[string]string{
	"beginner": "names.bot.beginner", "casual": "names.bot.casual", "skilled": "names.bot.skilled", "expert": "names.bot.expert",
}

// BotName names a bot of a level. An unknown level has no name.
func (l *Language) BotName(level string) string { return l.Text(botNames[level]) }
