package classlist_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// A sheet's text has | between rows and commas between cells.
type sheet struct {
	name, text   string
	hidden, open bool
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func workbook(t testing.TB, sheets ...sheet) string {
	t.Helper()
	book := excelize.NewFile() // its empty first sheet stays
	defer book.Close()
	for _, s := range sheets {
		index, err := book.NewSheet(s.name)
		must(t, err)
		for i, line := range strings.Split(s.text, "|") {
			cells := strings.Split(line, ",")
			must(t, book.SetSheetRow(s.name, fmt.Sprint("B", i+2), &cells))
		}
		must(t, book.SetSheetVisible(s.name, !s.hidden))
		if s.open {
			book.SetActiveSheet(index)
		}
	}
	data, err := book.WriteToBuffer()
	must(t, err)
	return data.String()
}

func archive(t testing.TB, name string, content []byte) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	part, err := w.Create(name)
	must(t, err)
	_, err = part.Write(content)
	must(t, err)
	must(t, w.Close())
	return data.String()
}

func TestTheRightSheetIsRead(t *testing.T) {
	list := sheet{name: "5B", text: "Class 5B||Surname,Forename|Lovelace,Ada||Núñez,José|O'Neil,Zoë"}
	other := sheet{name: "5A", text: "Name|Bob|Cy"}
	wantNames(t, workbook(t, list, other), class...)
	wantNames(t, workbook(t, sheet{name: "Read me", text: "Marks so far", open: true}, list), class...)
	wantNames(t, workbook(t, sheet{name: "Old", text: other.text, hidden: true}, list), class...)
	wantNames(t, workbook(t, sheet{name: "Bare", text: strings.Join(class, "|")}), class...)
	list.open = true
	wantNames(t, workbook(t, other, list), class...)
}

func TestWorkbookErrorsCountRowsAsTheSheetDoes(t *testing.T) {
	wantRefusal(t, workbook(t, sheet{name: "5B", text: "Name|Ada||ADA"}), "rows 3 and 5", false)
}

func TestArchivesThatAreNoListAreRefused(t *testing.T) {
	wantRefusal(t, workbook(t), "no names", false)
	wantRefusal(t, archive(t, "word/document.xml", nil), "a Word document", false)
	wantRefusal(t, archive(t, "content.xml", nil), ".ods", false)
	wantRefusal(t, archive(t, "xl/workbook.xml", make([]byte, 17<<20)), "unpacks to over 16 MB", true)
	wantRefusal(t, archive(t, "xl/workbook.xml", bytes.Repeat([]byte("<a/>"), 300_000)), "too many cells or styles", true)
}

func TestASmallWorkbookOfFarCellsIsRefused(t *testing.T) {
	book := excelize.NewFile()
	defer book.Close()
	stream, err := book.NewStreamWriter("Sheet1")
	must(t, err)
	for row := 1; row <= 300; row++ {
		must(t, stream.SetRow(fmt.Sprint("XFD", row), []any{"x"}))
	}
	must(t, stream.Flush())
	data, err := book.WriteToBuffer()
	must(t, err)
	wantRefusal(t, data.String(), "too many cells", true)
}
