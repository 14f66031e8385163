// Package database writes a whole SQLite database at once, as https://www.sqlite.org/fileformat2.html lays it out.
//
// A database has plain tables, with no index and no free page. A real SQLite would cost every run of the binary
// its size and its start-up, and could not write to a simulated machine.
package database

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// A Table is rows in the order of their rowids.
type Table struct {
	Name    string
	Columns []string // as in CREATE TABLE, such as "id text"
	Rows    [][]any  // each value is a string or an int64
}

const (
	pageSize = 4096
	// The kinds of page in a table's tree.
	interior = 5
	leaf     = 13
	// The sizes of a page's header, and of its pointer to each cell.
	leafHeader     = 8
	interiorHeader = 12
	pointerSize    = 2
	// mostChildren fit an interior page, whatever their rowids.
	mostChildren = 250
)

// The places in the file's header.
const (
	atChanges     = 24
	atPageCount   = 28
	atSchemaCount = 40
	atFormat      = 44
	atEncoding    = 56
	atApplication = 68
	atValidFor    = 92
	fileHeader    = 100
)

// magic starts the file: its name, the page size, and values that the format fixes.
const magic = "SQLite format 3\x00" + "\x10\x00" + "\x01\x01\x00\x40\x20\x20"

// application is the application id that marks a file as this package's.
const application = "tsim"

// Rewrite returns a database with these tables, to take the place of old, which may be empty.
// If old is a file that Rewrite did not make, that is what it returns.
func Rewrite(old []byte, tables []Table) []byte {
	var changes uint32
	if len(old) >= fileHeader && bytes.HasPrefix(old[atApplication:], []byte(application)) {
		changes = binary.BigEndian.Uint32(old[atChanges:])
	} else if len(old) > 0 {
		return old
	}
	f := file{data: make([]byte, pageSize, len(old)+pageSize)}
	var schema [][]byte
	for i, t := range tables {
		statement := "CREATE TABLE " + t.Name + " (" + strings.Join(t.Columns, ", ") + ")"
		root := int64(f.addTree(t.Rows))
		schema = append(schema, f.cell(i+1, []any{"table", t.Name, t.Name, root, statement}))
	}
	fill(f.data[:pageSize], fileHeader, schema, 0)

	copy(f.data, magic)
	copy(f.data[atApplication:], application)
	for at, value := range map[int]uint32{
		atChanges:     changes + 1, // by which a reader knows that what it has read is out of date
		atValidFor:    changes + 1,
		atPageCount:   f.pages(),
		atSchemaCount: changes + 1, // the tables' roots move
		atFormat:      4,
		atEncoding:    1, // UTF-8
	} {
		binary.BigEndian.PutUint32(f.data[at:], value)
	}
	return f.data
}

// A file is the pages so far. They are numbered from 1.
type file struct{ data []byte }

func (f *file) pages() uint32 { return uint32(len(f.data) / pageSize) }

func (f *file) addPage() []byte {
	f.data = append(f.data, make([]byte, pageSize)...)
	return f.data[len(f.data)-pageSize:]
}

// A node is a page of a tree, and the highest rowid under it.
type node struct {
	page  uint32
	rowid int
}

// addTree stores a table's rows, and returns the page of its root.
func (f *file) addTree(rows [][]any) uint32 {
	level := f.addLeaves(rows)
	for len(level) > 1 {
		level = f.addParents(level)
	}
	return level[0].page
}

func (f *file) addLeaves(rows [][]any) (leaves []node) {
	var cells [][]byte
	used := leafHeader
	finish := func(rowid int) {
		fill(f.addPage(), 0, cells, 0)
		leaves = append(leaves, node{f.pages(), rowid})
		cells = nil
		used = leafHeader
	}
	for i, row := range rows {
		cell := f.cell(i+1, row)
		if used+pointerSize+len(cell) > pageSize {
			finish(i)
		}
		cells = append(cells, cell)
		used += pointerSize + len(cell)
	}
	finish(len(rows))
	return leaves
}

// addParents shares the nodes out evenly, because a parent must have more than one child.
func (f *file) addParents(nodes []node) (parents []node) {
	count := (len(nodes) + mostChildren - 1) / mostChildren
	for i := range count {
		children := nodes[i*len(nodes)/count : (i+1)*len(nodes)/count]
		last := children[len(children)-1]
		var cells [][]byte
		for _, child := range children[:len(children)-1] {
			cells = append(cells, appendVarint(binary.BigEndian.AppendUint32(nil, child.page), child.rowid))
		}
		fill(f.addPage(), 0, cells, last.page)
		parents = append(parents, node{f.pages(), last.rowid})
	}
	return parents
}

// fill lays cells out from the end of a page, whose own header is at start. A page with no last child is a leaf.
func fill(page []byte, start int, cells [][]byte, lastChild uint32) {
	header := page[start:]
	header[0] = leaf
	pointers := header[leafHeader:]
	if lastChild != 0 {
		header[0] = interior
		binary.BigEndian.PutUint32(header[leafHeader:], lastChild)
		pointers = header[interiorHeader:]
	}
	content := len(page)
	for i, cell := range cells {
		content -= len(cell)
		copy(page[content:], cell)
		binary.BigEndian.PutUint16(pointers[i*pointerSize:], uint16(content))
	}
	binary.BigEndian.PutUint16(header[3:], uint16(len(cells)))
	binary.BigEndian.PutUint16(header[5:], uint16(content))
}

// cell returns what a leaf holds of a row. The rest goes to a chain of new pages.
func (f *file) cell(rowid int, row []any) []byte {
	const (
		linkSize = 4
		chained  = pageSize - linkSize
		most     = pageSize - 35
		least    = (pageSize-12)*32/255 - 23
	)
	payload := record(row)
	cell := appendVarint(appendVarint(nil, len(payload)), rowid)
	if len(payload) <= most {
		return append(cell, payload...)
	}
	kept := least + (len(payload)-least)%chained
	if kept > most {
		kept = least
	}
	cell = binary.BigEndian.AppendUint32(append(cell, payload[:kept]...), f.pages()+1)
	for rest := payload[kept:]; len(rest) > 0; {
		page := f.addPage()
		rest = rest[copy(page[linkSize:], rest):]
		if len(rest) > 0 {
			binary.BigEndian.PutUint32(page, f.pages()+1)
		}
	}
	return cell
}

// record spells a row of a few columns: the length of its header, each value's type, and then the values.
func record(row []any) []byte {
	const (
		eightByteInteger = 6
		emptyText        = 13
	)
	var types, values []byte
	for _, value := range row {
		switch value := value.(type) {
		case int64:
			types = appendVarint(types, eightByteInteger)
			values = binary.BigEndian.AppendUint64(values, uint64(value))
		case string:
			types = appendVarint(types, emptyText+2*len(value))
			values = append(values, value...)
		}
	}
	return slices.Concat([]byte{byte(1 + len(types))}, types, values)
}

// appendVarint spells a number in groups of seven bits, the highest first.
func appendVarint(data []byte, n int) []byte {
	groups := []byte{byte(n & 0x7f)}
	for n >>= 7; n > 0; n >>= 7 {
		groups = append(groups, byte(n)|0x80)
	}
	slices.Reverse(groups)
	return append(data, groups...)
}
