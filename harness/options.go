package harness

import (
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
)

// A Backend says what stands in for tmux and the engines.
type Backend string

// The backends.
const (
	// Memory runs the fake tmux and fake engines in this process, on a seeded virtual clock.
	Memory Backend = "memory"
	// Fake runs them as real processes, on real terminals.
	Fake Backend = "fake"
	// Real runs the fake engines in an installed tmux, on a private socket.
	Real Backend = "real"
)

// DefaultTimeout bounds each operation and assertion, unless Options say otherwise.
const DefaultTimeout = 30 * time.Second

// Options say where a test or scenario runs. The zero value works.
type Options struct {
	// Backend is Fake by default.
	Backend Backend
	// Seed decides every random choice on Memory, and which calls a fault with chance= hits on any backend.
	Seed uint64
	// Tmux is the real tmux, for Real. The default is the one in PATH.
	Tmux string
	// TmuxVersion is the release that the fake tmux imitates. The default is 3.6a.
	TmuxVersion string
	// Timeout bounds each operation and assertion. The default is DefaultTimeout.
	Timeout time.Duration
	// Parallel says that the test is parallel, so its own environment is left
	// alone. It must then start programs with [Harness.Command].
	Parallel bool
	// Executable is a tmuxsim binary to make the shims of. The default is this program.
	Executable string
	// PassThrough names engines that run as they are installed, on your own account. Without it
	// a fake takes an engine's place, and a well-known agent that has none exits with 70.
	PassThrough []string
	// Update rewrites a scenario's embedded files when a cmp finds them out of date.
	Update bool
	// Commands adds commands to the scenario language.
	Commands Commands
}

// Commands are scenario commands by name, as in [testscript.Params]. One reaches its scenario's
// sandbox through [SandboxOf]. Each name is also a condition that holds. A built-in command's name is refused.
type Commands map[string]func(ts *testscript.TestScript, neg bool, args []string)

func (o Options) forRig() rig.Options {
	commands := map[string]func() script.Command{}
	for name, command := range o.Commands {
		commands[name] = func() script.Command { return command }
	}
	return rig.Options{
		Backend:     rig.Backend(o.Backend),
		Seed:        o.Seed,
		Tmux:        o.Tmux,
		TmuxVersion: o.TmuxVersion,
		Timeout:     o.Timeout,
		Executable:  o.Executable,
		Update:      o.Update,
		PassThrough: o.PassThrough,
		Commands:    commands,
	}
}

// only returns the Options of a function that takes them optionally.
func only(t testing.TB, options []Options) Options {
	t.Helper()
	if len(options) > 1 {
		t.Fatal("harness: give at most one Options")
	}
	if len(options) == 0 {
		return Options{}
	}
	return options[0]
}
