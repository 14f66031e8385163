package script

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// A line is one line of a script, split as testscript will split it.
type line struct {
	// text is all of it.
	text string
	// words keep their quotes.
	words []string
	// conditions is how many of the words are [conditions].
	conditions int
	// command and args are the words after those, and after any `!`.
	command string
	args    []string
	// bare is the line without its comment, and with a quote in the place of what is in quotes.
	bare string
	// comment is the rest of the line from its #.
	comment string
}

// parseLine also refuses what testscript would silently read as something else.
func parseLine(text string) (line, error) {
	l := line{text: text}
	start := -1
	quoted := false
	if startsWithAny(strings.TrimSpace(text), "--", "–", "—") {
		return l, errors.New("a file starts with `-- NAME --` at the left edge, in plain dashes and spaces")
	} else if strings.HasPrefix(text, "```") {
		return l, errors.New("leave out the Markdown fence")
	}
	var bare strings.Builder // the line without what is in single quotes
	for i, c := range text + " " {
		ends := !quoted && (c == ' ' || c == '\t' || c == '#')
		if c == '#' && ends && (start >= 0 || l.words != nil && i+1 < len(text) && text[i+1] != ' ' && text[i+1] != '\t') {
			return l, errors.New(
				"an unquoted # starts a comment; put the word in single quotes, as in '#{pane_id}', or spaces around the #")
		}
		if ends && start >= 0 {
			l.words = append(l.words, text[start:i])
			start = -1
		} else if !ends && start < 0 {
			start = i
		}
		if c == '#' && ends {
			l.comment = text[i:]
			break
		}
		quoted = quoted != (c == '\'')
		if !quoted {
			bare.WriteRune(c)
		}
	}
	if quoted {
		return l, errors.New("a single quote is never closed; inside quotes, write one as ''")
	}
	rest := l.words
	for len(rest) > 0 && strings.HasPrefix(rest[0], "[") && strings.HasSuffix(rest[0], "]") {
		rest = rest[1:]
		l.conditions++
	}
	if len(rest) > 1 && rest[0] == "!" {
		rest = rest[1:]
	}
	if len(rest) > 0 {
		if !strings.Contains(rest[0], "$") {
			rest[0] = strings.ToLower(rest[0])
		}
		l.command = rest[0]
		l.args = rest[1:]
	}
	l.bare = bare.String()
	return l, checkBare(l.bare)
}

func checkBare(bare string) error {
	open := false
	for word := range strings.SplitSeq(strings.ReplaceAll(bare, "\t", " "), " ") {
		dropped := ""
		os.Expand(word, func(name string) string {
			if name != "" && strings.Contains("0123456789*@?!-", name[:1]) {
				dropped = name[:1]
			}
			return ""
		})
		_, value, _ := strings.Cut(word, "=")
		odd := strings.Count(word, `"`)%2 == 1
		switch {
		case dropped != "":
			return fmt.Errorf("an unquoted $%s expands to nothing; put the word in single quotes", dropped)
		case startsWithAny(word, "“", "‘", "„") || startsWithAny(value, "“", "‘", "„"):
			return errors.New("curly quotes are not quotes in a scenario; use straight single ones")
		case strings.ContainsRune(word, '\u00a0'):
			return errors.New("a no-break space does not part words; use a plain one, or put it in single quotes")
		case startsWithAny(word, "–", "—") && len(word) > len("—"):
			return errors.New("a long dash is not --")
		case open && odd:
			return errors.New("double quotes do not join words in a scenario; use single ones")
		}
		open = open || odd
	}
	return nil
}

func startsWithAny(word string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}

// instrumented returns the line for testscript. A condition of ours on either
// side of the line's own tells when the line is reached, and when it is run.
func (l line) instrumented(number int) string {
	if l.words == nil {
		return ""
	}
	words := []string{fmt.Sprintf("[%s%d]", reached, number)}
	for _, condition := range l.words[:l.conditions] {
		// testscript's own need the flags of go test.
		words = append(words, strings.NewReplacer("[short]", "[go:short]", "!short]", "!go:short]", "[net]", "[go:net]",
			"!net]", "!go:net]").Replace(strings.ToLower(condition)))
		if strings.Contains(condition, ":") {
			words[len(words)-1] = condition
		}
	}
	rest := l.words[l.conditions:]
	text := strings.Join(slices.Concat(words, []string{"[" + running + "]"}, rest), " ")
	if l.command == "exec" && rest[0] == "!" && len(l.args) > 0 {
		// To testscript, a program that cannot be started has failed as expected.
		return strings.Join(append(words, runnable, l.args[0]), " ") + "\n" + text
	}
	return text
}

// uses lists the variables that testscript will fill in.
func (l line) uses() []string {
	var names []string
	for part := range strings.SplitSeq(l.bare, "'") {
		os.Expand(part, func(name string) string {
			names = append(names, strings.TrimSuffix(name, "@R"))
			return ""
		})
	}
	return names
}

// assigns returns the variable that one of the line's words sets.
func (l line) assigns(word string) (name string, sets bool) {
	name, _, sets = strings.Cut(strings.TrimPrefix(word, "'"), "=")
	return name, sets && l.command == "env"
}

// checkExpansion finds the line at which variables could take a script past MaxSize. It has to
// look ahead, because testscript fills a line in before it asks about its conditions.
func checkExpansion(lines []line, env []string) (number int, err error) {
	sizes := map[string]int{}
	total := 0
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		sizes[name] = len(value)
	}
	for i, l := range lines {
		grown := map[string]int{}
		for _, word := range l.words {
			size := 0
			literal := os.Expand(word, func(name string) string {
				if name, escaped := strings.CutSuffix(name, "@R"); escaped {
					size += 2 * sizes[name]
				} else {
					size += sizes[name]
				}
				return ""
			})
			size += len(literal)
			if name, sets := l.assigns(word); sets {
				grown[name] = max(size-len(name+"="), sizes[name]) // the line may not run
			}
			total += size
			if total > MaxSize {
				return i + 1, fmt.Errorf("with its variables filled in, the script is past the limit of %d bytes", MaxSize)
			}
		}
		maps.Copy(sizes, grown)
	}
	return 0, nil
}
