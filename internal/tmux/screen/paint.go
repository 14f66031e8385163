package screen

import (
	"fmt"
	"slices"
	"strings"
)

// A Cell is one column as a viewer sees it. Tabs are spaces, and the
// line-drawing set is Unicode.
type Cell struct {
	Text  string // empty in the second column of a wide character
	Width int    // 1 or 2, or 0 in that second column
	Style Style
}

const (
	asciiText = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

	firstLineDrawing = '`'
)

var lineDrawingText = [...]string{
	"◆", "▒", "␉", "␌", "␍", "␊", "°", "±", "␤", "␋", "┘", "┐", "┌", "└", "┼", "⎺",
	"⎻", "─", "⎼", "⎽", "├", "┤", "┴", "┬", "│", "≤", "≥", "π", "≠", "£", "·",
}

// Row returns a cell for each column of row y. The history's rows are negative;
// a row that does not exist is blank.
func (s *Screen) Row(y int) []Cell { return s.AppendRow(nil, y) }

// AppendRow is Row into storage of the caller's.
func (s *Screen) AppendRow(dst []Cell, y int) []Cell { return s.appendCells(dst, s.line(y)) }

// Wrapped reports whether the text of row y goes on in the next row.
func (s *Screen) Wrapped(y int) bool { return s.line(y).wrapped }

// RowWithTabs is Row, but a tab is "\t" and then cells with no text, as copy mode reads it.
func (s *Screen) RowWithTabs(y int) []Cell {
	row := s.Row(y)
	l := s.line(y)
	for x := range row {
		if l.at(x).has(isTab) {
			row[x].Text = "\t"
			for after := x + 1; after < len(row) && l.at(after).has(isPadding); after++ {
				row[after].Text = ""
			}
		}
	}
	return row
}

func (s *Screen) line(y int) *line {
	if y < -s.history || y >= s.rows {
		return &line{}
	}
	return &s.lines[s.history+y]
}

func (s *Screen) appendCells(dst []Cell, l *line) []Cell {
	dst = slices.Grow(dst, s.cols)
	for x := 0; x < s.cols; x++ {
		c := l.at(x)
		out := Cell{Text: " ", Width: 1, Style: s.ink.style(c)}
		drawing := out.Style.Attr&lineDrawing != 0
		out.Style.Attr &^= lineDrawing
		switch r := c.rune(); {
		case c.has(isTab):
			for ; x+1 < s.cols && l.at(x+1).has(isPadding); x++ {
				dst = append(dst, out)
			}
		case c.has(isPadding), c.width() == 0, c&(isCluster|textBits) == isCluster,
			c.width() == 2 && (x+1 == s.cols || !l.at(x+1).has(isPadding) && l.at(x+1)&^bookkeeping != 0):
			// What is left of a wide character shows as a blank.
		case c.has(isCluster):
			out.Text = s.ink.clusters.value(c & textBits)
			out.Width = c.width()
		case r >= del:
			out.Text = string(r)
			out.Width = c.width()
		case drawing && r >= firstLineDrawing:
			out.Text = lineDrawingText[r-firstLineDrawing]
		default:
			out.Text = asciiText[r-' ':][:1]
		}
		dst = append(dst, out)
		if out.Width == 2 {
			dst = append(dst, Cell{Style: out.Style})
			x++
		}
	}
	return dst
}

// PaintCells appends what draws the cells from a terminal's cursor, which must
// be in the plain style and is left in it. A wide character cut by either end is a blank.
func PaintCells(dst []byte, cells []Cell) []byte {
	var style Style
	for i, c := range cells {
		c.Style.link = 0
		if c.Style != style {
			style = c.Style
			dst = style.AppendSGR(dst)
		}
		if c.Width == 0 && i == 0 || c.Width == 2 && i == len(cells)-1 {
			c.Text = " "
		}
		dst = append(dst, c.Text...)
	}
	if style != (Style{}) {
		dst = Style{}.AppendSGR(dst)
	}
	return dst
}

