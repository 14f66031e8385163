// Package whole compiles users' regular expressions that must match all of a text.
package whole

import (
	"regexp"
	"regexp/syntax"
)

// Compile returns a regular expression that matches a text only if expression matches all of it.
// A dot matches a newline too.
func Compile(expression string) (*regexp.Regexp, error) {
	parsed, err := syntax.Parse(expression, syntax.Perl|syntax.DotNL)
	if err != nil {
		return nil, err
	}
	// The text as given cannot be put between anchors: an unclosed \Q would quote the second.
	return regexp.Compile(`\A(?:` + parsed.String() + `)\z`)
}

// Matches reports whether expression matches all of a text. One that is invalid matches nothing.
func Matches(expression, text string) bool {
	pattern, err := Compile(expression)
	return err == nil && pattern.MatchString(text)
}
