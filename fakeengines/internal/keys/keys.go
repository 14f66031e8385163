// Package keys turns terminal input into keys, typed text and pastes, however its reads were split.
package keys

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// The names of the two inputs that carry text.
const (
	Text  = "Text"
	Paste = "Paste"
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// A Key is one input, named as tmux names it.
type Key struct {
	Name string
	Text string // for Text and Paste
}

type sequence struct {
	bytes string
	name  string
}

var sequences = [...]sequence{
	{"\r", "Enter"}, {"\t", "Tab"}, {"\x7f", "BSpace"}, {"\b", "BSpace"}, {"\x1b", "Escape"}, {"\x1b\r", "M-Enter"},
	{"\x1b[A", "Up"}, {"\x1b[B", "Down"}, {"\x1b[C", "Right"}, {"\x1b[D", "Left"}, {"\x1b[H", "Home"}, {"\x1b[F", "End"},
	{"\x1bOA", "Up"}, {"\x1bOB", "Down"}, {"\x1bOC", "Right"}, {"\x1bOD", "Left"}, {"\x1bOH", "Home"}, {"\x1bOF", "End"},
	{"\x1b[1~", "Home"}, {"\x1b[4~", "End"}, {"\x1b[3~", "DC"}, {"\x1b[Z", "BTab"},
	{"\x1b[13u", "Enter"}, {"\x1b[27u", "Escape"}, {"\x1b[13;2u", "S-Enter"}, {"\x1b[27;2;13~", "S-Enter"},
}

// Names lists the keys that have a name. Any other key is called by its one character.
func Names() []string {
	names := []string{Text, Paste, "Space"}
	for _, s := range sequences {
		names = append(names, s.name)
	}
	for c := byte(1); c <= 26; c++ {
		names = append(names, name([]byte{c}))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// name is empty for what no key sends, such as a terminal's reply to a query.
func name(b []byte) string {
	for _, s := range sequences {
		if s.bytes == string(b) {
			return s.name
		}
	}
	if len(b) == 1 && 1 <= b[0] && b[0] <= 26 {
		return "C-" + string(rune('a'+b[0]-1))
	}
	return ""
}

// A Decoder holds input that is not yet a whole key.
type Decoder struct {
	pending []byte
	pasting bool
	scanned int  // how much of an open paste is known not to hold its end
	escaped bool // the last input was a lone ESC that Escape gave up on
}

// Write adds input.
func (d *Decoder) Write(p []byte) {
	// However late the rest of a paste's marker comes, it is still a paste.
	if d.escaped && bytes.HasPrefix(p, []byte(pasteStart[1:])) {
		d.pending = append(d.pending, '\x1b')
	}
	d.escaped = false
	d.pending = append(d.pending, p...)
}

// Pasting reports whether a paste has begun and not ended.
func (d *Decoder) Pasting() bool { return d.pasting }

// InSequence reports whether the next input may continue a paste or an escape sequence.
func (d *Decoder) InSequence() bool {
	return d.pasting || d.escaped || len(d.pending) > 0 && d.pending[0] == '\x1b'
}

// More reports whether any input is held.
func (d *Decoder) More() bool { return len(d.pending) > 0 }

// Ambiguous reports whether the input is a lone ESC: the Escape key, or the start of a sequence.
func (d *Decoder) Ambiguous() bool { return !d.pasting && string(d.pending) == "\x1b" }

// Escape takes an ambiguous ESC as the Escape key.
func (d *Decoder) Escape() Key {
	d.pending = nil
	d.escaped = true
	return Key{Name: "Escape"}
}

// Next returns the next whole key.
func (d *Decoder) Next() (Key, bool) {
	for !d.pasting {
		n := length(d.pending)
		if n == 0 {
			return Key{}, false
		}
		b := d.pending[:n]
		d.pending = d.pending[n:]
		if isText(b[0]) {
			return Key{Text, strings.ToValidUTF8(string(b), "\ufffd")}, true
		}
		if name := name(b); name != "" {
			return Key{Name: name}, true
		}
		d.pasting = string(b) == pasteStart
	}
	i := bytes.Index(d.pending[d.scanned:], []byte(pasteEnd))
	if i < 0 {
		d.scanned = max(0, len(d.pending)-len(pasteEnd))
		return Key{}, false
	}
	text := string(d.pending[:d.scanned+i])
	*d = Decoder{pending: d.pending[len(text)+len(pasteEnd):]}
	return Key{Paste, strings.ToValidUTF8(text, "\ufffd")}, true
}

func isText(c byte) bool { return c >= ' ' && c != 0x7f }

// length is the size of the first key or run of text in b, or 0 if more must come.
func length(b []byte) int {
	switch {
	case len(b) == 0:
		return 0
	case b[0] == '\x1b':
		return EscapeLength(b)
	case !isText(b[0]):
		return 1
	}
	if n := slices.IndexFunc(b, func(c byte) bool { return !isText(c) }); n >= 0 {
		return n
	}
	for i := len(b) - 1; i >= max(0, len(b)-utf8.UTFMax); i-- {
		if utf8.RuneStart(b[i]) && !utf8.FullRune(b[i:]) {
			return i
		}
	}
	return len(b)
}

// EscapeLength is the size of the sequence that b starts with, or 0 if it is not complete.
// ESC before an ordinary character stands alone, as it does when two keys are read together.
func EscapeLength[T string | []byte](b T) int {
	if len(b) < 2 {
		return 0
	}
	switch b[1] {
	case '\r':
		return 2
	case '[', 'O':
		for i := 2; i < len(b); i++ {
			if b[i] < ' ' || b[i] > '~' {
				return i
			}
			if b[i] >= '@' {
				return i + 1
			}
		}
		return 0
	}
	return 1
}
