package world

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
