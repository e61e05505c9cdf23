package classlist

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sliderace/sliderace/internal/words"
)

const (
	maxParts  = 1000
	maxSheets = 50
	// A few bytes can place a cell a million rows down or 16,000 columns along, and the reader
	// steps through the gap. This bounds those steps, over all sheets.
	maxCells = 4 << 20
	// Styles and shared texts are read whole, at some hundred bytes of memory for each tag.
	maxTags, maxTagsBesideSheets = 2_000_000, 250_000
)

var errDamaged = words.NewError("classList.damaged")

// readWorkbook reads one visible sheet: the first with a header over names, or else the first with
// names, where the sheet that was open when the file was saved comes first.
func readWorkbook(data []byte) (found []Row, err error) {
	if err := checkArchive(data); err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // excelize trusts some of the indexes in a file
			found, err = nil, errDamaged
		}
	}()
	// Equal limits keep it from unpacking pupils' data into temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes,
	})
	if err != nil {
		return nil, errDamaged
	}
	defer book.Close()

	budget := maxCells
	for _, sheet := range visibleSheets(book) {
		rows, err := readSheet(book, sheet, &budget)
		if err != nil {
			return nil, err
		}
		switch list, _ := lay(rows, nil); {
		case len(list.name) > 0 && list.head.named:
			return rows, nil
		case len(list.name) > 0 && found == nil:
			found = rows
		}
	}
	return found, nil
}

// checkArchive refuses a zip file that is too big or no workbook.
// archive/zip fails on a part that holds more than the directory says.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errDamaged
	}
	var size uint64
	kind := "classList.notAList.archive"
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, maxUnpackedBytes+1)
		switch part.Name {
		case "xl/workbook.xml":
			kind = ""
		case "word/document.xml":
			kind = "classList.notAList.word"
		case "content.xml":
			kind = "classList.notAList.openDocument"
		case "Index/Document.iwa":
			kind = "classList.notAList.apple"
		}
	}
	switch {
	case size > maxUnpackedBytes:
		return tooBig("classList.tooBig.unpacked", "megabytes", maxUnpackedBytes>>20)
	case len(archive.File) > maxParts:
		return tooBig("classList.tooBig.parts", "count", maxParts)
	case kind != "":
		return words.NewError(kind)
	}
	all, besideSheets := 0, 0
	for _, part := range archive.File {
		reader, err := part.Open()
		if err != nil {
			return errDamaged
		}
		content, err := io.ReadAll(reader)
		if errors.Join(err, reader.Close()) != nil {
			return errDamaged
		}
		tags := bytes.Count(content, []byte("<"))
		if all += tags; !strings.HasPrefix(part.Name, "xl/worksheets/") {
			besideSheets += tags
		}
	}
	if all > maxTags || besideSheets > maxTagsBesideSheets {
		return tooBig("classList.tooBig.styles")
	}
	return nil
}

func visibleSheets(book *excelize.File) []string {
	sheets := book.GetSheetList()
	if open := book.GetActiveSheetIndex(); open > 0 && open < len(sheets) {
		sheets = slices.Concat(sheets[open:open+1], sheets[:open], sheets[open+1:])
	}
	return slices.DeleteFunc(sheets[:min(len(sheets), maxSheets)], func(sheet string) bool {
		visible, err := book.GetSheetVisible(sheet)
		return err != nil || !visible
	})
}

func readSheet(book *excelize.File, sheet string, budget *int) ([]Row, error) {
	reader, err := book.Rows(sheet)
	if err != nil {
		return nil, errDamaged
	}
	defer reader.Close()
	var rows []Row
	for number := 1; reader.Next(); number++ {
		cells, err := reader.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, errDamaged
		}
		// Many cells can share one long text, so its length counts each time.
		*budget -= 1 + len(cells)
		for _, cell := range cells {
			*budget -= len(cell) / 8
		}
		if *budget < 0 {
			return nil, tooBig("classList.tooBig.cells")
		}
		if rows = appendRow(rows, number, cells); len(rows) > maxRows {
			return nil, errManyRows
		}
	}
	if reader.Error() != nil {
		return nil, errDamaged
	}
	return rows, nil
}
