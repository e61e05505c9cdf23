package classlist

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

const suffixes = `(jr|sr|jnr|snr|ii|iii|iv)\.?`

var (
	numbering  = regexp.MustCompile(`^(#?\p{Nd}{1,4} ?[.):、．]\s*|\(\p{Nd}{1,4}\)\s*|#?\p{Nd}{1,4} (- |– )?|[-*–] |[•◦▪·●☐]\s*)`)
	trailer    = regexp.MustCompile(`(?i) (<\S+@\S+>|\(\S+@\S+\)|\((guest|external|unverified|gast|extern|invité|invitado)\))[,;]?$`)
	bareNumber = regexp.MustCompile(`^\d+ \pL`)
	comma      = regexp.MustCompile(` ?, ?`)
	textCell   = regexp.MustCompile(`^="([^"]*)"$`) // how some exports make Excel keep a text as it is
	suffix     = regexp.MustCompile(`(?i)^` + suffixes + `$`)
	rule       = regexp.MustCompile("^[-_=*.—– ]*$|^```")
	noName     = regexp.MustCompile(`^[\p{Nd}\s.,/:%-]+$|^#(N/A|[A-Z/0]+[!?])$`)
	eastAsian  = regexp.MustCompile(`^[\p{Han}\p{Hiragana}\p{Katakana}ー]+$`)
	// No name has these: a sign beside a letter, or an accented capital amid small ones.
	garbled = regexp.MustCompile(`\pL[¡-³µ¶¸-¿×÷†-›™√≠-≥]|[¡-ª¬-³µ¶¸-¿×÷†-›™√≠-≥]\pL|\p{Ll}[À-ÞŒŠŸŽ]|\pL[À-ÞŒŠŸŽ]\p{Ll}|\pL‘( |$)`)
)

func (l list) checkName(text string) (string, error) {
	switch {
	case strings.Contains(text, string(utf8.RuneError)):
		return "", words.NewError("classList.lostLetter")
	case l.guessedLetters && garbled.MatchString(text):
		return "", errEncoding
	case noName.MatchString(text) || address.FindString(text) == text:
		return "", words.NewError("classList.notAName")
	}
	return room.TidyName(text)
}

// nameIn puts a row's name together as it is spoken: first name first, but for a Chinese or Japanese
// one. Unless the list is numbered, the 50 of "50 Cent" is part of it.
func (l list) nameIn(r Row, numbered bool) string {
	var parts []string
	for _, column := range l.name {
		part := r.cell(column)
		if numbered || !bareNumber.MatchString(part) {
			part = undecorated(part)
		}
		if !rule.MatchString(part) {
			parts = append(parts, part)
		}
	}
	if len(parts) == 1 && !note.MatchString(parts[0]) {
		return firstNameFirst(parts[0])
	}
	if len(parts) == 2 && l.head.named && headingOf(l.rows[l.head.at].cell(l.name[1])) == lastName && eastAsian.MatchString(parts[1]+parts[0]) {
		return parts[1] + parts[0]
	}
	return strings.Join(parts, " ")
}

// undecorated strips a list's number or bullet from a name, and the address or remark after it.
func undecorated(cell string) string {
	if m := textCell.FindStringSubmatch(cell); m != nil {
		cell = m[1]
	}
	if note.MatchString(cell) || noName.MatchString(cell) && !strings.HasSuffix(cell, ".") {
		return cell
	}
	cell = cell[len(numbering.FindString(cell)):]
	return strings.TrimRight(strings.TrimSuffix(cell, trailer.FindString(cell)), ",; ")
}

// firstNameFirst turns "Lovelace, Ada" round. "King, Jr." is in order already.
func firstNameFirst(name string) string {
	parts := comma.Split(name, -1)
	switch {
	case strings.ContainsAny(name, `=@<>`):
	case len(parts) == 2 && !suffix.MatchString(parts[1]):
		return parts[1] + " " + parts[0]
	case len(parts) == 3 && suffix.MatchString(parts[1]):
		return parts[2] + " " + parts[0] + " " + parts[1]
	case len(parts) == 3 && suffix.MatchString(parts[2]):
		return parts[1] + " " + parts[0] + " " + parts[2]
	}
	return name
}
