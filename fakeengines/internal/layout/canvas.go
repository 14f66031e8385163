package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Row is one row of the screen, ready to print. It starts and ends unstyled.
type Row struct {
	Text   string
	Width  int
	Cursor int // the cursor's column plus one, or 0 if it is not in this row
	gap    bool
}

// A Canvas collects rows. Reusing one saves its buffers.
type Canvas struct {
	Rows  []Row
	spans []span // a stack, since blocks nest
	cells []span
	row   rowWriter
}

// Width is the number of columns that text takes.
func Width(text string) int {
	width := 0
	for _, r := range text {
		width += runeWidth(r)
	}
	return width
}

func runeWidth(r rune) int {
	if ' ' <= r && r < 0x7f {
		return 1
	}
	return screen.RuneWidth(r)
}

// Draw appends the template's rows, laid out for width.
func (c *Canvas) Draw(t *Template, s Scope, width int, base Style) {
	width = max(width, 1)
	for i := range t.lines {
		l := &t.lines[i]
		start := len(c.spans)
		spans, shown := l.expand(c.spans, s, base)
		c.spans = spans
		if shown {
			c.drawLine(l, spans[start:], s, width)
		}
		c.spans = c.spans[:start]
	}
}

func (c *Canvas) drawLine(l *line, spans []span, s Scope, width int) {
	total, simple := measure(spans)
	switch block := slices.IndexFunc(spans, isKind(opBlock)); {
	case block >= 0:
		c.drawBlock(spans, block, s, width, total)
		return
	case simple && total <= width:
		c.row.spans(spans, width-total)
		c.endRow()
	default:
		c.wrap(spans, width, l)
	}
	c.Rows[len(c.Rows)-1].gap = l.gap
}

func isKind(k kind) func(span) bool { return func(s span) bool { return s.kind == k } }

// measure sets the spans' widths. They are simple if none holds a line break, a control character or a mark.
func measure(spans []span) (total int, simple bool) {
	simple = true
	for i := range spans {
		s := &spans[i]
		if s.width < 0 {
			s.width = Width(s.text)
			simple = simple &&
				!strings.ContainsFunc(s.text, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) })
		}
		total += s.width
	}
	return total, simple
}

// drawBlock frames each row of a block with the rest of its line, which is how boxes are drawn.
func (c *Canvas) drawBlock(spans []span, at int, s Scope, width, frame int) {
	first := len(c.Rows)
	before := spans[:at]
	after := spans[at+1:]
	s.Block(c, spans[at].text, width-frame, spans[at].style)
	if len(spans) == 1 || frame >= width {
		return
	}
	for i := first; i < len(c.Rows); i++ {
		inner := c.Rows[i]
		c.row.spans(before, 0)
		c.row.nested(inner)
		if len(after) > 0 {
			c.row.repeat(" ", width-frame-inner.Width, spans[at].style)
			c.row.spans(after, 0)
		}
		c.Rows[i] = c.row.end()
		c.Rows[i].gap = inner.gap
	}
}

func (c *Canvas) endRow() { c.Rows = append(c.Rows, c.row.end()) }

// Stretch shares the rows that are left of height among the {gap} lines.
func (c *Canvas) Stretch(height int) {
	gaps := 0
	for _, r := range c.Rows {
		if r.gap {
			gaps++
		}
	}
	spare := max(0, height-(len(c.Rows)-gaps))
	for i := 0; gaps > 0; i++ {
		if row := c.Rows[i]; row.gap {
			n := (spare + gaps - 1) / gaps
			row.gap = false
			c.Rows = slices.Replace(c.Rows, i, i+1, slices.Repeat([]Row{row}, n)...)
			i = i + n - 1
			spare -= n
			gaps--
		}
	}
}

// A rowWriter encodes one row.
type rowWriter struct {
	text   []byte
	style  Style
	width  int
	cursor int
}

// spans writes spans, sharing spare columns among their fills.
func (w *rowWriter) spans(spans []span, spare int) {
	fills := 0
	for i := range spans {
		if spans[i].kind == opFill {
			fills++
		}
	}
	for i := range spans {
		switch s := &spans[i]; s.kind {
		case opFill:
			n := (spare + fills - 1) / fills
			w.repeat(s.text, n, s.style)
			spare -= n
			fills--
		case opCursor:
			w.cursor = w.width + 1
		default:
			if s.text != "" {
				w.setStyle(s.style)
				w.text = append(w.text, s.text...)
				w.width += s.width
			}
		}
	}
}

func (w *rowWriter) repeat(glyph string, n int, style Style) {
	if n > 0 {
		w.setStyle(style)
		w.text = append(w.text, strings.Repeat(glyph, n)...)
		w.width += n
	}
}

func (w *rowWriter) nested(r Row) {
	if r.Cursor > 0 {
		w.cursor = w.width + r.Cursor
	}
	w.setStyle("")
	w.text = append(w.text, r.Text...)
	w.width += r.Width
}

func (w *rowWriter) setStyle(style Style) {
	if style != w.style {
		w.text = appendStyle(w.text, style)
		w.style = style
	}
}

func (w *rowWriter) end() Row {
	w.setStyle("")
	row := Row{Text: string(w.text), Width: w.width, Cursor: w.cursor}
	*w = rowWriter{text: w.text[:0]}
	return row
}
