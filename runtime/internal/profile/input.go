package profile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A box is an input as found on a screen.
type box struct {
	layout *Input
	top    int // the first row of the box, its border included
	first  int // the first row of text
	last   int // the last row of text
	marker string
	right  int // the column where the box ends, or 0 for the screen's edge
}

// findBox returns the lowest input on the screen: any above it is history. Of two layouts that fit, the first wins.
func (p *Profile) findBox(rows []row, s Screen) (found box, ok bool) {
	for i := range p.Inputs {
		in := &p.Inputs[i]
		b, is := in.find(rows, s)
		if is && (!ok || b.first > found.first) && (!in.Above.Given() || in.Above.Match(b.above(rows))) {
			found = b
			ok = true
		}
	}
	return found, ok
}

func (in *Input) find(rows []row, s Screen) (box, bool) {
	switch {
	case in.Unframed:
		return in.findUnframed(rows, s)
	case in.BareRows > 0:
		return in.findBare(rows)
	case in.Bottom.Given():
		return in.findFramed(rows)
	}
	return in.findPrompt(rows, s)
}

// findFramed looks only at the lowest bottom border. A border under the box
// would belong to something newer, which has the keys.
func (in *Input) findFramed(rows []row) (box, bool) {
	isBottom := func(y int) bool { return rows[y].text != "" && in.Bottom.Match(rows[y].text) }
	bottom := len(rows) - 1
	for bottom >= 0 && !isBottom(bottom) {
		bottom--
	}
	b := box{layout: in, last: bottom - 1 - in.LabelRows}
	if b.last < 0 {
		return b, false
	}
	if in.Clip {
		_, end, _ := in.Bottom.span(rows[bottom].text)
		b.right = screen.StringWidth(rows[bottom].text[:end])
	}
	for b.top = b.last; b.top >= 0; b.top-- {
		b.first = b.top
		switch {
		case in.Top.Match(rows[b.top].text):
			b.first++
			return b, b.first <= b.last && b.mark(rows)
		case !in.Top.Given() && b.mark(rows):
			return b, true
		case isBottom(b.top): // the one below is left over from an earlier frame
			b.last = b.top - 1 - in.LabelRows
		}
	}
	return b, false
}

// findBare takes the paragraph above the screen's last, if that is the bottom. A blank row is on each side of it.
func (in *Input) findBare(rows []row) (box, bool) {
	end := len(rows) - 1
	for end >= 0 && rows[end].blank() {
		end--
	}
	bottom := paragraphStart(rows, end)
	b := box{layout: in, last: bottom - 2}
	if b.last < 0 || !in.Bottom.Match(rows[bottom].text) {
		return b, false
	}
	b.first = paragraphStart(rows, b.last)
	// A draft may hold blank rows too. It has no colour, and what stands above an input at rest has.
	for y := b.first - 2; !rows[b.first].blank() && y >= max(b.last-in.BareRows-1, 0); y-- {
		if strings.TrimSpace(rows[y].styledText()) != "" {
			b.first = min(b.first, y+2)
			break
		}
	}
	b.top = b.first
	return b, true
}

// paragraphStart returns the first of the rows that lead up to one with no blank row between.
func paragraphStart(rows []row, y int) int {
	for y > 0 && !rows[y-1].blank() {
		y--
	}
	return y
}

// findUnframed finds the marker that the cursor stands in or under. With no cursor, that is the lowest marker.
func (in *Input) findUnframed(rows []row, s Screen) (box, bool) {
	b := box{layout: in, first: len(rows) - 1}
	if s.HasCursor {
		b.first = min(s.CursorY, b.first)
	}
	for b.first >= 0 && !b.mark(rows) {
		if text := rows[b.first].text; text != "" && text[0] != ' ' && !in.Until.Given() {
			return b, false // no row of a draft starts at the edge
		}
		b.first--
	}
	if b.first < 0 {
		return b, false
	}
	b.top = b.first
	b.last = b.first
	if s.HasCursor {
		b.last = min(s.CursorY, len(rows)-1)
	}
	for b.last+1 < len(rows) && !rows[b.last+1].blank() && !in.Until.Match(rows[b.last+1].text) {
		b.last++
	}
	// The marker also selects an option, and a cursor that is hidden may be left anywhere under it.
	if s.HasCursor {
		return b, !s.CursorHidden && s.CursorX <= screen.StringWidth(rows[min(s.CursorY, b.last)].text)+len(b.marker)
	}
	number, _ := cutNumber(strings.TrimPrefix(rows[b.first].text, b.marker))
	return b, number == 0 && !rows[b.first].styleAt(0).dim // the echo of a prompt is dim
}

