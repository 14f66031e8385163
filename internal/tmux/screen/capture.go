package screen

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The ends of everything that a screen holds, which capture-pane writes as "-".
const (
	FirstRow = math.MinInt32
	LastRow  = math.MaxInt32
)

// CaptureOptions are the flags of capture-pane.
type CaptureOptions struct {
	// Start is -S: the first row, where 0 is the top of the screen and the history is negative.
	Start int
	// End is -E: the last row. The screen is 0 to LastRow.
	End int

	Escapes        bool // -e: styles and hyperlinks as escape sequences
	Octal          bool // -C: those sequences' control characters in octal, and backslashes doubled
	Join           bool // -J: wrapped rows joined, and trailing spaces kept
	TrailingSpaces bool // -N
	WrittenOnly    bool // -T: nothing past the last cell that was written
	Hidden         bool // -a: the main screen while the alternate one shows, else nothing
	Numbers        bool // -L: each row after its number
	Flags          bool // -F: each row after its flags
	Links          bool // -H: in place of the text, the address of each hyperlink, once
}

// Text returns the screen's rows as plain text, as capture-pane -p prints them.
func (s *Screen) Text() string { return string(s.Capture(nil, CaptureOptions{End: LastRow})) }

// Capture appends what capture-pane puts in a buffer. A newline ends each row,
// unless it is joined to the next; capture-pane -p adds a last one if it is missing.
func (s *Screen) Capture(dst []byte, o CaptureOptions) []byte {
	g := &s.grid
	if o.Hidden {
		g = s.alt.main
		if g == nil {
			return dst
		}
	}
	index := func(y int) int { return g.history + min(max(y, -g.history), g.rows-1) }
	first, last := index(min(o.Start, o.End)), index(max(o.Start, o.End))

	c := capturer{Screen: s, CaptureOptions: o, esc: "\x1b"}
	if o.Octal {
		c.esc = `\033`
	}
	written := s.quirks.extent == extentWritten || s.quirks.extent == extentByFlags && (o.Join || o.WrittenOnly)
	for i := first; i <= last; i++ {
		l := &g.lines[i]
		var addresses []string
		if o.Links {
			addresses = c.newAddresses(l)
			if addresses == nil {
				continue
			}
		}
		dst = c.appendPrefix(dst, l, i-g.history)
		start := len(dst)
		cells := l.cells
		if written {
			cells = cells[:l.used]
		}
		cells = cells[:min(len(cells), s.cols)]
		trims := !o.Join && !o.TrailingSpaces
		// Two blanks stay: the first may end a style, and the second is then a last cell with no sequences.
		for n := len(cells); trims && n > 2 && (cells[n-1]|cells[n-2]|cells[n-3])&^bookkeeping == 0; n-- {
			cells = cells[:n-1]
		}
		if o.Links {
			dst = append(dst, strings.Join(addresses, " ")...)
		} else {
			dst = c.appendRow(dst, cells)
		}
		for trims && len(dst) > start && dst[len(dst)-1] == ' ' {
			dst = dst[:len(dst)-1]
		}
		if !o.Join || !l.wrapped {
			dst = append(dst, '\n')
		}
	}
	return dst
}

// A capturer carries the style from one row to the next.
type capturer struct {
	*Screen
	CaptureOptions
	esc      string // how an escape is written
	bits     cell   // of style
	style    Style  // of the last cell
	linkOpen bool
	listed   []uint32 // the hyperlinks so far, for Links
}

// appendPrefix appends what -L and -F put before a row.
func (c *capturer) appendPrefix(dst []byte, l *line, y int) []byte {
	if c.Numbers {
		dst = append(strconv.AppendInt(dst, int64(y), 10), ' ')
	}
	if !c.Flags {
		return dst
	}
	linked := slices.ContainsFunc(l.cells, func(x cell) bool { return c.ink.style(x).link != 0 })
	start := len(dst)
	for i, has := range [...]bool{linked, l.output, l.prompt, l.wrapped, l.large} {
		if has {
			dst = append(dst, "HOPWX"[i])
		}
	}
	if len(dst) == start {
		dst = append(dst, '-')
	}
	return append(dst, ' ')
}

