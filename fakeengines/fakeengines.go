// Package fakeengines imitates AI coding CLIs on a terminal. One interpreter
// runs them all; each engine, and each version of it, is a YAML file.
//
// A test seldom needs this package: package harness puts the fakes on PATH. Use it to check a fake's file or an
// `engine` line, or to run a fake in memory on a clock of your own, with [Fake.Start].
package fakeengines

import (
	"slices"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/machine"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// A Fake is an engine with its settings. It never changes, so it is safe to share.
type Fake struct {
	program  *machine.Program
	settings *machine.Settings
}

// Parse reads a fake from YAML. It reports every mistake, each with its line and column.
func Parse(filename string, data []byte) (*Fake, error) {
	p, err := machine.Load(spec.File{Name: filename, Data: data}, embedded("base"), builtinFile)
	if err != nil {
		return nil, err
	}
	return &Fake{program: p, settings: p.Defaults()}, nil
}

// A Setting documents one KEY=VALUE word of [Fake.With].
type Setting struct {
	Key     string
	Value   string // the form of the value, such as DURATION
	Help    string
	Group   string // the heading that the reference lists it under
	Trouble bool   // it asks for misbehaviour
}

// Settings lists the keys that [Fake.With] takes.
func Settings() (all []Setting) {
	for _, row := range machine.Table() {
		all = append(all, Setting{Key: row.Key, Value: row.Value, Help: row.Help, Group: row.Group, Trouble: row.Trouble})
	}
	return all
}

// With returns a copy with KEY=VALUE settings applied. They lie on top of any earlier ones.
func (f *Fake) With(settings ...string) (*Fake, error) {
	s, err := f.settings.With(settings...)
	if err != nil {
		return nil, err
	}
	return &Fake{program: f.program, settings: s}, nil
}

// Name is the name of the engine's program.
func (f *Fake) Name() string { return f.program.Name }

// Version is the version that it imitates.
func (f *Fake) Version() string { return f.program.Version }

// Words returns the settings applied so far, in order.
func (f *Fake) Words() []string { return slices.Clone(f.settings.Words) }

// Trouble returns those of the settings that ask for misbehaviour, such as drop-enters=1.
func (f *Fake) Trouble() []string { return f.settings.Trouble() }

// Gates lists the engine's own gates in order, and those that gates= chose, which is nil if it was not given.
func (f *Fake) Gates() (all, chosen []string) {
	return f.program.DialogNames()[:len(f.program.Gates)], f.settings.Gates()
}

// Process says how a driver should arrange the engine's processes: the name that
// it shows, if not its program's, and how many wrappers run above it.
func (f *Fake) Process() (name string, wrappers int) {
	return f.settings.ProcessName, f.settings.Wrappers
}
