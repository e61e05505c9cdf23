package classlist

import (
	"cmp"
	"regexp"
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

// Phrases are written without filler words. Each also counts without its spaces, as "longName".
var headings = phrases(map[heading]string{
	bareName: `name, names, namen, nom, noms, nombre, nombres, nome, naam, namn, navn, isim, имя, όνομα, الاسم, اسم, الأسماء, أسماء,
		שם, 名前, 名字, 이름`,
	fullName: `full name, full names, display name, student name, pupil name, sortable name, last first,
		vollstandiger name, schulername, anzeigename, vor nachname, nom complet, nombre completo,
		nome completo, volledige naam, фио, ονοματεπώνυμο, 姓名, 学生姓名, 氏名, 성명, ho va ten,
		الاسم الكامل, الاسم الثلاثي, الاسم الرباعي`,
	firstName: `first name, first names, first, fname, given name, given names, fore name, fore names,
		christian name, vorname, vornamen, prenom, prenoms, nombre pila, primer nombre, primeiro nome,
		nome proprio, voornaam, fornamn, fornavn, etunimi, imie, jmeno, ad, adi, 名, الاسم الأول`,
	particle: `tussenvoegsel, tussenvoegsels, voorvoegsel`,
	lastName: `last name, last names, last, lname, surname, surnames, family name, long name, nachname,
		familienname, zuname, langname, nom famille, apellido, apellidos, primer apellido, apellido 1,
		apellido paterno, sobrenome, apelido, cognome, achternaam, efternamn, etternavn, efternavn,
		sukunimi, nazwisko, prijmeni, soyad, soyadi, фамилия, επώνυμο, 姓, 姓氏,
		اسم العائلة, العائلة, اللقب, الاسم الأخير`,
	secondLast: `segundo apellido, apellido 2, apellido materno`,
	nickname:   `preferred name, preferred first name, nickname, known as, rufname, roepnaam`,
	role:       `role, roles, rolle, rollen, rol`,
	otherData: `id, user id, sis id, sis user id, sis login id, id number, number, no, nr, numero, email,
		e mail address, email address, e mail adresse, mail, courriel, adresse courriel, correo, correo electronico,
		direccion correo, user name, benutzername, class, klasse, classe, clase, curso, section, group,
		gruppe, groupe, grupo, grade, score, year, gender, sex, geschlecht, sexe, sexo, date, date birth,
		dob, geburtsdatum, date naissance, fecha nacimiento, teacher, teacher name, parent, parent name,
		middle name, phone, notes, turma, data nascimento, matricula, 序号, 学号, 班级, 性别, 年级, 备注,
		الرقم, الصف, الفصل, الشعبة, الجنس, تاريخ الميلاد, البريد الإلكتروني`,
})

var (
	pupilWords = wordSet(`student students pupil pupils learner learners child children participant
		participants attendee attendees racer racers player players schuler schulers schulerin
		schulerinnen schueler teilnehmer eleve eleves etudiant etudiants etudiante alumno alumna
		alumnos alumnas alumnado estudiante estudiantes aluno aluna alunos alunas estudante studente alunno leerling elev
		ученик 学生 الطالب الطالبة الطلاب الطالبات التلميذ التلميذة التلاميذ`)
	// Headings that people are called too. One of them alone does not make a header.
	alsoName    = regexp.MustCompile(`^(child|player|racer|learner|schue?ler|elev|first|last|adi?|名)( \pL)?$`)
	fillerWords = wordSet(`s of the and legal your what is in innen des der und de do da du l et del y a e i`)
)

func phrases(lists map[heading]string) map[string]heading {
	all := map[string]heading{}
	for meaning, list := range lists {
		for phrase := range strings.SplitSeq(list, ",") {
			all[fold(phrase)], all[strings.Join(wordSet(phrase), "")] = meaning, meaning
		}
	}
	return all
}

func wordSet(list string) []string { return strings.Fields(fold(list)) }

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
	if len(cell) > 80 {
		return unknown
	}
	before, _, _ := strings.Cut(strings.ReplaceAll(cell, "[", "("), "(")
	return cmp.Or(readHeading(fold(cell)), readHeading(fold(before)))
}

func readHeading(text string) heading {
	if meaning, ok := headings[text]; ok {
		return meaning
	}
	all := strings.Fields(text)
	ofPupil := hasWord(text, pupilWords)
	// "Student A" is somebody's stand-in name, but "Alumno/a" is a heading.
	if ofPupil && len(all) == 2 && len(all[1]) == 1 && !strings.HasPrefix(all[0], "alumn") && all[1] != "s" {
		return unknown
	}
	words := slices.DeleteFunc(all, func(word string) bool { return slices.Contains(pupilWords, word) || slices.Contains(fillerWords, word) })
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
func findHeader(rows []Row) header {
	const searched = 30
	best, rows := header{at: -1}, rows[:min(len(rows), 2*searched)]
	for i := range min(len(rows), searched) {
		if found := scoreHeader(rows, i); found.score > best.score {
			best, best.at = found, i
		}
	}
	return best
}

func scoreHeader(rows []Row, at int) header {
	var found header
	known, sure := 0, false
	for column, cell := range rows[at].Cells {
		meaning := headingOf(cell)
		same := func(r Row) bool { return r.cell(column) == cell }
		if address.MatchString(cell) || meaning == person && count(rows, same) > 1 && mostly(rows, same) {
			return header{} // a pupil, whose role is "Student"
		}
		if meaning != unknown {
			known++
		}
		found.named = found.named || meaning.isName()
		sure = sure || meaning.isName() && !alsoName.MatchString(fold(cell))
	}
	switch {
	case found.named && (sure || known > 1 || standsOut(rows[at:], figures)):
		found.score = 1000 + 2*known + min(rows[at].filled()-1, 1)
	case known > 1:
		found.score = known
	}
	return found
}

// standsOut reports whether the first row has a word of its own over a column of another kind.
func standsOut(rows []Row, kind func(cells []string) bool) bool {
	for column, cell := range rows[0].Cells {
		if below := values(rows[1:], column); isPlainName(cell) && len(below) > 0 && kind(below) && !slices.Contains(below, cell) {
			return rows[0].filled() > 1
		}
	}
	return false
}

func figures(cells []string) bool { return !slices.ContainsFunc(cells, isPlainName) }

// repeat reports whether a column has each of its values twice or more, on average.
func repeat(cells []string) bool {
	return 2*len(slices.Compact(slices.Sorted(slices.Values(cells)))) <= len(cells)
}
