package room

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
)

// A Phrase is a text that is not yet in any language: the ID of its words in the catalogues, and its
// Args. Ids may change from one release to the next, so keep the English beside it to fall back on.
type Phrase = words.Phrase

// An Error is a refusal: a code for programs and a message for people.
type Error struct {
	Code string `json:"code"`
	// Message is in English. Phrase, if there is one, is the same for any language.
	Message string  `json:"message"`
	Phrase  *Phrase `json:"phrase,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Final reports whether the error ends its connection for good, so that the client must not
// reconnect by itself.
func (e *Error) Final() bool { return errcode.Final(e.Code) }

// Refuse makes an Error that has no Phrase. Its message becomes a sentence, with a capital and a
// full stop, so a Go error's text will do for one.
func Refuse(code, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	first, size := utf8.DecodeRuneInString(message)
	return &Error{Code: code, Message: string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."}
}

// refuse takes a text's id, and its arguments' names and values in turn.
func refuse(code, id string, args ...any) *Error { return refuseWith(code, words.Say(id, args...)) }

func refuseWith(code string, phrase Phrase) *Error {
	return &Error{Code: code, Message: words.English().Render(phrase), Phrase: &phrase}
}

func notHost() *Error { return refuse(errcode.NotHost, "refusal.notHost") }

func noRacer(id int) *Error { return refuse(errcode.NoRacer, "refusal.noRacer", "racer", id) }

func noRoundOn() *Error { return refuse(errcode.NotRacing, "refusal.noRoundOn") }
