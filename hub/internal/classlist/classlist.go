// Package classlist finds the pupils' names in a class list as teachers have them: pasted lines,
// CSV in any common encoding, an xlsx workbook, or a gradebook's export.
//
// A file becomes a table (text.go, workbook.go), the table's header or contents say which columns
// hold names (headings.go, columns.go), and the rows that are pupils give the names (pupils.go).
// Where that takes a guess that could go wrong, the list is refused instead.
package classlist

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/sliderace/sliderace/internal/words"
)

// MaxBytes is the size of the largest file that [Parse] reads.
const MaxBytes = 2 << 20

const (
	maxUnpackedBytes = 16 << 20
	maxNames         = 1000
	maxRows          = 5000 // that are not empty: room for titles, totals and further sections
	maxCellBytes     = 1000 // the rest is ignored; no name is that long
	maxColumns       = 256  // later ones are ignored
)

// ErrTooBig is wrapped by the errors for a file that is past a limit on its size, packed or not.
var ErrTooBig = errors.New("the file is too big")

var (
	errNoNames  = words.NewError("classList.noNames")
	errTooMany  = words.NewError("classList.manyNames", "most", maxNames)
	errManyRows = words.NewError("classList.manyRows", "rows", maxRows, "names", maxNames)
)

// A row is a line of a table that is not empty. Its cells are trimmed, and the last is not empty.
type row struct {
	number int // as the teacher's program shows it
	cells  []string
}

// Parse returns the names in a class list, tidied, first name first, in the file's order. No two
// look the same. An error holds a [*words.Error], which says what is wrong and how to mend it.
func Parse(data []byte) ([]string, error) {
	if len(data) > MaxBytes {
		return nil, tooBig("classList.tooBig.packed", "megabytes", MaxBytes>>20)
	}
	if isArchive(data) {
		return parseWorkbook(data)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	rows, err := splitText(text)
	if err != nil {
		return nil, err
	}
	return namesIn(rows)
}

// UnpackedBytes is the most that [Parse] has to work through for a file.
func UnpackedBytes(data []byte) int {
	if isArchive(data) {
		return maxUnpackedBytes
	}
	return len(data)
}

func isArchive(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func namesIn(rows []row) ([]string, error) {
	if len(rows) == 1 && findHeader(rows).at < 0 {
		rows = turnOnEnd(rows[0])
	}
	columns, body, err := findColumns(rows)
	if err != nil {
		return nil, err
	}
	return pupils(columns, body)
}

// turnOnEnd makes a column of names that were typed along one line.
func turnOnEnd(line row) []row {
	var rows []row
	for _, cell := range line.cells {
		if cell == "" {
			continue
		}
		if !isPlainName(cell) {
			return []row{line}
		}
		rows = append(rows, row{line.number, []string{cell}})
	}
	if len(rows) < 3 { // two cells may be one pupil's two names
		return []row{line}
	}
	return rows
}

// appendRow adds the cells to rows as a row, unless all are empty.
func appendRow(rows []row, number int, cells []string) []row {
	var kept []string
	for i, cell := range cells[:min(len(cells), maxColumns)] {
		if cell = strings.Trim(strings.Join(strings.Fields(cell), " "), "\ufeff\u200b "); cell != "" {
			kept = append(kept, make([]string, i-len(kept))...)
			kept = append(kept, cell[:min(len(cell), maxCellBytes)])
		}
	}
	if kept == nil {
		return rows
	}
	return append(rows, row{number, kept})
}

// cell returns the row's cell in a column, which may be past its end, or none.
func (r row) cell(column int) string {
	if column == none || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// filled counts the cells that are not empty.
func (r row) filled() int {
	return count(r.cells, func(cell string) bool { return cell != "" })
}

func count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

type sizeError struct{ error }

func (e sizeError) Unwrap() []error { return []error{ErrTooBig, e.error} }

func tooBig(id string, args ...any) error { return sizeError{words.NewError(id, args...)} }

// quote shows the start of a cell in an error, with anything unprintable escaped.
func quote(cell string) string {
	const most = 48
	if runes := []rune(cell); len(runes) > most {
		cell = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", cell)
}
