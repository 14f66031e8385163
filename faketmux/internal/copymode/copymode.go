// Package copymode is a cursor, a selection and a search over a frozen copy of a pane's screen.
package copymode

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Point is a column and a row, counted from the top of the history.
type Point struct {
	X int
	Y int
}

func (p Point) before(q Point) bool { return p.Y < q.Y || p.Y == q.Y && p.X < q.X }

// Settings are the options that copy mode follows.
type Settings struct {
	Vi            bool   // mode-keys is vi
	Separators    string // besides spaces, what ends a word
	WrapSearch    bool   // a search goes round the ends
	CountsFromTop bool   // line numbers start at the top of the history
}

// A Mode is the state of copy mode in one pane.
type Mode struct {
	Settings
	Screen       *screen.Screen
	HidePosition bool
	ExitAtBottom bool
	// Pattern is the last thing searched for.
	Pattern string

	version   lang.Version
	at        Point // the cursor
	top       int   // the first row shown
	mark      Point
	selection *selection // or nil
	rectangle bool       // a selection is a rectangle

	// wish is what moves up and down try for.
	wish struct {
		x      int // the column
		length int // of the row that it was in
	}
	// search is the last one.
	search struct {
		re       *regexp.Regexp
		backward bool
		shown    bool   // its matches are marked
		origin   *Point // of an incremental search
	}
	// jump is the last one.
	jump struct {
		command string
		char    string
	}
	// recentred is how often recentre-top-bottom has run on one row.
	recentred struct {
		y     int
		times int
	}
	// cached is the row that was last read.
	cached struct {
		y     int
		cells []screen.Cell
	}
}

// New starts at the cursor of a screen, which nothing else may then change.
func New(screen *screen.Screen, v lang.Version) *Mode {
	m := &Mode{Screen: screen, version: v, top: screen.HistorySize()}
	x, y := screen.Cursor()
	m.at = Point{x, m.top + y}
	m.mark = m.at
	return m
}

func (m *Mode) has(q quirk.Quirk) bool { return q.In(m.version) }

// Refresh shows a newer copy of the screen.
func (m *Mode) Refresh(newer *screen.Screen) {
	top := m.top
	m.Replace(func() *screen.Screen { return newer })
	if !m.has(quirk.RefreshKeepsBottom) {
		row := m.at.Y - m.top
		m.scrollTo(top)
		m.at.Y = m.top + row
	}
}

// Position is how far the rows are scrolled, and how far they can be.
func (m *Mode) Position() (position, limit int) {
	if m.CountsFromTop {
		return m.top + 1, m.last() + 1
	}
	return m.scrolled(), m.Screen.HistorySize()
}

// Replace shows another screen, or the same one after a change, at the same distance from the bottom.
func (m *Mode) Replace(change func() *screen.Screen) {
	scrolled := m.scrolled()
	row := m.at.Y - m.top
	m.Screen = change()
	m.cached.cells = nil
	m.selection = nil
	m.top = max(0, m.Screen.HistorySize()-scrolled)
	m.at = Point{min(m.at.X, m.cols()), m.top + min(row, m.rows()-1)}
}

// Append adds a line of output, and stays on the rows that are shown.
func (m *Mode) Append(line string) {
	m.cached.cells = nil
	if m.mark.X >= 0 {
		m.mark.X = -1 // nothing comes before the first line
	} else {
		m.Screen.WriteString("\r\n")
	}
	m.Screen.WriteString(strings.ReplaceAll(line, "\n", "\r\n"))
}

func (m *Mode) cols() int {
	cols, _ := m.Screen.Size()
	return cols
}

func (m *Mode) rows() int {
	_, rows := m.Screen.Size()
	return rows
}

func (m *Mode) last() int     { return m.Screen.HistorySize() + m.rows() - 1 }
func (m *Mode) scrolled() int { return m.Screen.HistorySize() - m.top }

