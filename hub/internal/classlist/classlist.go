// Package classlist finds the pupils' names in a class list as teachers have them: pasted lines,
// CSV in any common encoding, an xlsx workbook, or a gradebook's export.
//
// A file becomes rows (encoding.go, text.go, workbook.go). Their header or contents say which
// columns hold names (headings.go, columns.go), and their shape which rows are pupils (rows.go).
// Where that takes a guess that could go wrong, the list is refused until [Choices] settle it.
package classlist

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"github.com/sliderace/sliderace/internal/words"
)

// MaxBytes is the size of the largest file that [Read] reads.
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
	errManyRows = words.NewError("classList.manyRows", "rows", maxRows, "names", maxNames)
)

// A Row is a line of a table that is not empty. Its cells are trimmed, and the last is not empty.
// Once judged it is a pupil, unless it says why it is left out or unsure.
type Row struct {
	Number  int      `json:"row"` // as the teacher's program shows it
	Cells   []string `json:"cells"`
	Name    string   `json:"name,omitempty"`
	LeftOut string   `json:"leftOut,omitempty"`
	Unsure  string   `json:"unsure,omitempty"`
	err     error    // the refusal, if it is unsure
}

// Choices overrule what [Read] would make of a file.
type Choices struct {
	Charset    string // a label of the WHATWG Encoding Standard
	Columns    []int  // the parts of the name, counted from 0, in the order in which they are spoken
	Keep, Skip []int  // the numbers of the rows that are pupils, and of those that are not
}

// Read returns the names in a class list, tidied, first name first, in the file's order, and the
// table that they come from. An error holds a [*words.Error], which says what is wrong and how to
// mend it; the table comes with it if the file could be read that far.
func Read(data []byte, chosen Choices) (names []string, table *Table, err error) {
	var rows []Row
	var charset string
	switch {
	case len(data) > MaxBytes:
		err = tooBig("classList.tooBig.packed", "megabytes", MaxBytes>>20)
	case isArchive(data):
		rows, err = readWorkbook(data)
	case len(data) > 0:
		rows, charset, err = readText(data, chosen.Charset)
	}
	if err != nil || len(rows) == 0 {
		return nil, nil, cmp.Or[error](err, errNoNames)
	}
	if len(rows) == 1 && findHeader(rows).at < 0 {
		rows = turnOnEnd(rows[0])
	}
	list, unsure := lay(rows, chosen.Columns)
	list.guessedLetters = chosen.Charset == "" && charset != "" && !strings.HasPrefix(charset, "utf")
	if len(list.name) > 0 {
		list.judge(chosen)
	}
	table, err = list.table(charset, unsure != nil), unsure
	for _, r := range rows {
		if err = cmp.Or(err, r.err); r.Name != "" {
			names = append(names, r.Name)
		}
	}
	switch {
	case len(names) > maxNames:
		return nil, table, words.NewError("classList.manyNames", "count", maxNames)
	case len(names) == 0 || err != nil:
		return nil, table, cmp.Or[error](err, errNoNames)
	}
	return names, table, nil
}

// UnpackedBytes is the most that [Read] has to work through for a file.
func UnpackedBytes(data []byte) int {
	if isArchive(data) {
		return maxUnpackedBytes
	}
	return min(6*len(data), MaxBytes) // see sample
}

func isArchive(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// turnOnEnd makes a column of names that were typed along one line.
func turnOnEnd(line Row) (rows []Row) {
	// Two cells may be one pupil's two names.
	if line.filled() < 3 || count(line.Cells, isPlainName) < line.filled() {
		return []Row{line}
	}
	for _, cell := range line.Cells {
		rows = appendRow(rows, len(rows)+1, []string{cell})
	}
	return rows
}

// appendRow adds the cells to rows as a row, unless all are empty.
func appendRow(rows []Row, number int, cells []string) []Row {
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
	return append(rows, Row{Number: number, Cells: kept})
}

// cell returns the row's cell in a column, which may be past its end, or none.
func (r Row) cell(column int) string {
	if column == none || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// filled counts the cells that are not empty.
func (r Row) filled() int { return count(r.Cells, func(cell string) bool { return cell != "" }) }

func count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func tooBig(id string, args ...any) error { return errors.Join(ErrTooBig, words.NewError(id, args...)) }
