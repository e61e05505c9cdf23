package classlist_test

import (
	"archive/zip"
	"bytes"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/classlist"
)

// forge returns a workbook of two names, in one of whose parts the first old is replaced.
func forge(t *testing.T, part, old, replacement string) []byte {
	t.Helper()
	honest := workbook(t, sheet{name: "Class", text: "Name|Ada|Bob"})
	from, err := zip.NewReader(strings.NewReader(honest), int64(len(honest)))
	must(t, err)
	var forged bytes.Buffer
	to, changed := zip.NewWriter(&forged), false
	for _, file := range from.File {
		reader, err := file.Open()
		must(t, err)
		content, err := io.ReadAll(reader)
		must(t, err)
		if file.Name == part {
			changed = bytes.Contains(content, []byte(old))
			content = bytes.Replace(content, []byte(old), []byte(replacement), 1)
		}
		writer, err := to.Create(file.Name)
		must(t, err)
		_, err = writer.Write(content)
		must(t, err)
	}
	must(t, to.Close())
	if !changed {
		t.Fatalf("%s has no %s", part, old)
	}
	return forged.Bytes()
}

// No recovery catches a stack that overflows or memory that runs out: either ends the process.
func TestAForgedWorkbookIsReadOrRefusedInLittleMemory(t *testing.T) {
	const cells, texts = "xl/worksheets/sheet2.xml", "xl/sharedStrings.xml"
	nested := strings.Repeat("<r>", 20_000) + strings.Repeat("</r>", 20_000)
	for name, c := range map[string]struct{ part, old, replacement string }{
		"a text before the first":  {cells, "<v>1</v>", "<v>-1</v>"},
		"a text past the last":     {cells, "<v>1</v>", "<v>2000000000</v>"},
		"a row before the first":   {cells, `<row r="3"`, `<row r="-3"`},
		"a row far down":           {cells, `<row r="3"`, `<row r="2000000000"`},
		"a column far along":       {cells, `r="B3"`, `r="ZZZZZZZ3"`},
		"a style before the first": {cells, `r="B3"`, `r="B3" s="-1"`},
		"a claim of many texts":    {texts, `uniqueCount="`, `uniqueCount="200000000`},
		"nesting in a cell":        {cells, "<v>1</v>", "<is>" + nested + "</is>"},
		"nesting in a text":        {texts, "<si>", "<si>" + nested},
		"nesting in the styles":    {"xl/styles.xml", "<font>", "<font>" + nested},
		"an open sheet of -1":      {"xl/workbook.xml", "<workbookView ", `<workbookView activeTab="-1" `},
	} {
		file := forge(t, c.part, c.old, c.replacement)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		names, _, err := classlist.Read(file, classlist.Choices{})
		runtime.ReadMemStats(&after)
		if err == nil && names[len(names)-1] != "Bob" {
			t.Errorf("%s: got %q", name, names)
		}
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; spent > 64 {
			t.Errorf("%s: it took %d MB", name, spent)
		}
	}
}
