package classlist

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

// Wording never leaves a row out by itself: its place or its shape must say the same. Where only
// one of the two does, the row is unsure.
var (
	note = regexp.MustCompile(`(?i)^(# |// )|^(generated|exported|printed|downloaded|created|report|source|notes?|erstellt|stand|exporté|generado)\b.*[\d:]|` +
		`^(page|seite|página) \d|^end of |^\(?\d+ (students|pupils|rows|records|schüler|élèves|alumnos)|^(total|count|anzahl|gesamt|summe)\b.*[\d:]`)
	// A colon, a class such as 5B or a year: the marks of a title in any language.
	label = regexp.MustCompile(`:( |$)|(^| )(\d\d?[ .]?\pL|(19|20)\d\d\S*)( |$)`)

	// The rest are matched against folded text.
	title = regexp.MustCompile(`^(class|klasse|classe|clase|curso|year|grade|period|form|room|list|liste|lista) (.*\d|of |des? |der )|` +
		`^(klassen|schuler|namens)liste|\b(class list|class register|class roster|s class)\b|\b\d+(st|nd|rd|th) (grade|period)`)
	total = regexp.MustCompile(`^(points( possible)?|(max|maximum|possible|total) (points|score|marks)|out of|due date|muted|` +
		`manual posting|read only|weight|((class|overall|group|grand|sub) )?(average|avg|median|totals?)|averages|subtotal|` +
		`minimum|maximum|highest|lowest|std dev|standard deviation|total (students|pupils)|` +
		`(gesamt|klassen)?(durchschnitt|mittelwert)|summe|gesamt|punkte|mogliche punkte|` +
		`moyenne( generale| globale| de (la )?classe)?|points possibles|promedio( general)?|media de la clase|puntos( posibles)?)$`)
	totalOrName = regexp.MustCompile(`^(date|datum|fecha|data|mean|media|sum|count|max|min)$`)
	testPupil   = regexp.MustCompile(`^(test student|student test|testteilnehmer|etudiant test|estudiante de prueba)$|previewuser`)
	adults      = wordSet(`teacher instructor organizer organiser owner ta aide administrator guardian parent relative proctor
		staff lehrer lehrerin lehrkraft trainer organisator enseignant professeur organisateur profesor profesora docente organizador`)
)

// A shape is what the pupils' rows have in common.
type shape struct {
	list
	texts       []string // each row's name, as it stands
	first, last int      // the outermost rows that read like pupils
	end         int      // where another table begins
	always      []int    // the columns that all of those fill, if their names are whole
	role        int      // the column that tells pupils from adults
	pupilRoles  bool     // it calls some of them pupils
	numbered    bool     // names come after a number or a bullet
	counted     bool     // the first column numbers the rows
	labelled    bool     // most names have a label's marks
}

func (l list) shape() shape {
	s := shape{list: l, first: len(l.rows), end: len(l.rows), role: none}
	body := l.rows[l.head.at+1:]
	s.numbered = mostly(values(body, l.name[0]), numbering.MatchString)
	s.counted = !slices.Contains(l.name, 0) && mostly(body, func(r Row) bool { return noName.MatchString(r.cell(0)) })
	var whole []Row
	for i, r := range l.rows {
		text := fmt.Sprintf("%.150s", l.nameIn(r, s.numbered)) // still too long for a name, and quicker to match
		s.texts = append(s.texts, text)
		switch folded, next := fold(text), l.rows[i+1:]; {
		case i <= l.head.at || i >= s.end:
		case l.head.named && r.filled() == 1 && numbering.MatchString(r.cell(0)) && len(next) > 0 && next[0].filled() > 1 &&
			scoreHeader(next[:1], 0).score > 0 && !slices.Equal(next[0].Cells, l.rows[l.head.at].Cells):
			s.end = i // a numbered title and a different header, as in Teams
		case isName(text) && !note.MatchString(text) && !isTitle(text) && !total.MatchString(folded) && !totalOrName.MatchString(folded):
			if s.first, s.last = min(s.first, i), i; !l.halfNamed(r) && !label.MatchString(text) {
				whole = append(whole, r)
			}
		}
	}
	s.labelled = mostly(s.texts, label.MatchString)
	for column := range shownColumns {
		if cells := values(whole, column); len(cells) > 0 && !slices.Contains(l.name, column) {
			if len(cells) == len(whole) {
				s.always = append(s.always, column)
			}
			if l.head.at >= 0 && headingOf(l.rows[l.head.at].cell(column)) == role || s.role == none && mostly(cells, isPupilsRole) {
				s.role, s.pupilRoles = column, slices.ContainsFunc(cells, isPupilsRole)
			}
		}
	}
	return s
}

func (l list) halfNamed(r Row) bool {
	return r.cell(l.name[0]) == "" || r.cell(l.name[len(l.name)-1]) == ""
}
func isTitle(text string) bool      { return title.MatchString(fold(text)) || strings.HasSuffix(text, ":") }
func isPupilsRole(cell string) bool { return hasWord(cell, pupilWords) || fold(cell) == "presenter" }

func hasWord(cell string, set []string) bool {
	return slices.ContainsFunc(wordSet(cell), func(word string) bool { return slices.Contains(set, word) })
}

