package report

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/xuri/excelize/v2"
)

// A workbook writes an xlsx file one sheet at a time. excelize would hold all sheets until the end, so
// each is made in a book of its own, with the same styles, and its part of that archive is copied out.
type workbook struct {
	out         *zip.Writer
	sheets      int
	rightToLeft bool
	yield       func() error
}

const sheetPart = "xl/worksheets/sheet%d.xml"

// newWorkbook writes all but the sheets, which must follow in the order of their names.
func newWorkbook(w io.Writer, names []string, rightToLeft bool, yield func() error) (*workbook, error) {
	b := &workbook{out: zip.NewWriter(w), rightToLeft: rightToLeft, yield: yield}
	parts, err := b.pack(func(book *excelize.File, _ styles) error {
		errs := []error{book.SetSheetName(book.GetSheetName(0), names[0])}
		for _, name := range names[1:] {
			_, err := book.NewSheet(name)
			errs = append(errs, err)
		}
		return errors.Join(errs...)
	})
	for _, part := range parts {
		if err == nil && path.Dir(part.Name) != path.Dir(sheetPart) {
			err = b.out.Copy(part)
		}
	}
	return b, err
}

func (b *workbook) add(s sheet) error {
	// It is its book's second sheet, since the first is marked as selected.
	parts, err := b.pack(func(book *excelize.File, looks styles) error { return s.addTo(book, "Sheet2", looks, b.yield) })
	if err != nil {
		return err
	}
	at := slices.IndexFunc(parts, func(part *zip.File) bool { return part.Name == fmt.Sprintf(sheetPart, 2) })
	if at < 0 {
		return errors.New("excelize has put a sheet in an unknown place")
	}
	b.sheets++
	parts[at].Name = fmt.Sprintf(sheetPart, b.sheets)
	return b.out.Copy(parts[at])
}

func (b *workbook) close() error { return b.out.Close() }

// pack makes a book, and returns the parts of its archive.
func (b *workbook) pack(fill func(*excelize.File, styles) error) ([]*zip.File, error) {
	book := excelize.NewFile()
	defer book.Close()
	looks, err := newStyles(book, b.rightToLeft)
	if err != nil {
		return nil, err
	}
	if err := fill(book, looks); err != nil {
		return nil, err
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		return nil, err
	}
	return archive.File, nil
}
