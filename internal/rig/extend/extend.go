// Package extend is what the tmuxsim command and the harness share. It lets the
// command add what the harness must not link itself, such as anything that needs net.
package extend

import (
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
)

// Live is the backend that runs the installed engines in an installed tmux. It needs Hooks.Engines.
const Live = "live"

// Hooks are the additions. The zero value adds nothing.
type Hooks struct {
	// Commands make further commands, anew for each scenario. Each name is also a condition that holds.
	Commands map[string]func() func(ts *testscript.TestScript, neg bool, args []string)
	// Engines supplies the engines of each new sandbox on the live backend.
	Engines func(*sandbox.Dir) (Engines, error)
	// Root makes the sandbox a lasting one, in that folder.
	Root string
	// Exclusive says that every later descendant of this process belongs to the sandbox.
	Exclusive bool
	// Files are put in a simulated machine's working directory.
	Files map[string]string
	// Record keeps the engines' output, for a report.
	Record bool
}

// Engines are real engines, which stand in a sandbox's bin folder instead of
// the fakes. They journal what they can see, at least each `submitted`.
type Engines interface {
	// Set is a scenario's `engine` line. It returns a Skip for what only a fake can do.
	Set(name string, settings []string) error
	// CanLaunch returns a Skip for an engine that is not installed.
	CanLaunch(engine string) error
	// Sees reports whether events of a kind are journaled. A scenario that asks about another is skipped.
	Sees(kind string) bool
}

// A Skip says why a scenario cannot run on this backend.
type Skip string

func (s Skip) Error() string { return string(s) }

// A Usage is a mistake in a command's words. No negation excuses it.
type Usage string

func (u Usage) Error() string { return string(u) }
