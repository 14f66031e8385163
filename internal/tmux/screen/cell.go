package screen

import (
	"maps"
	"slices"
	"unicode/utf8"
)

// A cell is one column of a row, packed so that rows hold no pointers and
// compare quickly. The zero value is a plain blank: the character is stored
// XOR a space, and the width XOR 1.
type cell uint64

const (
	textBits   cell = 1<<widthShift - 1 // a character, or a cluster's number
	widthShift      = 25
	widthBits  cell = 63 << widthShift

	isCluster cell = 1 << 31
	isPadding cell = 1 << 32 // covered by the wide cell before it
	isTab     cell = 1 << 33
	// isLarge marks a column that tmux would keep in its larger kind of cell. It
	// lasts until the column is erased, and decides how reflow measures padding.
	isLarge cell = 1 << 34
	// isWritten tells a space that was printed from a blank left by erasing.
	isWritten cell = 1 << 35
	// bookkeeping is the bits that make no difference to how a cell looks.
	bookkeeping = isLarge | isWritten

	isRich     cell = 1 << 36 // the style needs a large cell
	styleShift      = 37
	styleBits       = ^(isRich - 1)
)

// padding follows a wide cell.
const padding = isPadding | 1<<widthShift

func glyph(r rune, width int) cell { return cell(r^' ') | cell(width^1)<<widthShift }

func (c cell) rune() rune           { return rune(c&textBits) ^ ' ' }
func (c cell) width() int           { return int(c&widthBits>>widthShift) ^ 1 }
func (c cell) has(flags cell) bool  { return c&flags != 0 }
func (c cell) withWidth(w int) cell { return c&^widthBits | cell(w^1)<<widthShift }

// An ink table gives the styles and clusters that cells refer to by number.
type ink struct {
	styles   table[Style]
	clusters table[string]
	// The pen and its background seldom change between two uses.
	pen     recentStyle
	blank   recentStyle // the style of an erased cell
	sweepAt int         // the size at which unused entries are next dropped
}

// A recentStyle is a style with its bits, kept to save a look-up.
type recentStyle struct {
	style Style
	bits  cell
}

// A table numbers distinct values from 1. Number 0 is the zero value.
type table[T comparable] struct {
	values  []T
	numbers map[T]cell
}

func (t *table[T]) number(v T) cell {
	var zero T
	if v == zero {
		return 0
	}
	n, ok := t.numbers[v]
	if !ok {
		if t.numbers == nil {
			t.numbers = map[T]cell{}
		}
		t.values = append(t.values, v)
		n = cell(len(t.values))
		t.numbers[v] = n
	}
	return n
}

func (t *table[T]) value(n cell) (v T) {
	if n != 0 {
		v = t.values[n-1]
	}
	return v
}

// bits returns the part of a cell that stands for a style.
func (k *ink) bits(st Style, recent *recentStyle) cell {
	if st != recent.style {
		*recent = recentStyle{st, k.styles.number(st) << styleShift}
		if st.rich() {
			recent.bits |= isRich
		}
	}
	return recent.bits
}

func (k *ink) style(c cell) Style { return k.styles.value(c >> styleShift) }

func (k *ink) appendText(dst []byte, c cell) []byte {
	if c.has(isCluster) {
		return append(dst, k.clusters.value(c&textBits)...)
	}
	return utf8.AppendRune(dst, c.rune())
}

func (k *ink) withText(c cell, text []byte) cell {
	n, ok := k.clusters.numbers[string(text)]
	if !ok {
		n = k.clusters.number(string(text))
	}
	return c&^textBits | isCluster | n
}

func (k *ink) size() int { return len(k.styles.values) + len(k.clusters.values) }

// sweep forgets the styles and clusters that no cell uses any more, once there
// are enough of them to pay for reading every cell.
func (s *Screen) sweep() {
	if s.ink.size() < s.ink.sweepAt+4096+8*len(s.lines) {
		return
	}
	old := s.ink
	s.ink = ink{}
	for _, lines := range [][]line{s.lines, s.alt.lines()} {
		for _, l := range lines {
			for x, c := range l.cells {
				if c.has(isCluster) {
					c = c&^textBits | s.ink.clusters.number(old.clusters.value(c&textBits))
				}
				l.cells[x] = c&^styleBits | s.ink.bits(old.style(c), &s.ink.pen)
			}
		}
	}
	s.ink.sweepAt = 2 * s.ink.size()
}

// blank returns the cell that erasing leaves behind: a space on the pen's background.
func (s *Screen) blank() cell {
	c := s.ink.bits(Style{Bg: s.pen.Bg}, &s.ink.blank)
	if c.has(isRich) {
		c |= isLarge
	}
	return c
}

func (t table[T]) clone() table[T] {
	return table[T]{values: slices.Clone(t.values), numbers: maps.Clone(t.numbers)}
}
