package screen

import (
	"bytes"
	"unicode/utf8"
)

// printASCII draws a run of printable ASCII.
func (s *Screen) printASCII(text []byte) {
	s.last = rune(text[len(text)-1])
	s.pen.Attr &^= lineDrawing
	style := s.pen.Style
	if s.pen.lineDrawing[s.pen.shifted] {
		style.Attr |= lineDrawing
	}
	s.drawASCII(text, style)
}

func (s *Screen) drawASCII(text []byte, style Style) {
	bits := s.ink.bits(style, &s.ink.pen)
	if s.mode&(Wrap|Insert) != Wrap || style.Attr&lineDrawing != 0 {
		for _, b := range text {
			s.printCell(glyph(rune(b), 1) | bits)
		}
		return
	}
	for len(text) > 0 {
		if s.x >= s.cols {
			s.wrapLine()
		}
		n := min(len(text), s.cols-s.x)
		s.drawRun(text[:n], bits)
		text = text[n:]
	}
}

// drawRun writes ASCII that fits in the row, and blanks the wide cells that it cuts.
func (s *Screen) drawRun(text []byte, bits cell) {
	l := s.row()
	end := s.x + len(text)
	if s.x > 0 && l.at(s.x).has(isPadding) {
		x := s.blankPaddingBefore(l)
		cut := l.at(x).width() > 1 || l.at(x).has(isPadding) && s.quirks.blanksFirstPadding
		if cut && (x > 0 || !s.quirks.sparesFirstWide) {
			s.put(l, x, 0)
		}
	}
	s.grow(l, end)
	l.used = max(l.used, int32(end))
	if bits.has(isRich) {
		bits |= isLarge
		l.large = true
	}
	bits |= isWritten | ' '
	cells := l.cells[s.x:end]
	for i, b := range text {
		cells[i] = cells[i]&isLarge | bits ^ cell(b)
	}
	s.x = end
	s.replacePadding(l, end, 0)
}

// blankPaddingBefore blanks the padding from the cursor leftwards, and returns the column where it stopped.
func (s *Screen) blankPaddingBefore(l *line) int {
	x := s.x
	for ; x > 0 && l.at(x).has(isPadding); x-- {
		s.put(l, x, 0)
	}
	return x
}

func (s *Screen) replacePadding(l *line, x int, with cell) {
	for ; x < s.cols && l.at(x).has(isPadding); x++ {
		s.put(l, x, with)
	}
}

// printRune draws any printable character in the pen's style.
func (s *Screen) printRune(r rune) {
	width := s.quirks.width(r)
	if width < 0 {
		return
	}
	if !s.quirks.repeatsOnlyASCII {
		s.last = r
	}
	s.printCell(glyph(r, width) | s.ink.bits(s.pen.Style, &s.ink.pen))
}

// continueRule is a short cut for the borders that interfaces draw. After a
// box-drawing character, it draws the copies of it that begin rest and that
// land on narrow cells of the same row, and returns their length.
func (s *Screen) continueRule(char, rest []byte) int {
	if s.last < '─' || s.last > '▟' || s.x == 0 || s.mode&(Wrap|Insert) != Wrap {
		return 0
	}
	l := s.row()
	n := 0
	c := l.at(s.x - 1)
	if c&^(bookkeeping|styleBits) != glyph(s.last, 1) || c&styleBits != s.ink.pen.bits {
		return 0
	}
	for end := min(s.cols, len(l.cells)); s.x < end && len(rest) >= n+3 && [3]byte(rest[n:]) == [3]byte(char); n += 3 {
		if l.cells[s.x].has(widthBits | isPadding) {
			break
		}
		l.cells[s.x] = c
		s.x++
		l.used = max(l.used, int32(s.x))
	}
	return n
}

// printCell draws one cell of any width at the cursor, and moves past it.
func (s *Screen) printCell(c cell) {
	if s.combine(c) {
		return
	}
	width := c.width()
	wrap := s.mode.Has(Wrap)
	overflows := width <= s.cols && s.x+width > s.cols
	if !wrap && width > 1 && (width > s.cols || overflows && s.x != s.cols) {
		return
	}
	if s.mode.Has(Insert) {
		s.insertCells(width, 0)
	}
	if overflows {
		if !wrap {
			return
		}
		s.wrapLine()
	}

	l := s.row()
	drawn := !s.mode.Has(Insert) && s.looksDrawn(l, c)
	if l.large {
		s.blankWideCells(l, width)
	}
	for x := s.x + 1; x < s.x+width; x++ {
		s.put(l, x, padding)
	}
	if !drawn {
		s.put(l, s.x, c)
	}

	if wrap || s.x+width < s.cols || width == s.cols {
		s.setColumn(s.x + width)
	} else {
		s.x = s.cols - 1
	}
}

// looksDrawn reports whether tmux takes a cell to be at the cursor already. Its
// test overlooks hyperlinks and underline colours, which are then lost.
func (s *Screen) looksDrawn(l *line, c cell) bool {
	if s.x >= len(l.cells) {
		style := s.ink.style(c)
		return c&^styleBits == 0 && style == Style{UnderlineColor: style.UnderlineColor}
	}
	under := l.cells[s.x]
	if !c.has(isRich) || under&^styleBits != c&^styleBits|isWritten || s.quirks.redrawsAlways {
		return false
	}
	old := s.ink.style(under)
	style := s.ink.style(c)
	style.UnderlineColor = Default
	style.link = 0
	return old == style && old.Fg&colorKind != indexedColor && old.Bg&colorKind != indexedColor
}

// blankWideCells removes what a new cell at the cursor would leave of the wide cells under it.
func (s *Screen) blankWideCells(l *line, width int) {
	under := l.at(s.x)
	if under.has(isPadding) {
		s.put(l, s.blankPaddingBefore(l), 0)
	}
	switch {
	case width == 1 && under.width() == 1 && !under.has(isPadding):
	case under.has(isTab):
		s.replacePadding(l, s.x+width, under.withWidth(1))
	default:
		s.replacePadding(l, s.x+width, 0)
	}
}

// repeat handles REP, which stops at the end of the row.
func (s *Screen) repeat(n int) {
	r := s.last
	if r == 0 {
		return
	}
	if !s.quirks.repeatsPlainly {
		// The set stays on the pen, and so reaches the non-ASCII text that follows.
		s.pen.Attr &^= lineDrawing
		if s.pen.lineDrawing[s.pen.shifted] {
			s.pen.Attr |= lineDrawing
		}
	}
	n = min(n, s.cols-s.x)
	switch {
	case n <= 0:
	case r >= utf8.RuneSelf:
		for range n {
			s.printRune(r)
		}
	case s.quirks.repeatsOnlyASCII:
		s.printASCII(bytes.Repeat([]byte{byte(r)}, n))
	default:
		s.drawASCII(bytes.Repeat([]byte{byte(r)}, n), s.pen.Style)
	}
}
