package copymode

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// A match is the place of each byte of something that was found.
type match []Point

// matches finds the pattern in the line that starts at a row.
func (m *Mode) matches(y int) (found []match) {
	var text []byte
	var places []Point
	for end := m.lineEnd(y); y <= end; y++ {
		for x, cell := range m.row(y) {
			text = append(text, cell.Text...)
			if y == end && x >= m.length(y) {
				break
			}
			for len(places) < len(text) {
				places = append(places, Point{x, y})
			}
		}
	}
	for _, at := range m.search.re.FindAllIndex(text[:len(places)], -1) {
		if at[1] > at[0] {
			found = append(found, places[at[0]:at[1]])
		}
	}
	return found
}

func (m *Mode) matchAtCursor() (text string) {
	if !m.search.shown {
		return ""
	}
	for _, found := range m.matches(m.lineStart(m.at.Y)) {
		if last := found[len(found)-1]; !m.at.before(found[0]) && !(Point{last.X + 1, last.Y}).before(m.at) {
			for _, p := range slices.Compact(found) {
				text += m.char(p)
			}
			break
		}
	}
	return text
}

// setPattern compiles what to search for, which ignores case unless it has a capital.
func (m *Mode) setPattern(pattern string, literal bool) (err error) {
	m.Pattern = pattern
	if literal || !strings.ContainsAny(pattern, `^$*+()?[].\`) {
		pattern = regexp.QuoteMeta(pattern)
	}
	m.search.shown = false
	m.search.re, err = libc.Regexp(pattern, m.Pattern == strings.ToLower(m.Pattern))
	return err
}

// find goes to the next match. Forwards with emacs keys, the cursor ends up just after it.
func (m *Mode) find(backward bool) {
	if m.search.re == nil {
		return
	}
	var all []match
	for y := 0; y <= m.last(); y = m.lineEnd(y) + 1 {
		all = append(all, m.matches(y)...)
	}
	if m.has(quirk.SearchSkipsWrapped) {
		all = slices.DeleteFunc(all, func(found match) bool { return m.wrapped(found[0].Y) })
	}
	if backward {
		slices.Reverse(all)
	}
	at := slices.IndexFunc(all, func(found match) bool {
		if backward {
			return found[0].before(m.at)
		}
		return m.at.before(found[0]) || !m.Vi && m.at == found[0]
	})
	if len(all) == 0 || at < 0 && !m.WrapSearch {
		return
	}
	found := all[max(at, 0)]
	m.leapTo(found[0])
	m.search.shown = true
	if !backward && !m.Vi {
		m.moveTo(m.right(found[len(found)-1]))
		if last := found[len(found)-1]; m.at.Y != last.Y {
			m.moveTo(Point{last.X + 1, last.Y})
		}
	}
}

// findIncrementally takes a pattern after "=" to search from the start again, or "+" or "-" to go on.
func (m *Mode) findIncrementally(argument string, backward bool) error {
	if m.search.origin == nil {
		origin := m.at
		m.search.origin = &origin
	}
	if argument == "" {
		return nil
	}
	if argument[1:] != m.Pattern {
		m.leapTo(*m.search.origin)
	}
	if argument[0] != '=' {
		backward = argument[0] == '-'
	}
	err := m.setPattern(argument[1:], true)
	m.search.backward = backward
	m.find(backward)
	return err
}
