// Package style reads tmux's colours and styles.
package style

import (
	"math"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Style is how text is drawn, and where it goes in a status line.
type Style struct {
	Fg        Colour
	Bg        Colour
	Underline Colour
	Fill      Colour
	Attr      screen.Attr
	Align     string // left, centre, right, absolute-centre or ""
	List      string // on, focus, left-marker, right-marker or ""
	Range     string // such as "left" or "window|3"
	Default   string // push, pop or set: what becomes of the default style
	Width     int    // of a scrollbar
	Pad       int    // beside a scrollbar
}

// Term is the style of a cell.
func (s Style) Term() screen.Style {
	return screen.Style{Fg: s.Fg.Color, Bg: s.Bg.Color, UnderlineColor: s.Underline.Color, Attr: s.Attr}
}

// Apply changes the style by a list such as "fg=red,bold", in which "default"
// means base. It changes nothing if any of the list is invalid.
func (s *Style) Apply(list string, base Style) bool {
	changed := *s
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ' ' || r == ',' || r == '\n' }) {
		if !changed.apply(strings.ToLower(word), base) {
			return false
		}
	}
	*s = changed
	return true
}

func (s *Style) apply(word string, base Style) bool {
	switch word {
	case "default":
		s.Fg = base.Fg
		s.Bg = base.Bg
		s.Underline = base.Underline
		s.Attr = base.Attr
	case "push-default", "pop-default", "set-default":
		s.Default = strings.TrimSuffix(word, "-default")
	case "none":
		s.Attr = 0
	case "nolist":
		s.List = ""
	case "norange":
		s.Range = ""
	case "noalign":
		s.Align = ""
	case "ignore", "noignore", "noattr", "nodefault", "nonone":
	default:
		if key, value, ok := strings.Cut(word, "="); ok {
			return s.set(key, value, base)
		}
		names, off := strings.CutPrefix(word, "no")
		attr, ok := attributes(names)
		s.Attr |= attr
		if off {
			s.Attr &^= attr
		}
		return ok
	}
	return true
}

func (s *Style) set(key, value string, base Style) bool {
	colour := func(field *Colour, fallback Colour) (ok bool) {
		*field, ok = ParseColour(value)
		if *field == (Colour{}) {
			*field = fallback
		}
		return ok
	}
	var err error
	switch key {
	case "fg":
		return colour(&s.Fg, base.Fg)
	case "bg":
		return colour(&s.Bg, base.Bg)
	case "us":
		return colour(&s.Underline, base.Underline)
	case "fill":
		return colour(&s.Fill, Colour{})
	case "align":
		s.Align = value
		return slices.Contains([]string{"left", "centre", "right", "absolute-centre"}, value)
	case "list":
		s.List = value
		return slices.Contains([]string{"on", "focus", "left-marker", "right-marker"}, value)
	case "range":
		s.Range = value
		return validRange(value)
	case "width":
		s.Width, err = libc.Number(value, 0, math.MaxInt32)
	case "pad":
		s.Pad, err = libc.Number(value, 0, math.MaxInt32)
	default:
		return false
	}
	return err == nil
}

func validRange(value string) bool {
	kind, argument, given := strings.Cut(value, "|")
	sigil, numbered := map[string]string{"window": "", "pane": "%", "session": "$"}[kind]
	switch {
	case numbered:
		digits, ok := strings.CutPrefix(argument, sigil)
		_, err := libc.Number(digits, 0, math.MaxInt32)
		return ok && err == nil
	case kind == "left" || kind == "right":
		return !given
	case kind == "user" || given:
		return argument != ""
	}
	return value != ""
}

// attributeNames is in the order of term's attributes.
var attributeNames = []string{"bold", "dim", "italics", "underscore", "blink", "reverse", "hidden", "strikethrough",
	"double-underscore", "curly-underscore", "dotted-underscore", "dashed-underscore", "overline"}

func attributes(names string) (attr screen.Attr, ok bool) {
	for name := range strings.SplitSeq(names, "|") {
		if name == "bright" {
			name = "bold"
		}
		if at := slices.Index(attributeNames, name); at >= 0 {
			attr |= screen.Bold << at
		} else if name != "acs" {
			return 0, false
		}
	}
	return attr, true
}
