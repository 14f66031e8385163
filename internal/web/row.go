package web

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Span is a part of a row in one style: a run of ASCII, or copies of one
// other character, which the page must fit to its columns whatever the font.
type Span struct {
	Text   string `json:"text"`
	Width  int    `json:"width,omitempty"`  // of the character, or 0 for ASCII
	Copies int    `json:"copies,omitempty"` // of the character
	Class  string `json:"class,omitempty"`
	Fg     string `json:"fg,omitempty"` // the colours are CSS values
	Bg     string `json:"bg,omitempty"`
	Line   string `json:"line,omitempty"`
}

var classes = [...]struct {
	attr screen.Attr
	name string
}{
	{screen.Bold, "bold"},
	{screen.Dim, "dim"},
	{screen.Italic, "italic"},
	{screen.Hidden, "concealed"},
	{screen.AnyUnderline, "underline"},
	{screen.DoubleUnderline, "double"},
	{screen.CurlyUnderline, "curly"},
	{screen.DottedUnderline, "dotted"},
	{screen.DashedUnderline, "dashed"},
	{screen.Strike, "strike"},
	{screen.Overline, "overline"},
}

// RowOf returns a row of a screen.
// One whose line goes on in the next ends in a span of the class wraps, which holds its last blanks.
func RowOf(s *screen.Screen, y int) []Span {
	cells := s.Row(y)
	spans := spansOf(cells)
	if !s.Wrapped(y) {
		return spans
	}
	blanks := len(cells) - len(screen.TrimBlanks(cells))
	if blanks == 1 && s.Row(y + 1)[0].Width == 2 {
		blanks = 0 // the next row's wide character found no room here
	}
	return append(spans, Span{Text: strings.Repeat(" ", blanks), Class: "wraps"})
}

// spansOf groups a row's cells, leaving out the blanks at its end.
func spansOf(cells []screen.Cell) []Span {
	spans := []Span{}
	cells = screen.TrimBlanks(cells)
	for len(cells) > 0 {
		first := cells[0]
		n := 0
		span := styled(first.Style)
		if isASCII(first) {
			var text []byte
			for ; n < len(cells) && isASCII(cells[n]) && cells[n].Style == first.Style; n++ {
				text = append(text, cells[n].Text...)
			}
			span.Text = string(text)
		} else {
			span.Text = first.Text
			span.Width = first.Width
			for ; n < len(cells) && cells[n] == first; n += max(first.Width, 1) {
				span.Copies++
			}
		}
		spans = append(spans, span)
		cells = cells[n:]
	}
	return spans
}

func isASCII(c screen.Cell) bool { return len(c.Text) == 1 && c.Text[0] < utf8.RuneSelf }

func styled(st screen.Style) Span {
	var names []string
	for _, c := range &classes {
		if st.Attr&c.attr != 0 {
			names = append(names, c.name)
		}
	}
	span := Span{Class: strings.Join(names, " "), Fg: css(st.Fg, ""), Bg: css(st.Bg, ""), Line: css(st.UnderlineColor, "")}
	if st.Attr&screen.Reverse != 0 {
		span.Fg, span.Bg = css(st.Bg, "var(--screen)"), css(st.Fg, "var(--ink)")
	}
	return span
}

func css(c screen.Color, fallback string) string {
	if c == screen.Default {
		return fallback
	}
	if n, ok := c.Index(); ok && n < 16 {
		return fmt.Sprintf("var(--ansi%d)", n)
	}
	r, g, b := c.RGB()
	return fmt.Sprintf("#%02x%02x%02x", r, g, b)
}

// A View is what a page needs to draw a screen, apart from its rows.
type View struct {
	Cols   int     `json:"cols"`
	Rows   int     `json:"rows"`
	Cursor *[2]int `json:"cursor,omitempty"` // column and row, if it is visible
	Title  string  `json:"title,omitempty"`
}

// ViewOf describes a screen.
func ViewOf(s *screen.Screen) View {
	v := View{Title: s.Title()}
	v.Cols, v.Rows = s.Size()
	if x, y := s.Cursor(); s.Mode().Has(screen.CursorVisible) {
		v.Cursor = &[2]int{min(x, v.Cols-1), y}
	}
	return v
}

// A Differ finds the rows of a screen that changed since it last looked.
type Differ struct {
	seen    [][]screen.Cell
	scratch []screen.Cell
}

// Changed returns those rows by their number. The first time, it is all of them.
func (d *Differ) Changed(s *screen.Screen) map[int][]Span {
	changed := map[int][]Span{}
	_, rows := s.Size()
	d.seen = d.seen[:min(len(d.seen), rows)]
	for y := range rows {
		if y == len(d.seen) {
			d.seen = append(d.seen, nil)
		}
		d.scratch = s.AppendRow(d.scratch[:0], y)
		if s.Wrapped(y) {
			d.scratch = append(d.scratch, screen.Cell{}) // so that this alone is a change
		}
		if !slices.Equal(d.scratch, d.seen[y]) {
			d.seen[y], d.scratch = d.scratch, d.seen[y]
			changed[y] = RowOf(s, y)
		}
	}
	return changed
}
