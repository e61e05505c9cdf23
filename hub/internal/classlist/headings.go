package classlist

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A heading is what a column's header cell says that it holds.
type heading int

const (
	unknown   heading = iota
	otherData         // a sure sign of a header row, but no name
	role              // teacher or pupil
	person            // "Student": the whole name, unless it is a number
	bareName          // "Name": the whole name, or the half that no other column holds
	fullName          // "Full name", "Student name"
	firstName
	particle // the Dutch "van der", which has a column of its own
	lastName
	secondLast // the second surname of Spanish names
	nickname   // used only where there is no other name
)

// Phrases are written as [fold] leaves them, and without filler words. None may be somebody's name,
// as the Turkish and Finnish headings Adi and Nimi are.
var headings = phrases(map[heading]string{
	bareName: `name, names, namen, nom, noms, nombre, nombres, nome, naam, namn, navn,
		isim, имя, όνομα, الاسم, שם, 名前, 이름`,
	fullName: `full name, full names, fullname, display name, displayname, studentname, pupilname,
		sortable name, last first, lastname firstname, vollstandiger name, schulername, anzeigename,
		vor nachname, nom complet, nombre completo, nome completo, volledige naam, ad soyad,
		adi soyadi, фио, ονοματεπώνυμο, 姓名, 氏名, 성명, ho va ten`,
	firstName: `first name, first names, firstname, first, fname, given name, given names, givenname,
		forename, forenames, christian name, vorname, vornamen, prenom, prenoms, nombre pila,
		primer nombre, primeiro nome, nome proprio, voornaam, fornamn, fornavn, etunimi, imie,
		jmeno, 名`,
	particle: `tussenvoegsel, tussenvoegsels, voorvoegsel`,
	lastName: `last name, last names, lastname, last, lname, surname, surnames, family name, familyname,
		nachname, familienname, zuname, langname, nom famille, apellido, apellidos, primer apellido,
		apellido 1, apellido1, apellido paterno, sobrenome, apelido, cognome, achternaam, efternamn,
		etternavn, efternavn, sukunimi, nazwisko, prijmeni, фамилия, επώνυμο, 姓`,
	secondLast: `segundo apellido, apellido 2, apellido2, apellido materno`,
	nickname:   `preferred name, preferred first name, nickname, known as, rufname, roepnaam`,
	role:       `role, roles, rolle, rollen, rol`,
	otherData: `id, user id, sis id, sis user id, sis login id, id number, number, no, nr, numero, email,
		e mail, email address, e mail address, e mail adresse, mail, courriel, adresse courriel,
		correo, correo electronico, direccion correo, username, user name, benutzername, class,
		klasse, classe, clase, curso, section, group, gruppe, groupe, grupo, grade, score, mark, year,
		gender, sex, geschlecht, sexe, sexo, date, date birth, dob, geburtsdatum, date naissance,
		fecha nacimiento, teacher, teacher name, parent, parent name, middle name, phone, notes`,
})

var (
	pupilWords = wordSet(`student students pupil pupils learner learners child children participant
		participants attendee attendees racer racers player players schuler schulers schulerin
		schulerinnen schueler teilnehmer eleve eleves etudiant etudiants etudiante alumno alumna
		alumnos alumnas alumnado estudiante estudiantes aluno alunos studente alunno leerling elev
		ученик 学生`)
	fillerWords = wordSet(`s of the and legal your what is in innen des der und de du l et del y a e i`)
)

func phrases(lists map[heading]string) map[string]heading {
	all := map[string]heading{}
	for meaning, list := range lists {
		for phrase := range strings.SplitSeq(list, ",") {
			all[fold(phrase)] = meaning
		}
	}
	return all
}

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(fold(list)) {
		set[word] = true
	}
	return set
}

// fold leaves the words of a text, in small letters without accents, between single spaces.
func fold(text string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(unicode.ToUpper(r))
		}
		return ' '
	}, norm.NFKD.String(text))
	return strings.Join(strings.Fields(plain), " ")
}

// headingOf reads a header cell. Remarks in brackets, as in "Name (required)", do not count.
func headingOf(cell string) heading {
	const longest = 80
	if len(cell) > longest {
		return unknown
	}
	if meaning := readHeading(fold(cell)); meaning != unknown {
		return meaning
	}
	if before, _, found := strings.Cut(cell, "("); found {
		return readHeading(fold(before))
	}
	return unknown
}

func readHeading(text string) heading {
	if meaning, ok := headings[text]; ok {
		return meaning
	}
	all := strings.Fields(text)
	ofPupil := slices.ContainsFunc(all, func(word string) bool { return pupilWords[word] })
	// "Student A" is somebody's stand-in name, but "Alumno/a" is a heading.
	if ofPupil && len(all) == 2 && len(all[1]) == 1 && !strings.HasPrefix(all[0], "alumn") && all[1] != "s" {
		return unknown
	}
	words := slices.DeleteFunc(all, func(word string) bool { return pupilWords[word] || fillerWords[word] })
	meaning := headings[strings.Join(words, " ")]
	switch {
	case ofPupil && len(words) == 0:
		return person
	case ofPupil && meaning == bareName:
		return fullName
	case meaning == unknown && namesBothHalves(words):
		return fullName
	}
	return meaning
}

// namesBothHalves recognises headings such as "Nom et prénom" and "Surname, first name".
func namesBothHalves(words []string) bool {
	isHalf := func(words []string) bool {
		meaning := headings[strings.Join(words, " ")]
		return meaning == bareName || meaning == firstName || meaning == lastName
	}
	for i := 1; i < len(words); i++ {
		if isHalf(words[:i]) && isHalf(words[i:]) {
			return true
		}
	}
	return false
}

func (h heading) isName() bool { return h >= person }

// A header is the row that says what the columns hold.
type header struct {
	at    int // its index, or -1
	score int
	named bool // some heading is a name's
}

// findHeader picks, of the first rows, the one with the most headings. Titles can hold one too.
func findHeader(rows []row) header {
	const searched = 30
	best := header{at: -1}
	for i, candidate := range rows[:min(len(rows), searched)] {
		if found := scoreHeader(candidate, rows); found.score > best.score {
			best, best.at = found, i
		}
	}
	return best
}

func scoreHeader(candidate row, rows []row) header {
	var found header
	known := 0
	for column, cell := range candidate.cells {
		meaning := headingOf(cell)
		if address.MatchString(cell) || meaning == person && fillsColumn(cell, column, rows) {
			return header{} // a pupil, whose role is "Student"
		}
		if meaning != unknown {
			known++
		}
		found.named = found.named || meaning.isName()
	}
	switch {
	case found.named:
		found.score = 1000 + 2*known + min(candidate.filled()-1, 1)
	case known > 1:
		found.score = known
	}
	return found
}

// fillsColumn reports whether text is in that column of several rows, and of half of them.
func fillsColumn(text string, column int, rows []row) bool {
	n := count(rows, func(r row) bool { return r.cell(column) == text })
	return n > 1 && 2*n >= len(rows)
}
