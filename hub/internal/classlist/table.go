package classlist

import "fmt"

const (
	shownRunes   = 48 // of a cell
	shownColumns = 32
	// A table holds this much text. Past the first half, it has only the rows that are no pupils.
	shownBytes = 128 << 10
)

// A Table shows a file as it was read. docs/class-lists.md describes its JSON.
type Table struct {
	Charset       string `json:"charset,omitempty"`
	Columns       []int  `json:"columns"`
	ColumnsUnsure bool   `json:"columnsUnsure,omitempty"`
	Rows          []Row  `json:"rows"`
	MoreRows      int    `json:"moreRows,omitempty"`
}

func (l list) table(charset string, unsure bool) *Table {
	table := &Table{Charset: charset, Columns: []int{}, ColumnsUnsure: unsure}
	for _, column := range l.name {
		table.Columns = append(table.Columns, column+1)
	}
	size := 0
	for _, r := range l.rows {
		if size > shownBytes || size > shownBytes/2 && r.LeftOut+r.Unsure == "" {
			table.MoreRows++
			continue
		}
		cells := make([]string, min(len(r.Cells), shownColumns))
		for i := range cells {
			cells[i] = fmt.Sprintf("%.*s", shownRunes, r.Cells[i])
			size += len(cells[i]) + len(`"",`)
		}
		r.Cells, r.Name = cells, fmt.Sprintf("%.*s", shownRunes, r.Name)
		size += len(r.Name) + len(`{"row":1000,"cells":[],"name":""},`)
		table.Rows = append(table.Rows, r)
	}
	return table
}
