// Package playback is a machine for tests, on which the test plays every program.
package playback

import (
	"io/fs"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// A Machine runs nothing and has no files. Its clock stands still.
type Machine struct {
	Programs []*Program // in the order that they were started
	Daemons  int        // that are running
	Kill     func()     // ends the newest daemon
}

// A Program is what a test prints and exits through, and sees input with.
type Program struct {
	tty.Listener
	Input  string // all that was written to it
	HungUp bool
}

// Now is always the same.
func (*Machine) Now() time.Time { return time.Unix(1e9, 0).UTC() }

// After never calls its function.
func (*Machine) After(time.Duration, func()) func() { return func() {} }

// ReadFile finds nothing.
func (*Machine) ReadFile(string) ([]byte, error) { return nil, fs.ErrNotExist }

// IsDir finds the root.
func (*Machine) IsDir(path string) bool { return path == "/" }

// Start adds to Programs.
func (m *Machine) Start(_ tty.Command, l tty.Listener) (tty.Process, error) {
	m.Programs = append(m.Programs, &Program{Listener: l})
	return process{m.Programs[len(m.Programs)-1]}, nil
}

// Daemon counts a server.
func (m *Machine) Daemon(_ []string, killed func()) (pid int, exit func()) {
	m.Kill = killed
	m.Daemons++
	return 2, func() { m.Daemons-- }
}

type process struct{ *Program }

func (process) Pid() int                     { return 3 }
func (process) Device() string               { return "/dev/pts/0" }
func (process) Resize(int, int)              {}
func (process) Foreground() (string, string) { return "", "/" }
func (p process) Write(b []byte)             { p.Input += string(b) }
func (p process) Hangup()                    { p.HungUp = true }
