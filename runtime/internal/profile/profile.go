// Package profile describes how to launch an engine, and reads its state from its screen.
package profile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

// A Profile is one YAML file. docs/profiles.md explains each key.
type Profile struct {
	Name       string     `yaml:"name"`
	Programs   []string   `yaml:"programs"`
	Launch     Launch     `yaml:"launch"`
	Inputs     []Input    `yaml:"inputs"`
	Transcript Transcript `yaml:"transcript"`
	States     []Rule     `yaml:"states"`
	Menu       MenuStyle  `yaml:"menu"`
	Dialogs    []Dialog   `yaml:"dialogs"`
	Otherwise  Class      `yaml:"otherwise"`
	Paste      Paste      `yaml:"paste"`
	Keys       Keys       `yaml:"keys"`
	// Guess says that the profile knows nothing of the program's screens.
	Guess bool `yaml:"guess"`
}

// Launch holds command lines. {name}, {uuid}, {id} and {prompt} are filled in.
type Launch struct {
	Command         []string `yaml:"command"`
	Resume          []string `yaml:"resume"`
	OneShot         []string `yaml:"one-shot"`
	ResumeArgs      []string `yaml:"resume-args"`      // added to a caller's own command
	SkipPermissions []string `yaml:"skip-permissions"` // added to any of them
}

// An Input is one layout of the box that the user types in.
type Input struct {
	Top         Pattern `yaml:"top"`
	Marker      Pattern `yaml:"marker"` // starts the first row of text
	Indent      Pattern `yaml:"indent"` // starts the other rows
	Edge        Pattern `yaml:"edge"`   // ends each row
	Bottom      Pattern `yaml:"bottom"` // without it, the input is a prompt on the last line
	Until       Pattern `yaml:"until"`  // lets such a prompt's draft run over any rows but these
	LabelRows   int     `yaml:"label-rows"`
	Placeholder Pattern `yaml:"placeholder"`
	// Clip ignores what stands to the right of the bottom row's match.
	Clip bool `yaml:"clip"`
	// HoldsCursor says that the box is live only while the cursor is in it.
	HoldsCursor bool `yaml:"holds-cursor"`
	// Guards go before the profile's own, for the release that has this layout.
	Guards []Guard `yaml:"guards"`
}

// Transcript tells the entries above the input apart by their first rows.
type Transcript struct {
	Entry  Pattern `yaml:"entry"`
	Prompt Pattern `yaml:"prompt"`
	Reply  Pattern `yaml:"reply"`
}

// A Rule gives a state when all of its patterns match.
type Rule struct {
	Is     Class   `yaml:"is"`
	Title  Pattern `yaml:"title"`
	Footer Pattern `yaml:"footer"` // the rows under the input
	Entry  Pattern `yaml:"entry"`  // the last entry above it
	Above  Pattern `yaml:"above"`  // the last few rows above it, whatever entries they belong to
	Styled Pattern `yaml:"styled"` // only the dim or coloured text of that entry
	Marker Pattern `yaml:"marker"`
	// Faded needs the marker to be dim or grey.
	Faded bool `yaml:"faded"`
}

// MenuStyle says how the selected option of a dialog is shown.
type MenuStyle struct {
	Marker Pattern `yaml:"marker"` // matches up to the selected option's label
	Spaced bool    `yaml:"spaced"` // blank rows part the options
	// Row captures options that stand side by side, where only colour marks the selection.
	Row Pattern `yaml:"row"`
}

// A Dialog is a gate, an approval or any other screen that takes the keys.
type Dialog struct {
	Is     Class   `yaml:"is"`
	Option Pattern `yaml:"option"` // one of its labels; without it, the dialog has no menu
	Text   Pattern `yaml:"text"`
	Hint   Pattern `yaml:"hint"` // its last rows
	// AboveInput says that the input box stays drawn under the dialog.
	AboveInput bool          `yaml:"above-input"`
	DeafFor    time.Duration `yaml:"deaf-for"`

	Accept        Pattern `yaml:"accept"`
	Decline       Pattern `yaml:"decline"`
	AlwaysDecline bool    `yaml:"always-decline"`
	Key           string  `yaml:"key"` // accepts a dialog with no menu
}

// Paste says how text gets into the input.
type Paste struct {
	// Bracketed says that the program asks for bracketed paste, and so can take several lines.
	Bracketed bool          `yaml:"bracketed"`
	Chip      Pattern       `yaml:"chip"`       // stands in for a long paste
	AfterChip string        `yaml:"after-chip"` // a key to press once the chip shows
	Settle    time.Duration `yaml:"settle"`     // Enter is not safe until this long after it shows
	Guards    []Guard       `yaml:"guards"`
}

