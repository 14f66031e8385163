package profile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

// Check implements yamlfile.Checker.
func (p *Profile) Check() error {
	if p.Extends != "" {
		return nil // its base has all that is needed
	}
	var errs []error
	if p.Name == "" {
		errs = append(errs, errors.New("a profile needs a `name`"))
	}
	if len(p.Inputs) == 0 && !p.Guess {
		errs = append(errs, errors.New("a profile needs `inputs`, or `guess: true`"))
	}
	needsMenu := slices.ContainsFunc(p.Dialogs, func(d Dialog) bool { return d.Option.Given() })
	if needsMenu && !p.Menu.Marker.Given() && !p.Menu.Row.Given() && !p.Menu.Typed.Asks.Given() {
		errs = append(errs, yamlfile.At("dialogs", errors.New("a dialog with an `option` needs `menu: {marker: ...}`")))
	}
	return errors.Join(errs...)
}

// Check implements yamlfile.Checker.
func (in *Input) Check() error {
	switch {
	case in.BareRows < 0, in.BareRows > 0 && (!in.Bottom.Given() || in.Marker.Given()):
		return errors.New("`bare-rows` is a positive number, and needs a `bottom` and no `marker`")
	case in.BareRows == 0 && !in.Marker.Given() || in.LabelRows < 0:
		return errors.New("an input needs a `marker`, and no negative `label-rows`")
	}
	return nil
}

// Check implements yamlfile.Checker.
func (r *Rule) Check() error {
	if r.Is.State == "" || *r == (Rule{Is: r.Is, UntilUp: r.UntilUp}) {
		return errors.New("a state needs `is`, and something to match")
	}
	return nil
}

// Check implements yamlfile.Checker.
func (r *Record) Check() error {
	if r.Source != "" && conversation.Named(r.Source) == nil {
		hint := suggest.Hint(r.Source, conversation.Names())
		return yamlfile.At("source", fmt.Errorf("unknown source %q%s", r.Source, hint))
	}
	return nil
}

// Check implements yamlfile.Checker.
func (e *Ending) Check() error {
	known := []string{"failed", "interrupted", "rejected", "denied"}
	switch {
	case !slices.Contains(known, e.Is):
		return fmt.Errorf("unknown ending %q%s", e.Is, suggest.Hint(e.Is, known))
	case !e.Entry.Given() && !e.Above.Given():
		return errors.New("an ending needs an `entry` or an `above`")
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
	case d.AfterDecline && d.Key == "":
		return errors.New("`after-decline` needs the `key` that carries the refusal out")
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

// Check implements yamlfile.Checker.
func (p *Paste) Check() error {
	if p.MostLines < 0 || p.MostLines == 1 {
		return yamlfile.At("most-lines", errors.New("`most-lines` must be 2 or more"))
	}
	return nil
}
