// Package words holds all that a player or a teacher reads. Code has a text's id and arguments, and
// each file in languages has one language's words, as i18next JSON v4. docs/words.md has the format.
package words

import (
	"fmt"
	"regexp"

	"golang.org/x/text/feature/plural"
)

// A Phrase is a text that is not yet in any language.
type Phrase struct {
	ID string `json:"id"`
	// Args are strings, whole numbers, or phrases that are whole sentences. The one called "count"
	// chooses the plural form.
	Args map[string]any `json:"args,omitempty"`
}

// Say makes a phrase from its id, and its arguments' names and values in turn.
func Say(id string, args ...any) Phrase {
	p := Phrase{ID: id}
	if len(args) > 0 {
		p.Args = make(map[string]any, len(args)/2)
	}
	for i := 0; i < len(args); i += 2 {
		p.Args[args[i].(string)] = args[i+1]
	}
	return p
}

// Quote makes an argument of the start of a text that came from a user, with anything unprintable escaped.
func Quote(text string, runes int) string { return fmt.Sprintf("%.*q", runes, text) }

// An Error is a fault that is worth telling a user of. As an error, it speaks English.
type Error struct{ Phrase Phrase }

// NewError is [Say] for an error.
func NewError(id string, args ...any) *Error { return &Error{Say(id, args...)} }

func (e *Error) Error() string { return English().Render(e.Phrase) }

var placeholder = regexp.MustCompile(`\{\{\w+\}\}`)

// Text is [Say] and Render in one.
func (l *Language) Text(id string, args ...any) string { return l.Render(Say(id, args...)) }

// Render puts a phrase into words: English ones if the language lacks them. An id that no language
// has, as from a newer release, stands for itself.
func (l *Language) Render(p Phrase) string { return l.render(p, "", "") }

// RenderIsolated is Render for a page. In a right-to-left language, it puts each argument between
// Unicode's isolates, so that a Latin name or a code does not reorder the sentence.
func (l *Language) RenderIsolated(p Phrase) string {
	if l.Direction() == "rtl" {
		return l.render(p, "\u2068", "\u2069")
	}
	return l.Render(p)
}

func (l *Language) render(p Phrase, before, after string) string {
	text, found := l.find(p)
	if !found {
		text, found = English().find(p)
	}
	if !found {
		return p.ID
	}
	return placeholder.ReplaceAllStringFunc(text, func(mark string) string {
		switch arg := p.Args[mark[2:len(mark)-2]].(type) {
		case nil:
			return mark
		case Phrase:
			return l.render(arg, before, after)
		case float64: // a number that has been through JSON
			return before + fmt.Sprint(int(arg)) + after
		default:
			return before + fmt.Sprint(arg) + after
		}
	})
}

var pluralSuffixes = map[plural.Form]string{
	plural.Zero: "_zero", plural.One: "_one", plural.Two: "_two", plural.Few: "_few", plural.Many: "_many",
	plural.Other: "_other",
}

func (l *Language) find(p Phrase) (text string, found bool) {
	if text, found = l.texts[p.ID]; found {
		return text, true
	}
	count, _ := p.Args["count"].(int)
	if stored, ok := p.Args["count"].(float64); ok {
		count = int(stored)
	}
	form := plural.Cardinal.MatchPlural(l.tag, max(count, -count), 0, 0, 0, 0)
	if text, found = l.texts[p.ID+pluralSuffixes[form]]; !found {
		text, found = l.texts[p.ID+"_other"]
	}
	return text, found
}
