package screen

// control handles a C0 character.
func (s *Screen) control(b byte) {
	s.endCharacter()
	s.last = 0
	switch b {
	case '\a':
		notify(s.opts.Bell)
	case '\b':
		s.backspace()
	case '\t':
		s.tab()
	case '\n', '\v', '\f':
		s.lineFeed(s.blank())
	case '\r':
		s.x = 0
	case 0x0e:
		s.pen.shifted = 1
	case 0x0f:
		s.pen.shifted = 0
	}
}

// The intermediate bytes of a sequence, placed to be ORed with its final byte.
const (
	private     = '?' << 8
	secondary   = '>' << 8
	spaced      = ' ' << 8
	request     = '?'<<16 | '$'<<8
	requestANSI = '$' << 8
	g0          = '(' << 8
	g1          = ')' << 8
	hash        = '#' << 8
)

// escape handles ESC and a final byte.
func (s *Screen) escape(final byte) {
	switch s.parser.intermediates<<8 | uint32(final) {
	case '7':
		s.saveCursor()
	case '8':
		s.restoreCursor()
	case '=', '>':
		s.mode.set(AppKeypad, final == '=')
	case 'D':
		s.lineFeed(s.blank())
	case 'E':
		s.x = 0
		s.lineFeed(s.blank())
	case 'H':
		s.setTabStop(true)
	case 'M':
		s.reverseIndex()
	case 'c':
		s.fullReset()
	case g0 | '0', g0 | 'B':
		s.pen.lineDrawing[0] = final == '0'
	case g1 | '0', g1 | 'B':
		s.pen.lineDrawing[1] = final == '0'
	case hash | '8':
		s.alignmentTest()
	case '\\':
	default:
		return // an unknown sequence does not even interrupt REP
	}
	s.last = 0
}

// controlSequence handles CSI and a final byte.
func (s *Screen) controlSequence(final byte) {
	p := &s.parser.params
	switch name := s.parser.intermediates<<8 | uint32(final); name {
	case 'm':
		s.pen.applySGR(p)
	case '@', 'A', 'B', 'C', 'D', 'E', 'F', 'G', '`', 'L', 'M', 'P', 'S', 'T', 'X', 'Z', 'b', 'd':
		if n := p.count(0); n != invalid {
			s.counted(final, n)
		}
	case 'H', 'f':
		if y, x := p.count(0), p.count(1); x != invalid && y != invalid {
			s.moveTo(x-1, y-1)
		}
	case 'J':
		if p.get(0, 0) == 3 && p.get(1, 0) == 0 {
			s.ClearHistory()
		}
		s.eraseInDisplay(p.get(0, 0))
	case 'K':
		s.eraseInLine(p.get(0, 0))
	case 'g':
		if which := p.get(0, 0); which == 0 {
			s.setTabStop(false)
		} else if which == 3 {
			s.tabs = make([]bool, s.cols)
		}
	case 'h', 'l':
		for _, number := range p.values[:p.n] {
			s.setMode(number, final == 'h')
		}
	case private | 'h', private | 'l':
		for _, number := range p.values[:p.n] {
			s.setPrivateMode(number, final == 'h')
		}
	case 'r':
		if top := p.count(0); top != invalid {
			s.setRegion(top-1, p.get(1, s.rows)-1)
		}
	case 's':
		s.saveCursor()
	case 'u':
		s.restoreCursor()
	case 't':
		s.windowOperations(p)
	case spaced | 'q':
		if style := p.get(0, 0); style != invalid {
			s.setCursorStyle(style)
		}
	case secondary | 'm':
		s.setKeyModifiers(p.get(0, 0), p.get(1, 0))
	case secondary | 'n':
		if p.get(0, 0) == 4 {
			s.resetKeyModifiers()
		}
	default:
		if !s.query(name, p) {
			return
		}
	}
	s.last = 0
}

// counted handles the control sequences whose one parameter counts from 1.
func (s *Screen) counted(final byte, n int) {
	switch final {
	case 'A':
		s.moveVertically(-n)
	case 'B':
		s.moveVertically(n)
	case 'C':
		s.x = min(s.x+n, s.cols-1)
	case 'D':
		s.setColumn(max(s.x-n, 0))
	case 'E':
		s.x = 0
		s.moveVertically(n)
	case 'F':
		s.x = 0
		s.moveVertically(-n)
	case 'G', '`':
		s.x = min(n, s.cols) - 1
	case 'd':
		s.moveToRow(n - 1)
	case 'Z':
		s.backTab(n)
	case 'L', 'M':
		s.shiftLines(n, final == 'L')
	case 'S':
		for range min(n, s.bottom-s.top+1) {
			s.scrollUp(s.top, s.bottom, s.blank())
		}
	case 'T':
		for range min(n, s.bottom-s.top+1) {
			s.scrollDown()
		}
	case 'b':
		s.repeat(n)
	default:
		n = min(n, s.cols-s.x)
		switch {
		case n <= 0:
		case final == '@':
			s.insertCells(n, s.blank())
		case final == 'P':
			s.deleteCells(n)
		case final == 'X':
			s.clearCells(s.history+s.y, s.x, n, s.blank())
		}
	}
}