func (m *Mode) wrapped(y int) bool { return y >= 0 && m.Screen.Wrapped(y-m.Screen.HistorySize()) }

func (m *Mode) row(y int) []screen.Cell {
	if m.cached.cells == nil || m.cached.y != y {
		m.cached.y = y
		m.cached.cells = m.Screen.RowWithTabs(y - m.Screen.HistorySize())
	}
	return m.cached.cells
}

// char is the text at a point: a space past the end, and nothing in the later columns of a wide one or a tab.
func (m *Mode) char(p Point) string {
	if row := m.row(p.Y); p.X < len(row) {
		return row[p.X].Text
	}
	return " "
}

// length is a row's width without its trailing spaces.
func (m *Mode) length(y int) int {
	n := m.cols()
	for n > 0 && m.char(Point{n - 1, y}) == " " {
		n--
	}
	return n
}

func (m *Mode) text(y, from, to int) string {
	var b strings.Builder
	for x := from; x < min(to, m.cols()); x++ {
		b.WriteString(m.char(Point{x, y}))
	}
	return b.String()
}

// Cursor is the cursor's place in the pane.
func (m *Mode) Cursor() (x, y int) { return min(m.at.X, m.cols()-1), m.at.Y - m.top }

// PointAt puts the cursor at a place in the pane.
func (m *Mode) PointAt(x, y int) {
	m.at = Point{max(0, min(x, m.cols()-1)), m.top + max(0, min(y, m.rows()-1))}
	m.extend()
}

// Row is a row of the pane, with the selection and the search's matches in their styles.
func (m *Mode) Row(row int, selected, matched screen.Style) []screen.Cell {
	y := m.top + row
	cells := m.Screen.Row(y - m.Screen.HistorySize())
	paint := func(from, to int, st screen.Style) {
		for x := from; x < min(to, len(cells)); x++ {
			cells[x].Style = st
		}
	}
	if m.search.shown {
		for _, found := range m.matches(m.lineStart(y)) {
			for _, p := range found {
				if p.Y == y {
					paint(p.X, p.X+1, matched)
				}
			}
		}
	}
	if from, to, ok := m.selected(y); ok {
		paint(from, to, selected)
	}
	return cells
}

// cursorLine is the text of the cursor's row. Older releases read it off the pane, with the position at its top right.
func (m *Mode) cursorLine() string {
	y := m.at.Y
	position := fmt.Sprintf("[%d/%d]", m.scrolled(), m.Screen.HistorySize())
	if y != m.top || m.HidePosition || !m.has(quirk.CursorLineAsDrawn) || len(position) > m.cols() {
		return m.text(y, 0, m.length(y))
	}
	return m.text(y, 0, m.cols()-len(position)) + position
}

// Variable is one of the format variables of copy mode, or nil.
func (m *Mode) Variable(name string) any {
	s := m.selection
	switch name {
	case "scroll_position":
		return m.scrolled()
	case "rectangle_toggle":
		return m.rectangle
	case "copy_cursor_x":
		return m.at.X
	case "copy_cursor_y":
		return m.at.Y - m.top
	case "copy_cursor_line":
		return m.cursorLine()
	case "copy_cursor_word":
		return m.WordAt(m.Cursor())
	case "search_present":
		return m.search.shown
	case "search_match":
		return m.matchAtCursor()
	case "selection_active":
		return s != nil && s.moving != nil
	case "selection_present":
		return s != nil && s.start != s.end
	}
	values := map[string]any{}
	if s != nil {
		values["selection_start_x"] = s.start.X
		values["selection_start_y"] = s.start.Y
		values["selection_end_x"] = s.end.X
		values["selection_end_y"] = s.end.Y
	}
	if m.version >= lang.V37c {
		values["copy_position"], values["copy_position_limit"] = m.Position()
		values["selection_mode"] = "char"
		if s != nil {
			values["selection_mode"] = s.unit
		}
	}
	return values[name]
}
