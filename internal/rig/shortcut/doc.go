// Package shortcut makes a plain call to a sandbox's fake tmux before the rest of the program has started.
//
// Starting every package of the one binary costs more than a whole call to real tmux. Go initialises next
// the first package, by import path, whose imports are done. Nearly all costly ones wait for unicode, which
// sorts last, so this one runs before them as long as it imports neither strings, bytes nor fmt.
//
// It acts only where the shim would change nothing, and leaves any other call to it.
package shortcut

// Paths within a sandbox.
const (
	// Permit is a link to the folder of sockets. It exists while calls need no more than a line in the Journal.
	Permit  = "libexec/shortcut"
	Journal = "journal.jsonl"
)

// SandboxVariable names the sandbox in the environment.
const SandboxVariable = "TMUXSIM_SANDBOX"
