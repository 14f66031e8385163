package spec

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

// A File is YAML, and its name for errors.
type File struct {
	Name string
	Data []byte
}

// An Interpreter is what Load must know of the program that will run a Spec.
type Interpreter struct {
	Variables []string
	Blocks    []string
	Verbs     []string
	Moments   []string
	// Base holds the defaults of every fake.
	Base File
	// Builtin finds the file that `extends` names.
	Builtin func(name string) (File, error)
}

// Load reads and checks a fake. It reports every mistake with its line and column.
func Load(f File, in Interpreter) (*Spec, error) {
	s, err := read(f, in)
	if s == nil || errors.Is(err, yamlfile.ErrLimit) {
		return nil, err
	}
	c := newChecker(s, f, in)
	c.run()
	if err := errors.Join(err, c.err()); err != nil {
		return nil, err
	}
	return s, nil
}

// read returns what it could make of the file, even with an error, unless that is nothing.
func read(f File, in Interpreter) (*Spec, error) {
	s := &Spec{}
	if err := s.overlay(in.Base); err != nil {
		return nil, err
	}
	s.inherited = s.variables()
	err := s.overlay(f)
	if s.Extends == "" {
		if err != nil && s.Name == "" {
			return nil, err
		}
		return s, err
	}
	parent, missing := in.Builtin(s.Extends)
	if missing != nil {
		return nil, errors.Join(err, fmt.Errorf("%s: %w", (&locator{File: f}).find([]any{"extends"}, 0), missing))
	}
	s, err = read(parent, in)
	if err != nil {
		return nil, err
	}
	s.inherited = append(s.inherited, s.variables()...)
	return s, s.overlay(f)
}

// overlay reads a file on top of what s already holds.
func (s *Spec) overlay(f File) error {
	old := *s
	s.Keys = nil
	s.Overrides = nil
	s.Args.Flags = nil
	s.Args.Subcommands = nil
	err := yamlfile.Decode(f.Name, f.Data, s)
	s.Args.Inherit(old.Args)
	s.Keys = slices.Concat(s.Keys, old.Keys)
	s.Overrides = slices.Concat(s.Overrides, old.Overrides)
	for moment := range s.At { // in any letter case, a file's own replaces the inherited one
		if inherited := Moment(strings.ToLower(string(moment))); inherited != moment {
			delete(old.At, inherited)
		}
	}
	s.Facts = merge(old.Facts, s.Facts)
	s.Styles = merge(old.Styles, s.Styles)
	s.At = merge(old.At, s.At)
	s.Dialogs = merge(old.Dialogs, s.Dialogs)
	s.Screens = merge(old.Screens, s.Screens)
	return err
}

func merge[K comparable, V any](old, added map[K]V) map[K]V {
	if old == nil {
		return added
	}
	maps.Copy(old, added)
	return old
}

// Dialog finds a gate, or another dialog, by its name.
func (s *Spec) Dialog(name string) *Dialog {
	if i := slices.IndexFunc(s.Gates, func(g Dialog) bool { return g.Name == name }); i >= 0 {
		return &s.Gates[i]
	}
	if d, ok := s.Dialogs[name]; ok {
		d.Name = name
		return &d
	}
	return nil
}

// DialogNames lists the gates in order, then the other dialogs.
func (s *Spec) DialogNames() (names []string) {
	for i := range s.Gates {
		names = append(names, s.Gates[i].Name)
	}
	return append(names, slices.Sorted(maps.Keys(s.Dialogs))...)
}

func isProgramName(name string) bool {
	return name != "" && !strings.ContainsAny(name, "/@ \t\n\x00") && name[0] != '.' && name[0] != '-'
}
