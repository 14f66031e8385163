package lang

import (
	"strings"
	"unicode/utf8"
)

// A Vis chooses what Escape leaves alone or escapes, besides control bytes.
type Vis uint8

// The choices of a Vis.
const (
	KeepSpace     Vis = 1 << iota // tabs and newlines stay
	KeepBackslash                 // a backslash is not doubled
	InQuotes                      // double quotes are escaped too
)

// Escape makes control bytes and invalid UTF-8 visible, with C's escapes or in octal.
func (v Version) Escape(s string, how Vis) string {
	const named, names = "\a\b\t\n\v\f\r\x00", "abtnvfr0"
	var b []byte
	copied := 0
	for i := 0; i < len(s); i++ {
		var escape []byte
		switch c := s[i]; {
		case c == '$':
			if i+1 < len(s) && (isNameStart(s[i+1]) || s[i+1] == '{') && (how&InQuotes != 0 || !dialects[v].bareDollar) {
				escape = []byte{c}
			}
		case c == '\\' && how&KeepBackslash == 0, c == '"' && how&InQuotes != 0:
			escape = []byte{c}
		case c >= ' ' && c < 0x7f, how&KeepSpace != 0 && (c == '\t' || c == '\n'):
		case strings.IndexByte(named, c) >= 0:
			escape = []byte{names[strings.IndexByte(named, c)]}
			if c == 0 && i+1 < len(s) && isOctal(s[i+1]) {
				escape = []byte("000")
			}
		default:
			if _, size := utf8.DecodeRuneInString(s[i:]); size > 1 {
				i += size - 1
			} else {
				escape = []byte{'0' + c>>6, '0' + c>>3&7, '0' + c&7}
			}
		}
		if escape != nil {
			b = append(append(append(b, s[copied:i]...), '\\'), escape...)
			copied = i + 1
		}
	}
	if b == nil {
		return s
	}
	return string(append(b, s[copied:]...))
}

// Quote writes a string as one word of a script.
func (v Version) Quote(s string) string {
	double := strings.ContainsAny(s, dialects[v].quoted)
	single := strings.Contains(s, `"`)
	tilde := ""
	if strings.HasPrefix(s, "~") {
		tilde = `\`
	}
	switch {
	case s == "":
		return "''"
	case len(s) == 1 && s != " " && (double || single):
		return `\` + s
	case double:
		return `"` + tilde + v.Escape(s, InQuotes) + `"`
	case single:
		return "'" + v.Escape(s, 0) + "'"
	}
	return tilde + v.Escape(s, 0)
}

// QuoteAll writes strings as words with spaces between them.
func (v Version) QuoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, s := range texts {
		quoted[i] = v.Quote(s)
	}
	return strings.Join(quoted, " ")
}

func isOctal(c byte) bool     { return c >= '0' && c <= '7' }
func isDigit(c byte) bool     { return c >= '0' && c <= '9' }
func isAlnum(c byte) bool     { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }
func isNameByte(c byte) bool  { return isAlnum(c) || c == '_' }
func isNameStart(c byte) bool { return isNameByte(c) && !isDigit(c) }
