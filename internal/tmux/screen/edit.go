package screen

// row returns the line that the cursor is on.
func (s *Screen) row() *line { return &s.lines[s.history+s.y] }

// setColumn moves within the row. One past the last column is allowed; further is the last column.
func (s *Screen) setColumn(x int) {
	if x > s.cols {
		x = s.cols - 1
	}
	s.x = x
}

func (s *Screen) moveTo(x, y int) {
	s.x = min(x, s.cols-1)
	s.moveToRow(y)
}

func (s *Screen) moveToRow(y int) {
	if s.mode.Has(Origin) {
		y = s.top + min(y, s.bottom-s.top)
	}
	s.y = min(y, s.rows-1)
}

// moveVertically stops at the edge of the scroll region, unless the cursor is already past it.
func (s *Screen) moveVertically(n int) {
	top := s.top
	bottom := s.bottom
	if s.y < top {
		top = 0
	}
	if s.y > bottom {
		bottom = s.rows - 1
	}
	y := max(s.y+n, top)
	if n > 0 {
		y = min(s.y+n, bottom)
	}
	if y != s.y || s.x == s.cols {
		s.x = min(s.x, s.cols-1)
		s.y = y
	}
}

func (s *Screen) backspace() {
	switch {
	case s.x > 0:
		s.setColumn(s.x - 1)
	case s.y > 0 && s.lines[s.history+s.y-1].wrapped:
		s.x = s.cols - 1
		s.y--
	}
}

func (s *Screen) lineFeed(blank cell) {
	if s.y == s.bottom {
		s.scrollUp(s.top, s.bottom, blank)
	} else if s.y < s.rows-1 {
		s.y++
	}
}

func (s *Screen) wrapLine() {
	s.row().wrapped = true
	s.lineFeed(0)
	s.x = 0
}

func (s *Screen) reverseIndex() {
	if s.y == s.top {
		s.scrollDown()
	} else if s.y > 0 {
		s.y--
	}
}

func (s *Screen) scrollDown() {
	top := s.history + s.top
	s.moveLines(top+1, top, s.bottom-s.top, s.blank())
}

func (s *Screen) setRegion(top, bottom int) {
	bottom = min(bottom, s.rows-1)
	if top < bottom {
		s.top = top
		s.bottom = bottom
		s.x = 0
		s.y = 0
	}
}

func (s *Screen) saveCursor() {
	s.saved = savedCursor{s.x, s.y, s.pen, s.mode.Has(Origin)}
}

func (s *Screen) restoreCursor() {
	s.pen = s.saved.pen
	s.mode.set(Origin, s.saved.origin)
	s.x = min(s.saved.x, s.cols-1)
	s.y = min(s.saved.y, s.rows-1)
}

func (s *Screen) resetPen() {
	s.pen = pen{}
	s.saved = savedCursor{origin: s.saved.origin}
}

// fullReset handles RIS, which in tmux stays on the alternate screen.
func (s *Screen) fullReset() {
	s.colors.indexed = nil
	s.resetPen()
	s.tabs = nil
	s.setRegion(0, s.rows-1)
	s.resetMode()
	s.clearScreen(0)
	s.x = 0
	s.y = 0
}

func (s *Screen) alignmentTest() {
	for y := range s.rows {
		for x := range s.cols {
			s.put(&s.lines[s.history+y], x, glyph('E', 1))
		}
	}
	s.x = 0
	s.y = 0
	s.top = 0
	s.bottom = s.rows - 1
}

func (s *Screen) insertCells(n int, blank cell) {
	if s.x >= s.cols-1 {
		s.clearCells(s.history+s.y, s.x, 1, blank)
	} else {
		s.moveCells(s.row(), s.x+n, s.x, s.cols-s.x-n, blank)
	}
}

func (s *Screen) deleteCells(n int) {
	s.moveCells(s.row(), s.x, s.x+n, s.cols-s.x-n, s.blank())
	s.clearCells(s.history+s.y, s.cols-n, s.clearedByDelete(s.x, n, s.cols), s.blank())
}

// clearedByDelete is how many cells or rows are blanked at the end after deleting n at start.
func (s *Screen) clearedByDelete(start, n, size int) int {
	if s.quirks.deleteClearsLess {
		return start + 2*n - size
	}
	return n
}

func (s *Screen) inRegion() bool { return s.y >= s.top && s.y <= s.bottom }

// shiftLines inserts or deletes n rows at the cursor, within the scroll region if the cursor is.
func (s *Screen) shiftLines(n int, insert bool) {
	room := s.rows - s.y
	if s.inRegion() {
		room = s.bottom + 1 - s.y
	}
	n = min(n, room)
	y := s.history + s.y
	kept := room - n
	blank := s.blank()
	if insert {
		s.moveLines(y+n, y, kept, blank)
	} else {
		s.moveLines(y, y+n, kept, blank)
	}
	if s.inRegion() {
		s.clearLines(y+kept, n-kept, blank)
	} else if !insert {
		s.clearLines(y+kept, s.clearedByDelete(s.y, n, s.rows), blank)
	}
}

func (s *Screen) eraseInLine(part int) {
	x := 0
	end := s.cols
	blank := s.blank()
	switch part {
	case 0:
		x = s.x
	case 1:
		end = min(s.x+1, s.cols)
	case 2:
	default:
		return
	}
	if x < end && (blank != 0 || x < len(s.row().cells)) {
		s.clearCells(s.history+s.y, x, end-x, blank)
	}
}

func (s *Screen) eraseInDisplay(part int) {
	y := s.history + s.y
	blank := s.blank()
	switch {
	case part == 2, part == 0 && s.x == 0 && s.y == 0 && s.scrollsOnClear():
		s.clearScreen(blank)
	case part == 0:
		s.clearCells(y, s.x, max(s.cols-s.x, 0), blank)
		s.clearLines(y+1, s.rows-s.y-1, blank)
	case part == 1:
		s.clearLines(s.history, s.y, blank)
		s.clearCells(y, 0, min(s.x+1, s.cols), blank)
	}
}

func (s *Screen) scrollsOnClear() bool {
	return s.keepsHistory && s.option("scroll-on-clear") != "off"
}

func (s *Screen) clearScreen(blank cell) {
	if s.scrollsOnClear() {
		s.scrollAway(blank)
	} else {
		s.clearLines(s.history, s.rows, blank)
	}
}
