package hosted

import (
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/early"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/launch"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// SocketsLink is where a sandbox links to its folder of sockets. With that link, its bin/tmux offers each call to
// the server before the program's other packages start, and exits there if the server takes it.
const SocketsLink = early.SocketsLink

// A Sandbox is the fake as a sandbox's tmux.
type Sandbox struct {
	Version lang.Version
	Sockets string // the folder in place of /tmp
	// Unsupported is told of each call that the fake cannot answer as tmux would, in whichever process meets it.
	Unsupported func(argv []string, reason string)
	// Admit is asked, in the server, whether a call that was offered to it can be carried out as it is.
	// If not, the caller's process starts in full. It must not call tmux.
	Admit func(args []string, getenv func(string) string) bool
	// Record is told, in the server, how each call that it admitted ended.
	Record func(args []string, began time.Time, status int) error
	// Shelf, if set, gets a recording of each pane.
	Shelf tape.Shelf
}

// Main is the whole tmux program, given os.Args, and returns its exit status.
func (s Sandbox) Main(argv []string) int {
	return launch.Main(launch.Config{
		Version:     s.Version,
		Argv:        argv,
		TempDir:     s.Sockets,
		Unsupported: s.Unsupported,
		Admit:       func(caller *wire.Caller) bool { return s.Admit(caller.Args, caller.Getenv) },
		Record:      s.Record,
		Shelf:       s.Shelf,
	})
}

// IsServer reports whether this process was started as a server, in which case it must go straight to Main.
func IsServer() bool { return wire.IsServer() }

// Unrecorded returns the status of this process's call, if a server admitted it and then failed to record it.
func Unrecorded() (status int, made bool) {
	if early.Unrecorded == nil {
		return 0, false
	}
	return early.Unrecorded.N, true
}
