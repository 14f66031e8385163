// Package words splits a line as a shell would, and joins words as a scenario needs them.
package words

import (
	"errors"
	"strings"
)

// Split parts a line at blanks, with '...', "..." and \ for quoting. Nothing is expanded.
// Plain is false if a shell would have done more with the line than split it.
func Split(line string) (words []string, plain bool, err error) {
	var word strings.Builder
	var quote byte
	begun := false
	plain = true
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
			begun = true
		case quote == 0 && (c == ' ' || c == '\t'):
			if begun {
				words = append(words, word.String())
				begun = false
				word.Reset()
			}
		case c == '\\' && quote != '\'' && i+1 < len(line) && strings.IndexByte(`\"' ;$`, line[i+1]) >= 0:
			i++
			word.WriteByte(line[i])
			begun = true
		default:
			special := quote == 0 && strings.IndexByte(";&|<>()*?~\n", c) >= 0 || quote != '\'' && (c == '$' || c == '`')
			word.WriteByte(c)
			begun = true
			plain = plain && !special
		}
	}
	if quote != 0 {
		return nil, false, errors.New("a quote is never closed")
	}
	if begun {
		words = append(words, word.String())
	}
	return words, plain, nil
}

// Line writes words as one line of a scenario. A newline, which no line can hold, becomes ${NL}.
func Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsAny(word, " \t\r\n'#$“”‘’") {
			quoted[i] = "'" + strings.NewReplacer("'", "''", "\n", "'${NL}'").Replace(word) + "'"
			quoted[i] = strings.ReplaceAll(quoted[i], "${NL}''${NL}", "${NL}${NL}")
		}
	}
	return strings.Join(quoted, " ")
}
