// Package envfile reads KEY=VALUE files. Its errors never quote a line, which may hold a secret.
package envfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// maxSize is all that macOS lets a program be given.
const maxSize = 1 << 20

// IsName reports whether a shell can export a variable of that name.
func IsName(name string) bool {
	for i, c := range []byte(name) {
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return name != ""
}

// Parse reads one variable from each line, with comments, an optional `export`
// and optional quotes, which may span lines. Nothing is expanded.
func Parse(name string, data []byte) (map[string]string, error) {
	if len(data) > maxSize {
		return nil, textfile.TooLarge(name, maxSize)
	}
	data, err := textfile.Clean(name, data)
	if err != nil {
		return nil, err
	}
	vars := map[string]string{}
	text := string(data)
	for rest := text; rest != ""; {
		start := len(text) - len(rest)
		rest, err = parseEntry(rest, vars)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, 1+strings.Count(text[:start], "\n"), err)
		}
	}
	return vars, nil
}

func parseEntry(text string, vars map[string]string) (rest string, err error) {
	line, rest, _ := strings.Cut(text, "\n")
	if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
		return rest, nil
	}
	left, raw, found := strings.Cut(line, "=")
	words := strings.Fields(left)
	if len(words) == 2 && strings.EqualFold(words[0], "export") {
		words = words[1:]
	}
	if !found || len(words) != 1 || !IsName(words[0]) {
		return "", errors.New("want NAME=VALUE, where NAME is letters, digits and _")
	}
	switch value := strings.TrimLeft(raw, " \t\u00a0"); {
	case strings.HasPrefix(value, "“"), strings.HasPrefix(value, "‘"):
		return "", errors.New("curly quotes are not quotes here; use straight ones, or put straight ones around them")
	case strings.HasPrefix(value, `"`), strings.HasPrefix(value, "'"):
		vars[words[0]], rest, err = unquote(text[len(line)-len(value):])
	default:
		for _, comment := range []string{" #", "\t#"} {
			raw, _, _ = strings.Cut(raw, comment)
		}
		vars[words[0]] = strings.TrimSpace(raw)
	}
	return rest, err
}

var escapes = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', '"': '"', '\\': '\\', '$': '$'}

// unquote reads the quoted value that text starts with, and the rest of its last line.
func unquote(text string) (value, rest string, err error) {
	var b strings.Builder
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == text[0]:
			after, rest, _ := strings.Cut(text[i+1:], "\n")
			after = strings.TrimSpace(after)
			if after != "" && after[0] != '#' {
				return "", "", errors.New("text after the closing quote")
			}
			return b.String(), rest, nil
		case c == '\\' && text[0] == '"' && i+1 < len(text) && escapes[text[i+1]] != 0:
			i++
			b.WriteByte(escapes[text[i]])
		default:
			b.WriteByte(c)
		}
	}
	return "", "", errors.New("the quote is never closed")
}