// findPrompt finds the prompt of a line-oriented program, with a draft that may have wrapped.
func (in *Input) findPrompt(rows []row, s Screen) (box, bool) {
	b := box{layout: in, last: len(rows) - 1}
	for b.last >= 0 && rows[b.last].blank() {
		b.last--
	}
	wraps := func(y int) bool { return s.Width > 0 && screen.StringWidth(rows[y].text) >= s.Width-1 }
	// A cursor under the line means that the line was entered.
	if b.last < 0 || s.HasCursor && s.CursorY > b.last && !wraps(b.last) {
		return b, false
	}
	for b.first = b.last; !b.mark(rows); b.first-- {
		text := rows[b.first].text + " "
		if b.first == 0 || in.Until.Match(text) || !in.Until.Given() && !wraps(b.first-1) && !in.Indent.Match(text) {
			return b, false
		}
	}
	b.top = b.first
	return b, true
}

// mark notes the marker of the first row. Captures drop trailing spaces, so it puts some back.
func (b *box) mark(rows []row) bool {
	text := rows[b.first].text + "  "
	_, end, ok := b.layout.Marker.span(text)
	b.marker = text[:end]
	return ok
}

// content returns the byte range of a row that holds what was typed.
func (b *box) content(r row, y int) (start, end int) {
	text := r.text
	for b.right > 0 && screen.StringWidth(text) > b.right {
		text = strings.ToValidUTF8(text[:len(text)-1], "")
	}
	if edge, _, ok := b.layout.Edge.span(text); ok {
		text = text[:edge]
	}
	start = len(b.marker)
	if y > b.first {
		_, start, _ = b.layout.Indent.span(text)
	}
	return min(start, len(text)), len(text)
}

// draft returns the rows of text that someone typed: none if the box holds only a hint.
func (b *box) draft(rows []row, s Screen, chip Pattern) []string {
	var lines []string
	faded := 0 // characters of a hint
	typed := 0
	caret := 0 // the first character, if the engine's own caret is on it
	for y := b.first; y <= b.last; y++ {
		start, end := b.content(rows[y], y)
		text := rows[y].text[start:end]
		lines = append(lines, strings.TrimRightFunc(text, invisible))
		for offset, char := range text {
			switch style := rows[y].styleAt(start + offset); {
			case invisible(char):
			case style.faded():
				faded++
			case style.caret && faded+typed+caret == 0:
				caret++
			default:
				typed++
			}
		}
	}
	text := strings.TrimSpace(strings.Join(lines, " "))
	// A hint leaves the caret at the start of the box. An engine that draws its own may leave the cursor anywhere.
	caretAtStart := rows[b.first].styleAt(len(b.marker)).caret
	cursorMoved := b.holds(s) && s.CursorX > screen.StringWidth(b.marker) && !caretAtStart
	switch {
	case text == "":
		return nil
	case cursorMoved || chip.Match(text):
		return lines
	case typed == 0 && faded > 0, b.layout.Placeholder.Match(text) && !slices.ContainsFunc(rows, row.coloured):
		return nil
	}
	return lines
}

func (b *box) holds(s Screen) bool {
	return s.HasCursor && s.CursorY >= b.first && s.CursorY <= b.last
}

// focused is false when the cursor shows that the box is only a picture of one.
func (b *box) focused(s Screen) bool { return !s.HasCursor || !b.layout.HoldsCursor || b.holds(s) }

func invisible(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' }

// IsChip reports whether an input shows only the engine's stand-in for one long paste.
func (p Paste) IsChip(shown string) bool {
	shown = strings.Join(strings.Fields(shown), " ")
	start, end, ok := p.Chip.span(shown)
	return ok && start == 0 && end == len(shown)
}

// Pieces cuts a text into the pastes that the engine takes as text.
func (p Paste) Pieces(text string) (pieces []string) {
	if p.MostLines == 0 {
		return []string{text}
	}
	// A piece ends in a line break, after which the engine counts one more line.
	for lines := range slices.Chunk(slices.Collect(strings.Lines(text)), p.MostLines-1) {
		pieces = append(pieces, strings.Join(lines, ""))
	}
	return pieces
}
