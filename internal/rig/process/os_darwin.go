package process

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TIOCGETA
	setTermios = unix.TIOCSETA
)

// poll uses select, because poll does not work on a terminal here.
func poll(fds []unix.PollFd, timeout time.Duration) error {
	var limit *unix.Timeval
	if timeout >= 0 {
		limit = new(unix.NsecToTimeval(timeout.Nanoseconds()))
	}
	var set unix.FdSet
	for _, fd := range fds {
		set.Set(int(fd.Fd))
	}
	if _, err := unix.Select(int(fds[0].Fd)+1, &set, nil, nil, limit); err != nil {
		return err
	}
	for i := range fds {
		if set.IsSet(int(fds[i].Fd)) {
			fds[i].Revents = unix.POLLIN
		}
	}
	return nil
}

// rename only returns the arguments: here a process is named after its file for good.
func rename(string) (argv []string) { return os.Args }

// ownGroup starts a command in a process group of its own.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
