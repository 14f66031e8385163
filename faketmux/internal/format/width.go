package format

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Piece of expanded text is one character, or one #[...] style.
type Piece struct {
	Text    string // as written, so a # may be ##
	Width   int
	IsStyle bool
}

// Pieces cuts expanded text up for measuring and drawing. It leaves out what cannot be shown.
func Pieces(s string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for inRun := false; s != ""; {
			r, size := utf8.DecodeRuneInString(s)
			p := Piece{Text: s[:size], Width: screen.RuneWidth(r)}
			switch {
			case strings.HasPrefix(s, "##"):
				p.Text = "##"
				size = 2
			case strings.HasPrefix(s, "#["):
				size = Skip(s[2:], "]") + 3
				if size == 2 {
					return
				}
				p = Piece{Text: s[:size], IsStyle: true}
			case r == '#' && inRun:
				p.Text = "##"
			}
			inRun = p.Text == "##"
			s = s[size:]
			if r >= ' ' && r != 0x7f && (r != utf8.RuneError || size > 1) && !yield(p) {
				return
			}
		}
	}
}

// Width is the number of columns that expanded text takes.
func Width(s string) (width int) {
	for p := range Pieces(s) {
		width += p.Width
	}
	return width
}

// KeepLeft cuts expanded text down to its first columns.
func KeepLeft(s string, limit int) string {
	var b strings.Builder
	for p := range Pieces(s) {
		if limit <= 0 {
			break
		}
		limit -= p.Width
		if limit >= 0 {
			b.WriteString(p.Text)
		}
	}
	return b.String()
}

// KeepRight cuts expanded text down to its last columns, and keeps every style.
func KeepRight(s string, limit int) string {
	extra := Width(s) - limit
	if extra <= 0 {
		return s
	}
	var b strings.Builder
	for p := range Pieces(s) {
		if extra <= 0 || p.IsStyle {
			b.WriteString(p.Text)
		}
		extra -= p.Width
	}
	return b.String()
}
