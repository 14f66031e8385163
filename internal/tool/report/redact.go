package report

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/envfile"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// minSecret is the length from which a value is hidden wherever it appears.
// A shorter one is hidden only where it is assigned, or "1" could never be shown.
const minSecret = 6

// secretName matches the variables of tmuxsim's own environment, which agents inherit, that look like secrets.
var secretName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)key|token|secret|pass|credential|auth|cookie`)
})

// assignment matches NAME=VALUE inside a shell line or a message, and captures the name and the value.
var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b([A-Z][A-Z0-9_]*)=('[^'\n]*'|"[^"\n]*"|[^\s'"]+)`)
})

var scriptWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:'[^']*'|\S)+`) })

// isPublic reports whether a variable is one of those that the journal, too, shows as they are.
func isPublic(name string) bool {
	return name == "PATH" || name == "TERM" || strings.HasPrefix(name, "TMUX")
}

// A redactor learns the values of a run's environment variables, and then hides them.
type redactor struct{ secrets []secret }

type secret struct {
	value       []byte
	withoutGaps []byte
}

func (r *redactor) learn(name, value string) {
	isPath := strings.HasPrefix(value, "/") && !secretName().MatchString(name)
	known := slices.ContainsFunc(r.secrets, func(s secret) bool { return string(s.value) == value })
	if len(value) >= minSecret && !isPublic(name) && !isPath && !known {
		shown, _ := withoutGaps([]byte(value))
		r.secrets = append(r.secrets, secret{[]byte(value), shown})
	}
}

// learnFromFiles reads each of a scenario's embedded files that could be an env file.
func (r *redactor) learnFromFiles(scenario []byte) {
	text, err := textfile.Clean("", scenario)
	if err != nil {
		return // it could not have run either
	}
	for _, file := range txtar.Parse(text).Files {
		variables, _ := envfile.Parse(file.Name, file.Data)
		for name, value := range variables {
			r.learn(name, value)
		}
	}
}

// take learns a variable's value, and returns what to show in its place.
func (r *redactor) take(name, value string) string {
	r.learn(name, value)
	if isPublic(name) || value == "" {
		return value
	}
	return "***"
}

func (r *redactor) takeFromText(text string) string {
	return assignment().ReplaceAllStringFunc(text, func(match string) string {
		name, value, _ := strings.Cut(match, "=")
		r.learn(name, strings.Trim(value, `'"`))
		if isPublic(name) {
			return match
		}
		return name + "=***"
	})
}

// takeFromArgs knows the ways in which scripts, tmux and env(1) are given variables.
func (r *redactor) takeFromArgs(argv []string) []string {
	out := slices.Clone(argv)
	inEnv := false
	inSetenv := false
	for i, arg := range argv {
		name, value, assigns := strings.Cut(strings.TrimPrefix(arg, "--env="), "=")
		flagged := strings.HasPrefix(arg, "--env=") || i > 0 && (argv[i-1] == "--env" || argv[i-1] == "-e")
		switch last := i+1 == len(argv) || argv[i+1] == ";"; {
		case assigns && (flagged || inEnv):
			out[i] = strings.TrimSuffix(arg, value) + r.take(name, value)
		case inSetenv && last && !strings.HasPrefix(argv[i-1], "-") && !isSetenv(argv[i-1]):
			out[i] = r.take(argv[i-1], arg)
		default:
			out[i] = r.takeFromText(arg)
		}
		inEnv = arg == "env" || strings.HasSuffix(arg, "/env") || inEnv && (assigns || strings.HasPrefix(arg, "-"))
		inSetenv = isSetenv(arg) || inSetenv && arg != ";"
	}
	return out
}

// takeFromLine is takeFromArgs for a line of a script.
func (r *redactor) takeFromLine(line string) string {
	words := scriptWord().FindAllString(line, -1)
	unquoted := make([]string, len(words))
	for i, word := range words {
		unquoted[i] = strings.ReplaceAll(word, "'", "")
	}
	for i, word := range r.takeFromArgs(unquoted) {
		if word != unquoted[i] {
			words[i] = word
		}
	}
	return r.takeFromText(strings.Join(words, " "))
}

