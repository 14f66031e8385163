package screen

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

const (
	joiner            = '\u200d'
	emojiPresentation = '\ufe0f'
	hangulFiller      = '\u3164'

	maxCluster      = 32 // bytes in a cell
	maxShortCluster = 21
)

// combine adds a character to the cell before the cursor if it belongs there.
// It reports whether the character is dealt with, which may mean dropped.
func (s *Screen) combine(c cell) bool {
	if s.quirks.combining >= combinesAfterJoiner {
		return s.combineMarks(c)
	}
	r := c.rune()
	mark := c.width() == 0
	if r == hangulFiller && s.quirks.combining == combinesPairs {
		return true
	}
	if s.x == 0 || r < utf8.RuneSelf && c.width() == 1 {
		return mark
	}
	l := s.row()
	x := s.x - 1
	if x > 0 && l.at(x).has(isPadding) {
		x--
	}
	base := l.at(x)
	if base.has(isPadding) || base.width() != s.x-x {
		return mark
	}

	widen := r == emojiPresentation && s.option("variation-selector-always-wide") != "off"
	if !mark {
		how := s.joining(base, r)
		if how == separate || how == dropped {
			return how == dropped
		}
		widen = how == joinedWide
	}
	if !s.extend(l, x, c) {
		return false
	}
	if widen && base.width() == 1 {
		l.cells[x] = l.cells[x].withWidth(2)
		if s.quirks.padsPastWidened {
			s.put(l, x+2, padding)
		} else {
			s.put(l, x+1, padding)
		}
		if s.x < s.cols || !s.quirks.widensInPlace {
			s.x++
		}
	}
	s.setColumn(s.x)
	return true
}

type joining int

const (
	separate joining = iota
	joined
	joinedWide
	dropped
)

// joining says what becomes of a character that has a width of its own, after base.
func (s *Screen) joining(base cell, r rune) joining {
	first := base.rune()
	last := base.rune()
	if base.has(isCluster) {
		text := s.ink.clusters.value(base & textBits)
		first, _ = utf8.DecodeRuneInString(text)
		last, _ = utf8.DecodeLastRuneInString(text)
	}
	switch {
	case s.quirks.combining == combinesModifiers:
		if isSkinTone(r) || isRegional(r) {
			if last < utf8.RuneSelf && !base.has(isCluster) {
				return separate
			}
			return joinedWide
		}
	case jamo(r) == leadingJamo:
		return separate
	case jamo(r) != notJamo:
		if jamo(last) == jamo(r)-1 {
			return joined
		}
		return dropped
	case isRegional(first) && isRegional(r) && (!s.quirks.flagsArePairs || !base.has(isCluster) || !isRegional(last)),
		isSkinTone(r) && unicode.Is(takesSkinTone, first),
		isSkinTone(first) && unicode.Is(takesSkinTone, r):
		return joinedWide
	}
	if last == joiner {
		return joined
	}
	return separate
}

// combineMarks is combine before tmux 3.4, where cells never change their width.
func (s *Screen) combineMarks(c cell) bool {
	if c.rune() == joiner && s.quirks.combining == combinesAfterJoiner {
		s.joiner = true
		return true
	}
	if c.width() != 0 && !s.joiner {
		return false
	}
	l := s.row()
	x := s.x - 1
	for x >= 0 && l.at(x).has(isPadding) {
		x--
	}
	if x >= 0 {
		if s.joiner {
			s.extend(l, x, glyph(joiner, 0))
		}
		s.extend(l, x, c)
	}
	s.joiner = false
	return true
}

// extend appends the text of c to the cell at x, if there is room.
func (s *Screen) extend(l *line, x int, c cell) bool {
	room := maxCluster
	if s.quirks.shortClusters {
		room = maxShortCluster
	}
	base := l.at(x)
	text := s.ink.appendText(make([]byte, 0, 2*maxCluster), base)
	if c.has(isTab) {
		text = append(text, bytes.Repeat([]byte{' '}, c.width())...)
	} else {
		text = utf8.AppendRune(text, c.rune())
	}
	if len(text) > room {
		return false
	}
	switch {
	case base.has(isTab):
	case len(text) == maxCluster:
		// The length overflows into the width where tmux stores the two.
		base = s.ink.withText(base, nil).withWidth(2)
	default:
		base = s.ink.withText(base, text)
	}
	s.put(l, x, base)
	return true
}

func isSkinTone(r rune) bool { return r >= 0x1f3fb && r <= 0x1f3ff }
func isRegional(r rune) bool { return r >= 0x1f1e6 && r <= 0x1f1ff }

// The parts of a Hangul syllable, in order.
const (
	notJamo = iota
	leadingJamo
	vowelJamo
	trailingJamo
)

func jamo(r rune) int {
	switch {
	case r >= 0x1100 && r <= 0x115f, r >= 0xa960 && r <= 0xa97c:
		return leadingJamo
	case r >= 0x1160 && r <= 0x11a7, r >= 0xd7b0 && r <= 0xd7c6:
		return vowelJamo
	case r >= 0x11a8 && r <= 0x11ff, r >= 0xd7cb && r <= 0xd7fb:
		return trailingJamo
	}
	return notJamo
}

// takesSkinTone is the emoji that tmux 3.6 joins with a skin tone, which is fewer than Unicode's.
var takesSkinTone = &unicode.RangeTable{R32: []unicode.Range32{
	{Lo: 0x1f44b, Hi: 0x1f450, Stride: 1},
	{Lo: 0x1f466, Hi: 0x1f469, Stride: 1},
	{Lo: 0x1f46e, Hi: 0x1f46e, Stride: 1},
	{Lo: 0x1f470, Hi: 0x1f478, Stride: 1},
	{Lo: 0x1f47c, Hi: 0x1f47c, Stride: 1},
	{Lo: 0x1f481, Hi: 0x1f483, Stride: 1},
	{Lo: 0x1f485, Hi: 0x1f487, Stride: 1},
	{Lo: 0x1f4aa, Hi: 0x1f4aa, Stride: 1},
	{Lo: 0x1f575, Hi: 0x1f575, Stride: 1},
	{Lo: 0x1f57a, Hi: 0x1f57a, Stride: 1},
	{Lo: 0x1f590, Hi: 0x1f590, Stride: 1},
	{Lo: 0x1f595, Hi: 0x1f596, Stride: 1},
	{Lo: 0x1f645, Hi: 0x1f647, Stride: 1},
	{Lo: 0x1f64b, Hi: 0x1f64f, Stride: 1},
	{Lo: 0x1f6b4, Hi: 0x1f6b6, Stride: 1},
	{Lo: 0x1f926, Hi: 0x1f926, Stride: 1},
	{Lo: 0x1f937, Hi: 0x1f939, Stride: 1},
	{Lo: 0x1f93d, Hi: 0x1f93e, Stride: 1},
	{Lo: 0x1f9b5, Hi: 0x1f9b6, Stride: 1},
	{Lo: 0x1f9b8, Hi: 0x1f9b9, Stride: 1},
	{Lo: 0x1f9cd, Hi: 0x1f9cf, Stride: 1},
	{Lo: 0x1f9d1, Hi: 0x1f9df, Stride: 1},
}}
