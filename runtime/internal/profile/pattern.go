package profile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Pattern is a regular expression. One that was not given matches nothing.
type Pattern struct{ re *regexp.Regexp }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	p.re, err = regexp.Compile(string(text))
	return err
}

// IsRegexp implements yamlfile.Regexp.
func (Pattern) IsRegexp() {}

// Match reports whether the pattern is found in text.
func (p Pattern) Match(text string) bool { return p.re != nil && p.re.MatchString(text) }

// String returns the pattern in backquotes.
func (p Pattern) String() string { return "`" + p.re.String() + "`" }

// Given reports whether the profile has this pattern.
func (p Pattern) Given() bool { return p.re != nil }

// allows is Match for an optional condition.
func (p Pattern) allows(text string) bool { return p.re == nil || p.re.MatchString(text) }

// group returns what a named group matched, in the pattern's last match.
func (p Pattern) group(text, name string) string {
	matches := p.re.FindAllStringSubmatch(text, -1)
	if at := p.re.SubexpIndex(name); at >= 0 && matches != nil {
		return strings.TrimSpace(matches[len(matches)-1][at])
	}
	return ""
}

// span returns where the pattern first matches.
func (p Pattern) span(text string) (start, end int, ok bool) {
	if p.re == nil {
		return 0, 0, false
	}
	at := p.re.FindStringIndex(text)
	if at == nil {
		return 0, 0, false
	}
	return at[0], at[1], true
}

// The states that a screen can show.
const (
	Starting = "starting"
	Gate     = "gate"
	Ready    = "ready"
	Draft    = "draft"
	Busy     = "busy"
	Approval = "approval"
	Question = "question"
	Blocked  = "blocked"
)

// UnknownGate names a dialog that the profile does not describe.
const UnknownGate = "unknown"

// A Class is a state, with the name of the gate or the cause of the block: gate:trust, blocked:login.
type Class struct {
	State string
	Name  string
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Class) UnmarshalText(text []byte) error {
	c.State, c.Name, _ = strings.Cut(strings.ToLower(string(text)), ":")
	known := []string{Starting, Gate, Ready, Draft, Busy, Approval, Question, Blocked}
	switch named := c.State == Gate || c.State == Blocked; {
	case !slices.Contains(known, c.State):
		return fmt.Errorf("unknown state %q%s", c.State, suggest.Hint(c.State, known))
	case named != (c.Name != ""):
		return fmt.Errorf("%q: gate and blocked take a name, as in gate:trust, and other states take none", text)
	}
	return nil
}

// String returns the class as a profile writes it.
func (c Class) String() string { return strings.TrimSuffix(c.State+":"+c.Name, ":") }
