// Package tty is the seam between the fake tmux and the programs in its panes.
// Behind it is either the operating system or a simulated machine.
package tty

import (
	"syscall"
	"time"
)

// A Machine runs programs on terminals. It calls back on one thread, and never
// from inside one of its own methods or a Process's, so its users need no locks.
type Machine interface {
	Now() time.Time
	// After calls f once d has passed, unless it is cancelled first.
	After(d time.Duration, f func()) (cancel func())
	// Start runs a program as the session leader of a new terminal. A program
	// that cannot be executed is no error: it exits, as a forked child would.
	Start(Command, Listener) (Process, error)
	// Daemon enters a server in the process table. The machine calls killed if
	// a signal ends it; the server calls exit when it ends by itself.
	Daemon(argv []string, killed func()) (pid int, exit func())
	ReadFile(path string) ([]byte, error)
	IsDir(path string) bool
}

// A Command is a program to run on a terminal.
type Command struct {
	Argv   []string // Argv[0] is looked up in Env's PATH
	Dir    string
	Env    []string // KEY=VALUE
	Cols   int
	Rows   int
	Parent int // the pid that Daemon gave the server
}

// A Listener is told what a Process does.
type Listener interface {
	// Output delivers bytes that the program printed. They are valid only during the call.
	Output(p []byte)
	// Exited is called once, when the session leader has ended.
	Exited(Exit)
}

// A Process is the master side of a terminal, and the program started on it.
type Process interface {
	Pid() int
	// Device is the terminal's path, such as /dev/pts/3.
	Device() string
	// Write queues input. It never blocks and does not keep p.
	Write(p []byte)
	Resize(cols, rows int)
	// Foreground names the foreground program and its directory, or nothing if it has ended.
	Foreground() (command, dir string)
	// Hangup closes the master side, which sends SIGHUP. The Listener hears nothing more.
	Hangup()
}

// An Exit says how a program ended.
type Exit struct {
	Status int
	Signal syscall.Signal // if not zero, it ended the program and Status means nothing
}
