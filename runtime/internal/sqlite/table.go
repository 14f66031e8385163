package sqlite

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

const (
	interiorPage = 5
	leafPage     = 13
	// deepestTree is far more than any file needs, and ends a walk that a damaged page sends in a circle.
	deepestTree = 20
	largestRow  = 256 << 20
)

// A Row is one row of a table. A value that does not fit its page is read only when it is asked for.
type Row struct {
	db       *DB
	columns  []string
	payload  []byte // as much as has been read
	size     int
	overflow uint32 // the page that has more of it
	err      error
}

// Backward calls visit with each row of a table, from the highest rowid down, until it returns false.
func (db *DB) Backward(table string, visit func(*Row) bool) error {
	var root int64
	var columns []string
	schema := []string{"type", "name", "tbl_name", "rootpage", "sql"}
	_, err := db.walk(1, schema, 0, func(r *Row) bool {
		if r.Text("name") == table && r.Text("type") == "table" {
			root = r.Int("rootpage")
			columns = columnsOf(r.Text("sql"))
		}
		return root == 0
	})
	if err != nil {
		return err
	}
	if root == 0 {
		return fmt.Errorf("the database has no table %s", table)
	}
	_, err = db.walk(uint32(root), columns, 0, visit)
	return err
}

// columnsOf returns the first word of each definition in a CREATE TABLE statement.
func columnsOf(statement string) (names []string) {
	depth := 0
	start := 0
	for i, char := range statement {
		if depth == 1 && (char == ',' || char == ')') {
			name, _, _ := strings.Cut(strings.TrimSpace(statement[start:i]), " ")
			names = append(names, strings.Trim(name, "`\"[]"))
			start = i + 1
		}
		switch {
		case char == '(' && depth == 0:
			start = i + 1
			depth++
		case char == '(':
			depth++
		case char == ')':
			depth--
		}
	}
	return names
}

// walk visits the rows under a page, and reports whether to go on.
func (db *DB) walk(number uint32, columns []string, depth int, visit func(*Row) bool) (bool, error) {
	page, err := db.page(number)
	if err != nil {
		return false, err
	}
	header := page
	if number == 1 {
		header = page[headerSize:]
	}
	kind := header[0]
	cells := int(binary.BigEndian.Uint16(header[3:]))
	pointers := header[8:]
	if kind == interiorPage {
		pointers = header[12:]
	}
	if kind != interiorPage && kind != leafPage || depth > deepestTree || 2*cells > len(pointers) {
		return false, ErrDamaged
	}
	more := true
	if kind == interiorPage {
		more, err = db.walk(binary.BigEndian.Uint32(header[8:]), columns, depth+1, visit)
	}
	for i := cells - 1; i >= 0 && more && err == nil; i-- {
		cell := page[min(int(binary.BigEndian.Uint16(pointers[2*i:])), len(page)):]
		switch {
		case len(cell) < 4:
			err = ErrDamaged
		case kind == interiorPage:
			more, err = db.walk(binary.BigEndian.Uint32(cell), columns, depth+1, visit)
		default:
			row := db.rowOf(cell, columns)
			more = row.err == nil && visit(row)
			err = row.err
		}
	}
	return more, err
}

func (db *DB) rowOf(cell []byte, columns []string) *Row {
	size, cell := varint(cell)
	_, cell = varint(cell) // the rowid
	r := &Row{db: db, columns: columns, size: int(min(size, largestRow+1))}
	local := r.size
	if most := db.usable - 35; local > most {
		least := (db.usable-12)*32/255 - 23
		local = least + (r.size-least)%(db.usable-4)
		if local > most {
			local = least
		}
	}
	switch {
	case r.size > largestRow, len(cell) < local, local < r.size && len(cell) < local+4:
		r.err = ErrDamaged
		return r
	case local < r.size:
		r.overflow = binary.BigEndian.Uint32(cell[local:])
	}
	r.payload = slices.Clip(cell[:local])
	return r
}

// bytes returns a part of the row, or nil after noting why it cannot.
func (r *Row) bytes(start, length uint64) []byte {
	if length > largestRow || start+length > uint64(r.size) {
		r.err = ErrDamaged
	}
	for r.err == nil && uint64(len(r.payload)) < start+length {
		var page []byte
		page, r.err = r.db.page(r.overflow)
		if r.err == nil {
			r.overflow = binary.BigEndian.Uint32(page)
			r.payload = append(r.payload, page[4:]...)
		}
	}
	if r.err != nil {
		return nil
	}
	return r.payload[start : start+length]
}

// value returns a column's serial type and bytes. A column that the row lacks is NULL.
func (r *Row) value(column string) (kind uint64, data []byte) {
	wanted := slices.Index(r.columns, column)
	start, _ := varint(r.payload)
	_, kinds := varint(r.bytes(0, start))
	for i := 0; i <= wanted && len(kinds) > 0; i++ {
		kind, kinds = varint(kinds)
		length := (kind - 12) / 2
		if kind < 12 {
			length = []uint64{0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0}[kind]
		}
		if i == wanted {
			return kind, r.bytes(start, length)
		}
		start += min(length, largestRow)
	}
	return 0, nil
}

// Text returns the value of a column that holds text.
func (r *Row) Text(column string) string {
	_, data := r.value(column)
	return string(data)
}

// Int returns the value of a column that holds an integer.
func (r *Row) Int(column string) (n int64) {
	const one = 9 // the serial type that stands for the value 1
	kind, data := r.value(column)
	if kind == one {
		return 1
	}
	for i, b := range data {
		if i == 0 {
			n = int64(int8(b))
		} else {
			n = n<<8 | int64(b)
		}
	}
	return n
}

// varint reads SQLite's own kind, which is big-endian and takes all of a ninth byte.
func varint(data []byte) (n uint64, rest []byte) {
	for i, b := range data {
		if i == 8 {
			return n<<8 | uint64(b), data[i+1:]
		}
		n = n<<7 | uint64(b&0x7f)
		if b < 0x80 {
			return n, data[i+1:]
		}
	}
	return n, nil
}
