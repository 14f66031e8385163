package world

import "github.com/tmuxsim/tmuxsim/internal/rig/lineup"

// Engines are real engines, which stand in a sandbox's bin folder instead of
// the fakes. They journal what they can see, at least each `submitted`.
type Engines interface {
	// Accepts returns a Skip for an `engine` line that asks for what only a fake can do.
	Accepts(lineup.Line) error
	// CanLaunch returns a Skip for an engine that is not installed.
	CanLaunch(engine string) error
	// Sees reports whether events of a kind are journaled. A scenario that asks about another is skipped.
	Sees(kind string) bool
}
