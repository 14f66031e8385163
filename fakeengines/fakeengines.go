// Package fakeengines imitates AI coding CLIs on a terminal. One interpreter
// runs them all; each engine, and each version of it, is a YAML file.
//
// A [Fake] runs as a real process with [Run], or in memory with [Fake.Start].
package fakeengines

import (
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/machine"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/process"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

type (
	// A Step is what a Machine did: events to journal, then output to print.
	Step = machine.Step
	// A Launch is the command line, environment and terminal that a life begins with.
	Launch = machine.Launch
	// A System is a Machine's files and child processes.
	System = machine.System
	// A Child is an idle child process that a Machine asks for.
	Child = machine.Child
	// A Recorder is told what Run's engine does.
	Recorder = process.Recorder
	// A Setting documents one KEY=VALUE word of With.
	Setting = machine.Setting
	// A Turn is how a Fake answers one prompt.
	Turn = machine.Turn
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
	return &Fake{p, p.Defaults()}, nil
}

// Settings lists the keys that With takes.
func Settings() []Setting { return slices.Clone(machine.Table()) }

// With returns a copy with KEY=VALUE settings applied.
func (f *Fake) With(settings ...string) (*Fake, error) {
	s, err := f.settings.With(settings...)
	if err != nil {
		return nil, err
	}
	return &Fake{f.program, s}, nil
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

// Launched is the `launched` event of a life, for a driver that runs the real engine in the fake's place.
func (f *Fake) Launched(l Launch) journal.Event { return machine.Launched(f.program, f.settings, l) }

// Turn says how the fake answers a prompt.
func (f *Fake) Turn(prompt string) Turn { return f.settings.Turn(prompt) }

// Process says how a driver should arrange the engine's processes: the name that
// it shows, if not its program's, and how many wrappers run above it.
func (f *Fake) Process() (name string, wrappers int) {
	return f.settings.ProcessName, f.settings.Wrappers
}

// Start begins a life of the engine, for a driver that supplies its own clock and terminal.
func (f *Fake) Start(now time.Time, l Launch, sys System) (*Machine, Step) {
	life, first := machine.Start(f.program, f.settings, now, l, sys)
	return &Machine{life}, first
}

// Run is the engine as this process, on this process's terminal, and returns its exit status.
// id names the launch in the journal, and baseEnv is what its `launched` event leaves out.
//
// On SIGUSR2 it handles all pending input and calls Drained. Children and wrappers
// are further copies of this executable, which must call Run in the same way.
func Run(f *Fake, id string, baseEnv []string, r Recorder) int {
	return process.Run(f.program, f.settings, id, baseEnv, r)
}
