package server

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// optionScope is an option's own scope, or for a user option or none, the one that the flags ask for.
func (c *call) optionScope(def *options.Def) options.Scope {
	switch {
	case def != nil && def.Scope == options.Pane && !c.Has('p'):
		return options.Window
	case def != nil:
		return def.Scope
	case c.Has('s'):
		return options.Server
	case c.Has('p'):
		return options.Pane
	case c.Has('w') || strings.Contains(c.Name, "window"):
		return options.Window
	}
	return options.Session
}

func (c *call) optionSet(scope options.Scope) (*options.Set, error) {
	switch t := c.target; {
	case scope == options.Server:
		return &c.srv.serverOpts, nil
	case scope == options.Pane && t.p == nil:
		return nil, c.missing("pane")
	case scope == options.Pane:
		return &t.p.opts, nil
	case scope == options.Window && c.Has('g'):
		return &c.srv.windowOpts, nil
	case scope == options.Window && t.link == nil:
		return nil, c.missing("window")
	case scope == options.Window:
		return &t.link.window.opts, nil
	case c.Has('g'):
		return &c.srv.sessionOpts, nil
	case t.s == nil:
		return nil, c.missing("session")
	}
	return &c.target.s.opts, nil
}

func (c *call) findOption(name string) (options.Ref, *options.Set, error) {
	ref, err := c.srv.table.Match(name)
	if err != nil {
		return ref, nil, err
	}
	set, err := c.optionSet(c.optionScope(ref.Def))
	return ref, set, err
}

func (c *call) unlessQuiet(err error) error {
	if c.Has('q') {
		return nil
	}
	return err
}

func setOption(c *call) error {
	name := c.expand(c.Arg(0))
	if c.Has('R') {
		return c.runHook(&event{name: name, about: c.target})
	}
	ref, set, err := c.findOption(name)
	if err != nil {
		return c.unlessQuiet(err)
	}
	if ref.Index != options.Whole && (ref.Def == nil || !ref.Def.Array) {
		return errors.New("not an array: " + name)
	}
	if own := set.Own(ref.Name); own != nil && c.Has('o') && !c.Has('u') {
		if _, has := own.Item(ref.Index); has || ref.Index == options.Whole {
			return c.unlessQuiet(errors.New("already set: " + name))
		}
	}
	if c.Has('U') && c.optionScope(ref.Def) == options.Window && c.target.w != nil {
		for _, p := range c.target.w.panes {
			p.opts.Unset(ref)
		}
	}
	if c.Has('u') || c.Has('U') {
		set.Unset(ref)
	} else if err := set.Assign(options.Change{
		Ref: ref, Text: c.expandIf('F', c.Arg(1)), NoValue: len(c.Args) < 2, Append: c.Has('a'),
		Parse: c.srv.storedCommands, IsShell: c.srv.isShell,
	}); err != nil {
		return err
	}
	c.srv.optionChanged(ref.Name)
	return nil
}

func (s *Server) optionChanged(name string) {
	for _, w := range s.windows {
		switch {
		case name == "automatic-rename" && w.active != nil:
			w.active.changed = true
		case name == "monitor-silence":
			w.watchSilence()
		case name == "pane-border-status" || strings.HasPrefix(name, "pane-scrollbars"):
			w.fit()
		}
	}
	if name == "history-limit" && !s.has(quirk.FixedHistoryLimit) {
		for _, l := range s.allLinks() {
			for _, p := range l.window.panes {
				p.screen.SetHistoryLimit(l.session.opts.Number(name))
			}
		}
	}
	for _, c := range s.clients {
		if name == "key-table" {
			c.keyTable = ""
		}
	}
	s.recalculateSizes(false)
}

func showOptions(c *call) error {
	if len(c.Args) == 0 {
		return c.unlessQuiet(c.showAllOptions())
	}
	name := c.expand(c.Arg(0))
	ref, set, err := c.findOption(name)
	if err != nil && c.Has('q') && c.has(quirk.QuietShowFails) {
		return errSilent
	}
	if err == nil && !c.showOption(set, ref) && ref.Def == nil && !c.has(quirk.UnsetUserOptionSilent) {
		err = errors.New("invalid option: " + name)
	}
	return c.unlessQuiet(err)
}

func (c *call) showAllOptions() error {
	scope := c.optionScope(nil)
	onlyHooks := c.Name == "show-hooks"
	set, err := c.optionSet(scope)
	if err != nil {
		return err
	}
	for _, name := range set.UserNames() {
		if !onlyHooks {
			c.showOption(set, options.Ref{Name: name, Index: options.Whole})
		}
	}
	for _, def := range c.srv.table.Defs {
		inScope := def.Scope == scope || def.Scope == options.Pane && scope == options.Window
		if inScope && (def.IsHook() == onlyHooks || c.Has('H')) {
			c.showOption(set, options.Ref{Name: def.Name, Def: def, Index: options.Whole})
		}
	}
	return nil
}

// showOption reports whether the option is set.
func (c *call) showOption(set *options.Set, ref options.Ref) bool {
	v := set.Own(ref.Name)
	mark := ""
	if v == nil && c.Has('A') {
		v = set.Get(ref.Name)
		mark = "*"
	}
	show := func(index int, text string) {
		name := ref.Name
		if index != options.Whole {
			name = fmt.Sprintf("%s[%d]", name, index)
		}
		if c.Has('v') {
			c.print(text)
		} else if ref.Def == nil || ref.Def.Kind <= options.Style {
			c.print(name + mark + " " + c.srv.version.Quote(text))
		} else {
			c.print(name + mark + " " + text)
		}
	}
	switch {
	case v == nil:
		return false
	case ref.Def == nil || !ref.Def.Array:
		show(ref.Index, v.Text)
	case ref.Index != options.Whole:
		show(ref.Index, pick(v.Items, func(item options.Item) bool { return item.Index == ref.Index }).Text)
	case len(v.Items) > 0:
		for _, item := range v.Items {
			show(item.Index, item.Text)
		}
	case c.Has('v'):
	case len(c.Args) == 0:
		c.print(ref.Name + mark)
	default:
		c.print(ref.Name)
	}
	return true
}
