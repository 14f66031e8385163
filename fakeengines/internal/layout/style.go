package layout

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Style is a run of SGR parameters, each after a comma, so that styles nest by concatenation.
type Style string

// The index of each name is its SGR code, or its offset among the colours.
var (
	attributes = [...]string{"plain", "bold", "dim", "italic", "underline", 7: "reverse", 9: "strike"}
	colours    = [...]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", 9: "default"}
)

// ParseStyle reads words such as "bold 153 on #5f5f5f". A word may also be one of named.
func ParseStyle(words string, named map[string]Style) (Style, error) {
	var style Style
	base := 30
	for word := range strings.FieldsSeq(words) {
		if word == "on" {
			base = 40
			continue
		}
		next, ok := named[word]
		if ok && base != 30 && strings.HasPrefix(string(next), ",3") {
			next = ",4" + next[2:]
		}
		if i := slices.Index(attributes[:], word); i >= 0 {
			next = Style("," + strconv.Itoa(i))
			ok = true
		}
		if !ok {
			next, ok = colour(word, base)
		}
		if !ok {
			known := slices.Concat(slices.Sorted(maps.Keys(named)), colours[:], attributes[:])
			return "", fmt.Errorf("unknown style %q%s",
				word, suggest.Hint(word, slices.DeleteFunc(known, func(s string) bool { return s == "" })))
		}
		style += next
		base = 30
	}
	return style, nil
}

func colour(word string, base int) (Style, bool) {
	name, bright := strings.CutPrefix(word, "bright-")
	if i := slices.Index(colours[:], name); i >= 0 {
		if bright {
			i += 60
		}
		return Style("," + strconv.Itoa(base+i)), true
	}
	if hex, ok := strings.CutPrefix(word, "#"); ok && len(hex) == 6 {
		rgb, err := strconv.ParseUint(hex, 16, 24)
		return Style(fmt.Sprintf(",%d;2;%d;%d;%d", base+8, rgb>>16, rgb>>8&0xff, rgb&0xff)), err == nil
	}
	n, err := strconv.ParseUint(word, 10, 8)
	return Style(fmt.Sprintf(",%d;5;%d", base+8, n)), err == nil
}

// A value can carry styles and the cursor as marks. They are bytes that UTF-8
// never uses, so no text can be mistaken for one.
const (
	styleStart = "\xfd"
	styleEnd   = "\xfe"
	// Cursor marks the cursor's place in a value.
	Cursor = "\xff"
)

// Styled marks text so that it is drawn in a style when it is part of a value.
func Styled(style Style, text string) string {
	if style == "" || text == "" {
		return text
	}
	return styleStart + string(style) + styleEnd + text + styleStart + styleEnd
}

// mostParameters leaves room for one more colour within what terminals take in one sequence.
const mostParameters = 10

func appendStyle(out []byte, style Style) []byte {
	out = append(out, "\x1b[0"...)
	count := 0
	for _, c := range []byte(style) {
		switch {
		case c == ',' && count > mostParameters:
			out = append(out, "m\x1b["...)
			count = 0
		case c == ',' || c == ';':
			out = append(out, ';')
			count++
		default:
			out = append(out, c)
		}
	}
	return append(out, 'm')
}

// Unstyled removes the styles from printed text.
func Unstyled(text string) string {
	var plain strings.Builder
	for {
		before, after, styled := strings.Cut(text, "\x1b[")
		plain.WriteString(before)
		if !styled {
			return plain.String()
		}
		text = strings.TrimPrefix(strings.TrimLeft(after, "0123456789;"), "m")
	}
}
