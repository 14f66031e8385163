package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wrap draws a line that is too wide, or that holds line breaks or marks.
// Later rows are indented to its {hang}, or else like its first.
func (c *Canvas) wrap(spans []span, width int, l *line) {
	var pad []span // a final {fill} pads every row
	if last := len(spans) - 1; spans[last].kind == opFill {
		spans, pad = spans[:last], spans[last:]
	}
	c.cells = c.cells[:0]
	for _, s := range spans {
		c.cells = appendCells(c.cells, s)
	}
	cells := c.cells
	oneRow := l.cut || slices.ContainsFunc(spans, isKind(opFill))
	if l.cut {
		cells = ellipsis(cells, width)
	}
	hang := indentOf(cells)
	hang.width = min(hang.width, width/2)
	for indent := 0; ; indent = hang.width {
		end, next := breakRow(cells, width-indent, !oneRow && !l.flow)
		used, _ := measure(cells[:end])
		c.row.repeat(" ", indent, hang.style)
		c.row.spans(cells[:end], width-indent-used)
		c.row.spans(pad, width-c.row.width)
		c.endRow()
		if oneRow || end == len(cells) {
			return
		}
		cells = cells[next:]
	}
}

// appendCells splits a span into characters, obeying its marks and dropping control characters.
func appendCells(cells []span, s span) []span {
	if s.kind > opValue {
		return append(cells, s)
	}
	style := s.style
	for text := s.text; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch char := text[:size]; {
		case char == Cursor:
			cells = append(cells, span{kind: opCursor})
		case char == styleStart:
			if extra, _, ok := strings.Cut(text[1:], styleEnd); ok && strings.Trim(extra, ",;0123456789") == "" {
				style = s.style + Style(extra)
				size = len(extra) + 2
			}
		case r == '\n':
			cells = append(cells, span{text: char})
		case r == '\t':
			cells = append(cells, span{text: " ", width: 1, style: style})
		case !unicode.IsControl(r) && (r != utf8.RuneError || size > 1):
			cells = append(cells, span{text: char, width: runeWidth(r), style: style})
		}
		text = text[size:]
	}
	return cells
}

func indentOf(cells []span) span {
	end := slices.IndexFunc(cells, isKind(opHang))
	if end >= 0 {
		width, _ := measure(cells[:end])
		return span{width: width, style: cells[end].style}
	}
	end = slices.IndexFunc(cells, func(s span) bool { return s.text != " " })
	if end <= 0 {
		return span{}
	}
	return span{width: end, style: cells[0].style}
}

// breakRow says where the first row of cells ends, and where the next begins.
func breakRow(cells []span, width int, atSpace bool) (end, next int) {
	used := 0
	space := -1
	inText := false
	for i := range cells {
		cell := &cells[i]
		switch {
		case cell.text == "\n":
			return i, i + 1
		case cell.kind == opHang:
			space = -1
			inText = false
		case cell.text == " " && inText && atSpace && cells[i-1].kind != opCursor:
			space = i
		case cell.text != " ":
			inText = true
		}
		used += cell.width
		if used <= width || i == 0 {
			continue
		}
		if space >= 0 {
			return space, space + 1
		}
		if i > 1 && cells[i-1].kind == opCursor {
			i-- // the cursor stays with its character
		}
		return i, i
	}
	return len(cells), len(cells)
}

func ellipsis(cells []span, width int) []span {
	if end, _ := breakRow(cells, width, false); end == len(cells) {
		return cells
	}
	end, _ := breakRow(cells, width-1, false)
	return append(cells[:end], span{text: "…", width: 1, style: cells[end].style})
}