// A Guard keeps text that the engine would act on as plain text.
type Guard struct {
	Match  Pattern `yaml:"match"`
	Prefix string  `yaml:"prefix"`
	Suffix string  `yaml:"suffix"`
	// Space is typed after the text, unless a chip hides its end.
	Space bool `yaml:"space"`
}

// Keys are tmux key names.
type Keys struct {
	Queue string   `yaml:"queue"` // submits behind a running turn
	Clear []string `yaml:"clear"` // removes at least a line of a draft, and is harmless without one
}

// Parse reads a profile. Errors call it name.
func Parse(name string, data []byte) (*Profile, error) {
	p := new(Profile)
	if err := yamlfile.Decode(name, data, p); err != nil {
		return nil, err
	}
	if len(p.Programs) == 0 && len(p.Launch.Command) > 0 {
		p.Programs = p.Launch.Command[:1]
	}
	if p.Keys.Clear == nil {
		p.Keys.Clear = []string{"C-e", "C-u", "BSpace", "DC"}
	}
	if p.Otherwise.State == "" {
		p.Otherwise.State = Starting
	}
	return p, nil
}

// Check implements yamlfile.Checker.
func (p *Profile) Check() error {
	var errs []error
	if p.Name == "" {
		errs = append(errs, errors.New("a profile needs a `name`"))
	}
	if len(p.Inputs) == 0 && !p.Guess {
		errs = append(errs, errors.New("a profile needs `inputs`, or `guess: true`"))
	}
	needsMenu := slices.ContainsFunc(p.Dialogs, func(d Dialog) bool { return d.Option.Given() })
	if needsMenu && !p.Menu.Marker.Given() && !p.Menu.Row.Given() {
		errs = append(errs, yamlfile.At("dialogs", errors.New("a dialog with an `option` needs `menu: {marker: ...}`")))
	}
	return errors.Join(errs...)
}

// Check implements yamlfile.Checker.
func (in *Input) Check() error {
	if !in.Marker.Given() || in.LabelRows < 0 {
		return errors.New("an input needs a `marker`, and no negative `label-rows`")
	}
	return nil
}

// Check implements yamlfile.Checker.
func (r *Rule) Check() error {
	if r.Is.State == "" || *r == (Rule{Is: r.Is}) {
		return errors.New("a state needs `is`, and something to match")
	}
	return nil
}

// Check implements yamlfile.Checker.
func (m *MenuStyle) Check() error {
	if m.Row.Given() && m.Row.re.NumSubexp() != 1 {
		return yamlfile.At("row", errors.New("`row` needs one (group), around the options"))
	}
	return nil
}

// Check implements yamlfile.Checker.
func (d *Dialog) Check() error {
	switch {
	case d.Is.State == "" || !d.Option.Given() && !d.Hint.Given():
		return errors.New("a dialog needs `is`, and an `option` or a `hint`")
	case d.AboveInput && !d.Hint.Given():
		return errors.New("`above-input` needs a `hint`, to tell the dialog from an old one")
	case d.AlwaysDecline && !d.Decline.Given():
		return errors.New("`always-decline` needs a `decline` label")
	case !d.Option.Given() && (d.Accept.Given() || d.Decline.Given()):
		return errors.New("`accept` and `decline` are labels of a menu, which needs an `option`; without one, use `key`")
	}
	return nil
}

// Check implements yamlfile.Checker.
func (g *Guard) Check() error {
	if !g.Match.Given() || g.Prefix+g.Suffix == "" && !g.Space {
		return errors.New("a guard needs a `match`, and a `prefix`, `suffix` or `space`")
	}
	return nil
}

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

// Given reports whether the profile has this pattern.
func (p Pattern) Given() bool { return p.re != nil }

// allows is Match for an optional condition.
func (p Pattern) allows(text string) bool { return p.re == nil || p.re.MatchString(text) }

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
	known := []string{Starting, Gate, Ready, Draft, Busy, Approval, Blocked}
	switch named := c.State == Gate || c.State == Blocked; {
	case !slices.Contains(known, c.State):
		return fmt.Errorf("unknown state %q%s", c.State, suggest.Hint(c.State, known))
	case named != (c.Name != ""):
		return fmt.Errorf("%q: gate and blocked take a name, as in gate:trust, and other states take none", text)
	}
	return nil
}
