// Package driver is what passes between a fake engine's state machine and the program that drives it.
//
// A driver owns the clock, the terminal, the files and the processes. It gives the machine each input, and carries
// out the [Effects] that come back. tmuxsim has two: one for a real process, and one for a simulated machine.
package driver

import (
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// A Launch is how one life of an engine begins.
type Launch struct {
	Argv     []string
	Env      []string // as KEY=VALUE
	BaseEnv  []string // the sandbox's own environment, which the `launched` event leaves out
	Dir      string
	ID       string // the `launch` field of its events
	Pid      int
	Cols     int
	Rows     int
	Terminal bool // standard input is one
}

// Files are the files that an engine reads.
type Files interface {
	ReadFile(path string) ([]byte, error)
	// ReadDir returns the names in a folder, sorted.
	ReadDir(path string) ([]string, error)
	Exists(path string) bool
}

// A System does for an engine what needs an answer at once. Writes make parent folders.
type System interface {
	Files
	WriteFile(path string, data []byte) error
	AppendFile(path string, data []byte) error
	// Fork starts an idle child process.
	Fork(Child) (pid int, err error)
}

// A Child is an idle child process.
type Child struct {
	Detached      bool // it is in a session of its own
	IgnoreSignals []syscall.Signal
}

// Effects are what a machine did. Its driver carries them out in the order of the fields.
type Effects struct {
	Events  []journal.Event // to journal
	Writes  []Write         // to the engine's record, which so never runs ahead of the journal
	Raw     bool            // input should be raw. Output processing, of LF to CR LF, is always wanted
	Output  []byte          // to print
	Stderr  bool            // Output is a complaint, which belongs on standard error
	Jobs    []Job           // to start
	Cancel  []int           // the ids of jobs to stop, whose results are no longer wanted
	Suspend bool            // stop, as Ctrl-Z does, until SIGCONT
	WakeAt  time.Time       // when to call Wake; zero is never
	Exit    *tty.Exit       // how the life ended, which also ends its jobs and servers
}

// A Write is one change to a file. An engine runs on if it fails.
type Write struct {
	Path string
	Data []byte
	Mode WriteMode
	// Revised takes the place of Data for Revise. It is given what the file holds, and may read other files.
	Revised func(old []byte) []byte
}

// A WriteMode says what a Write does to its file.
type WriteMode int

// The modes of a Write.
const (
	Append WriteMode = iota
	Replace
	Remove
	// Hold appends, and keeps the file open until another is held.
	Hold
	// Revise replaces a file that engines share, while no other engine does.
	Revise
)
