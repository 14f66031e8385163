package machine

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/keys"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// chipByte stands for a chip in a draft. Text cannot hold it, since control characters are removed.
const chipByte = "\x00"

// A draft is what the input box holds.
type draft struct {
	text   []byte
	cursor int
	chips  []chip
}

// A chip is a paste that is shown as a label.
type chip struct {
	label string
	text  string
}

func (d *draft) empty() bool { return len(d.text) == 0 }

func (d *draft) insert(text string) {
	d.text = slices.Insert(d.text, d.cursor, []byte(text)...)
	d.cursor += len(text)
}

func (d *draft) insertChip(c chip) {
	d.chips = slices.Insert(d.chips, d.chipsBefore(d.cursor), c)
	d.insert(chipByte)
}

func (d *draft) chipsBefore(at int) int { return bytes.Count(d.text[:at], []byte(chipByte)) }

func (d *draft) remove(from, to int) {
	d.chips = slices.Delete(d.chips, d.chipsBefore(from), d.chipsBefore(to))
	d.text = slices.Delete(d.text, from, to)
	d.cursor = from
}

func (d *draft) previous() int {
	_, size := utf8.DecodeLastRune(d.text[:d.cursor])
	return d.cursor - size
}

func (d *draft) next() int {
	_, size := utf8.DecodeRune(d.text[d.cursor:])
	return d.cursor + size
}

func (d *draft) lineStart() int { return bytes.LastIndexByte(d.text[:d.cursor], '\n') + 1 }

func (d *draft) lineEnd() int {
	if i := bytes.IndexByte(d.text[d.cursor:], '\n'); i >= 0 {
		return d.cursor + i
	}
	return len(d.text)
}

func (d *draft) wordStart() int {
	return bytes.LastIndexAny(bytes.TrimRight(d.text[:d.cursor], " \n"), " \n") + 1
}

// spell returns part of the draft, with each chip as show has it.
func (d *draft) spell(from, to int, show func(chip) string) string {
	if len(d.chips) == 0 {
		return string(d.text[from:to])
	}
	var b strings.Builder
	rest := d.text[from:to]
	for _, c := range d.chips[d.chipsBefore(from):d.chipsBefore(to)] {
		var before []byte
		before, rest, _ = bytes.Cut(rest, []byte(chipByte))
		b.Write(before)
		b.WriteString(show(c))
	}
	b.Write(rest)
	return b.String()
}

func (d *draft) whole() string { return d.spell(0, len(d.text), func(c chip) string { return c.text }) }

// ends is the draft without its middle, so that patterns stay fast on megabytes.
func (d *draft) ends() string {
	const keep = 1024
	cut := func(s string) string {
		if len(s) > 2*keep {
			return s[:keep] + s[len(s)-keep:]
		}
		return s
	}
	return cut(d.spell(0, len(d.text), func(c chip) string { return cut(c.text) }))
}

// clean is what an input box makes of pasted text: LF for line ends, and no escape sequences or controls.
func (m *Machine) clean(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for {
		i := strings.IndexFunc(text, func(r rune) bool { return r < ' ' && r != '\n' || r == 0x7f })
		if i < 0 {
			b.WriteString(text)
			return b.String()
		}
		b.WriteString(text[:i])
		size := 1
		text = text[i:]
		switch {
		case text[0] == '\t':
			b.WriteString(m.Spec.Input.Tab)
		case text[0] == '\r' && (m.Spec.Input.DoubleCRLF || !strings.HasPrefix(text, "\r\n")):
			b.WriteByte('\n')
		case strings.HasPrefix(text, "\x1b["):
			size = max(1, keys.EscapeLength(text))
		}
		text = text[size:]
	}
}

// prompt is what the engine makes of its draft as it sends it.
func (m *Machine) prompt() string {
	in := &m.Spec.Input
	d := &m.draft
	text := ""
	if in.Collapse.Untrimmed {
		trimmed := draft{text: []byte(trim(string(d.text), in.Trim)), chips: d.chips}
		text = trimmed.whole()
		if in.Trim != "none" {
			text = strings.TrimSuffix(text, "\n")
		}
	} else {
		text = trim(d.whole(), in.Trim)
	}
	if in.Normalize {
		text = norm.NFC.String(strings.Map(func(r rune) rune {
			if r == '\u200b' || r == '\u2060' || r == '\ufeff' {
				return -1
			}
			return r
		}, text))
	}
	return text
}

func trim(text string, where spec.Trim) string {
	switch where {
	case spec.TrimBoth:
		return strings.TrimSpace(text)
	case spec.TrimEnd:
		return strings.TrimRightFunc(text, unicode.IsSpace)
	}
	return text
}