func isSetenv(arg string) bool { return arg == "setenv" || strings.HasPrefix(arg, "set-env") }

// hide overwrites the secrets in data. The length stays, so that screens keep their layout.
func (r *redactor) hide(data []byte) []byte {
	if len(r.secrets) == 0 {
		return data
	}
	shown, places := withoutGaps(data)
	for _, s := range r.secrets {
		data = bytes.ReplaceAll(data, s.value, bytes.Repeat([]byte("*"), len(s.value)))
		want := s.withoutGaps
		for rest := shown; len(want) >= minSecret && bytes.Contains(rest, want); {
			_, rest, _ = bytes.Cut(rest, want)
			end := len(shown) - len(rest)
			for _, at := range places[end-len(want) : end] {
				data[at] = '*'
			}
		}
	}
	return data
}

// withoutGaps leaves out what a screen can put inside a secret: a line's end, a box's edge,
// a change of style or a move of the cursor. It also returns where each remaining byte was.
func withoutGaps(data []byte) (shown []byte, places []int) {
	for at := 0; at < len(data); {
		char, size := utf8.DecodeRune(data[at:])
		if sequence, ok := bytes.CutPrefix(data[at:], []byte("\x1b[")); ok {
			size = 3 + bytes.IndexFunc(sequence, func(final rune) bool { return final >= '@' })
		} else if !unicode.IsSpace(char) && !strings.ContainsRune("|│┃", char) {
			for i := at; i < at+size; i++ {
				shown = append(shown, data[i])
				places = append(places, i)
			}
		}
		at += size
	}
	return shown, places
}

func (r *redactor) hideText(text string) string { return string(r.hide([]byte(text))) }

// redact returns a copy of a run without the values that it gave to environment
// variables, and without the secrets of environ.
func redact(run Run, environ []string) Run {
	var r redactor
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); secretName().MatchString(name) {
			r.learn(name, value)
		}
	}
	r.learnFromFiles(run.Scenario)
	run.Events = slices.Clone(run.Events)
	for i := range run.Events {
		e := &run.Events[i]
		if e.Kind == journal.Step {
			e.Argv = []string{r.takeFromLine(strings.Join(e.Argv, " "))}
		} else {
			e.Argv = r.takeFromArgs(e.Argv)
		}
		for name, value := range e.Env {
			if secretName().MatchString(name) {
				r.learn(name, value)
			}
		}
	}
	run.Name, run.Message = r.takeFromLine(run.Name), r.takeFromText(run.Message)

	slices.SortFunc(r.secrets,
		func(a, b secret) int { return cmp.Or(len(b.value)-len(a.value), bytes.Compare(a.value, b.value)) })
	run.Name, run.Detail, run.Message = r.hideText(run.Name), r.hideText(run.Detail), r.hideText(run.Message)
	for i := range run.Events {
		e := &run.Events[i]
		e.Text, e.Reason, e.Fault = r.hideText(e.Text), r.hideText(e.Reason), r.hideText(e.Fault)
		for j := range e.Argv {
			e.Argv[j] = r.hideText(e.Argv[j])
		}
	}
	run.Terminals = slices.Clone(run.Terminals)
	for i := range run.Terminals {
		run.Terminals[i].Changes = r.hideOutput(run.Terminals[i].Changes)
	}
	return run
}

// hideOutput also finds a secret that is split between two writes.
func (r *redactor) hideOutput(changes []journal.Change) []journal.Change {
	var all []byte
	for _, c := range changes {
		all = append(all, c.Output...)
	}
	all = r.hide(all)
	changes = slices.Clone(changes)
	for i, c := range changes {
		changes[i].Output, all = all[:len(c.Output)], all[len(c.Output):]
	}
	return changes
}
