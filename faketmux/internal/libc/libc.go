// Package libc has the behaviour of the C library that shows through tmux:
// numbers, patterns, times and error texts.
package libc

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"
)

// The limits of C's integers.
const (
	IntMin = math.MinInt32
	IntMax = math.MaxInt32
)

// The errors of Number, which callers put into their own messages.
var (
	ErrInvalid  = errors.New("invalid")
	ErrTooSmall = errors.New("too small")
	ErrTooLarge = errors.New("too large")
)

const spaces = " \t\n\v\f\r"

// Number reads a decimal number within limits, as strtonum does.
func Number(s string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimLeft(s, spaces))
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, ErrInvalid
	case n < least:
		return 0, ErrTooSmall
	case n > most || err != nil:
		return 0, ErrTooLarge
	}
	return n, nil
}

// Share reads a number, or a percentage of whole.
func Share(s string, most, whole int) (int, error) {
	if s == "" {
		return 0, errors.New("empty")
	}
	digits, isPercent := strings.CutSuffix(s, "%")
	if !isPercent {
		return Number(s, 0, most)
	}
	percent, err := Number(digits, 0, 100)
	return whole * percent / 100, err
}

// Float reads a number as strtod does, for which nothing at all is zero.
func Float(s string) (float64, bool) {
	if s == "" {
		return 0, true
	}
	s = strings.ToLower(strings.TrimLeft(s, spaces))
	if strings.Contains(s, "0x") && !strings.Contains(s, "p") {
		s += "p0"
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, !errors.Is(err, strconv.ErrSyntax) && !strings.Contains(s, "_")
}

// Reason words an error as strerror does.
func Reason(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	text := err.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// Base is the last part of a path, as basename has it.
func Base(path string) string {
	trimmed := strings.TrimRight(path, "/")
	switch {
	case path == "":
		return "."
	case trimmed == "":
		return "/"
	}
	return trimmed[strings.LastIndexByte(trimmed, '/')+1:]
}

// Dir is a path without its last part, as dirname has it. It is not cleaned.
func Dir(path string) string {
	trimmed := strings.TrimRight(path, "/")
	dir := strings.TrimRight(trimmed[:strings.LastIndexByte(trimmed, '/')+1], "/")
	switch {
	case dir != "":
		return dir
	case strings.HasPrefix(path, "/"):
		return "/"
	}
	return "."
}

// Match reports whether a shell pattern matches all of s, as fnmatch does.
func Match(pattern, s string) bool {
	retryPattern := ""
	retryText := ""
	canRetry := false
	for pattern != "" || s != "" {
		if rest, star := strings.CutPrefix(pattern, "*"); star {
			pattern = rest
			retryPattern = rest
			retryText = s
			canRetry = true
			continue
		}
		if r, size := utf8.DecodeRuneInString(s); pattern != "" && s != "" {
			if rest, ok := matchOne(pattern, r); ok {
				pattern = rest
				s = s[size:]
				continue
			}
		}
		if !canRetry || retryText == "" {
			return false
		}
		_, size := utf8.DecodeRuneInString(retryText)
		retryText = retryText[size:]
		pattern = retryPattern
		s = retryText
	}
	return true
}

func matchOne(pattern string, r rune) (rest string, ok bool) {
	switch pattern[0] {
	case '?':
		return pattern[1:], true
	case '[':
		if rest, ok, closed := matchSet(pattern[1:], r); closed {
			return rest, ok
		}
	}
	want, rest := literal(pattern)
	return rest, want == r && pattern != `\`
}

// literal takes one character, which a backslash may quote.
func literal(pattern string) (r rune, rest string) {
	if len(pattern) > 1 && pattern[0] == '\\' {
		pattern = pattern[1:]
	}
	r, size := utf8.DecodeRuneInString(pattern)
	return r, pattern[size:]
}

func matchSet(set string, r rune) (rest string, ok, closed bool) {
	negated := strings.HasPrefix(set, "!") || strings.HasPrefix(set, "^")
	if negated {
		set = set[1:]
	}
	for first := true; set != ""; first = false {
		if set[0] == ']' && !first {
			return set[1:], ok != negated, true
		}
		if name, after, found := strings.Cut(set, ":]"); found && strings.HasPrefix(name, "[:") {
			ok = ok || inClass(name[2:], r)
			set = after
			continue
		}
		var low rune
		low, set = literal(set)
		high := low
		if len(set) > 1 && set[0] == '-' && set[1] != ']' {
			high, set = literal(set[1:])
		}
		ok = ok || low <= r && r <= high
	}
	return "", false, false
}

func inClass(name string, r rune) bool {
	switch name {
	case "alpha":
		return unicode.IsLetter(r)
	case "alnum":
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	case "upper":
		return unicode.IsUpper(r)
	case "lower":
		return unicode.IsLower(r)
	}
	ok, _ := regexp.MatchString("[[:"+name+":]]", string(r))
	return ok
}

// ErrBackReference is the error of a pattern that Go's matcher cannot run.
var ErrBackReference = errors.New("a back-reference in a regular expression")

// Regexp compiles a POSIX extended regular expression.
func Regexp(pattern string, fold bool) (*regexp.Regexp, error) {
	b := []byte("(?s)")
	if fold {
		b = []byte("(?si)")
	}
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '[':
			end := setEnd(pattern, i)
			b = append(b, strings.ReplaceAll(pattern[i:end], `\`, `\\`)...)
			i = end - 1
		case c == '\\' && i+1 < len(pattern):
			i++
			c = pattern[i]
			switch {
			case c >= '1' && c <= '9':
				return nil, ErrBackReference
			case c == '<' || c == '>':
				b = append(b, `\b`...)
			case strings.IndexByte("wWsSbB", c) >= 0:
				b = append(b, '\\', c)
			default:
				b = append(b, regexp.QuoteMeta(pattern[i:i+1])...)
			}
		default:
			b = append(b, c)
		}
	}
	re, err := regexp.Compile(string(b))
	if err == nil {
		re.Longest()
	}
	return re, err
}

// setEnd finds the end of the bracket expression that starts at i.
func setEnd(pattern string, i int) int {
	i++
	if strings.HasPrefix(pattern[i:], "^") {
		i++
	}
	for first := i; i < len(pattern); i++ {
		if n := strings.Index(pattern[i:], ":]"); n > 0 && strings.HasPrefix(pattern[i:], "[:") {
			i += n + 1
		} else if pattern[i] == ']' && i > first {
			return i + 1
		}
	}
	return len(pattern)
}

// VisSafe is strvis with VIS_SAFE and VIS_NOSLASH, but for whole UTF-8 characters, which stay.
// Control bytes that could drive a terminal become text such as ^[, and stray high bytes such as M-a.
func VisSafe(data []byte) []byte {
	safe := make([]byte, 0, len(data))
	for len(data) > 0 {
		c := data[0]
		_, size := utf8.DecodeRune(data)
		switch low := c & 0x7f; {
		case size > 1 || c >= ' ' && c < 0x7f || strings.IndexByte("\a\b\t\n\r", c) >= 0:
			safe = append(safe, data[:size]...)
		case c == 0xa0:
			safe = append(safe, `\240`...)
		case c == low:
			safe = append(safe, '^', low^0x40)
		case low < ' ' || low == 0x7f:
			safe = append(safe, 'M', '^', low^0x40)
		default:
			safe = append(safe, 'M', '-', low)
		}
		data = data[size:]
	}
	return safe
}