// oddTop reports whether the first row is set off by the only empty one, or lacks what all others have.
func (s shape) oddTop() bool {
	lacks := func(mark string) bool {
		has := func(r Row) bool { return strings.Contains(r.cell(s.name[0]), mark) || !isName(r.cell(s.name[0])) }
		return !has(s.rows[0]) && count(s.rows, has) == len(s.rows)-1
	}
	n := len(s.rows)
	return n > 3 && (lacks(" ") || lacks(", ") || s.rows[0].filled() == 1 && s.rows[1].Number > s.rows[0].Number+1 && s.rows[n-1].Number-s.rows[1].Number == n-2)
}

// weigh says why a row is left out, or why it is unsure, given why the one above was left out.
func (s shape) weigh(i int, above string) (leftOut, unsure string) {
	r, text, head := s.rows[i], s.texts[i], s.head.at
	folded, role := fold(cmp.Or(text, r.cell(0))), r.cell(s.role)
	common := folded == "max" || folded == "min" // as names, and so totals only among other totals
	alone, outside := r.filled() == 1, i < s.first || i > s.last
	gaps := slices.ContainsFunc(s.always, func(column int) bool { return r.cell(column) == "" })
	misfit := gaps && s.halfNamed(r) || s.counted && r.cell(0) == "" && (i <= s.first || i >= s.last)
	switch {
	case i == head, head >= 0 && text != "" && text == s.texts[head]:
		return "header", ""
	case i < head && !slices.Contains(s.texts[:i], s.texts[head]) && (gaps || s.halfNamed(r) || !isPlainName(text) || isTitle(text) ||
		isTitle(r.cell(0)) || head == 1 && s.rows[1].Number > r.Number+1 || standsOut(append([]Row{r}, s.rows[head+1:]...), figures)):
		return "title", ""
	case i < head:
		return "", "shape"
	case i >= s.end:
		return "otherTable", ""
	case hasWord(role, adults):
		return "role", ""
	case testPupil.MatchString(folded) && !alone:
		return "testPupil", ""
	case total.MatchString(folded) && (gaps || s.halfNamed(r) || outside && !alone),
		totalOrName.MatchString(folded) && (misfit && !common || above == "total" && i > s.last && !alone):
		return "total", ""
	case note.MatchString(text) && (outside || gaps), alone && note.MatchString(r.cell(0)):
		return "note", ""
	case rule.MatchString(text) && !alone && len(s.always) > 0 && !gaps && !rule.MatchString(r.cell(s.always[0])):
		return "", "badName"
	case rule.MatchString(text), i == len(s.rows)-1 && noName.MatchString(text) && text[0] != '#' && (gaps || alone):
		return "noName", ""
	case alone && i < s.first && isTitle(text),
		alone && s.numbered && head < 0 && (i == 0 || above == "title") && !numbering.MatchString(r.cell(s.name[0])):
		return "title", ""
	case s.pupilRoles && role != "" && !isPupilsRole(role):
		return "", "role"
	case head < 0 && (s.unheaded && !gaps && (i == 0 || above != "") || i == 0 && (alsoName.MatchString(folded) || s.oddTop())):
		return "", "header"
	case misfit, total.MatchString(folded), testPupil.MatchString(folded), note.MatchString(text), isTitle(text),
		totalOrName.MatchString(folded) && !common && outside && !alone,
		label.MatchString(text) && !s.labelled, strings.HasSuffix(text, `"`) && strings.Count(text, `"`) == 1:
		return "", "shape"
	}
	return "", ""
}

// judge says of each row whether it is a pupil.
func (l list) judge(chosen Choices) {
	s, seen, above := l.shape(), map[string]*Row{}, ""
	// A file with a row for each mark or visit names every pupil many times.
	repeats := len(l.rows) > 5 && repeat(s.texts[l.head.at+1:])
	for i, text := range s.texts {
		r := &l.rows[i]
		r.LeftOut, r.Unsure = s.weigh(i, above)
		above = r.LeftOut
		kept := slices.Contains(chosen.Keep, r.Number)
		if slices.Contains(chosen.Skip, r.Number) {
			r.LeftOut, r.Unsure = "chosen", ""
		} else if kept {
			r.LeftOut, r.Unsure = "", ""
		}
		if r.LeftOut != "" {
			continue
		}
		name, err := l.checkName(text)
		key := room.NameKey(name)
		r.Name = cmp.Or(name, text)
		cause, bad := errors.AsType[*words.Error](err)
		switch twin := seen[key]; {
		case bad:
			r.Unsure, r.err = "badName", words.NewError("classList.inRow", "row", r.Number, "cell", words.Quote(text, shownRunes), "cause", cause.Phrase)
		case r.Unsure != "":
			r.err = words.NewError(doubts[r.Unsure], "row", r.Number, "cell", words.Quote(text, shownRunes))
		case twin == nil:
			seen[key] = r
		case !kept && (twin.Name != name || repeats || addressIn(r) != "" && addressIn(r) == addressIn(twin)):
			r.Unsure, r.err = "twice", words.NewError("classList.twice", "name", words.Quote(name, shownRunes), "row", twin.Number, "otherRow", r.Number)
		}
	}
}

var doubts = map[string]string{"header": "classList.unsure.header", "shape": "classList.unsure.shape", "role": "classList.unsure.role"}

func addressIn(r *Row) string { return address.FindString(strings.Join(r.Cells, " ")) }
