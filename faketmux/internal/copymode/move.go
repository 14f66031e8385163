package copymode

import (
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// moveTo puts the cursor on a point, scrolling as little as it must.
func (m *Mode) moveTo(p Point) {
	m.at = p
	m.top = max(min(m.top, p.Y), p.Y-m.rows()+1)
}

// leapTo puts the cursor on a point, a quarter of the way up the pane if it is out of sight.
func (m *Mode) leapTo(p Point) {
	m.at = p
	if p.Y < m.rows() && p.Y < m.top {
		m.top = 0
	} else if p.Y < m.top || p.Y >= m.top+m.rows() {
		m.scrollTo(max(p.Y+m.rows()/4-m.rows(), p.Y-m.rows()+1))
	}
}

func (m *Mode) scrollTo(top int) { m.top = max(0, min(top, m.Screen.HistorySize())) }

// vertically makes a move between rows, on which the cursor keeps to its column or to the end of the text.
func (m *Mode) vertically(move func()) {
	if m.selection != nil && m.rectangle {
		move()
		return
	}
	if n := m.length(m.at.Y); m.at.X != n {
		m.wish.x = m.at.X
		m.wish.length = n
	}
	move()
	m.at.X = min(m.wish.x, m.length(m.at.Y))
	if m.wish.x >= m.wish.length {
		m.at.X = m.length(m.at.Y)
	}
}

func (m *Mode) step(rows int) {
	m.vertically(func() { m.moveTo(Point{m.at.X, max(0, min(m.at.Y+rows, m.last()))}) })
}

// scroll moves the rows under the cursor. If page is set, the cursor moves once they can go no further.
func (m *Mode) scroll(rows int, page bool) {
	m.vertically(func() {
		row := m.at.Y - m.top
		want := m.top + rows
		m.scrollTo(want)
		if page && m.top != want {
			row = max(0, min(row+rows, m.rows()-1))
		}
		m.at.Y = m.top + row
	})
}

func (m *Mode) page(direction int, half bool) {
	n := m.rows() - 2
	if half {
		n = m.rows() / 2
	}
	m.scroll(direction*max(1, n), true)
}

// align scrolls the cursor's row to a row of the pane, if there is enough above or below it.
func (m *Mode) align(row int) {
	if top := m.at.Y - row; top >= 0 && top <= m.Screen.HistorySize() {
		m.top = top
	}
}

func (m *Mode) lineStart(y int) int {
	for m.wrapped(y - 1) {
		y--
	}
	return y
}

func (m *Mode) lineEnd(y int) int {
	for y < m.last() && m.wrapped(y) {
		y++
	}
	return y
}

// reach is the last column of a row that the cursor can be in.
func (m *Mode) reach(y int) int {
	if m.Vi && !m.has(quirk.ViReachesLineEnd) {
		return max(0, m.length(y)-1)
	}
	return m.length(y)
}

// recentre brings the cursor's row to the middle of the pane, and when repeated, to the top and then the bottom.
func (m *Mode) recentre() {
	if m.recentred.y != m.at.Y {
		m.recentred.y = m.at.Y
		m.recentred.times = 0
	}
	rows := [...]int{(m.rows() - 1) / 2, 0, m.rows() - 1}
	m.scrollTo(m.at.Y - rows[m.recentred.times%len(rows)])
	m.recentred.times++
}

func (m *Mode) jumpToMark() {
	to := m.mark
	m.mark = m.at
	m.leapTo(Point{max(0, to.X), min(to.Y, m.last())})
}

func (m *Mode) endOfLine() {
	y := m.lineEnd(m.at.Y)
	m.moveTo(Point{m.reach(y), y})
	if m.selection != nil && m.rectangle {
		m.at.X = m.cols()
	}
}

// left is the point before, which from the start of a row is the end of the one above.
func (m *Mode) left(p Point) Point {
	if p.X == 0 && p.Y > 0 {
		return Point{m.length(p.Y - 1), p.Y - 1}
	}
	for p.X > 0 && m.char(p) == "" {
		p.X--
	}
	p.X = max(0, p.X-1)
	return p
}

func (m *Mode) right(p Point) Point {
	limit := m.reach(p.Y)
	if m.selection != nil && m.rectangle {
		limit = m.cols()
	}
	if p.X >= limit && p.Y < m.last() {
		return Point{0, p.Y + 1}
	}
	for moved := false; p.X < limit && (!moved || m.char(p) == ""); moved = true {
		p.X++
	}
	return p
}

// A class is a kind of character. A word is a run of letters, or of separators.
type class uint8

const (
	space class = iota
	separator
	letter
)

func (m *Mode) class(p Point, separators string) class {
	switch c := m.char(p); {
	case c == " " || c == "\t":
		return space
	case c == "" && p.X > 0:
		return m.class(Point{p.X - 1, p.Y}, separators)
	case c != "" && strings.Contains(separators, c):
		return separator
	}
	return letter
}

// next is the following character, where a line that does not wrap ends in one space.
func (m *Mode) next(p Point) (Point, bool) {
	end := m.length(p.Y)
	if m.wrapped(p.Y) {
		end = m.cols() - 1
	}
	if p.X >= end && p.Y < m.last() {
		return Point{0, p.Y + 1}, true
	}
	return Point{p.X + 1, p.Y}, p.X < end
}

// skip goes forwards over a run of one class.
func (m *Mode) skip(p Point, c class, separators string) Point {
	for more := true; more && m.class(p, separators) == c; {
		p, more = m.next(p)
	}
	return p
}

func (m *Mode) nextWord(separators string) {
	p := m.at
	if c := m.class(p, separators); c != space {
		p = m.skip(p, c, separators)
	}
	m.moveTo(m.skip(p, space, separators))
}

func (m *Mode) nextWordEnd(separators string) {
	p := m.at
	if m.Vi && m.class(p, "") != space && p.X < m.length(p.Y) {
		p = m.right(p)
	}
	p = m.skip(p, space, separators)
	if c := m.class(p, separators); c != space {
		p = m.skip(p, c, separators)
	}
	if m.Vi {
		p = m.left(p)
	}
	m.moveTo(p)
}

// wordStart goes back to the start of the run that a point is in.
func (m *Mode) wordStart(p Point, separators string) Point {
	for c := m.class(p, separators); ; {
		q := Point{p.X - 1, p.Y}
		if p.X == 0 {
			q = Point{m.cols() - 1, p.Y - 1}
		}
		if p.X == 0 && !m.wrapped(q.Y) || m.class(q, separators) != c {
			return p
		}
		p = q
	}
}

func (m *Mode) previousWord(separators string) {
	for p := m.at; p != (Point{}); {
		if p.X == 0 {
			p = m.left(p)
			continue
		}
		p.X--
		if m.class(p, separators) != space {
			m.moveTo(m.wordStart(p, separators))
			return
		}
	}
	m.moveTo(Point{})
}

// WordAt is the word at a place in the pane, or just after it.
func (m *Mode) WordAt(x, y int) string {
	p := Point{x, m.top + y}
	if m.class(p, m.Separators) == letter {
		p = m.wordStart(p, m.Separators)
	} else {
		p.X++
	}
	word := ""
	for more := true; more && m.class(p, m.Separators) == letter; p, more = m.next(p) {
		word += m.char(p)
	}
	return word
}

func (m *Mode) paragraph(direction int) {
	y := m.at.Y
	for _, blank := range [...]bool{true, false} {
		for y+direction >= 0 && y+direction <= m.last() && (m.length(y) == 0) == blank {
			y += direction
		}
	}
	m.leapTo(Point{max(0, direction) * m.length(y), y})
}

func (m *Mode) backToIndentation() {
	for y := m.lineStart(m.at.Y); y <= m.lineEnd(m.at.Y); y++ {
		for x := range m.length(y) {
			if m.class(Point{x, y}, "") != space {
				m.moveTo(Point{x, y})
				return
			}
		}
	}
}

// jumpTo repeats a jump command such as jump-to-backward, or its opposite, within the line.
func (m *Mode) jumpTo(reversed bool) {
	direction := 1
	short := 0
	if strings.HasSuffix(m.jump.command, "backward") != reversed {
		direction = -1
	}
	if strings.HasPrefix(m.jump.command, "jump-to") {
		short = direction
	}
	cols := m.cols()
	low := m.lineStart(m.at.Y) * cols
	high := (m.lineEnd(m.at.Y) + 1) * cols
	for i := m.at.Y*cols + m.at.X + direction + short; i >= low && i < high && m.jump.char != ""; i += direction {
		if m.char(Point{i % cols, i / cols}) == m.jump.char {
			m.moveTo(Point{(i - short) % cols, (i - short) / cols})
			return
		}
	}
}

// matchingBracket goes from a bracket to its partner. Going forwards, it first looks along the row for one.
func (m *Mode) matchingBracket(forwards bool) {
	const brackets = "([{)]}"
	p := m.at
	kind := -1
	for ; p.X < m.cols(); p.X++ {
		if c := m.char(p); len(c) == 1 {
			kind = strings.Index(brackets, c)
		}
		if kind >= 0 || !forwards {
			break
		}
	}
	if kind < 0 || kind < 3 && !forwards {
		return
	}
	direction := 1 - kind/3*2
	cols := m.cols()
	for i, depth := p.Y*cols+p.X, 0; i >= 0 && i/cols <= m.last(); i += direction {
		switch q := (Point{i % cols, i / cols}); m.char(q) {
		case brackets[kind : kind+1]:
			depth++
		case brackets[(kind+3)%6 : (kind+3)%6+1]:
			depth--
			if depth == 0 {
				m.leapTo(q)
				return
			}
		}
	}
}
