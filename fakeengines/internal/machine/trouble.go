package machine

import (
	"slices"
	"strings"
)

// calmValues turn a setting off.
var calmValues = []string{"off", "false", "no", "none", "0", "0s"}

// trouble marks a setting that asks for misbehaviour, unless its value turns it off.
func trouble(row Setting) Setting { return troubleUnless(calmValues, row) }

// troubleUnless marks a setting that asks for misbehaviour with any value but these.
func troubleUnless(calm []string, row Setting) Setting {
	row.Trouble = true
	row.calm = calm
	return row
}

// Trouble lists the words that ask for misbehaviour.
func (s *Settings) Trouble() (words []string) {
	for _, word := range s.Words {
		key, value, _ := strings.Cut(word, "=")
		row, err := findSetting(key)
		if err == nil && row.Trouble && !slices.Contains(row.calm, strings.ToLower(value)) {
			words = append(words, word)
		}
	}
	return words
}
