package classlist

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// wholeLines is a separator that no text is meant to hold.
const wholeLines = '\x01'

// otherCommas are Chinese and Arabic. No program saves columns with them, so they part only a
// header's table, or a list on one line.
const otherCommas = "；，、؛،"

var (
	sepLine = regexp.MustCompile(`(?i)^\s*"?sep=([,;\t|])"?[,;\t ]*\n`)
	// A name such as "Lovelace, Ada" or "King, Jr., Martin", as opposed to two cells.
	commaName = regexp.MustCompile(`(?i)^[^,@]+(, ` + suffixes + `)?, [^,@\d]+(, ` + suffixes + `)?$`)
)

// splitText makes a table of text. The separator is the one that a sep= line names, or that shows
// the best header, or that most lines hold.
func splitText(text string) ([]Row, error) {
	text = strings.ReplaceAll(text, string(wholeLines), "")
	if m := sepLine.FindStringSubmatch(text); m != nil {
		blanked := strings.Repeat("\n", strings.Count(m[0], "\n")) + text[len(m[0]):]
		return split(blanked, rune(m[1][0]))
	}
	lines, err := split(text, wholeLines)
	if err != nil {
		return nil, err
	}
	best, head := lines, findHeader(lines)
	whole := true
	for _, separator := range "\t;,|" + otherCommas {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		rows, err := split(text, separator)
		if err != nil {
			return nil, err
		}
		// "Ad;Soyad" reads as one heading too, but it is divided like the lines below it.
		undivided := head.at >= 0 && slices.ContainsFunc(rows, func(r Row) bool { return r.Number == best[head.at].Number && r.filled() == 1 })
		if found := findHeader(rows); found.score > head.score || whole && !undivided && separates(separator, text, len(lines)) {
			best, head, whole = rows, found, false
		}
	}
	return best, nil
}

// separates reports whether the separator divides at least half of the lines.
func separates(separator rune, text string, lines int) bool {
	if strings.ContainsRune(otherCommas, separator) {
		return lines == 1 && strings.Count(text, string(separator)) >= 2
	}
	return lines <= 2*count(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), func(line string) bool {
		return strings.ContainsRune(line, separator) && (separator != ',' || lines == 1 || !commaName.MatchString(strings.TrimSpace(line)))
	})
}

// split reads text as CSV. If its quotes are not CSV's, as around a nickname, each line is read
// alone, so that one stray quote cannot swallow the names after it.
func split(text string, separator rune) ([]Row, error) {
	var rows []Row
	for reader := newReader(text, separator); len(rows) <= maxRows; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return splitEachLine(text, separator)
		}
		number, _ := reader.FieldPos(0)
		rows = appendRow(rows, number, cells)
	}
	return nil, errManyRows
}

func splitEachLine(text string, separator rune) ([]Row, error) {
	var rows []Row
	number := 0
	for line := range strings.Lines(text) {
		number++
		cells := strings.Split(line, string(separator))
		if strings.Contains(line, `"`) {
			if quoted, err := newReader(strings.TrimRight(line, " \n"), separator).Read(); err == nil {
				cells = quoted
			}
		}
		if rows = appendRow(rows, number, cells); len(rows) > maxRows {
			return nil, errManyRows
		}
	}
	return rows, nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = separator != '\t' // it would eat empty cells
	return reader
}
