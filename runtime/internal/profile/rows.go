package profile

import (
	"slices"
	"strconv"
	"strings"
)

// A row is one line of a capture, with its escape sequences taken out.
type row struct {
	text string
	runs []run // in order; the text before the first has the zero style
}

type run struct {
	start int // a byte offset in the row's text
	style style
}

// A style keeps only what tells a hint or a selection from typed text.
type style struct {
	fg    colour
	bg    colour
	dim   bool
	caret bool // engines draw their own caret inverted or underlined
}

// A colour is zero for the default, or a flag and a palette index or RGB value.
type colour uint32

const (
	indexed colour = 1 << 24
	rgb     colour = 1 << 25
)

// faded reports whether text is toned down, as placeholders are.
func (s style) faded() bool {
	value := int(s.fg & 0xffffff)
	if s.fg&rgb == 0 {
		cubeGrey := value == 59 || value == 102 || value == 145
		return s.dim || value == 8 || cubeGrey || value >= 239 && value <= 250
	}
	r := value >> 16
	g := value >> 8 & 0xff
	b := value & 0xff
	low := min(r, g, b)
	high := max(r, g, b)
	return s.dim || high-low <= 40 && low >= 80 && high <= 190
}

func (r row) blank() bool { return strings.TrimSpace(r.text) == "" }

// standsAside reports whether a row is set too far to the right to belong to the entry above it, as a hint is.
func (r row) standsAside() bool {
	const deepestIndent = 16
	return len(r.text)-len(strings.TrimLeft(r.text, " ")) > deepestIndent
}

func (r row) coloured() bool {
	return slices.ContainsFunc(r.runs, func(part run) bool { return part.style.fg != 0 })
}

func (r row) styleAt(offset int) (s style) {
	for _, run := range r.runs {
		if run.start > offset {
			break
		}
		s = run.style
	}
	return s
}

// styledText returns the row's dim or coloured text.
func (r row) styledText() string {
	var b strings.Builder
	for offset, char := range r.text {
		if s := r.styleAt(offset); s.dim || s.fg != 0 {
			b.WriteRune(char)
		}
	}
	return b.String()
}

// parseRows reads the output of capture-pane -e, where a style may carry on to the next row.
func parseRows(capture string) []row {
	rows := make([]row, 0, strings.Count(capture, "\n")+1)
	var current style
	for line := range strings.Lines(capture) {
		line = strings.TrimRight(line, "\r\n")
		var r row
		if current != (style{}) {
			r.runs = []run{{style: current}}
		}
		r.text = line
		if strings.IndexByte(line, '\x1b') >= 0 {
			r, current = parseStyled(line, r.runs, current)
		}
		rows = append(rows, r)
	}
	return rows
}

func parseStyled(line string, runs []run, current style) (row, style) {
	var text strings.Builder
	text.Grow(len(line))
	for line != "" {
		var plain string
		plain, line, _ = strings.Cut(line, "\x1b")
		text.WriteString(plain)
		switch {
		case strings.HasPrefix(line, "["):
			var params string
			params, line, _ = strings.Cut(line[1:], "m")
			current = current.apply(params)
			runs = append(runs, run{start: text.Len(), style: current})
		case strings.HasPrefix(line, "]"): // a hyperlink
			_, line, _ = strings.Cut(line, "\x1b\\")
		}
	}
	return row{text: text.String(), runs: runs}, current
}

// apply follows one SGR sequence.
func (s style) apply(params string) style {
	next := func() int {
		var word string
		word, params, _ = strings.Cut(params, ";")
		word, _, _ = strings.Cut(word, ":")
		n, _ := strconv.Atoi(word)
		return n
	}
	extended := func() colour {
		if next() == 5 {
			return indexed | colour(next()&0xff)
		}
		return rgb | colour(next()&0xff<<16|next()&0xff<<8|next()&0xff)
	}
	for first := true; first || params != ""; first = false {
		switch n := next(); {
		case n == 0:
			s = style{}
		case n == 2 || n == 22:
			s.dim = n == 2
		case n == 4 || n == 7 || n == 24 || n == 27:
			s.caret = n < 10
		case n == 38:
			s.fg = extended()
		case n == 48:
			s.bg = extended()
		case n == 58:
			extended()
		case n == 39:
			s.fg = 0
		case n == 49:
			s.bg = 0
		case n/10 == 3 || n/10 == 9:
			s.fg = indexed | colour(n%10+n/90*8)
		case n/10 == 4 || n/10 == 10:
			s.bg = indexed | colour(n%10+n/100*8)
		}
	}
	return s
}

// Plain returns a capture without its styles and its trailing blank rows.
func Plain(capture string) string {
	var b strings.Builder
	for _, r := range parseRows(capture) {
		b.WriteString(strings.TrimRight(r.text, " "))
		b.WriteByte('\n')
	}
	return strings.TrimRight(b.String(), "\n")
}

// frame is what dialogs and scroll bars put at the ends of a row.
const frame = " │┃║█"

// joinRows returns the rows that are not blank, one to a line.
func joinRows(rows []row) string {
	var b strings.Builder
	for _, r := range rows {
		if text := strings.TrimRight(r.text, frame); text != "" {
			if b.Len() > 0 {
				b.WriteByte('\n')
			}
			b.WriteString(text)
		}
	}
	return b.String()
}

// words returns the rows that say something, without their frames, so that
// joining them gives the same text however it was wrapped.
func words(rows []row) []string {
	var lines []string
	for _, r := range rows {
		if strings.Trim(r.text, frame+"─╌▔╭╮╰╯┌┐└┘") != "" {
			lines = append(lines, strings.Trim(r.text, frame))
		}
	}
	return lines
}

// requestText returns the rows of words, one to a line, and a lone ╌ for each dashed rule, which sets a command apart.
func requestText(rows []row) string {
	var lines []string
	for y, r := range rows {
		if strings.HasPrefix(strings.TrimLeft(r.text, frame), "╌╌") {
			lines = append(lines, "╌")
		}
		lines = append(lines, words(rows[y:y+1])...)
	}
	return strings.Join(lines, "\n")
}
