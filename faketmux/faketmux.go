// Package faketmux is a stand-in for the tmux program. It has a real server and socket, and its panes are real
// programs on real terminals. It knows every command of the releases that [Versions] lists, and words its output and
// its errors as the chosen release does.
//
// Most tests do not need this package: package harness puts the fake on PATH, with fake engines, faults and a journal.
// To have the fake alone, call [Main] from a program that is run under the name tmux:
//
//	func main() {
//		os.Exit(faketmux.Main(faketmux.Config{Version: "3.4"}, os.Args))
//	}
//
// The fake never guesses. A call that it cannot answer as tmux would prints "tmuxsim: unsupported: " and the reason,
// and exits with 70. So does a call to a socket on which a real tmux server listens.
package faketmux

import (
	"cmp"
	"fmt"
	"os"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/launch"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// DefaultVersion is the release that is imitated unless another is asked for.
const DefaultVersion = "3.6a"

// Versions names the releases that can be imitated, oldest first.
func Versions() []string { return lang.Versions() }

// Config chooses how the fake behaves. The zero value works.
type Config struct {
	// Version is one of Versions, or "" for DefaultVersion.
	Version string
	// TempDir takes the place of /tmp as the home of sockets when TMUX_TMPDIR is not set, which keeps the fake away
	// from where real tmux looks. A client talks only to servers that have the same TempDir.
	TempDir string
	// Unsupported is called once for each call that the fake cannot answer as
	// tmux would, in whichever process meets it. The arguments lack argv[0].
	Unsupported func(argv []string, reason string)
}

// Main is the whole tmux program, given os.Args, and returns its exit status.
// It starts a server by running this executable again with the same arguments, which must lead to Main again.
// It may be called from an init function.
func Main(cfg Config, args []string) int {
	version, err := lang.ParseVersion(cmp.Or(cfg.Version, DefaultVersion))
	if err != nil {
		fmt.Fprintln(os.Stderr, "tmuxsim:", err)
		return 2
	}
	return launch.Main(launch.Config{
		Version:     version,
		Argv:        args,
		TempDir:     cmp.Or(cfg.TempDir, "/tmp"),
		Unsupported: cfg.Unsupported,
	})
}
