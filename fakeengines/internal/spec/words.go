package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// Each of these must be one of a list.
type (
	// A Key is a key's name, or one character.
	Key string
	// A Verb is something that the interpreter can do.
	Verb string
	// A Moment is a point in an engine's life.
	Moment string
	// A DialogName names a gate or another dialog.
	DialogName string
	// Digits says what an option's number does.
	Digits string
	// Trim says where white space is removed.
	Trim string
	// A Climb says how far up a fact is looked for.
	Climb string
	// BusyInput says what becomes of a prompt sent during a turn.
	BusyInput string
	// A Protocol names the Go code that keeps a real engine's record.
	Protocol string
)

// The values of the words with fixed lists.
const (
	DigitsConfirm Digits = "confirm"
	DigitsSelect  Digits = "select"

	TrimBoth Trim = "both"
	TrimEnd  Trim = "end"

	ToRepository Climb = "repository"
	ToRoot       Climb = "root"

	BusyQueue   BusyInput = "queue"
	BusyVisible BusyInput = "visible"
	BusySteer   BusyInput = "steer"
	BusyUnsent  BusyInput = "unsent"
	BusyDiscard BusyInput = "discard"
)

// Words lists the values of the type.
func (Digits) Words() []string {
	return []string{string(DigitsConfirm), string(DigitsSelect), "ignore"}
}

// Words lists the values of the type.
func (Trim) Words() []string { return []string{string(TrimBoth), string(TrimEnd), "none"} }

// Words lists the values of the type.
func (Climb) Words() []string { return []string{string(ToRepository), string(ToRoot)} }

// Words lists the values of the type.
func (BusyInput) Words() []string {
	return []string{string(BusyQueue), string(BusyVisible), string(BusySteer), string(BusyUnsent), string(BusyDiscard)}
}

// Words lists the values of the type.
func (Protocol) Words() []string { return protocol.Names() }

// respell checks a word against a list, and gives it the list's letter case.
func respell[Word ~string](what string, word *Word, known []string) error {
	if !slices.Contains(known, string(*word)) {
		if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, string(*word)) }); i >= 0 {
			*word = Word(known[i])
		}
	}
	return OneOf(what, string(*word), known)
}

// OneOf checks a word against a list.
func OneOf(what, word string, known []string) error {
	if slices.Contains(known, word) {
		return nil
	}
	return fmt.Errorf("unknown %s %.80q%s", what, word, suggest.Hint(word, known))
}

// A Pattern is a regular expression.
type Pattern struct {
	Regexp *regexp.Regexp `yaml:"-"`
}

// UnmarshalText compiles the pattern.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	p.Regexp, err = regexp.Compile(string(text))
	return err
}

// IsRegexp implements yamlfile.Regexp.
func (Pattern) IsRegexp() {}

// A Style is the words of a style tag, without its brackets.
type Style struct {
	words string
	SGR   layout.Style `yaml:"-"`
}

// UnmarshalText keeps the words until the named styles are known.
func (s *Style) UnmarshalText(text []byte) error {
	*s = Style{words: string(text)}
	return nil
}
