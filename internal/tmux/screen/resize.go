package screen

import "slices"

// alternate is what the main screen left behind when the program switched away.
type alternate struct {
	main      *grid // its rows, or nil while the main screen shows
	style     Style // of the pen, as saved on entering
	x         int   // of the cursor, likewise
	y         int   // likewise
	hasCursor bool  // x and y outlast the alternate screen
}

func (a *alternate) lines() []line {
	if a.main == nil {
		return nil
	}
	return a.main.lines
}

// AlternateCursor returns the position that mode 1049 last saved, if it ever did.
func (s *Screen) AlternateCursor() (x, y int, ok bool) { return s.alt.x, s.alt.y, s.alt.hasCursor }

func (s *Screen) enterAlternate(saveCursor bool) {
	if s.alt.main != nil {
		return
	}
	rows := s.lines[s.history:]
	s.alt.main = &grid{cols: s.cols, rows: s.rows, lines: slices.Clone(rows)}
	s.alt.style = s.pen.Style
	if saveCursor {
		s.alt.x = s.x
		s.alt.y = s.y
		s.alt.hasCursor = true
	}
	clear(rows)
	s.unwrap(s.history - 1)
	s.keepsHistory = false
}

// leaveAlternate restores the main screen at the size it had, then resizes it.
func (s *Screen) leaveAlternate(restoreCursor bool) {
	cols := s.cols
	rows := s.rows
	main := s.alt.main
	if main != nil {
		s.resize(main.cols, main.rows, s.quirks.reflowsAlternate)
	}
	if restoreCursor && s.alt.hasCursor {
		s.x = s.alt.x
		s.y = min(s.alt.y, s.rows-1)
		s.pen.Style = s.alt.style
	}
	if main != nil {
		copy(s.lines[s.history:], main.lines)
		s.alt.main = nil
		s.keepsHistory = s.limit > 0
		s.resize(cols, rows, true)
	}
	s.x = min(s.x, s.cols-1)
}

// Resize changes the size. The main screen and its history are reflowed; the alternate screen is cut.
func (s *Screen) Resize(cols, rows int) { s.resize(max(cols, 1), max(rows, 1), s.alt.main == nil) }

func (s *Screen) resize(cols, rows int, reflow bool) {
	if cols == s.cols {
		reflow = false
	} else {
		s.cols = cols
		s.tabs = nil
	}
	x := s.x
	y := s.history + s.y
	if rows != s.rows {
		if rows < s.rows {
			y -= s.shorten(s.rows - rows)
		} else {
			s.lengthen(rows - s.rows)
		}
		s.rows = rows
		s.top = 0
		s.bottom = rows - 1
	}
	if reflow {
		at := s.placeOf(x, y)
		s.reflow()
		x, y = s.find(at)
	}
	if y < s.history {
		x = 0
		y = s.history
	}
	s.x = x
	s.y = y - s.history
}

// shorten removes n rows: first those below the cursor, then those at the top,
// which become history if there is one. It returns how many it discarded from the top.
func (s *Screen) shorten(n int) (discarded int) {
	if below := min(n, s.rows-1-s.y); below > 0 {
		s.clearLines(len(s.lines)-below, below, 0)
		s.lines = s.lines[:len(s.lines)-below]
		n -= below
	}
	if s.keepsHistory {
		s.history += n
		s.scrolled += n
		return 0
	}
	if n > 0 {
		s.unwrap(s.history - 1)
		s.lines = slices.Delete(s.lines, s.history, s.history+n)
		s.unwrap(len(s.lines) - 1)
	}
	return n
}

// lengthen adds n rows, from the history as far as they scrolled there.
func (s *Screen) lengthen(n int) {
	if s.keepsHistory {
		back := min(n, s.scrolled)
		s.history -= back
		s.scrolled -= back
		n -= back
	}
	for range n {
		s.addLine()
	}
}
