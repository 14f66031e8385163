// Package options holds tmux's options and hooks: their table, and the sets of
// values that the server, sessions, windows and panes inherit from one another.
package options

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Scope is the kind of thing that an option belongs to.
type Scope uint8

// The scopes. A pane's option can be set on its window too.
const (
	Server Scope = iota
	Session
	Window
	Pane
)

// A Kind is the type of an option's value, or of each item of an array.
type Kind uint8

// The kinds. A hook is an array of commands.
const (
	String Kind = iota
	Style
	Number
	Key
	Colour
	Flag
	Choice
	Command
)

// A Def describes an option of one release.
type Def struct {
	Name      string
	Scope     Scope
	Kind      Kind
	Choices   string // with spaces between
	Min       int    // of a number
	Max       int    // of a number
	Array     bool
	Separator string // what divides an array's items, or joins an appended string

	initial Value // its default
}

// IsHook reports whether the option is a hook.
func (d *Def) IsHook() bool { return d.Array && d.Kind == Command }

// A Value is an option's value, in the form that is printed. It is never changed once set.
type Value struct {
	Def   *Def // nil for a user option
	Text  string
	Items []Item // of an array, by index
}

// An Item is an element of an array.
type Item struct {
	Index    int
	Text     string
	Commands lang.List
}

// Item finds an element of an array.
func (v *Value) Item(index int) (at int, ok bool) {
	return slices.BinarySearchFunc(v.Items, index, func(item Item, index int) int { return item.Index - index })
}

// A Table is the options of one release. All its servers share it.
type Table struct {
	Version lang.Version
	Defs    []*Def // in the order of show-options
	byName  map[string]*Def
}

var tables [lang.Latest + 1]struct {
	sync.Once
	Table
}

// For returns a release's table.
func For(v lang.Version) *Table {
	t := &tables[v]
	t.Do(func() {
		t.Table = Table{Version: v, Defs: defsOf(v), byName: map[string]*Def{}}
		for _, d := range t.Defs {
			t.byName[d.Name] = d
			if american := strings.Replace(d.Name, "colour", "color", 1); slices.Contains(respelled, american) {
				t.byName[american] = d
			}
		}
	})
	return &t.Table
}

var respelled = []string{"display-panes-color", "display-panes-active-color", "clock-mode-color", "cursor-color",
	"prompt-cursor-color", "pane-colors"}

// Def finds an option by its exact name, or returns nil.
func (t *Table) Def(name string) *Def { return t.byName[name] }

// A Ref names an option, or one item of it.
type Ref struct {
	Name  string
	Def   *Def // nil for a user option
	Index int  // or Whole
}

// Whole is the Index of a Ref to no one item.
const Whole = -1

// SplitIndex divides "name[3]" into its parts.
func SplitIndex(text string) (name string, index int, ok bool) {
	name, rest, indexed := strings.Cut(text, "[")
	if !indexed {
		return name, Whole, name != ""
	}
	digits, closed := strings.CutSuffix(rest, "]")
	n, err := strconv.ParseUint(digits, 10, 31)
	return name, int(n), closed && err == nil
}

// Match resolves what a user wrote: a name or a unique prefix, perhaps with an index.
func (t *Table) Match(text string) (Ref, error) {
	name, index, ok := SplitIndex(text)
	if ok && strings.HasPrefix(name, "@") {
		return Ref{Name: name, Index: index}, nil
	}
	found := t.byName[name]
	if found == nil && ok {
		for _, d := range t.Defs {
			if strings.HasPrefix(d.Name, name) {
				if found != nil {
					return Ref{}, errors.New("ambiguous option: " + text)
				}
				found = d
			}
		}
	}
	if found == nil || !ok {
		return Ref{}, errors.New("invalid option: " + text)
	}
	return Ref{Name: found.Name, Def: found, Index: index}, nil
}

// A Set is the options of one thing. A set with no parent is global, and has every default.
type Set struct {
	Parent *Set
	table  *Table
	scope  Scope
	values map[string]*Value
}

// Global makes the global set of a scope.
func (t *Table) Global(scope Scope) Set { return Set{table: t, scope: scope} }

// Child makes an empty set that inherits from s.
func (s *Set) Child() Set { return Set{Parent: s, table: s.table, scope: s.scope} }

// Own returns the value that is set here and not inherited, or nil.
func (s *Set) Own(name string) *Value {
	if v := s.values[name]; v != nil || s.Parent != nil {
		return v
	}
	if d := s.table.byName[name]; d != nil && min(d.Scope, Window) == s.scope {
		return &d.initial
	}
	return nil
}

// Get returns the value that is in force, or nil.
func (s *Set) Get(name string) *Value {
	for ; s != nil; s = s.Parent {
		if v := s.Own(name); v != nil {
			return v
		}
	}
	return nil
}

// Text is an option's value, or "" if this release lacks the option.
func (s *Set) Text(name string) string {
	if v := s.Get(name); v != nil {
		return v.Text
	}
	return ""
}

// On reports whether a flag or a choice is "on".
func (s *Set) On(name string) bool { return s.Text(name) == "on" }

// Number is a number option's value.
func (s *Set) Number(name string) int {
	n, _ := strconv.Atoi(s.Text(name))
	return n
}

// Items is an array option's elements.
func (s *Set) Items(name string) []Item {
	if v := s.Get(name); v != nil {
		return v.Items
	}
	return nil
}

// UserNames lists the user options that are set here, in order.
func (s *Set) UserNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.values)), func(name string) bool { return name[0] != '@' })
}

// Put sets an option to a value that needs no checking.
func (s *Set) Put(name, text string) { s.store(name, &Value{Def: s.table.byName[name], Text: text}) }

func (s *Set) store(name string, v *Value) {
	if s.values == nil {
		s.values = map[string]*Value{}
	}
	s.values[name] = v
}

// Unset removes an option, or one item of it. A global option returns to its default.
func (s *Set) Unset(ref Ref) {
	if old := s.Own(ref.Name); ref.Index == Whole {
		delete(s.values, ref.Name)
	} else if old != nil {
		items := slices.DeleteFunc(slices.Clone(old.Items), func(item Item) bool { return item.Index == ref.Index })
		s.store(ref.Name, &Value{Def: ref.Def, Items: items})
	}
}
