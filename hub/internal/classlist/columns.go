package classlist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"github.com/sliderace/sliderace/internal/words"
)

// none stands for a column that the table lacks.
const none = -1

// A list is a table's rows, and where it keeps what.
type list struct {
	rows           []Row
	head           header
	name           []int // the parts of the name, in the order in which they are spoken
	unheaded       bool  // the first row may be a header in words that are not known
	guessedLetters bool  // nothing but a guess says which alphabet the file is in
}

var (
	address = regexp.MustCompile(`[^\s<(,;"]+@[^\s@]+\.\pL+`)
	code    = regexp.MustCompile(`^\w+://|[{}]|[=;]\s|^\d{4}-\d\d-\d\d`)
)

// lay finds the header and the names' columns. With an error, the columns are only the likeliest.
func lay(rows []Row, chosen []int) (l list, err error) {
	l = list{rows: rows, head: findHeader(rows)}
	if body := rows[l.head.at+1:]; l.head.named {
		l.name, err = headedColumns(rows[l.head.at], body)
	} else {
		l.name, err = guessColumns(body)
		// Titles are shorter than the table's first row.
		top := max(0, slices.IndexFunc(rows, func(r Row) bool { return r.filled() > 1 }))
		if len(l.name) > 0 && (l.head.at >= 0 || standsOut(rows[top:], figures)) {
			err = words.NewError("classList.noNameHeading", "row", rows[max(top, l.head.at)].Number)
		}
		l.unheaded = l.head.at < 0 && (err != nil || len(rows) > top+3 && standsOut(rows[top:], repeat))
	}
	if len(chosen) > 0 {
		l.name, err = chosen, nil
	}
	return l, err
}

func headedColumns(head Row, body []Row) (name []int, err error) {
	at := map[heading][]int{}
	for column, cell := range head.Cells {
		switch meaning := headingOf(cell); {
		case cell == "名字" && slices.Contains(head.Cells, "名前"): // a name in Chinese, but a surname in Japanese
		case meaning == person && !mostly(values(body, column), isName):
		case meaning.isName() && slices.ContainsFunc(values(body, column), isName):
			at[meaning] = append(at[meaning], column)
		}
	}
	for _, meaning := range nameParts(at, body) {
		for _, other := range at[meaning] {
			if first := at[meaning][0]; !slices.Equal(values(body, first), values(body, other)) {
				err = errWhichColumn(head, first, other)
			}
		}
		name = append(name, at[meaning][:min(len(at[meaning]), 1)]...)
	}
	// Beside a surname, the first name may have a heading that is not known.
	if len(name) == 1 && headingOf(head.cell(name[0])) == lastName {
		for _, other := range []int{name[0] - 1, name[0] + 1} {
			if headingOf(head.cell(other)) == unknown && holdsNames(values(body, other)) {
				err = errWhichColumn(head, name[0], other)
			}
		}
	}
	return name, err
}

// nameParts chooses the headings whose columns make up a name.
func nameParts(at map[heading][]int, body []Row) []heading {
	has := func(meaning heading) bool { return len(at[meaning]) > 0 }
	if has(firstName) && has(lastName) {
		return []heading{firstName, particle, lastName, secondLast}
	}
	// "Name" beside "Vorname" is the surname, and "Nombre" beside "Apellidos" the first name.
	for _, whole := range []heading{fullName, bareName} {
		switch {
		case !has(whole):
		case has(firstName) && !includes(body, at[whole][0], at[firstName][0]):
			return []heading{firstName, particle, whole}
		case has(lastName) && !includes(body, at[whole][0], at[lastName][0]):
			return []heading{whole, particle, lastName, secondLast}
		default:
			return []heading{whole}
		}
	}
	switch {
	case has(person):
		return []heading{person}
	case has(firstName):
		return []heading{firstName}
	}
	return []heading{nickname, particle, lastName, secondLast}
}

// includes reports whether one column mostly has the other's words among its own.
func includes(body []Row, whole, part int) bool {
	return mostly(body, func(r Row) bool { return strings.Contains(" "+fold(r.cell(whole))+" ", " "+fold(r.cell(part))+" ") })
}

// guessColumns finds the one column of a table without a header that holds names.
func guessColumns(rows []Row) ([]int, error) {
	var likely, possible []int
	for column := range shownColumns {
		cells := values(rows, column)
		if 2*len(cells) >= len(rows) && mostly(cells, isName) && (len(cells) < 3 || !repeat(cells) || rows[0].filled() == 1) {
			if possible = append(possible, column); holdsNames(cells) {
				likely = append(likely, column)
			}
		}
	}
	if len(likely) == 0 {
		likely = possible
	}
	if len(likely) > 1 {
		return likely[:2], errWhichColumn(rows[0], likely[0], likely[1])
	}
	return likely, nil
}

// holdsNames tells names from classes and houses, which repeat, and from codes, which have digits.
func holdsNames(cells []string) bool { return mostly(cells, isPlainName) && !repeat(cells) }

// values returns a column's cells that are not empty.
func values(rows []Row, column int) (cells []string) {
	for _, r := range rows {
		if cell := r.cell(column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func mostly[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && 2*count(items, test) >= len(items)
}

// isName reports whether a cell could be a name: it is no number, date, address or line of code.
func isName(cell string) bool {
	cell = undecorated(cell)
	return strings.ContainsFunc(cell, func(r rune) bool { return unicode.In(r, unicode.L, unicode.So) }) &&
		!address.MatchString(cell) && !code.MatchString(cell)
}

// isPlainName is stricter: it has no digits, and is more than an initial.
func isPlainName(cell string) bool {
	return isName(cell) && len(cell) > 1 && !strings.ContainsFunc(undecorated(cell), unicode.IsDigit)
}

func errWhichColumn(top Row, a, b int) error {
	first, _ := excelize.ColumnNumberToName(a + 1) // fails only far past maxColumns
	second, _ := excelize.ColumnNumberToName(b + 1)
	return words.NewError("classList.whichColumn", "column", first, "cell", words.Quote(top.cell(a), shownRunes),
		"otherColumn", second, "otherCell", words.Quote(top.cell(b), shownRunes))
}
