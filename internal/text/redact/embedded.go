package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// keyStarts are how the keys of the large providers begin.
var keyStarts = []string{
	"sk-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-",
	"AIza", "AKIA",
}

var keyStart = "(?:" + strings.Join(keyStarts, "|") + ")"

var (
	// credential matches what says of itself that it is a secret: a bearer token, or a provider's key.
	credential = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:: |": ?")Bearer ([^\s'"$\\]+)|\b(` + keyStart + `[\w-]{16,})`)
	})
	// field matches a name with a quoted value, as JSON and TOML have them, also inside other quotes.
	field = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\w-]+)(?:\\*":|\s*=)\s*\\*["']([^\s"'\\]+)\\*["']`)
	})
	// flagInProse matches a long flag with the word after it.
	flagInProse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`--([\w-]+)[ =]([^\s"'$-][^\s"']*)`) })
)

// learnEmbedded learns the secrets inside a word that is no command, such as an engine's settings or a typed line.
func (r *Redactor) learnEmbedded(word string) {
	r.Learn(passwordOf(word))
	for _, found := range findAll(credential(), word, append([]string{"Bearer "}, keyStarts...)...) {
		if hasDigit(found[0]) {
			r.Learn(found[1] + found[2])
		}
	}
	for _, found := range findAll(field(), word, `":`, "=") {
		if isSecretField(found[1]) && !isReference(found[2]) {
			r.Learn(found[2])
		}
	}
	for _, found := range findAll(flagInProse(), word, "--") {
		if isSecretField(found[1]) && hasDigit(found[2]) { // and not "add a --token option"
			r.Learn(found[2])
		}
	}
}

// findAll spares a text the slow search unless it holds one of some marks, as every match does.
func findAll(pattern *regexp.Regexp, text string, marks ...string) [][]string {
	if !slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) }) {
		return nil
	}
	return pattern.FindAllStringSubmatch(text, -1)
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
