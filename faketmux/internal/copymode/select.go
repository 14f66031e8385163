package copymode

import "strings"

// A selection runs between two points, one of which may follow the cursor.
type selection struct {
	start  Point
	end    Point
	moving *Point // the end that follows the cursor, if one does
	unit   string // that it was begun with: char, word or line
}

func (m *Mode) begin() {
	m.selection = &selection{start: m.at, end: m.at, unit: "char"}
	m.selection.moving = &m.selection.end
}

// extend brings the selection to the cursor.
func (m *Mode) extend() {
	s := m.selection
	if s == nil || s.moving == nil {
		return
	}
	*s.moving = m.at
	if s.unit == "line" {
		from := &s.start
		to := &s.end
		if to.Y < from.Y {
			from, to = to, from
		}
		*from = Point{0, m.lineStart(from.Y)}
		*to = Point{m.length(m.lineEnd(to.Y)), m.lineEnd(to.Y)}
	}
}

func (m *Mode) otherEnd() {
	s := m.selection
	if s == nil {
		return
	}
	if s.moving == &s.start {
		s.moving = &s.end
	} else {
		s.moving = &s.start
	}
	m.moveTo(*s.moving)
}

func (m *Mode) selectLine() {
	m.moveTo(Point{0, m.lineStart(m.at.Y)})
	m.begin()
	m.rectangle = false
	m.selection.unit = "line"
	m.endOfLine()
}

func (m *Mode) selectWord() {
	if m.class(m.at, m.Separators) == space {
		m.previousWord(m.Separators)
	}
	m.moveTo(m.wordStart(m.at, m.Separators))
	m.begin()
	m.selection.unit = "word"
	m.rectangle = false
	if m.class(Point{m.at.X + 1, m.at.Y}, "") != space {
		m.nextWordEnd(m.Separators)
	}
}

// selected is the columns of a row that are selected. With vi keys, the last one is included.
func (m *Mode) selected(y int) (from, to int, ok bool) {
	s := m.selection
	if s == nil {
		return 0, 0, false
	}
	start := s.start
	end := s.end
	inclusive := 0
	if end.before(start) {
		start, end = end, start
	}
	if m.Vi {
		inclusive = 1
	}
	from = 0
	to = m.cols()
	ok = y >= start.Y && y <= end.Y
	if m.rectangle {
		if s.end.X <= s.start.X {
			inclusive = 1
		}
		return min(start.X, end.X), max(start.X, end.X) + inclusive, ok
	}
	if y == start.Y {
		from = start.X
	}
	if y == end.Y {
		to = min(end.X, m.length(y)) + inclusive
	}
	return from, to, ok
}

// selectedText is the selection, or for lack of one, the match under the cursor.
func (m *Mode) selectedText() string {
	s := m.selection
	if s == nil {
		return m.matchAtCursor()
	}
	var b strings.Builder
	for y, last := min(s.start.Y, s.end.Y), max(s.start.Y, s.end.Y); y <= last; y++ {
		from, to, _ := m.selected(y)
		length := m.length(y)
		if m.wrapped(y) {
			length = m.cols()
		}
		b.WriteString(m.text(y, from, min(to, length)))
		if joined := m.wrapped(y) && to >= length; !joined && (y < last || m.Vi && to > length) {
			b.WriteByte('\n')
		}
	}
	return b.String()
}
