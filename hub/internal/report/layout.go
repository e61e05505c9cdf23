package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"
)

// Every table's headings are in the same row, with words in the second column, and notes last.
const (
	headingRow = 4
	nameColumn = 1

	nameWidth, notesWidth = 32, 48 // in letters
	lineHeight            = 15     // in points

	cellsBetweenYields = 10_000
)

type styles struct {
	title, about, wordsHeading, figuresHeading, words, figure, time, noFigure int

	rightToLeft bool
}

func newStyles(book *excelize.File, rightToLeft bool) (styles, error) {
	start, end := "left", "right"
	if rightToLeft {
		start, end = end, start
	}
	var errs []error
	add := func(font excelize.Font, side string, style excelize.Style) int {
		font.Family = "Calibri"
		font.Size = max(font.Size, 11)
		style.Font = &font
		style.Alignment = &excelize.Alignment{Horizontal: side, Vertical: "center", WrapText: true}
		if side == start {
			style.Alignment.Indent = 1
		}
		id, err := book.NewStyle(&style)
		errs = append(errs, err)
		return id
	}
	const textFormat = 49 // stays text even when the cell is edited
	var (
		plain, grey = excelize.Font{}, excelize.Font{Color: "595959"}
		white       = excelize.Font{Bold: true, Color: "FFFFFF"}
		band        = excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"2B3A67"}}}
		line        = []excelize.Border{{Type: "bottom", Color: "D9D9D9", Style: 1}}
	)
	return styles{
		title:          add(excelize.Font{Bold: true, Size: 16}, start, excelize.Style{}),
		about:          add(grey, start, excelize.Style{}),
		wordsHeading:   add(white, start, band),
		figuresHeading: add(white, end, band),
		words:          add(plain, start, excelize.Style{Border: line, NumFmt: textFormat}),
		figure:         add(plain, end, excelize.Style{Border: line}),
		time:           add(plain, end, excelize.Style{Border: line, CustomNumFmt: new("0.000")}),
		noFigure:       add(grey, end, excelize.Style{Border: line}),
		rightToLeft:    rightToLeft,
	}, errors.Join(errs...)
}

func (s sheet) addTo(book *excelize.File, name string, looks styles, yield func() error) error {
	if _, err := book.NewSheet(name); err != nil {
		return err
	}
	// Printed, a sheet is one page wide and as long as it takes.
	if err := errors.Join(
		book.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		book.SetSheetView(name, 0, &excelize.ViewOptions{RightToLeft: &looks.rightToLeft}),
		book.SetPageLayout(name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}),
	); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	return errors.Join(s.setColumns(stream), s.writeTop(stream, looks), s.writeTable(stream, looks, yield), stream.Flush())
}

func (s sheet) setColumns(stream *excelize.StreamWriter) error {
	last := len(s.headings)
	errs := []error{
		stream.SetColWidth(1, 1, 9),
		stream.SetColWidth(2, 2, nameWidth),
		stream.SetColWidth(3, last-1, 20),
		stream.SetColWidth(last, last, notesWidth),
	}
	for _, column := range s.names {
		errs = append(errs, stream.SetColWidth(column+1, column+1, nameWidth))
	}
	return errors.Join(append(errs, stream.SetPanes(&excelize.Panes{
		Freeze: true, YSplit: headingRow, TopLeftCell: firstCell(headingRow + 1), ActivePane: "bottomLeft",
	}))...)
}

// writeTop puts the title and the sentences across the first five columns, which every sheet has.
func (s sheet) writeTop(stream *excelize.StreamWriter, looks styles) error {
	const letters = 85
	across := func(row int, text string, style int, height float64) error {
		return errors.Join(
			stream.SetRow(firstCell(row), []any{excelize.Cell{StyleID: style, Value: text}}, excelize.RowOpts{Height: height}),
			stream.MergeCell(firstCell(row), fmt.Sprint("E", row)),
		)
	}
	errs := []error{across(1, s.title, looks.title, 2*lineHeight)}
	for i, text := range s.about {
		errs = append(errs, across(2+i, text, looks.about, heightFor(text, letters)))
	}
	return errors.Join(errs...)
}

func (s sheet) writeTable(stream *excelize.StreamWriter, looks styles, yield func() error) error {
	number, sinceYield := headingRow, 0
	err := s.writeRow(stream, looks, number, s.headings)
	for row := range s.rows {
		number++
		if sinceYield += len(row); sinceYield > cellsBetweenYields {
			sinceYield, err = 0, cmp.Or(err, yield())
		}
		if err = cmp.Or(err, s.writeRow(stream, looks, number, row)); err != nil {
			break
		}
	}
	return err
}

func (s sheet) writeRow(stream *excelize.StreamWriter, looks styles, number int, row []any) error {
	cells := make([]any, len(row))
	for column, value := range row {
		cells[column] = looks.cell(value, number == headingRow, column == nameColumn || column == len(row)-1 || slices.Contains(s.names, column))
	}
	height := max(heightFor(row[nameColumn], nameWidth), heightFor(row[len(row)-1], notesWidth))
	for _, column := range s.names {
		height = max(height, heightFor(row[column], nameWidth))
	}
	if number == headingRow {
		height += lineHeight
	}
	return stream.SetRow(firstCell(number), cells, excelize.RowOpts{Height: height})
}

// cell never sets a formula: a string is stored as text, whatever it begins with.
func (looks styles) cell(value any, isHeading, isWords bool) excelize.Cell {
	if value == "" {
		value = nil
	}
	switch {
	case isHeading && isWords:
		return excelize.Cell{StyleID: looks.wordsHeading, Value: value}
	case isHeading:
		return excelize.Cell{StyleID: looks.figuresHeading, Value: value}
	case isWords:
		return excelize.Cell{StyleID: looks.words, Value: value}
	}
	switch value := value.(type) {
	case seconds:
		return excelize.Cell{StyleID: looks.time, Value: float64(value)}
	case int, float64:
		return excelize.Cell{StyleID: looks.figure, Value: value}
	}
	return excelize.Cell{StyleID: looks.noFigure, Value: value}
}

// heightFor makes room for a text that wraps. Not every program grows a row to fit.
func heightFor(value any, letters int) float64 {
	const margin, mostLines = 4, 20
	text, _ := value.(string)
	length := 0
	for _, r := range text {
		if length++; width.LookupRune(r).Kind() == width.EastAsianWide {
			length++
		}
	}
	return float64(lineHeight*min(1+length/(letters-margin), mostLines) + margin)
}

func firstCell(row int) string { return fmt.Sprint("A", row) }
