package server

import (
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// A System is the machine that a server runs on. Like a tty.Machine, it calls
// back on one thread and never from inside its own methods. What it cannot do
// fails with an error that wraps errors.ErrUnsupported.
type System interface {
	Now() time.Time
	After(d time.Duration, f func()) (cancel func())
	ReadFile(path string) ([]byte, error)
	WriteFile(path string, data []byte, appending bool) error
	IsDir(path string) bool

	Spawn(Program, PaneListener) (tty.Process, error)
	// Shell runs a command under /bin/sh, with no terminal. The listener hears
	// of its exit only after the end of its output.
	Shell(Script, tty.Listener) (Job, error)
	Glob(pattern string) ([]string, error)
	IsExecutable(path string) bool
	Hostname() string
	// User describes an account, or for "", the server's.
	User(name string) User
}

// A Program is what a pane runs.
type Program struct {
	tty.Command
	Name  string // what the program sees as argv[0]
	Erase byte   // the terminal's erase character
}

// A PaneListener hears what a pane's program does.
type PaneListener interface {
	tty.Listener
	// Closed says that the program has let go of its terminal, and lives on.
	Closed()
	// Congested asks that no more output be delivered for now.
	Congested() bool
}

// A Script is a shell command to run beside the panes.
type Script struct {
	Command string
	Dir     string
	Env     []string
	Stdin   bool // is connected to the server
	Stdout  bool // likewise
	Stderr  bool // likewise
}

// A Job is a running Script.
type Job interface {
	Pid() int
	Write(p []byte)
	// Congested reports whether much is waiting to be written, and is still being read.
	Congested() bool
	// Close ends the job's input once that is written. The listener hears nothing more.
	Close()
}

// A User is an account. A missing one has no Name.
type User struct {
	Name  string
	Home  string
	Shell string
	ID    int
}

// A Conn carries messages to one client.
type Conn interface {
	// Send never blocks. It may keep the Data of a Stdout, and no other.
	Send(wire.Message)
	// Backlog is how many bytes the client has yet to take, and whether it is still taking them.
	Backlog() (bytes int, moving bool)
	// Close ends the connection once the backlog is gone.
	Close()
}

// CellWidth and CellHeight are the size of a cell in pixels, as programs are told.
const (
	CellWidth  = 16
	CellHeight = 32
)
