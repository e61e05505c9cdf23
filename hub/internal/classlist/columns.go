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

// columns says where a table keeps what.
type columns struct {
	name []int // the parts of the name, in the order in which they are spoken
	role int
}

var (
	address = regexp.MustCompile(`[^\s<(,;"]+@[^\s@]+\.\pL+`)
	code    = regexp.MustCompile(`^\w+://|[{}]|[=;]\s|^\d{4}-\d\d-\d\d`)
	// What is written above a list that has no header. It is matched against folded text.
	title = regexp.MustCompile(`^((class|klasse|classe|clase|curso|year|grade|period|form|room|list|liste|lista)( |$)|` +
		`(klassen|schuler|namens)liste)|\b(class list|class register|roster|s class)\b|\b\d+(st|nd|rd|th) (grade|period)`)
)

// findColumns returns where the names are, and the rows that may hold them.
func findColumns(rows []row) (columns, []row, error) {
	head := findHeader(rows)
	switch {
	case head.named:
		body := firstSection(rows[head.at+1:])
		found, err := headedColumns(rows[head.at], body)
		return found, body, err
	case head.at >= 0:
		return columns{}, nil, errNoNameHeading(rows[head.at])
	}
	body := belowTitles(rows)
	column, err := guessColumn(body)
	return columns{name: []int{column}, role: none}, body, err
}

// firstSection ends a table where a numbered title and a new header begin another, as in Teams.
func firstSection(body []row) []row {
	for i := 1; i < len(body); i++ {
		above := body[i-1]
		if above.filled() == 1 && numbering.MatchString(above.cell(0)) && body[i].filled() > 1 &&
			scoreHeader(body[i], nil).named {
			return body[:i-1]
		}
	}
	return body
}

func headedColumns(head row, body []row) (columns, error) {
	at := map[heading][]int{}
	found := columns{role: none}
	for column, cell := range head.cells {
		switch meaning := headingOf(cell); {
		case meaning == role:
			found.role = column
		case meaning == person && !mostly(values(body, column), isName):
		case meaning.isName() && slices.ContainsFunc(values(body, column), isName):
			at[meaning] = append(at[meaning], column)
		}
	}
	for _, meaning := range nameParts(at, body) {
		for _, other := range at[meaning] {
			if first := at[meaning][0]; !slices.Equal(values(body, first), values(body, other)) {
				return found, errWhichColumn(head, first, other)
			}
		}
		found.name = append(found.name, at[meaning][:min(len(at[meaning]), 1)]...)
	}
	if len(found.name) == 0 {
		return found, errNoNames
	}
	return found, nil
}

// nameParts chooses the headings whose columns make up a name.
func nameParts(at map[heading][]int, body []row) []heading {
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
func includes(body []row, whole, part int) bool {
	return mostly(body, func(r row) bool {
		return strings.Contains(" "+fold(r.cell(whole))+" ", " "+fold(r.cell(part))+" ")
	})
}

// belowTitles drops the rows above a list that has no header.
func belowTitles(rows []row) []row {
	numbered := mostly(rows, func(r row) bool { return numbering.MatchString(r.cell(0)) })
	for len(rows) > 1 && rows[0].filled() == 1 {
		text := rows[0].cells[len(rows[0].cells)-1]
		if numbering.MatchString(text) {
			break
		}
		if !numbered && !title.MatchString(fold(text)) && !isNote(text) && !rule.MatchString(text) && !strings.HasSuffix(text, ":") {
			break
		}
		rows = rows[1:]
	}
	return rows
}

// guessColumn finds the one column of a table without a header that holds names.
func guessColumn(rows []row) (int, error) {
	width := 0
	for _, r := range rows {
		width = max(width, len(r.cells))
	}
	var likely, possible []int
	const searched = 32
	for column := range min(width, searched) {
		cells := values(rows, column)
		if 2*len(cells) < len(rows) || !mostly(cells, isName) {
			continue
		}
		possible = append(possible, column)
		// Classes and houses repeat; the pupils' codes have digits.
		if mostly(cells, isPlainName) && 2*len(slices.Compact(slices.Sorted(slices.Values(cells)))) > len(cells) {
			likely = append(likely, column)
		}
	}
	if len(likely) == 0 {
		likely = possible
	}
	switch {
	case len(likely) == 0:
		return none, errNoNames
	case startsWithHeadings(rows):
		return none, errNoNameHeading(rows[0])
	case len(likely) > 1:
		return none, errWhichColumn(rows[0], likely[0], likely[1])
	}
	return likely[0], nil
}

// startsWithHeadings reports whether the first row has a word over a column of numbers or addresses.
func startsWithHeadings(rows []row) bool {
	for column, cell := range rows[0].cells {
		if below := values(rows[1:], column); isPlainName(cell) && len(below) > 0 && !slices.ContainsFunc(below, isPlainName) &&
			rows[0].filled() > 1 {
			return true
		}
	}
	return false
}

// values returns a column's cells that are not empty.
func values(rows []row, column int) []string {
	var cells []string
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

func errNoNameHeading(head row) error {
	return words.NewError("classList.noNameHeading", "row", head.number)
}

func errWhichColumn(top row, a, b int) error {
	letters := func(column int) string {
		name, _ := excelize.ColumnNumberToName(column + 1) // fails only far past maxColumns
		return name
	}
	return words.NewError("classList.whichColumn",
		"column", letters(a), "cell", quote(top.cell(a)), "otherColumn", letters(b), "otherCell", quote(top.cell(b)))
}
