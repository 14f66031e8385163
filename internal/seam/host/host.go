// Package host is the runtime's only way to reach the world. The OS host is
// real; the harness supplies a simulated one that runs on a seeded scheduler.
package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// ErrTimeout says that a lock or a tmux call outlasted its time.
var ErrTimeout = errors.New("timed out")

// ErrNoTmux says that tmux could not be started, so the call did nothing.
var ErrNoTmux = errors.New("tmux is unavailable")

// A Host is where the runtime runs, and the machine on which tmux does. They
// differ only under WSL.
type Host interface {
	Local
	Target
}

// Local is the runtime's own process and files.
type Local interface {
	Now() time.Time
	// Sleep returns early only with the context's error.
	Sleep(ctx context.Context, d time.Duration) error
	// Random returns 32 random hexadecimal digits.
	Random() string
	// Took says that a rare path was taken, for a simulation to count.
	Took(Branch)
	// Mutex returns a new lock for this process's memory.
	Mutex() sync.Locker
	// Lock takes a lock that all processes share, and that a process loses when it dies.
	Lock(ctx context.Context, path string, timeout time.Duration) (unlock func(), err error)

	ReadFile(path string) ([]byte, error)
	// IsStream reports whether a file is a pipe or a device, which cannot be read twice.
	IsStream(path string) bool
	// WriteFile replaces a file in one step. It and its new folders are for their owner alone.
	WriteFile(path string, data []byte) error
	// RemoveAll removes a file or a folder, which need not exist.
	RemoveAll(path string) error
	// ReadDir returns sorted names, and none for a folder that does not exist.
	ReadDir(path string) ([]string, error)
}

// Target is the machine that runs tmux and the engines.
type Target interface {
	proc.System
	Files
	// Caller describes the process that uses the runtime, as that machine sees it.
	Caller() (Caller, error)
	// IgnoreHangup lets the caller outlive the terminal that it is about to close.
	IgnoreHangup()
	CheckDir(path string) error
	// RealPath resolves the symbolic links in a path, if it exists.
	RealPath(path string) string
	// MakePrivateDir makes a folder for the caller alone, or checks that it is one.
	MakePrivateDir(path string) error
	// LookPath returns the file that a shell in dir, with that PATH, would execute for name.
	LookPath(name, path, dir string) (string, error)
	// LineMode reports whether a terminal is known to hold input back until a newline.
	LineMode(device string) bool

	// Tmux runs one tmux client to its end. With ErrTimeout it may have done its work.
	Tmux(ctx context.Context, c Call) (Reply, error)

	// PrepareLaunch returns the words that make a pane run l. They hold nothing of the user's.
	PrepareLaunch(l Launch) ([]string, error)
	// Progress reports how far the launch at path has come.
	Progress(path string) (Progress, error)
	// DiscardLaunch removes what is left of a launch. If it had not begun, it never will.
	DiscardLaunch(path string) error
}

// A Caller is the process that uses the runtime.
type Caller struct {
	Pid        int
	UID        int
	Dir        string // empty if it was deleted
	Executable string
	Env        []string
	LocalDir   string // Dir, on the Local side
	StateDir   string // the default place of the registry, on the Local side
	// LaunchDir is where launches go, if the state folder is out of the Target's reach.
	LaunchDir string
}

// A Call is one run of the tmux client.
type Call struct {
	Program string
	Args    []string
	Env     []string
	Stdin   []byte
	Timeout time.Duration
}

// A Reply is what the tmux client printed, and its exit status.
type Reply struct {
	Stdout string
	Stderr string
	Status int
}

// A Launch is a program to run in a pane, exactly as given.
type Launch struct {
	Path   string // names the launch, and the files that it needs
	Argv   []string
	Dir    string
	Env    []string
	Unset  []string // of the variables that the pane provides
	Mark   string   // KEY=VALUE, given to the program but not to OnExit
	OnExit string   // a shell line
	Stdin  string   // is piped to the program, unless it is empty
}

// Progress is how far a launch has come. The zero value has not yet executed its program.
type Progress struct {
	Pid     int    // of the program, once it has been executed
	Failure string // why it could not be
	Exited  bool
	Status  int
}

// ExitStatusVar holds the program's status while its OnExit line runs.
const ExitStatusVar = "TMUXSIM_EXIT_STATUS"

// A Ref carries a Host through an exported struct without exposing it. The zero Ref is the OS.
type Ref struct{ host Host }

// Refer wraps h.
func Refer(h Host) Ref { return Ref{h} }

// Resolve returns the Host that r refers to, or nil.
func Resolve(r Ref) Host { return r.host }

// Once caches the result of a pure function, such as parsing an embedded file.
func Once[T any](f func() (T, error)) func() (T, error) { return sync.OnceValues(f) }

// Remaining returns the time left to ctx, whose deadline is always by the wall clock.
func Remaining(ctx context.Context) (time.Duration, bool) {
	deadline, ok := ctx.Deadline()
	return time.Until(deadline), ok
}
