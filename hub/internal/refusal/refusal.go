// Package refusal makes the hub's refusals from the catalogues' words.
package refusal

import (
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// New makes a refusal from its code, its text's id, and the arguments' names and values in turn.
func New(code, id string, args ...any) *room.Error { return With(code, words.Say(id, args...)) }

// With is New for a phrase that is at hand.
func With(code string, phrase words.Phrase) *room.Error {
	return &room.Error{Code: code, Message: words.English().Render(phrase), Phrase: &phrase}
}

// In gives the refusal with its message in another language.
func In(language *words.Language, refusal *room.Error) *room.Error {
	if refusal.Phrase == nil {
		return refusal
	}
	return &room.Error{Code: refusal.Code, Message: language.Render(*refusal.Phrase), Phrase: refusal.Phrase}
}
