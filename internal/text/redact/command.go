package redact

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/text/envfile"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// Args returns a command's words without the values that it gives to variables, and learns those that look secret.
// It knows tmux's spellings, the runtime's, env(1)'s and a shell's, also inside a word that is itself a command.
func (r *Redactor) Args(argv []string) []string { return reader{Redactor: r}.args(argv) }

// RunnableArgs is Args for a command that is to be run again. It keeps a plain shell variable
// whose name does not look secret.
func (r *Redactor) RunnableArgs(argv []string) []string {
	return reader{Redactor: r, reach: givenToPanes}.args(argv)
}

// SecretArgs is Args for a reader who wants to see what was assigned. It hides only secrets.
func (r *Redactor) SecretArgs(argv []string) []string {
	return reader{Redactor: r, reach: onlySecrets}.args(argv)
}

// LearnText learns the secrets that any text, such as a prompt, names as such.
func (r *Redactor) LearnText(text string) { reader{Redactor: r}.prose(text) }

// Line is Args for a line of a scenario. Text then hides the line wherever a message quotes it.
func (r *Redactor) Line(line string) string {
	hidden := reader{Redactor: r}.line(line, scenarioToken())
	if hidden != line {
		r.mutex.Lock()
		if r.lines == nil {
			r.lines = map[string]string{}
		}
		r.lines[line] = hidden
		r.mutex.Unlock()
	}
	return r.hideValues(hidden)
}

func (r *Redactor) quotedLines(text string) string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	longestFirst := slices.SortedFunc(maps.Keys(r.lines), func(a, b string) int { return len(b) - len(a) })
	for _, line := range longestFirst {
		text = strings.ReplaceAll(text, line, r.lines[line])
	}
	return text
}

// A reader finds the assignments in commands.
type reader struct {
	*Redactor
	reach reach
}

// A reach says which assignments lose their values, besides those that look secret.
type reach int

const (
	everyAssignment reach = iota
	givenToPanes          // by a flag of tmux's or the runtime's, or by set-environment
	onlySecrets
)

const quotedPart = `'[^']*'|"(?:\\.|[^"\\])*"|\\.`

var (
	// shellToken matches a word with its quotes, or what ends a command.
	shellToken = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)(?:` + quotedPart + `|[^\s;&|()])+|[;&|()\n]`)
	})
	// scenarioToken matches a word with its quotes. Brackets and bars are text there, as in agent=(a|b).
	scenarioToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)(?:` + quotedPart + `|\S)+`) })
	// namedInProse matches an assignment in any text, if its name is in capitals.
	namedInProse = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b([A-Z][A-Z0-9_]*)=('[^'\n]+'|"[^"\n]+"|[^\s'"]+)`)
	})
	keyAlone = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + keyStart + `[\w-]+$`) })
)

var (
	// startsPrograms holds the starts of the tmux commands whose operands are command lines.
	startsPrograms = []string{"new", "split", "respawn", "run", "if", "popup", "display-popup", "pipe", "bind", "set-hook"}
	// takesVariables are the commands whose operands may be NAME=VALUE.
	takesVariables = []string{"env", "export", "sudo"}
)

func (r reader) args(argv []string) []string {
	hidden := r.command(argv)
	for i, word := range hidden {
		hidden[i] = r.hideValues(word)
	}
	return hidden
}

// line reads text as commands, and writes again only the words that changed.
func (r reader) line(text string, token *regexp.Regexp) string {
	spans := token.FindAllStringIndex(text, -1)
	plain := make([]string, len(spans))
	for i, at := range spans {
		plain[i] = unquote(text[at[0]:at[1]])
	}
	var out strings.Builder
	copied := 0
	for i, word := range r.command(plain) {
		if word != plain[i] {
			out.WriteString(text[copied:spans[i][0]])
			out.WriteString(words.Line(word))
			copied = spans[i][1]
		}
	}
	return out.String() + text[copied:]
}

func unquote(word string) string {
	if parts, _, err := words.Split(word); err == nil && len(parts) == 1 {
		return parts[0]
	}
	return word
}

// command reads words, which may be several commands with separators between them.
func (r reader) command(argv []string) []string {
	var hidden []string
	for len(argv) > 0 {
		end := slices.IndexFunc(argv, endsCommand)
		if end < 0 {
			return append(hidden, r.simple(argv)...)
		}
		// tmux lets the semicolon end the last word.
		last, separator := argv[end][:len(argv[end])-1], argv[end][len(argv[end])-1:]
		if last == "" {
			hidden = append(append(hidden, r.simple(argv[:end])...), separator)
		} else {
			hidden = append(hidden, r.simple(append(slices.Clone(argv[:end]), last))...)
			hidden[len(hidden)-1] += separator
		}
		argv = argv[end+1:]
	}
	return hidden
}

func endsCommand(word string) bool {
	return strings.HasSuffix(word, ";") || len(word) == 1 && strings.Contains("&|()\n", word)
}

