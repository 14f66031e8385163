// Package lang is tmux's command language: the client's own flags, the
// syntax of each command, and the scripts that hold them. It does no I/O.
package lang

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Version is a release of tmux. A later release compares greater.
type Version uint8

// The releases that are modelled.
const (
	V32a Version = iota
	V33a
	V34
	V35a
	V36a
	V37c
	Latest = V37c
)

// A dialect is what varies in the language itself between releases.
type dialect struct {
	name          string
	globalUsage   string // the flags without values, as the usage text lists them
	getopt        bool   // a bad flag or count gives the usage line, not a reason
	textBlocks    bool   // { ... } is only a way to quote a string
	valueOptional bool   // a flag at the very end may lack its value
	bareDollar    bool   // $name is escaped only inside double quotes
	quoted        string // bytes that make a printed word need double quotes
}

var dialects = [...]dialect{
	V32a: {
		name:        "3.2a",
		globalUsage: "2CDlNuvV",
		quoted:      " #';${}",
		getopt:      true,
		textBlocks:  true,
	},
	V33a: {name: "3.3a", globalUsage: "2CDlNuvV", quoted: " #';${}%", valueOptional: true},
	V34:  {name: "3.4", globalUsage: "2CDlNuVv", quoted: " #';${}%"},
	V35a: {name: "3.5a", globalUsage: "2CDlNuVv", quoted: " #';${}%", bareDollar: true},
	V36a: {name: "3.6a", globalUsage: "2CDhlNuVv", quoted: " #';${}%", bareDollar: true},
	V37c: {name: "3.7c", globalUsage: "2CDhlNuVv", quoted: " #';${}%", bareDollar: true},
}

func (v Version) String() string { return dialects[v].name }

// Versions names the modelled releases, oldest first.
func Versions() []string {
	names := make([]string, len(dialects))
	for v := range dialects {
		names[v] = dialects[v].name
	}
	return names
}

// ParseVersion finds a release by its name, such as "3.5a".
func ParseVersion(name string) (Version, error) {
	for v := range dialects {
		if dialects[v].name == name {
			return Version(v), nil
		}
	}
	return 0, fmt.Errorf("unknown tmux version %q (have %s)", name, strings.Join(Versions(), ", "))
}

// Many is the Max of a command that takes any number of operands.
const Many = -1

// A Spec is the syntax of one command.
type Spec struct {
	Name  string
	Alias string
	Flags string // as for getopt: "t:" takes a value, and "l::" may
	Min   int    // operands
	Max   int    // operands, or Many
	Usage string
}

// Specs yields the commands of a release, in the order of list-commands.
func (v Version) Specs() iter.Seq[*Spec] { return slices.Values(v.specs()) }

// Find resolves a command's name, its alias or a unique prefix of its name.
func (v Version) Find(word string) (*Spec, error) {
	var matches []*Spec
	for _, s := range v.specs() {
		if s.Name == word || s.Alias == word && word != "" {
			return s, nil
		}
		if strings.HasPrefix(s.Name, word) {
			matches = append(matches, s)
		}
	}
	switch len(matches) {
	case 0:
		return nil, fmt.Errorf("unknown command: %s", word)
	case 1:
		return matches[0], nil
	}
	names := make([]string, len(matches))
	for i, s := range matches {
		names[i] = s.Name
	}
	return nil, fmt.Errorf("ambiguous command: %s, could be: %s", word, strings.Join(names, ", "))
}

// Canonical gives the full name of the command that a word names.
func Canonical(word string) (name string, ok bool) {
	s, err := Latest.Find(word)
	if err != nil {
		return "", false
	}
	return s.Name, true
}

// takesBlock reports whether a command's operand may be written as { commands }.
func (s *Spec) takesBlock(operand int) bool {
	switch s.Name {
	case "bind-key", "choose-buffer", "choose-client", "choose-tree", "command-prompt",
		"confirm-before", "display-menu", "display-panes", "run-shell":
		return true
	case "if-shell", "set-hook", "set-option", "set-window-option":
		return operand > 0
	}
	return false
}

// UsesGetopt reports whether a command's bad flag can be a cmdline.Complaint.
func (v Version) UsesGetopt() bool { return dialects[v].getopt }
