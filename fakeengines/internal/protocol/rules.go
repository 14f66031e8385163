package protocol

import (
	"regexp"
	"slices"
	"strings"
)

// rules are permission rules such as Bash, Bash(git commit:*) and mcp__board.
type rules struct {
	allow []string
	ask   []string
	deny  []string
	// prefixes says that a rule's pattern need only begin the command, as in run_shell_command(git).
	prefixes bool
}

// splitRules reads a flag's value, in which commas and spaces outside brackets part the rules.
func splitRules(values []string) (list []string) {
	for _, value := range values {
		depth := 0
		list = append(list, strings.FieldsFunc(value, func(r rune) bool {
			switch r {
			case '(':
				depth++
			case ')':
				depth--
			}
			return depth == 0 && (r == ',' || r == ' ')
		})...)
	}
	return list
}

// decide judges a call whose tool goes by any of these names. A command line is allowed only if each of its parts is.
func (r rules) decide(c *Call, names ...string) Decision {
	parts := []string{c.Text}
	if c.IsShell() {
		parts = splitCommands(c.Text)
	}
	covers := func(list []string) func(string) bool {
		return func(part string) bool {
			return slices.ContainsFunc(list, func(rule string) bool { return r.covers(rule, names, part) })
		}
	}
	switch {
	case slices.ContainsFunc(parts, covers(r.deny)):
		return Deny
	case slices.ContainsFunc(parts, covers(r.ask)):
		return Ask
	case slices.ContainsFunc(parts, func(part string) bool { return !covers(r.allow)(part) }):
		return Undecided
	}
	return Allow
}

func (r rules) covers(rule string, names []string, part string) bool {
	tool, pattern, narrowed := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	if !slices.ContainsFunc(names, func(name string) bool { return glob(tool, name) }) {
		return false
	}
	for _, wildcard := range []string{":*", " *"} {
		if prefix, is := strings.CutSuffix(pattern, wildcard); is {
			return glob(prefix, part) || glob(prefix+" *", part)
		}
	}
	return !narrowed || glob(pattern, part) || r.prefixes && glob(pattern+" *", part)
}

// glob matches the whole of text with a pattern in which * stands for anything.
func glob(pattern, text string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == text
	}
	matched, _ := regexp.MatchString(`(?s)^`+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+`$`, text)
	return matched
}

// splitCommands cuts a command line where another command begins: at an operator, or at a substitution.
func splitCommands(line string) (parts []string) {
	var quote byte
	start := 0
	cut := func(at int) {
		if part := strings.Trim(line[start:at], " \t\")"); part != "" {
			parts = append(parts, strings.TrimSpace(line[start:at]))
		}
		start = at + 1
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == quote:
			quote = 0
		case quote == '\'':
		case c == '\\':
			i++
		case c == '`' || c == '(' && i > 0 && line[i-1] == '$':
			cut(i)
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case c == '&' && i > 0 && line[i-1] == '>': // as in 2>&1
		case strings.IndexByte(";&|\n", c) >= 0:
			cut(i)
		}
	}
	cut(len(line))
	if parts == nil {
		return []string{line}
	}
	return parts
}
