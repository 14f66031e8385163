package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

const (
	secretName     = `[\w-]*(?i:key|token|secret|passw(?:or)?d|credential|auth|cookie)[\w-]*`
	shortestSecret = 6
	leftOut        = "REDACTED"
)

// secrets are the values of the variables whose names say that they are secret, longest first.
type secrets []string

func secretsOf(env []string) (s secrets) {
	isSecret := regexp.MustCompile(secretName)
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); len(value) >= shortestSecret && isSecret.MatchString(name) &&
			!strings.HasPrefix(value, "/") {
			s = append(s, value)
		}
	}
	slices.SortFunc(s, func(a, b string) int { return len(b) - len(a) })
	return s
}

// hide removes the secrets, and anything shaped like a key or a password.
func (s secrets) hide(text string) string {
	for _, value := range s {
		text = strings.ReplaceAll(text, value, leftOut)
	}
	text = hideAfter(`Bearer |://[^\s:/]+:`, `[^\s'"@]{4,}`, text)
	return hideAfter(`\b`, `(?:sk-|gh[pousr]_|github_pat_|xox[a-z]-|AIza|AKIA)[\w-]{8,}`, text)
}

// hideInLine also removes what a shell line gives to a variable or flag with a secret's name.
func (s secrets) hideInLine(line string) string {
	const quoted = `'[^']*'|"[^"]*"`
	const part = `(?:` + quoted + `|[^\s'"])`
	line = hideAfter(secretName+`=`, part+`+`, s.hide(line))
	return hideAfter(`(?:^|\s)--`+secretName+` +`, `(?:`+quoted+`|[^\s'"-])`+part+`*`, line)
}

// line writes a command as a line of a scenario, with no secrets.
func (s secrets) line(argv []string) string {
	isFlag := regexp.MustCompile(`^--` + secretName + `$`)
	runsLine := regexp.MustCompile(`^-\w*c$`)
	hidden := make([]string, len(argv))
	previous := ""
	for i, word := range argv {
		switch {
		case isFlag.MatchString(previous) && !strings.HasPrefix(word, "-"):
			hidden[i] = leftOut
		case runsLine.MatchString(previous):
			hidden[i] = s.hideInLine(word)
		default:
			hidden[i] = s.hideInLine(hideAfter(`^`+secretName+`=`, `(?s:.+)`, word))
		}
		previous = word
	}
	return words.Line(hidden...)
}

func hideAfter(lead, value, text string) string {
	return regexp.MustCompile("("+lead+")"+value).ReplaceAllString(text, "${1}"+leftOut)
}