// TrimBlanks returns the cells without the plain blanks at their end.
func TrimBlanks(cells []Cell) []Cell {
	for len(cells) > 0 && cells[len(cells)-1] == (Cell{Text: " ", Width: 1}) {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Paint appends what takes a fresh terminal of the same size to this screen's
// state, so that the program's further output can follow: up to history rows of
// history, both screens, the modes, the cursor, and any unfinished sequence.
func (s *Screen) Paint(dst []byte, history int) []byte {
	lines := s.lines[s.history-min(history, s.history):]
	if main := s.alt.main; main != nil {
		behind := append(slices.Clone(lines[:len(lines)-s.rows]), main.lines[:min(main.rows, s.rows)]...)
		dst = s.paintLines(dst, append(behind, make([]line, max(s.rows-main.rows, 0))...))
		dst = s.alt.style.AppendSGR(appendMove(dst, s.alt.x, s.alt.y))
		dst = append(dst, "\x1b[?1049h\x1b[m\x1b[H"...)
		lines = s.lines[s.history:]
	}
	dst = s.paintLines(dst, lines)
	dst = s.paintSettings(dst)
	dst = s.paintCursor(dst)
	if s.parser.need != 0 {
		dst = append(dst, s.parser.char[:s.parser.have]...)
	}
	return append(dst, s.parser.pending...)
}

func (s *Screen) paintLines(dst []byte, lines []line) []byte {
	var cells []Cell
	continued := false
	for i := range lines {
		cells = s.appendCells(cells[:0], &lines[i])
		wraps := lines[i].wrapped && i < len(lines)-1
		if !wraps {
			cells = TrimBlanks(cells)
			if continued && len(cells) == 0 {
				dst = append(dst, ' ') // makes the row above wrap
			}
		}
		dst = PaintCells(dst, cells)
		if !wraps && i < len(lines)-1 {
			dst = append(dst, "\r\n"...)
		}
		continued = wraps
	}
	return dst
}

func (s *Screen) paintSettings(dst []byte) []byte {
	if s.tabs != nil {
		dst = append(dst, "\x1b[3g"...)
		for _, x := range s.TabStops() {
			dst = append(appendMove(dst, x, 0), "\x1bH"...)
		}
	}
	if s.saved != (savedCursor{}) {
		dst = s.saved.pen.paint(appendMove(dst, s.saved.x, s.saved.y))
		dst = pen{}.paint(append(dst, "\x1b7"...))
	}
	if s.top != 0 || s.bottom != s.rows-1 {
		dst = s.paintRegion(dst)
	}
	if s.title != "" {
		dst = fmt.Appendf(dst, "\x1b]2;%s\a", s.title)
	}
	if s.cursorStyle != 0 {
		dst = fmt.Appendf(dst, "\x1b[%d q", s.CursorStyle())
	}
	return dst
}

func (s *Screen) paintCursor(dst []byte) []byte {
	// Only drawing the last column again leaves a wrap pending.
	x := s.x
	again := []Cell(nil)
	if x >= s.cols {
		cells := s.Row(s.y)
		x = s.cols - 1
		if cells[x].Width == 0 {
			x--
		}
		again = cells[x:]
	}
	switch {
	case !s.mode.Has(Origin):
		dst = appendMove(dst, x, s.y)
	case s.y >= s.top:
		dst = appendMove(append(dst, "\x1b[?6h"...), x, s.y-s.top)
	default:
		// In origin mode, only setting the region takes the cursor above it.
		dst = s.paintRegion(append(dst, "\x1b[?6h"...))
		dst = fmt.Appendf(dst, "%s\x1b[%dG", strings.Repeat("\x1bD", s.y), x+1)
	}
	return s.pen.paint(PaintModes(PaintCells(dst, again), CursorVisible|Wrap, s.mode))
}

func (s *Screen) paintRegion(dst []byte) []byte {
	return fmt.Appendf(dst, "\x1b[%d;%dr", s.top+1, s.bottom+1)
}

// PaintModes appends what changes a terminal's modes, but for Origin, Alternate and the extended keys.
func PaintModes(dst []byte, from, to Mode) []byte {
	// Turning one mouse mode off ends them all, so what goes off comes first.
	for _, change := range [...]struct {
		modes  Mode
		final  byte // of a private mode's sequence
		keypad byte // of the keypad's
	}{{from &^ to, 'l', '>'}, {to &^ from, 'h', '='}} {
		for _, m := range &privateModes {
			if change.modes.Has(m.mode) {
				dst = fmt.Appendf(dst, "\x1b[?%d%c", m.number, change.final)
			}
		}
		if change.modes.Has(Insert) {
			dst = append(dst, esc, '[', '4', change.final)
		}
		if change.modes.Has(AppKeypad) {
			dst = append(dst, esc, change.keypad)
		}
	}
	return dst
}

func (p pen) paint(dst []byte) []byte {
	dst = p.AppendSGR(dst)
	for i, set := range []byte("()") {
		if p.lineDrawing[i] {
			dst = append(dst, esc, set, '0')
		} else {
			dst = append(dst, esc, set, 'B')
		}
	}
	return append(dst, "\x0f\x0e"[p.shifted])
}

func appendMove(dst []byte, x, y int) []byte { return fmt.Appendf(dst, "\x1b[%d;%dH", y+1, x+1) }
