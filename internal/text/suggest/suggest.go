// Package suggest helps with a misspelt word.
package suggest

import (
	"fmt"
	"strings"
)

// longestList is the most known words that a hint lists when none is close.
const longestList = 24

// Hint returns text to append to an error about word: the nearest known word,
// or else the known words. It starts with a space, or is empty.
func Hint(word string, known []string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	if len(known) == 0 || len(known) > longestList {
		return ""
	}
	return " (known: " + strings.Join(known, ", ") + ")"
}

// Nearest returns the known word that word is most likely a slip for, if any.
func Nearest(word string, known []string) string {
	word = strings.ToLower(word)
	nearest := ""
	limit := min(3, 1+len(word)/4) + 1
	for _, candidate := range known {
		if len(word) > len(candidate)+limit {
			continue
		}
		if d := distance(word, strings.ToLower(candidate)); d < limit {
			nearest = candidate
			limit = d
		}
	}
	return nearest
}

// distance counts the insertions, deletions, changes and swaps between a and b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			d[i][j] = min(d[i-1][j]+1, d[i][j-1]+1, d[i-1][j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