// newAddresses returns those of a row's hyperlinks that no row above has. tmux lists as many as there are columns.
func (c *capturer) newAddresses(l *line) (addresses []string) {
	for _, x := range l.cells[:l.used] {
		number := c.ink.style(x).link
		if found, ok := c.links.get(number); ok && !slices.Contains(c.listed, number) && len(c.listed) < c.cols {
			c.listed = append(c.listed, number)
			addresses = append(addresses, found.uri)
		}
	}
	return addresses
}

func (c *capturer) appendRow(dst []byte, cells []cell) []byte {
	ignored := bookkeeping
	if !c.Escapes {
		ignored |= styleBits
	}
	var change, changeEnd int // where in dst the last cell's sequences are
	for len(cells) > 0 {
		if !c.Octal {
			var n int
			dst, n = appendPlain(dst, cells, c.bits, ignored)
			if n > 0 {
				cells = cells[n:]
				changeEnd = change
				continue
			}
		}
		next := cells[0]
		cells = cells[1:]
		if next.has(isPadding) {
			continue
		}
		change = len(dst)
		if bits := next & styleBits &^ ignored; bits != c.bits {
			style := c.ink.style(next)
			dst = c.appendChange(dst, style)
			c.bits = bits
			c.style = style
		}
		changeEnd = len(dst)
		switch {
		case next.has(isTab):
			dst = append(dst, '\t')
		case c.Octal && !next.has(isCluster) && next.rune() == '\\':
			dst = append(dst, `\\`...)
		default:
			dst = c.ink.appendText(dst, next)
		}
	}
	if c.linkOpen {
		// tmux writes the last cell's sequences a second time here.
		dst = c.appendLink(append(dst, dst[change:changeEnd]...), link{})
	}
	return dst
}

// appendPlain appends the leading cells that are single narrow characters in one style, and returns how many they are.
func appendPlain(dst []byte, cells []cell, style, ignored cell) ([]byte, int) {
	for i, c := range cells {
		c = c&^ignored ^ style
		switch {
		case c < utf8.RuneSelf:
			dst = append(dst, byte(c)^' ')
		case c <= textBits:
			dst = utf8.AppendRune(dst, c.rune())
		default:
			return dst, i
		}
	}
	return dst, len(cells)
}

// appendChange appends the sequences that lead from the current style to another.
func (c *capturer) appendChange(dst []byte, to Style) []byte {
	from := c.style
	if c.quirks.noUnderlineColors {
		from.UnderlineColor = Default
		to.UnderlineColor = Default
	}
	added := to.Attr &^ from.Attr &^ lineDrawing
	reset := from.Attr&^to.Attr&^lineDrawing != 0 || from.UnderlineColor != Default && to.UnderlineColor == Default
	// tmux takes overline's 53 for a number with a subparameter.
	const overline = "5:3"
	if reset {
		dst = append(appendAttrs(append(append(dst, c.esc...), "[0"...), to.Attr, overline), 'm')
	} else if added != 0 {
		dst = append(dst, c.esc...)
		bracket := len(dst)
		dst = append(appendAttrs(dst, added, overline), 'm')
		dst[bracket] = '['
	}
	for role := sgrFg; role <= sgrUnderline; role += 10 {
		color := *to.color(role)
		needed := color != *from.color(role)
		if reset {
			needed = color != Default || c.quirks.resetNamesColors && role != sgrUnderline
		}
		if needed {
			dst = append(appendColor(append(append(dst, c.esc...), '['), role, color), 'm')
		}
	}
	if (from.Attr^to.Attr)&lineDrawing != 0 {
		dst = c.appendShift(dst, to.Attr&lineDrawing != 0)
	}
	if from.link != to.link {
		if l, ok := c.links.get(to.link); ok || c.linkOpen {
			dst = c.appendLink(dst, l)
		}
	}
	return dst
}

func (c *capturer) appendShift(dst []byte, out bool) []byte {
	raw := "\x0f"
	octal := `\017`
	if out {
		raw = "\x0e"
		octal = `\016`
	}
	if c.Octal {
		return append(dst, octal...)
	}
	return append(dst, raw...)
}

// appendLink opens a hyperlink, or closes one when given none.
func (c *capturer) appendLink(dst []byte, l link) []byte {
	c.linkOpen = l.uri != ""
	dst = append(append(dst, c.esc...), "]8;"...)
	if l.id != "" {
		dst = append(append(dst, "id="...), l.id...)
	}
	dst = append(append(append(append(dst, ';'), l.uri...), c.esc...), '\\')
	if c.Octal {
		dst = append(dst, '\\')
	}
	return dst
}
