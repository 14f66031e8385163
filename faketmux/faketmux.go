// Package faketmux is a stand-in for tmux. Main is the program itself, with a
// real server, socket and terminals. docs/tmux-support.md says what it supports.
package faketmux

import (
	"cmp"
	"fmt"
	"os"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/client"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/daemon"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/wire"
)

// DefaultVersion is the release that is imitated unless another is asked for.
const DefaultVersion = "3.6a"

// Versions names the releases that can be imitated, oldest first.
func Versions() []string { return lang.Versions() }

// Config chooses how the fake behaves. The zero value works.
type Config struct {
	// Version is one of Versions, or "" for DefaultVersion.
	Version string
	// TempDir takes the place of /tmp as the home of sockets when TMUX_TMPDIR
	// is not set, which keeps the fake away from where real tmux looks.
	TempDir string
	// Unsupported is called once for each call that the fake cannot answer as
	// tmux would, in whichever process meets it. The arguments lack argv[0].
	Unsupported func(argv []string, reason string)
}

func (cfg Config) version() (lang.Version, error) {
	return lang.ParseVersion(cmp.Or(cfg.Version, DefaultVersion))
}

// IsServer reports whether this process was started as a server, in which case
// it must go straight to Main.
func IsServer() bool { return os.Getenv(wire.ServerVariable) != "" }

// Main is the whole tmux program, given os.Args, and returns its exit status.
// It starts a server by running this executable again with the same arguments.
// It may be called from an init function.
func Main(cfg Config, args []string) int {
	version, err := cfg.version()
	if err != nil {
		fmt.Fprintln(os.Stderr, "tmuxsim:", err)
		return 2
	}
	tempDir := cmp.Or(cfg.TempDir, "/tmp")
	serve := func(handover string) int {
		return daemon.Run(daemon.Config{
			Version: version, Args: args[1:], TempDir: tempDir, Handover: handover, Unsupported: cfg.Unsupported,
		})
	}
	if handover := os.Getenv(wire.ServerVariable); handover != "" {
		os.Unsetenv(wire.ServerVariable)
		return serve(handover)
	}
	return client.Run(client.Config{
		Version: version, Argv: args, TempDir: tempDir, Unsupported: cfg.Unsupported, Serve: serve,
	})
}
