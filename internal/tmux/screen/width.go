package screen

import (
	"unicode"

	"golang.org/x/text/width"
)

// RuneWidth returns the columns that tmux 3.6a gives a character by itself: 0, 1 or 2.
func RuneWidth(r rune) int { return new(Quirks).width(r) }

// StringWidth returns the sum of its characters' widths, which is how tmux's
// formats measure text. On a screen, an emoji sequence may take fewer or more
// columns than that.
func StringWidth(text string) int {
	n := 0
	for _, r := range text {
		n += RuneWidth(r)
	}
	return n
}

// width returns a character's columns, or -1 if it is dropped.
func (q *Quirks) width(r rune) int {
	switch {
	case r >= 0x20 && r < 0x7f, r >= 0xa0 && r < 0x300, r >= 0x2500 && r < 0x25fd, r >= 0x2800 && r < 0x2900:
		return 1
	case r >= 0x4e00 && r < 0xa000, r >= 0xac00 && r <= 0xd7a3, r >= 0x3041 && r <= 0x3096, r >= 0x309b && r < 0x3100:
		return 2
	case r < 0x80, r < 0xa0 && !q.libcWidths:
		return 0
	case isRegional(r) && q.combining == combinesModifiers:
		return 2
	}
	if !q.libcWidths {
		switch r {
		case 0x261d, 0x26f9, 0x270c, 0x270d, 0x1f3cb, 0x1f3cc, 0x1f574, 0x1f575, 0x1f590:
			return 2
		}
	}
	if w := libcWidth(r); w >= 0 || q.dropsUnassigned {
		return w
	}
	return 1
}

// libcWidth follows glibc's wcwidth, which tmux uses on Linux.
func libcWidth(r rune) int {
	switch {
	case unicode.In(r, unicode.Mn, unicode.Me), jamo(r) > leadingJamo:
		return 0
	case unicode.Is(unicode.Cf, r):
		if unicode.Is(unicode.Prepended_Concatenation_Mark, r) {
			return 1
		}
		return 0
	case !unicode.In(r, unicode.S, unicode.L, unicode.P, unicode.N, unicode.Mc, unicode.Zs, unicode.Co):
		return -1
	case r >= 0x3248 && r <= 0x324f, r >= 0x4dc0 && r <= 0x4dff:
		return 2
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
