package classlist

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

var (
	numbering  = regexp.MustCompile(`^(#?\d{1,4} ?[.):]\s*|\(\d{1,4}\)\s*|#?\d{1,4} (- |– )?|[-*–] |[•◦▪·●☐]\s*)`)
	trailer    = regexp.MustCompile(`(?i) (<\S+@\S+>|\(\S+@\S+\)|\((guest|external|unverified|gast|extern|invité|invitado)\))[,;]?$`)
	bareNumber = regexp.MustCompile(`^\d+ \pL`)
	textCell   = regexp.MustCompile(`^="([^"]*)"$`) // how some exports make Excel keep a text as it is
	suffix     = regexp.MustCompile(`(?i)^(jr|sr|jnr|snr|ii|iii|iv)\.?$`)
	rule       = regexp.MustCompile("^[-_=*.—– ]*$|^```")
	noName     = regexp.MustCompile(`^[\d\s.,/:%-]+$|^#(N/A|[A-Z/0]+[!?])$`)

	// Lines that a program adds around its table.
	note = regexp.MustCompile(`(?i)^(# |// )|^(generated|exported|printed|downloaded|created|report|source|notes?|erstellt|stand|exporté|generado)\b.*[\d:]|` +
		`^(page|seite|página) \d|^end of |^\(?\d+ (students|pupils|rows|records|schüler|élèves|alumnos)|^(total|count|anzahl|gesamt|summe)\b.*[\d:]`)

	// The rows of a gradebook that are no pupils, as folded text.
	extraRow = regexp.MustCompile(`^(points( possible)?|(max|maximum|possible|total) (points|score|marks)|out of|due date|muted|` +
		`manual posting|read only|weight|test student|student test|.*previewuser.*|` +
		`((class|overall|group|grand|sub) )?(average|avg|median|totals?)|averages|subtotal|minimum|maximum|` +
		`highest|lowest|std dev|standard deviation|total (students|pupils)|` +
		`(gesamt|klassen)?(durchschnitt|mittelwert)|summe|gesamt|punkte|mogliche punkte|testteilnehmer|` +
		`moyenne( generale| globale| de (la )?classe)?|points possibles|etudiant test|` +
		`promedio( general)?|media de la clase|puntos( posibles)?|estudiante de prueba)$`)
	// These are names too, so they count as extra rows only with figures beside them.
	extraWords = wordSet(`date mean media sum count`)
	staff      = wordSet(`teacher instructor organizer organiser owner ta lehrer lehrerin lehrkraft trainer
		organisator enseignant professeur organisateur profesor profesora docente organizador`)
)

// pupils returns the names in those rows that are pupils.
func pupils(at columns, body []row) ([]string, error) {
	var names []string
	seen := map[string]row{}
	inTotals := false
	numbered := mostly(values(body, at.name[0]), numbering.MatchString)
	for i, r := range body {
		text := at.nameIn(r, numbered)
		switch folded := fold(text); {
		case extraRow.MatchString(folded), extraWords[folded] && r.filled() > 1,
			isNote(text), r.filled() == 1 && isNote(r.cell(0)):
			inTotals = len(names) > 0
			continue
		case inTotals && (folded == "max" || folded == "min"): // anywhere else, these are names
			continue
		case rule.MatchString(text) || at.repeatsHeader(r) || at.isStaff(r):
			continue
		case i == len(body)-1 && noName.MatchString(text) && !strings.HasPrefix(text, "#"): // a count
			continue
		}
		inTotals = false
		name, err := checkName(text)
		if cause, ok := errors.AsType[*words.Error](err); ok {
			return nil, words.NewError("classList.inRow", "row", r.number, "cell", quote(text), "cause", cause.Phrase)
		} else if err != nil {
			return nil, err
		}
		key := room.NameKey(name)
		if first, twice := seen[key]; twice {
			return nil, errSameName(name, first, r)
		}
		seen[key] = r
		if names = append(names, name); len(names) > maxNames {
			return nil, errTooMany
		}
	}
	if len(names) == 0 {
		return nil, errNoNames
	}
	return names, nil
}

func checkName(text string) (string, error) {
	switch {
	case strings.Contains(text, string(utf8.RuneError)):
		return "", errLostLetter
	case noName.MatchString(text) || address.FindString(text) == text:
		return "", errNotAName
	}
	return room.TidyName(text)
}

var (
	errLostLetter = words.NewError("classList.lostLetter")
	errNotAName   = words.NewError("classList.notAName")
)

func errSameName(name string, a, b row) error {
	if a.number == b.number {
		return words.NewError("classList.twiceInRow", "name", quote(name), "row", a.number)
	}
	return words.NewError("classList.twice", "name", quote(name), "row", a.number, "otherRow", b.number)
}

// nameIn puts a row's name together, first name first. Unless the list is numbered, the 50 of
// "50 Cent" is part of it.
func (at columns) nameIn(r row, numbered bool) string {
	var parts []string
	for _, column := range at.name {
		part := r.cell(column)
		if numbered || !bareNumber.MatchString(part) {
			part = undecorated(part)
		}
		if !rule.MatchString(part) {
			parts = append(parts, part)
		}
	}
	if len(parts) == 1 && !isNote(parts[0]) {
		return firstNameFirst(parts[0])
	}
	return strings.Join(parts, " ")
}

// repeatsHeader recognises the header again, as on each page of a printed list.
func (at columns) repeatsHeader(r row) bool {
	return !slices.ContainsFunc(at.name, func(column int) bool { return !headingOf(r.cell(column)).isName() })
}

func (at columns) isStaff(r row) bool {
	return slices.ContainsFunc(strings.Fields(fold(r.cell(at.role))), func(word string) bool { return staff[word] })
}

func isNote(text string) bool { return note.MatchString(text) }

// undecorated strips a list's number or bullet from a name, and the address or remark after it.
func undecorated(cell string) string {
	if m := textCell.FindStringSubmatch(cell); m != nil {
		cell = m[1]
	}
	if isNote(cell) || noName.MatchString(cell) && !strings.HasSuffix(cell, ".") {
		return cell
	}
	cell = cell[len(numbering.FindString(cell)):]
	return strings.TrimRight(strings.TrimSuffix(cell, trailer.FindString(cell)), ",; ")
}

// firstNameFirst turns "Lovelace, Ada" round. "King, Jr." is in order already.
func firstNameFirst(name string) string {
	parts := strings.Split(name, ",")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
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

// hasSuffix reports whether one of a name's parts between commas is the likes of "Jr.".
func hasSuffix(name string) bool {
	return slices.ContainsFunc(strings.Split(name, ", "), suffix.MatchString)
}