// simple reads one command.
func (r reader) simple(argv []string) []string {
	hidden := slices.Clone(argv)
	inVariables := true // a command may begin with some
	runsLines := false
	previous := ""
	for i, word := range argv {
		name, _, assigns := strings.Cut(word, "=")
		flag, attached := cutVariableFlag(word)
		before, leftover := cutVariableFlag(previous)
		switch {
		case isSetenv(word):
			return append(hidden[:i+1], r.setenv(argv[i+1:])...)
		case flag != "" && attached != "":
			hidden[i] = flag + r.assignment(attached, true)
		case before != "" && leftover == "" && assigns:
			hidden[i] = r.assignment(word, true)
		case assigns && inVariables && envfile.IsName(name):
			hidden[i] = r.assignment(word, r.reach == everyAssignment)
		case assigns && envfile.IsName(name) && name == strings.ToUpper(name) && LooksSecret(name) && !takesLine(previous):
			hidden[i] = r.assignment(word, true)
		case assigns && isSecretFlag(name):
			hidden[i] = r.assignment(word, true)
		case isSecretFlag(previous) && !strings.HasPrefix(word, "-"):
			hidden[i] = r.value(previous, word, true)
		case isLine(word, runsLines || takesLine(previous)):
			hidden[i] = r.line(word, shellToken())
		default:
			hidden[i] = r.prose(word)
		}
		runsLines = runsLines || hasStart(word, startsPrograms)
		inVariables = slices.Contains(takesVariables, path.Base(word)) ||
			inVariables && (assigns || strings.HasPrefix(word, "-") || previous == "-u")
		previous = word
	}
	return hidden
}

// cutVariableFlag splits --env=A=B, -eA=B and -deA=B into the flag and the assignment, which may be the next word.
func cutVariableFlag(word string) (flag, assignment string) {
	for _, long := range []string{"--env", "-env"} {
		if rest, ok := strings.CutPrefix(word, long+"="); ok {
			return long + "=", rest
		} else if word == long {
			return long, ""
		}
	}
	// The flags that tmux lets stand before an e, because they take no argument.
	const switches = "ABCDEIPSXZabdfhkv"
	rest, isFlag := strings.CutPrefix(word, "-")
	rest, hasE := strings.CutPrefix(strings.TrimLeft(rest, switches), "e")
	if !isFlag || !hasE || rest != "" && !strings.Contains(rest, "=") {
		return "", ""
	}
	return strings.TrimSuffix(word, rest), rest
}

func isSetenv(word string) bool {
	return word == "setenv" || strings.HasPrefix(word, "set-e") && strings.HasPrefix("set-environment", word)
}

func isSecretFlag(word string) bool {
	return strings.HasPrefix(word, "--") && !strings.Contains(word, "=") && LooksSecret(word)
}

// takesLine reports whether the word after this flag is a shell line.
func takesLine(flag string) bool {
	return flag == "--on-exit" || len(flag) <= len("-lic") && strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "c")
}

// isLine reports whether a word is a command line: because one is expected there, or by its own first word.
func isLine(word string, expected bool) bool {
	first, _, several := strings.Cut(word, " ")
	return several && len(shellToken().FindAllStringIndex(word, 2)) > 1 &&
		(expected || first == "export" || first == "tmux" || isSetenv(first))
}

func hasStart(word string, starts []string) bool {
	return !strings.Contains(word, " ") &&
		slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
}

// setenv reads the words after set-environment: flags, a name and a value.
func (r reader) setenv(argv []string) []string {
	hidden := slices.Clone(argv)
	at := 0
	for at < len(argv) && strings.HasPrefix(argv[at], "-") {
		if strings.HasSuffix(argv[at], "t") && strings.Trim(argv[at], "-Fghrut") == "" {
			at++ // the target
		}
		at++
	}
	if at+1 < len(argv) {
		hidden[at+1] = r.value(argv[at], argv[at+1], true)
	}
	return hidden
}

func (r reader) assignment(word string, always bool) string {
	name, value, _ := strings.Cut(word, "=")
	return name + "=" + r.value(name, value, always)
}

// value learns what a name is given, and returns what to show in its place.
func (r reader) value(name, value string, always bool) string {
	if value == "" || value == Mask || isReference(value) || isPublic(name) {
		return value
	}
	r.LearnEnv([]string{name + "=" + value})
	if always && r.reach != onlySecrets || LooksSecret(name) {
		return Mask
	}
	return value
}

func isReference(value string) bool {
	return strings.HasPrefix(value, "$") && envfile.IsName(strings.Trim(value, "${}"))
}

// prose leaves a word as it is, but for what it gives to a name that looks secret.
func (r reader) prose(word string) string {
	if r.reach == givenToPanes && keyAlone().MatchString(word) {
		return Mask // a saved command is passed around, so a doubt is enough
	}
	r.learnEmbedded(word)
	if !strings.Contains(word, "=") {
		return word
	}
	return namedInProse().ReplaceAllStringFunc(word, func(found string) string {
		name, value, _ := strings.Cut(found, "=")
		if bare := strings.Trim(value, `'"`); r.value(name, bare, false) != bare {
			return name + "=" + Mask
		}
		return found
	})
}
