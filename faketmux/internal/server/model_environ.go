package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// An environ is one layer of the environment, in order of name.
type environ []variable

// A variable is an entry of an environment, or an extra one of a format.
type variable struct {
	name    string
	value   string
	hidden  bool // formats see it, but programs do not
	removed bool // it hides the same name in the layer below
}

func (e environ) find(name string) (at int, ok bool) {
	return slices.BinarySearchFunc(e, name, func(v variable, name string) int { return strings.Compare(v.name, name) })
}

func (e *environ) put(v variable) {
	if at, ok := e.find(v.name); ok {
		(*e)[at] = v
	} else {
		*e = slices.Insert(*e, at, v)
	}
}

func (e *environ) set(name, value string) { e.put(variable{name: name, value: value}) }

// putAll takes NAME=VALUE entries.
func (e *environ) putAll(entries []string) {
	*e = slices.Grow(*e, len(entries))
	for _, entry := range entries {
		if name, value, ok := strings.Cut(entry, "="); ok {
			e.set(name, value)
		}
	}
}

func (e *environ) unset(name string) {
	if at, ok := e.find(name); ok {
		*e = slices.Delete(*e, at, at+1)
	}
}

func (e *environ) remove(name string) {
	at, ok := e.find(name)
	e.put(variable{name: name, removed: true, hidden: ok && (*e)[at].hidden})
}

func (e environ) export() []string {
	entries := make([]string, 0, len(e))
	for _, v := range e {
		if !v.hidden && !v.removed && v.name != "" {
			entries = append(entries, v.name+"="+v.value)
		}
	}
	return entries
}

// environFor is the environment of a program in a session, which may be nil.
func (s *Server) environFor(in *session, withTerm bool) environ {
	const added = 10
	env := append(make(environ, 0, len(s.env)+added), s.env...)
	id := -1
	if in != nil {
		id = in.id
		for _, v := range in.env {
			if v.removed {
				env.put(variable{name: v.name, removed: true})
			} else {
				env.put(v)
			}
		}
	}
	if withTerm {
		env.set("TERM", s.serverOpts.Text("default-terminal"))
		env.set("TERM_PROGRAM", "tmux")
		env.set("TERM_PROGRAM_VERSION", s.version.String())
		if !s.has(quirk.NoColorTerm) {
			env.set("COLORTERM", "truecolor")
		}
	}
	env.set("TMUX", fmt.Sprintf("%s,%d,%d", s.cfg.Socket, s.cfg.Pid, id))
	return env
}

// updateEnviron copies the variables that update-environment names from a client.
func (s *session) updateEnviron(from *Client) {
	for _, item := range s.opts.Items("update-environment") {
		matches := filter(from.caller.Env, func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return libc.Match(item.Text, name)
		})
		if len(matches) == 0 {
			s.env.remove(item.Text)
		} else if s.srv.has(quirk.FirstVariableUpdated) {
			matches = []string{slices.Min(matches)}
		}
		s.env.putAll(matches)
	}
}

// missing is the error of a session, window or pane that a command turns out to need.
func (c *call) missing(what string) error {
	if name, ok := c.Lookup('t'); ok {
		return fmt.Errorf("no such %s: %s", what, name)
	}
	return errors.New("no current " + what)
}

func (c *call) environ() (*environ, error) {
	switch {
	case c.Has('g'):
		return &c.srv.env, nil
	case c.target.s == nil:
		return nil, c.missing("session")
	}
	return &c.target.s.env, nil
}

func setEnvironment(c *call) error {
	name := c.Arg(0)
	value := c.Arg(1)
	hasValue := len(c.Args) > 1
	env, err := c.environ()
	switch {
	case name == "":
		return errors.New("empty variable name")
	case strings.Contains(name, "="):
		return errors.New("variable name contains =")
	case err != nil:
		return err
	case c.Has('u') && hasValue:
		return errors.New("can't specify a value with -u")
	case c.Has('u'):
		env.unset(name)
	case c.Has('r') && hasValue:
		return errors.New("can't specify a value with -r")
	case c.Has('r'):
		env.remove(name)
	case !hasValue:
		return errors.New("no value specified")
	default:
		env.put(variable{name: name, value: c.expandIf('F', value), hidden: c.Has('h')})
	}
	return nil
}

func showEnvironment(c *call) error {
	env, err := c.environ()
	if _, named := c.Lookup('t'); named && c.target.s == nil {
		return c.missing("session")
	} else if err != nil {
		return err
	}
	shown := *env
	if len(c.Args) > 0 {
		at, ok := env.find(c.Arg(0))
		if !ok {
			return errors.New("unknown variable: " + c.Arg(0))
		}
		shown = shown[at : at+1]
	}
	for _, v := range shown {
		switch {
		case v.hidden != c.Has('h'):
		case v.removed && c.Has('s'):
			c.print("unset " + v.name + ";")
		case v.removed:
			c.print("-" + v.name)
		case c.Has('s'):
			quoted := strings.NewReplacer(`$`, `\$`, "`", "\\`", `"`, `\"`, `\`, `\\`).Replace(v.value)
			c.print(v.name + `="` + quoted + `"; export ` + v.name + ";")
		default:
			c.print(v.name + "=" + v.value)
		}
	}
	return nil
}
