package profile

import (
	"strings"
	"unicode"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A box is an input as found on a screen.
type box struct {
	layout      *Input
	top         int // the first row of the box, its border included
	first, last int // the rows of text
	marker      string
	right       int // the column where the box ends, or 0 for the screen's edge
}

// findBox returns the lowest input on the screen: any above it is history.
func (p *Profile) findBox(rows []row, s Screen) (found box, ok bool) {
	for i := range p.Inputs {
		find := p.Inputs[i].findFramed
		if !p.Inputs[i].Bottom.Given() {
			find = p.Inputs[i].findPrompt
		}
		if b, is := find(rows, s); is && (!ok || b.first > found.first) {
			found = b
			ok = true
		}
	}
	return found, ok
}

// findFramed looks only at the lowest bottom border. A border under the box
// would belong to something newer, which has the keys.
func (in *Input) findFramed(rows []row, _ Screen) (box, bool) {
	bottom := len(rows) - 1
	for bottom >= 0 && (rows[bottom].text == "" || !in.Bottom.Match(rows[bottom].text)) {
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
		if text := rows[b.top].text; in.Top.Match(text) {
			b.first = b.top + 1
			return b, b.first <= b.last && b.mark(rows)
		} else if b.first = b.top; !in.Top.Given() && b.mark(rows) {
			return b, true
		}
	}
	return b, false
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
	var faded, typed, caret int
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
	// A hint leaves the cursor at the start of the box.
	cursorMoved := b.holds(s) && s.CursorX > screen.StringWidth(b.marker)
	unstyled := len(rows[b.first].runs) == 0 && !strings.Contains(s.Capture, "\x1b[3")
	switch {
	case text == "":
		return nil
	case cursorMoved || chip.Match(text):
		return lines
	case typed == 0 && faded > 0, unstyled && b.layout.Placeholder.Match(text):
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
